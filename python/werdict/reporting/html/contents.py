"""What a report shows of one system, in columns, whichever way it was scored."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from werdict.reporting.step_columns import StepColumns
from werdict.reporting.summary import SystemSummary


class Spans(NamedTuple):
    """Where each token lies in its text, in code points."""

    offsets: NDArray[np.int64]
    """Row `r` has the tokens from `offsets[r]` up to `offsets[r + 1]`."""
    starts: NDArray[np.integer]
    ends: NDArray[np.integer]


class Originals(NamedTuple):
    """One side before it was normalized."""

    texts: Sequence[str]
    spans: Spans | None = None
    """Without them, the page looks for the tokens in the text."""


class TermOccurrence(NamedTuple):
    """A key term in a reference, placed in code points of the original text."""

    row: int
    start: int
    end: int
    term: str
    found: bool


@dataclass(frozen=True)
class SystemContents:
    summary: SystemSummary
    steps: StepColumns
    references: Originals
    hypotheses: Originals
    ids: Sequence[object] | None
    """Systems are paired by these. Without them, rows are numbered from 1."""
    columns: Mapping[str, Sequence[object]] = field(default_factory=dict)
    terms: Sequence[TermOccurrence] = ()
