"""Counts per pair, and all that follows from them."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from werdict._support import rates
from werdict.scoring.grouping import group_rows
from werdict.scoring.inference import Estimate
from werdict.scoring.measures import MEASURES, PerPair, Summed, Totals
from werdict.scoring.resampling import check_bootstrap
from werdict.scoring.settings import Settings, stored, stored_settings


class Interval(NamedTuple):
    low: float
    high: float


class Scores(Summed):
    """The result of `score()`."""

    def __init__(self, counts: NDArray[np.int64], options: Settings) -> None:
        """`counts` has shape (4, pairs): hits, substitutions, deletions and insertions."""
        self._shards = [counts]
        self.options = options

    @cached_property
    def _counts(self) -> NDArray[np.int64]:
        """Joined on first use, so that a sum of many shards copies each of them once."""
        shards = self._shards
        counts = shards[0] if len(shards) == 1 else np.concatenate(shards, axis=1)
        counts.flags.writeable = False
        self._shards = [counts]
        return counts

    @cached_property
    def _four(self) -> list[int]:
        return [*self._counts[:4].sum(axis=1).tolist()]

    @property
    def per_pair(self) -> PerPair:
        return PerPair(self._counts)

    def totals(self) -> Totals:
        """The sums alone."""
        return Totals(list(self._four), len(self), self.options)

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """A new array per measure, one value per pair, from which to build a data frame."""
        return {name: np.array(getattr(self.per_pair, name)) for name in MEASURES}

    def by(self, labels: object) -> dict[Any, Scores]:
        """The scores of the pairs that share each label, in order of first appearance."""
        return {label: self._take(rows) for label, rows in group_rows(labels, len(self)).items()}

    def _take(self, rows: NDArray[np.intp]) -> Scores:
        return type(self)(self._counts[:, rows], self.options)

    def interval(
        self, level: float = 0.95, *, blocks: object = None, resamples: int = 10_000, seed: int = 0
    ) -> Interval:
        """A bootstrap confidence interval for `rate`.

        Errors cluster by speaker and recording, so give one of those per pair as `blocks` where
        you can: whole blocks are then resampled.
        """
        check_bootstrap(level, resamples)
        estimate = Estimate(rates.error_rate, self._rate_columns(), blocks, resamples, seed)
        low, high = estimate.interval(level)
        return Interval(max(low, 0.0), high)

    def _rate_columns(self) -> NDArray[np.int64]:
        return np.stack([self.per_pair.errors, self.per_pair.reference_length])

    def __len__(self) -> int:
        return int(self._counts.shape[1])

    def __add__(self, other: Scores) -> Scores:
        if not isinstance(other, Scores):
            return NotImplemented
        total = type(self)(self._shards[0], self._options_with(other))
        total._shards = self._shards + other._shards
        return total

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scores):
            return NotImplemented
        return self.options == other.options and np.array_equal(self._counts, other._counts)

    def __getstate__(self) -> dict[str, Any]:
        return stored(
            self.options, counts=[column.astype("<u4").tobytes() for column in self._counts]
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        options = stored_settings(state)
        counts = np.array([np.frombuffer(column, "<u4") for column in state["counts"]], np.int64)
        Scores.__init__(self, counts, options)

    def _repr_html_(self) -> str:
        from werdict.reporting.notebook import scores_html

        return scores_html(self)
