"""A metric's alignments, regrouped into a row for each recording, for people to read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from werdict import _core


class RecordingAlignments(NamedTuple):
    """Each recording as one alignment, in the order of the reference's segments."""

    alignments: _core.Alignments
    times: Sequence[Sequence[NDArray[np.float64]]]
    """For each side, the start and the end of each step's word, or NaN."""
    speakers: Sequence[NDArray[np.int64]]
    """For each step, the reference speaker that it counts for, and its word's own, or -1."""
    names: Sequence[Sequence[Any]]
    """Each side's speakers by number."""
