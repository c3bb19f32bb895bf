"""Choices of wording: sclite's alternatives, which the core reads, and lists."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from dataclasses import replace

from werdict import _core
from werdict._support.alternatives import Alternatives
from werdict.readers.column import Column
from werdict.readers.messages import InputError
from werdict.readers.segments import Segments

LIST_OF_STRINGS = r"""\[\s*(['"]|\]|$)"""
_PROBLEMS = {
    "too deep": "alternatives are nested more than 30 deep",
    "not opened": "{1} or {2} has no {0} before it",
    "not closed": "{0} is never closed by {2}",
    "empty": "an alternative is empty; write @ for nothing",
}


def with_braces(segments: Segments, rows: Sequence[int]) -> Segments:
    """Reads those rows as `trn` and STM spell them: `i { um / uh huh / @ } agree`."""
    try:
        texts = _core.read_braces(list(segments.text.take(rows)), Alternatives)
    except _core.ReadFault as fault:
        raise _explained(segments.take(rows), fault, "{ / }") from None
    return replace(segments, text=segments.text.replaced(dict(zip(rows, texts, strict=True))))


def with_ctm_choices(words: Segments, tracks: Sequence[int], starts: Sequence[float]) -> Segments:
    """Makes one row of each set of alternatives, with the times of its earliest word."""
    try:
        rows, texts = _core.ctm_choices(words.text.stored, tracks, starts, Alternatives)
    except _core.ReadFault as fault:
        raise _explained(words, fault, "<ALT_BEGIN> <ALT> <ALT_END>") from None
    return replace(words.take(rows), text=Column(texts))


def _explained(segments: Segments, fault: _core.ReadFault, marks: str) -> InputError:
    """Converts the core's fault in alternatives to an error, using the format's `marks`."""
    kind, row, *_ = fault.args
    return InputError(f"{segments.place(row)}: {_PROBLEMS[kind].format(*marks.split())}")


def list_in(text: str) -> list[str] | None:
    """Returns the list of strings that a text spells in Python's syntax, if it spells one."""
    try:
        items = ast.literal_eval(text) if re.match(LIST_OF_STRINGS, text) else None
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return None
    return items if isinstance(items, list) and set(map(type, items)) <= {str} else None
