"""sclite's alternatives, which `trn` and CTM spell differently."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from werdict.readers.transcripts import Text

NULL_WORD = "@"
_DEEPEST = 30


class Marks(NamedTuple):
    open: str
    divide: str
    close: str
    allow_empty: bool


class ChoiceError(Exception):
    """The caller adds the file and the line."""


def read_choices(words: Iterable[str], marks: Marks) -> Text:
    """A plain string, unless the words hold a real choice."""
    # Each open choice is a list of options, and each option a list of words and choices.
    stack: list[list[list[Any]]] = [[[]]]
    for word in words:
        if word == marks.open:
            if len(stack) > _DEEPEST:
                raise ChoiceError(f"alternatives are nested more than {_DEEPEST} deep")
            stack.append([[]])
        elif word == marks.close:
            if len(stack) == 1:
                raise ChoiceError(f"{marks.close} has no {marks.open} before it")
            options = stack.pop()
            if not (marks.allow_empty or all(options)):
                raise ChoiceError(f"an alternative is empty; write {NULL_WORD} for nothing")
            stack[-1][-1] += options[0] if len(options) == 1 else [tuple(map(_text, options))]
        elif word == marks.divide and len(stack) > 1:
            stack[-1].append([])
        else:
            stack[-1][-1].append(word)
    if len(stack) > 1:
        raise ChoiceError(f"{marks.open} is never closed by {marks.close}")
    return _text(stack[0][0])


def _text(items: list[Any]) -> Text:
    parts: list[Any] = []
    for kind, group in groupby((item for item in items if item != NULL_WORD), type):
        run = list(group)
        parts += [" ".join(run)] if kind is str else run
    if tuple not in map(type, parts):
        return "".join(parts)
    from werdict._support.alternatives import Alternatives

    return Alternatives(tuple(parts))
