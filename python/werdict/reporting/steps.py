"""An alignment as the terminal and notebooks draw it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from werdict.alignment import Op, OpType, mark_cuts


class Step(NamedTuple):
    """The reference above the hypothesis. The side that has nothing is empty."""

    kind: OpType
    reference: str
    hypothesis: str

    @property
    def letter(self) -> str:
        """What tells the kinds apart where there is no colour."""
        return " " if self.kind is OpType.MATCH else self.kind.name[0]


def to_steps(ops: Iterable[Op]) -> list[Step]:
    """Converts an alignment's operations to the steps that are drawn."""
    return [Step(OpType(op.type), *mark_cuts(op)) for op in ops]
