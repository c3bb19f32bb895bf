"""Lays out references that allow more than one wording, for the core to choose among."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from werdict._support.alternatives import Alternatives as Alternatives
from werdict._support.alternatives import flatten, written


class Choices(NamedTuple):
    """References with alternatives, in the flat form that the core takes."""

    texts: list[str]
    """Each reference as it is written, with braces."""
    pieces: list[str]
    """The plain pieces of all references, each of which is normalized by itself."""
    layout: list[list[int]]
    """For each reference, its pieces by number and the core's marks around its options."""
    starts: list[int]
    """Where each piece starts in its text."""


def flatten_choices(references: Sequence[object]) -> Choices:
    """Flattens references with alternatives into their pieces and the layout of each."""
    choices = Choices([], [], [], [])
    for row, reference in enumerate(references):
        try:
            items = list(flatten(reference))
        except TypeError as error:
            raise TypeError(f"the reference in row {row} {error}") from None
        layout, start = [], 0
        for item in items:
            layout.append(item if isinstance(item, int) else len(choices.pieces))
            if isinstance(item, str):
                choices.pieces.append(item)
                choices.starts.append(start)
            start += len(written(item)) + 1
        choices.texts.append(str(reference))
        choices.layout.append(layout)
    return choices
