"""Joins rows into longer texts: a cue, a recording or a whole file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from werdict import _core
from werdict._support.alternatives import Alternatives
from werdict.readers.column import Column
from werdict.readers.messages import InputError
from werdict.readers.segments import Segments, Text


def joined(texts: Sequence[Any]) -> Text | None:
    """Returns the texts as one, with a space between them, or `None` if one is missing."""
    types = set(map(type, texts))
    if types <= {str}:
        return " ".join(texts)
    if list in types:
        raise InputError("rows that hold several wordings cannot be joined into one recording")
    if type(None) in types:
        return None
    parts = (part for text in texts for part in ([text] if isinstance(text, str) else text.parts))
    return Alternatives(tuple(parts))


def joined_as_cut(texts: Column[Any]) -> Text | None:
    """Joins as `joined` does, but adds no space inside a script that is written without them."""
    return _core.join_texts(texts.stored) if texts.types <= {str} else joined(texts)


def whole_text(segments: Segments) -> Text | None:
    """Returns the text of a file that holds one recording."""
    if segments.transcript is not None:
        return segments.transcript
    if not segments.continuous:
        return joined_as_cut(segments.text) if segments.id is None else joined(segments.text)
    # The words of a named recording are no mere cuts of a running text.
    if segments.recording is not None:
        return joined(by_labels(segments, [segments.recording]).text)
    return joined_as_cut(segments.text.take(_in_time_order(segments, [])[0]))


def as_document(segments: Segments) -> Segments:
    """Returns one row, which has all the text."""
    return Segments.of(segments.origin, text=[whole_text(segments)], pieces=[segments])


def by_labels(segments: Segments, labels: Sequence[Column[Any]]) -> Segments:
    """Returns a row for each set of rows that agree in all `labels`, joined in time order."""
    groups, texts = _in_time_order(segments, labels), segments.text.stored
    if isinstance(texts, _core.Texts):
        texts = _core.join_rows(texts, groups)
    else:
        texts = [joined([texts[row] for row in rows]) for rows in groups]
    firsts = segments.take(list(map(min, groups)))
    return Segments(
        segments.origin,
        Column(texts),
        recording=firsts.recording,
        channel=firsts.channel,
        line=firsts.line,
        pieces=Column.lazy(len(groups), lambda: list(map(segments.take, groups))),
    )


def _in_time_order(segments: Segments, labels: Sequence[Column[Any]]) -> list[Sequence[int]]:
    """Groups the rows that agree in all `labels`, each group in the order of its starts."""
    starts = segments.start and segments.start.stored
    return _core.group_rows(len(segments), [label.strings for label in labels], starts or None)
