"""Counts per pair, and all that follows from them."""

from __future__ import annotations

from dataclasses import asdict
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from werdict import rates
from werdict.scoring import resampling
from werdict.scoring.grouping import group_rows
from werdict.scoring.settings import Settings

Count = TypeVar("Count")
Rate = TypeVar("Rate")

MEASURES = (
    "rate",
    "errors",
    "reference_length",
    "hits",
    "substitutions",
    "deletions",
    "insertions",
    "mer",
    "wil",
    "wip",
)

PICKLE_FORMAT = 1


class Interval(NamedTuple):
    low: float
    high: float


class _Measures(Generic[Count, Rate]):
    """The same names for totals and for columns."""

    _four: Any

    @property
    def hits(self) -> Count:
        return self._count(self._four[0])

    @property
    def substitutions(self) -> Count:
        return self._count(self._four[1])

    @property
    def deletions(self) -> Count:
        return self._count(self._four[2])

    @property
    def insertions(self) -> Count:
        return self._count(self._four[3])

    @property
    def errors(self) -> Count:
        return self._count(self._four[1] + self._four[2] + self._four[3])

    @property
    def reference_length(self) -> Count:
        return self._count(self._four[0] + self._four[1] + self._four[2])

    @property
    def hypothesis_length(self) -> Count:
        return self._count(self._four[0] + self._four[1] + self._four[3])

    @property
    def rate(self) -> Rate:
        """Errors per reference token; with no reference tokens, the number of insertions."""
        return self._rate(rates.error_rate(self.errors, self.reference_length))

    @property
    def mer(self) -> Rate:
        """Match error rate."""
        return self._rate(rates.match_error_rate(self.errors, self.hits))

    @property
    def wip(self) -> Rate:
        """Word information preserved."""
        lengths = self.reference_length, self.hypothesis_length
        return self._rate(rates.information_preserved(self.hits, *lengths))

    @property
    def wil(self) -> Rate:
        """Word information lost."""
        preserved: Any = self.wip
        return self._rate(1 - preserved)

    def _count(self, count: Count) -> Count:
        return count

    def _rate(self, rate: Rate) -> Rate:
        return rate


class PerPair(_Measures[NDArray[np.int64], NDArray[np.float64]]):
    """Each measure as a NumPy array with one value per pair."""

    def __init__(self, counts: NDArray[np.int64]) -> None:
        self._four = counts

    def __repr__(self) -> str:
        return f"PerPair({self._four.shape[1]:,} pairs: {', '.join(MEASURES)})"


class Scores(_Measures[int, float]):
    """The result of `score()`. Totals divide summed counts; they are not means of rates."""

    def __init__(self, counts: NDArray[np.int64], options: Settings) -> None:
        """`counts` has shape (4, pairs): hits, substitutions, deletions and insertions."""
        counts.flags.writeable = False
        self._counts = counts
        self._options = options

    @cached_property
    def _four(self) -> list[int]:
        return [*self._counts[:4].sum(axis=1).tolist()]

    def _rate(self, rate: float) -> float:
        if not len(self):
            raise ValueError("there are no pairs, so there is no rate")
        return rate

    @property
    def per_pair(self) -> PerPair:
        return PerPair(self._counts)

    @property
    def options(self) -> Settings:
        """`settings`, field by field."""
        return self._options

    @property
    def settings(self) -> str:
        """One line that says how the number was made, for a paper or a log."""
        return str(self._options)

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """A new array per measure, one value per pair, from which to build a data frame."""
        return {name: np.array(getattr(self.per_pair, name)) for name in MEASURES}

    def by(self, labels: object) -> dict[Any, Scores]:
        """The scores of the pairs that share each label, in order of first appearance."""
        return {label: self._take(rows) for label, rows in group_rows(labels, len(self)).items()}

    def _take(self, rows: NDArray[np.intp]) -> Scores:
        return type(self)(self._counts[:, rows], self._options)

    def interval(
        self, level: float = 0.95, *, blocks: object = None, resamples: int = 10_000, seed: int = 0
    ) -> Interval:
        """A bootstrap confidence interval for `rate`.

        Errors cluster by speaker and recording, so give one of those per pair as `blocks` where
        you can: whole blocks are then resampled.
        """
        resampling.check_bootstrap(level, resamples)
        units = resampling.independent_units(self._rate_columns(), blocks)
        values = rates.error_rate(*resampling.resampled_sums(units, resamples, seed))
        return Interval(*resampling.percentile_interval(values, level, units.shape[1]))

    def _rate_columns(self) -> NDArray[np.int64]:
        return np.stack([self.per_pair.errors, self.per_pair.reference_length])

    def __len__(self) -> int:
        return int(self._counts.shape[1])

    def __add__(self, other: Scores) -> Scores:
        if not isinstance(other, Scores):
            return NotImplemented
        if not self._options.matches(other._options):
            raise ValueError(
                f"cannot add scores made differently: {self.settings}; {other.settings}"
            )
        options = other._options if other._options.alternatives else self._options
        return type(self)(np.concatenate([self._counts, other._counts], axis=1), options)

    def __radd__(self, other: int) -> Scores:
        """Lets `sum()` start from 0."""
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scores):
            return NotImplemented
        return self._options == other._options and np.array_equal(self._counts, other._counts)

    def __getstate__(self) -> dict[str, Any]:
        # Built-in types only, so that a pickle does not depend on NumPy's version or on our layout.
        counts = [column.astype("<u4").tobytes() for column in self._counts]
        return {"format": PICKLE_FORMAT, "counts": counts, "settings": asdict(self._options)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] != PICKLE_FORMAT:
            raise ValueError("these scores were stored by a later version of werdict")
        counts = np.array([np.frombuffer(column, "<u4") for column in state["counts"]], np.int64)
        Scores.__init__(self, counts, Settings(**state["settings"]))

    def _repr_html_(self) -> str:
        from werdict.reporting.notebook import scores_html

        return scores_html(self)

    def __repr__(self) -> str:
        name = type(self).__name__
        if not len(self):
            return f"{name}(no pairs)"
        return (
            f"{name}({self._options.rate_name} {self.rate:.2%}, errors={self.errors}, "
            f"reference_length={self.reference_length}, pairs={len(self)})"
        )
