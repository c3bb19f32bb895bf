"""The steps of many alignments as arrays, with no object per step."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from werdict._core import OpRows, TokenRows
from werdict.reporting.steps import JOINS_HYPOTHESIS, JOINS_REFERENCE, Kind, Step


@dataclass(frozen=True)
class StepColumns:
    """Row `r` has the steps from `offsets[r]` up to `offsets[r + 1]`."""

    words: list[str]
    """By id. The first is empty, for the side that has nothing."""
    kinds: NDArray[np.uint8]
    said: NDArray[np.uint32]
    heard: NDArray[np.uint32]
    offsets: NDArray[np.int64]

    @classmethod
    def from_steps(cls, rows: Iterable[list[Step]]) -> StepColumns:
        ids = {"": 0}
        numbers: list[int] = []
        offsets = [0]
        for steps in rows:
            for kind, said, heard in steps:
                numbers += kind, ids.setdefault(said, len(ids)), ids.setdefault(heard, len(ids))
            offsets.append(offsets[-1] + len(steps))
        kinds, said_ids, heard_ids = np.array(numbers, np.uint32).reshape(-1, 3).T
        return cls(list(ids), kinds.astype(np.uint8), said_ids, heard_ids, np.array(offsets))

    @classmethod
    def from_ops(
        cls, tokens: list[str], references: TokenRows, hypotheses: TokenRows, ops: OpRows
    ) -> StepColumns:
        """A merged compound becomes one hit, with its words joined by spaces."""
        codes = ops.ops()
        said, heard = np.zeros((2, len(codes)), np.uint32)
        said[(codes != Kind.INSERTION) & (codes != JOINS_HYPOTHESIS)] = references.ids() + 1
        heard[(codes != Kind.DELETION) & (codes != JOINS_REFERENCE)] = hypotheses.ids() + 1
        words = ["", *tokens]
        joining = np.flatnonzero(codes >= JOINS_REFERENCE)
        compound_ids: dict[str, int] = {}
        runs = np.split(joining, np.flatnonzero(np.diff(joining) > 1) + 1) if len(joining) else []
        for run in runs:
            first, hit = run[0], run[-1] + 1
            for side in (said, heard):
                parts = [words[token] for token in side[first : hit + 1].tolist() if token]
                if len(parts) > 1:
                    new_id = len(words) + len(compound_ids)
                    side[hit] = compound_ids.setdefault(" ".join(parts), new_id)
        offsets = ops.offsets()
        offsets -= np.searchsorted(joining, offsets)
        kept = codes < JOINS_REFERENCE
        return cls([*words, *compound_ids], codes[kept], said[kept], heard[kept], offsets)
