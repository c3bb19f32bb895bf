"""Intervals and tests that hold their level with few speakers as well as with many."""

from __future__ import annotations

import math
from collections.abc import Callable
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from werdict.scoring import student
from werdict.scoring.grouping import sum_by
from werdict.scoring.resampling import percentile_interval, resampled_sums

# No resample goes beyond the units at hand, so with fewer than this the jackknife has a say too.
_FEW_UNITS = 50

_NORMAL = NormalDist()


class Estimate:
    """A formula over summed count columns, and how it varies with the pairs or blocks drawn.

    Resamples of few units vary too little, so their tails are read where Student's t would put
    them (Hesterberg, The American Statistician 69(4), 2015).
    """

    def __init__(
        self,
        formula: Callable[..., Any],
        columns: NDArray[np.int64],
        blocks: object,
        resamples: int,
        seed: int,
    ) -> None:
        self.units = columns if blocks is None else sum_by(columns, blocks, "blocks")
        count = self.units.shape[1]
        if count < 2:
            kind = "pairs" if blocks is None else "blocks"
            raise ValueError(f"resampling needs at least two {kind}, and there are {count}")
        totals = self.units.sum(axis=1)
        self.value = float(formula(*totals))
        self._resampled = formula(*resampled_sums(self.units, resamples, seed))
        self._freedom = count - 1
        self._stretch = math.sqrt(count / (count - 1))
        self._jackknife_error = 0.0
        if count < _FEW_UNITS:
            without_each = np.sort(formula(*(totals[:, None] - self.units)))
            # Less the first, so that equal values vary by exactly nothing.
            self._jackknife_error = math.sqrt(
                self._freedom * np.var(without_each - without_each[0])
            )

    def interval(self, level: float) -> tuple[float, float]:
        t = student.quantile((1 - level) / 2, self._freedom)
        low, high = percentile_interval(self._resampled, 1 - 2 * _NORMAL.cdf(-t * self._stretch))
        margin = t * self._jackknife_error
        return min(low, self.value - margin), max(high, self.value + margin)

    def p_value(self) -> float:
        """One less the level at which `interval` just reaches zero."""
        beyond = min(int(np.sum(self._resampled <= 0)), int(np.sum(self._resampled >= 0)))
        share = min((beyond + 1) / (len(self._resampled) + 1), 0.5)
        t = -_NORMAL.inv_cdf(share) / self._stretch
        if self._jackknife_error:
            jackknife_t = abs(self.value) / self._jackknife_error
            # If no resample reached zero, they only say that it is further out than they go.
            t = min(t, jackknife_t) if beyond else jackknife_t
        return 2 * student.tail(t, self._freedom)
