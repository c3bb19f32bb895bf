"""Keeps sclite's optional words, `(uh)`, and its fragments, `th-`, through a normalizer."""

from __future__ import annotations

import re
from collections.abc import Sequence

from werdict import _core
from werdict.meetings.task import Task


def marked_tokens(sides: Sequence[_core.Texts], task: Task) -> list[list[str]]:
    """Normalizes each text, keeping sclite's brackets and hyphens, as in `(uh)` and `th-`."""
    marks = [r"\(\S*\)"] * bool(task.optional_words) + [r"-\S+", r"\S+-"] * bool(task.fragments)
    marked_word = re.compile(rf"(?<!\S)({'|'.join(marks)})(?!\S)")
    # Runs of plain words are at the even places, and marked words at the odd.
    cut = [[marked_word.split(text) for text in side.to_list()] for side in sides]
    parts = [
        [
            _take_apart(piece, task) if place % 2 else ("", "", piece, "")
            for pieces in side
            for place, piece in enumerate(pieces)
        ]
        for side in cut
    ]
    stems = [_core.Texts([stem for _, _, stem, _ in side], "reference") for side in parts]
    how = task.scorer.preprocessor
    tokens = [how.pipeline.encode(side) for side in how.prepared(stems[0], stems[1])]
    texts = []
    for side, own, lists in zip(
        cut, parts, (tokens[0].to_lists(), tokens[1].to_lists()), strict=True
    ):
        written = map(_put_together, own, lists)
        texts.append([" ".join([next(written) for _ in pieces]) for pieces in side])
    return texts


def _take_apart(word: str, task: Task) -> tuple[str, str, str, str]:
    """Returns a word's brackets, its leading hyphen, its stem and its trailing hyphen."""
    brackets = "()" if task.optional_words and word[0] + word[-1] == "()" else ""
    word = word[1:-1] if brackets else word
    if task.fragments and len(word) > 1 and word[0] == "-":
        return brackets, "-", word[1:], ""
    if task.fragments and len(word) > 1 and word[-1] == "-":
        return brackets, "", word[:-1], "-"
    return brackets, "", word, ""


def _put_together(parts: tuple[str, str, str, str], tokens: list[str]) -> str:
    """Puts a word's brackets and hyphens back around its normalized tokens."""
    brackets, before, _, after = parts
    text = f"{before}{' '.join(tokens)}{after}" if tokens else ""
    return " ".join(f"({token})" for token in text.split()) if brackets else text
