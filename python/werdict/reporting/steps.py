"""The description of an alignment from which every view is drawn."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from werdict.alignment import Op


class Kind(IntEnum):
    """Numbered as the engine numbers its operations."""

    HIT = 0
    INSERTION = 1
    DELETION = 2
    SUBSTITUTION = 3

    @property
    def letter(self) -> str:
        """What tells the kinds apart where there is no colour."""
        return " IDS"[self]


# The engine's operations that take a token into the compound which the next hit ends.
JOINS_REFERENCE, JOINS_HYPOTHESIS = 4, 5


class Step(NamedTuple):
    """What was said above what was heard. The side that has nothing is empty."""

    kind: Kind
    said: str
    heard: str


def describe(ops: Iterable[Op]) -> list[Step]:
    return [
        Step(
            Kind(op.type),
            mark_cuts(op.ref or "", op.ref_left_partial, op.ref_right_partial),
            mark_cuts(op.hyp or "", op.hyp_left_partial, op.hyp_right_partial),
        )
        for op in ops
    ]


def mark_cuts(text: str, at_start: bool, at_end: bool) -> str:
    """A hyphen shows where a part of a word was cut from the rest."""
    return f"{'-' if at_start else ''}{text}{'-' if at_end else ''}"
