"""Counts per pair, and all that follows from them."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from werdict._support.columns import Values, read_values
from werdict.scoring.grouping import group_rows
from werdict.scoring.groups import Groups
from werdict.scoring.measures import MEASURES, PerPair, SummedMeasures, Totals
from werdict.scoring.settings import Settings, stored, stored_settings
from werdict.scoring.statistics import Ratio, Statistic, estimate
from werdict.scoring.table import Column, CountTable, PendingTables, joined

if TYPE_CHECKING:
    from typing_extensions import Self

FINGERPRINTS = "reference_fingerprints"
"""The extra column with a hash of each reference, by which `compare` tells references apart."""


class Interval(NamedTuple):
    """The ends of a confidence interval."""

    low: float
    high: float


class Scores(SummedMeasures):
    """The counts of each pair, as `score()` returns them, and the rates that follow from them.

    Shards add up with `+` or `sum`. Indexing with a mask, positions or a slice gives the scores
    of those pairs.
    """

    def __init__(
        self,
        counts: Any,
        options: Settings,
        extras: Mapping[str, Column | bytes] | None = None,
        sums: Sequence[int] | None = None,
    ) -> None:
        """Makes scores from the counts of each pair.

        `counts` has shape (4, pairs): hits, substitutions, deletions and insertions.

        `extras` are further columns by name, which follow their rows through sums, slices and
        pickles. A subclass keeps all its state there. `sums` spares adding up `counts`, which may
        then be the core's bytes.
        """
        self._tables: PendingTables = (counts, extras or {})
        self._counts = counts.sum(axis=1).tolist() if sums is None else sums
        # As bytes, a pair is four counts of eight.
        self._pairs: int = len(counts) // 32 if type(counts) is bytes else counts.shape[1]
        self.options = options

    @property
    def _table(self) -> CountTable:
        """The counts and the extra columns, which are joined and unpacked on first use."""
        table = self._tables = joined(self._tables)
        table.counts.flags.writeable = False
        return table

    def _extra(self, name: str) -> Any:
        """Returns the extra column of this name."""
        tables = self._tables
        if isinstance(tables, tuple) and type(column := tables[1][name]) is not bytes:
            return column
        return self._table.extras[name]

    @property
    def per_pair(self) -> PerPair:
        """Each measure as a NumPy array with one value per pair."""
        return PerPair(self._table.counts)

    def totals(self) -> Totals:
        """Returns the sums alone, which stay small however many shards are added to them."""
        return Totals(list(self._counts), len(self), self.options)

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """Returns a new array per measure, from which pandas and polars build a frame."""
        return {name: np.array(getattr(self.per_pair, name)) for name in MEASURES}

    def by(self, labels: Values) -> Groups[Self]:
        """Returns the scores of the pairs that share each label, in order of first appearance.

        There is one label per pair. Missing labels make the group `None`.
        """
        groups = group_rows(labels, len(self))
        return Groups({label: self._take(rows) for label, rows in groups.items()})

    def interval(
        self,
        level: float = 0.95,
        *,
        blocks: Values | None = None,
        resamples: int = 10_000,
        seed: int = 0,
    ) -> Interval:
        """Returns an expanded percentile bootstrap interval for `rate`.

        Errors cluster by speaker and recording, so give one of those per pair as `blocks` where
        you can: whole blocks are then resampled.
        """
        return Interval(*estimate([self._as_statistic()], blocks, resamples, seed).interval(level))

    def _as_statistic(self) -> Statistic:
        """Returns the rate in the form that `interval` and `compare` resample."""
        return Ratio(self.per_pair.errors, self.per_pair.reference_length)

    def _check_paired(self, other: object, blocks: Values | None) -> Values | None:
        """Raises unless `other` can be compared with this. Returns `blocks` as labels."""
        if not isinstance(other, Scores):
            raise TypeError(f"a result of score() cannot be compared with {type(other).__name__}")
        if len(self) != len(other):
            raise ValueError(
                f"a has {len(self)} pairs but b has {len(other)}, so they cannot be paired"
            )
        self.options._merged(replace(other.options, best_of=self.options.best_of), "compare")
        if self.options._has_varying_references or other.options._has_varying_references:
            return blocks
        differs = self.per_pair.reference_length != other.per_pair.reference_length
        ours, theirs = (each._table.extras.get(FINGERPRINTS) for each in (self, other))  # noqa: SLF001
        if ours is not None and theirs is not None:
            differs |= ours != theirs
        if differs.any():
            raise different_references(int(differs.argmax()))
        return blocks

    def _with_options(self, **changes: Any) -> Self:
        """Returns the same counts with some fields of `options` changed."""
        counts, extras = self._table
        return type(self)(counts, replace(self.options, **changes), extras, self._counts)

    def _take(self, rows: NDArray[np.int64]) -> Self:
        """Returns the scores of those rows."""
        counts, extras = self._table.take(rows)
        return type(self)(counts, self.options, extras)

    def __getitem__(self, rows: SupportsIndex | slice | Values) -> Self:
        return self._take(_row_numbers(rows, len(self)))

    # Indexing would otherwise make this look like a sequence of scores to NumPy and pandas.
    __iter__ = None

    def __len__(self) -> int:
        return self._pairs

    def __add__(self, other: Scores) -> Self:
        if not isinstance(other, Scores):
            return NotImplemented
        total: Any = object.__new__(type(self) if type(other) is type(self) else Scores)
        total.options = self.options._merged(other.options, "add")
        total._tables = [self._tables, other._tables]
        total._counts = list(map(operator.add, self._counts, other._counts))
        total._pairs = self._pairs + other._pairs
        return total  # type: ignore[no-any-return]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scores):
            return NotImplemented
        ours, theirs = self.to_dict(), other.to_dict()
        return self.options == other.options and all(
            np.array_equal(column, theirs.get(name, ())) for name, column in ours.items()
        )

    def __getstate__(self) -> dict[str, Any]:
        return stored(self.options, **self._table.stored())

    def __setstate__(self, state: dict[str, Any]) -> None:
        options = stored_settings(state)
        counts, extras = CountTable.restored(state)
        Scores.__init__(self, counts, options, extras)

    def _repr_html_(self) -> str:
        from werdict.reporting.notebook import scores_html

        return scores_html(self)


def different_references(row: int) -> ValueError:
    """Returns the error for comparing two results whose references differ in `row`."""
    return ValueError(
        f"a and b have different references, first in row {row}: "
        "score both on the same references, in the same order"
    )


def _row_numbers(rows: Any, count: int) -> NDArray[np.int64]:
    """Converts a slice, positions or a mask to checked, non-negative row numbers."""
    if isinstance(rows, slice):
        return np.arange(*rows.indices(count), dtype=np.int64)
    if isinstance(rows, (int, np.integer)) and not isinstance(rows, bool):
        rows = [rows]
    index = np.asarray(rows if isinstance(rows, np.ndarray) else read_values(rows, "an index"))
    if index.ndim != 1 or (index.size and index.dtype.kind not in "biu"):
        raise TypeError("scores are indexed by a slice, by positions, or by a boolean per pair")
    if index.dtype == bool:
        if len(index) != count:
            raise IndexError(f"the mask has {len(index)} values for {count} pairs")
        return np.flatnonzero(index).astype(np.int64)
    if len(outside := index[(index < -count) | (index >= count)]):
        raise IndexError(f"there is no pair {outside[0]}: there are {count}")
    return index.astype(np.int64) % max(count, 1)
