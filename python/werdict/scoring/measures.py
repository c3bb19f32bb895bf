"""The measures that follow from the four counts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from werdict._support import rates
from werdict.scoring.settings import Settings, stored, stored_settings

Count = TypeVar("Count")
Rate = TypeVar("Rate")
Self = TypeVar("Self")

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


class Measures(Generic[Count, Rate]):
    """The measures that follow from the four counts, as totals or as columns."""

    _counts: Any

    @property
    def hits(self) -> Count:
        """The reference tokens that the hypothesis has too."""
        return self._count(self._counts[0])

    @property
    def substitutions(self) -> Count:
        """The reference tokens for which the hypothesis has another."""
        return self._count(self._counts[1])

    @property
    def deletions(self) -> Count:
        """The reference tokens that the hypothesis lacks."""
        return self._count(self._counts[2])

    @property
    def insertions(self) -> Count:
        """The hypothesis tokens that stand for nothing in the reference."""
        return self._count(self._counts[3])

    @property
    def errors(self) -> Count:
        """Substitutions, deletions and insertions together."""
        return self._count(self._counts[1] + self._counts[2] + self._counts[3])

    @property
    def reference_length(self) -> Count:
        """The number of reference tokens."""
        return self._count(self._counts[0] + self._counts[1] + self._counts[2])

    @property
    def hypothesis_length(self) -> Count:
        """The number of hypothesis tokens."""
        return self._count(self._counts[0] + self._counts[1] + self._counts[3])

    @property
    def rate(self) -> Rate:
        """Errors per reference token; with no reference tokens, the number of insertions."""
        # Reading `errors` and `reference_length` would slow a loop of one-pair calls.
        hits, substitutions, deletions, insertions = self._counts[:4]
        missed = substitutions + deletions
        return self._rate(rates.error_rate(missed + insertions, hits + missed))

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
        """Returns a count as the public properties give it. A subclass may convert it."""
        return count

    def _rate(self, rate: Rate) -> Rate:
        """Returns a rate as the public properties give it. A subclass may check it."""
        return rate


class PerPair(Measures[NDArray[np.int64], NDArray[np.float64]]):
    """Each measure as a NumPy array with one value per pair."""

    def __init__(self, counts: NDArray[np.int64]) -> None:
        self._counts = counts

    def __setstate__(self, state: dict[str, Any]) -> None:
        [self._counts] = state.values()

    def __repr__(self) -> str:
        return f"PerPair({self._counts.shape[1]:,} pairs: {', '.join(MEASURES)})"


class SummedMeasures(Measures[int, float]):
    """Each measure over all pairs. Rates divide summed counts; they are not means of rates."""

    options: Settings
    """The choices that made the result, which `settings` gives as one line."""

    @property
    def settings(self) -> str:
        """One line that says how the number was made, for a paper or a log."""
        return str(self.options)

    def to_row(self) -> dict[str, Any]:
        """Returns the number of pairs and each measure as plain numbers."""
        return {"pairs": len(self)} | {name: getattr(self, name) for name in MEASURES}

    def __len__(self) -> int:
        raise NotImplementedError

    def _rate(self, rate: float) -> float:
        """Returns `rate`, or raises `ValueError` if there are no pairs."""
        # Any hit shows that there is a pair, and is quicker to read than the length.
        if not (self._counts[0] or len(self)):
            raise ValueError("there are no pairs, so there is no rate")
        return rate

    def __radd__(self: Self, other: int) -> Self:
        """Lets `sum()` start from 0."""
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __repr__(self) -> str:
        name = type(self).__name__
        if not len(self):
            return f"{name}(no pairs)"
        return (
            f"{name}({self.options.rate_name} {self.rate:.2%}, errors={self.errors}, "
            f"reference_length={self.reference_length}, pairs={len(self)})"
        )


@dataclass(repr=False)
class Totals(SummedMeasures):
    """Scores without their rows, which stay small however many shards are added up."""

    _counts: list[int]
    pairs: int
    options: Settings

    def to_dict(self) -> dict[str, float]:
        """Returns the number of pairs and each measure as plain numbers, as loggers take them."""
        return self.to_row()

    def __len__(self) -> int:
        return self.pairs

    def __add__(self, other: SummedMeasures) -> Totals:
        if not isinstance(other, SummedMeasures):
            return NotImplemented
        counts = [a + b for a, b in zip(self._counts, other._counts, strict=True)]
        return Totals(counts, self.pairs + len(other), self.options._merged(other.options, "add"))

    def __radd__(self, other: int | SummedMeasures) -> Totals:
        return self + other if isinstance(other, SummedMeasures) else super().__radd__(other)

    def __getstate__(self) -> dict[str, Any]:
        return stored(self.options, counts=self._counts, pairs=self.pairs)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.options, self._counts, self.pairs = (
            stored_settings(state),
            state["counts"],
            state["pairs"],
        )
