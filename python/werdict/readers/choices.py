"""sclite's alternatives, which `trn` and CTM spell differently."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from werdict.readers.segments import Text

NULL_WORD = "@"
_DEEPEST = 30


class Marks(NamedTuple):
    open: str
    divide: str
    close: str
    allow_empty: bool


class ChoiceError(Exception):
    """The caller adds the file and the line."""


def read_braces(text: str) -> Text:
    """A transcript as `trn` and STM spell it: `i { um / uh huh / @ } agree`."""
    if not any(mark in text for mark in "{}@;*"):
        return text
    return read_choices(_marks_and_words(text), Marks("{", "/", "}", allow_empty=False))


def _marks_and_words(text: str) -> Iterator[str]:
    """Marks need no spaces around them, but a brace inside a word, as in `2^{e}`, is text."""
    depth = 0
    for rest in text.split():
        at = 0
        while at < len(rest):
            if rest[at] == "{" or (rest[at] == "}" and (depth or rest == "}")):
                end = at + 1
                depth += 1 if rest[at] == "{" else -1
            elif rest[at] == "/" and depth:
                end = at + 1
            else:
                end = _end_of_word(rest, at) if depth else len(rest)
            yield _without_tags(rest[at:end])
            at = end


def _end_of_word(text: str, start: int) -> int:
    """Inside a choice, a word ends at a `/` or a `}` that is outside its own braces."""
    own = 0
    for at in range(start, len(text)):
        if not own and text[at] in "/}":
            return at
        own += (text[at] == "{") - (text[at] == "}")
    return len(text)


def _without_tags(word: str) -> str:
    r"""sclite reads what follows a `;` as tags, unless it is `\;`, and a last `*` as a flag."""
    if ";" in word:
        word = re.split(r"(?<!\\);", word, maxsplit=1)[0].replace("\\;", ";") or ";"
    return word.removesuffix("*") or word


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
