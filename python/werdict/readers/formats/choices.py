"""Choices of wording: sclite's alternatives, which `trn` and CTM spell differently, and lists."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from werdict._support.alternatives import Alternatives
from werdict.readers.segments import Text

NULL_WORD = "@"
LIST_OF_STRINGS = r"""\[\s*(['"]|\]|$)"""
_DEEPEST = 30


class Marks(NamedTuple):
    open: str
    divide: str
    close: str
    allow_empty: bool


class ChoiceError(Exception):
    """The caller adds the file and the line."""


def read_braces(text: str) -> Text:
    """Reads a transcript as `trn` and STM spell it: `i { um / uh huh / @ } agree`."""
    return read_choices(_marks_and_words(text), Marks("{", "/", "}", allow_empty=False))


def _marks_and_words(text: str) -> Iterator[str]:
    """Yields the marks and the words. Marks need no spaces, but braces in a word are letters."""
    depth, letters = 0, _opening_letters(text)
    for word in re.finditer(r"\S+", text):
        rest, at = word[0], 0
        while at < len(rest):
            opens = rest[at] == "{" and (depth or word.start() + at not in letters)
            if opens or (rest[at] == "}" and (depth or rest == "}")):
                end = at + 1
                depth += 1 if opens else -1
            elif rest[at] == "/" and depth:
                end = at + 1
            else:
                end = _end_of_word(rest, at) if depth else len(rest)
            yield _without_tags(rest[at:end])
            at = end


def _opening_letters(text: str) -> set[int]:
    """Returns where `{` is the first letter of a word, as it may be in Buckwalter's Arabic.

    It is a mark if it stands alone, if it encloses one word, or if a `/` divides what it encloses.
    """
    letters = {brace.start() for brace in re.finditer(r"\{(?=\S)", text)}
    opened: list[int] = []
    slash = space = -1
    for mark in re.finditer(r"[{}/]|\s+", text):
        at = mark.start()
        if mark[0] == "{":
            opened.append(at)
        elif mark[0] == "}" and opened:
            start = opened.pop()
            if slash > start or space < start or space == at - 1:
                letters.discard(start)
        elif mark[0] == "/":
            slash = at
        else:
            space = mark.end() - 1
    last_division = text.rfind(" / ")
    return letters - {start for start in opened if start < last_division}


def _end_of_word(text: str, start: int) -> int:
    """Finds where a word in a choice ends: at a `/` or a `}` that is outside its own braces."""
    own = 0
    for at in range(start, len(text)):
        if not own and text[at] in "/}":
            return at
        own += (text[at] == "{") - (text[at] == "}")
    return len(text)


def _without_tags(word: str) -> str:
    r"""Drops what sclite reads as tags, which follow a `;` but not `\;`, and a last `*`."""
    if ";" in word:
        word = re.split(r"(?<!\\);", word, maxsplit=1)[0].replace("\\;", ";") or ";"
    return word.removesuffix("*") or word


def read_choices(words: Iterable[str], marks: Marks) -> Text:
    """Returns a plain string, unless the words hold a real choice."""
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
    return Alternatives(tuple(parts))


def list_in(text: str) -> list[str] | None:
    """Returns the list of strings that a text spells in Python's syntax, if it spells one."""
    try:
        items = ast.literal_eval(text) if re.match(LIST_OF_STRINGS, text) else None
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return None
    return items if isinstance(items, list) and set(map(type, items)) <= {str} else None
