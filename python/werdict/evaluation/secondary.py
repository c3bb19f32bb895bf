"""What is scored beside the rate: key terms, values and failures, behind one interface."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, product
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from werdict.scoring.statistics import Ratio
from werdict.scoring.step_columns import TermMark
from werdict.scoring.values import Misses

Ints = NDArray[np.int64]

STRICT_LEVEL = 0.99
"""Of the tests of values, failures and groups. Together they then seldom fail an equal system."""


@dataclass(frozen=True)
class SecondaryMetric:
    """A metric beside the main rate, as the views and the gates use it.

    The base class is a recall.
    """

    key: ClassVar[str]
    """Its entry in the JSON."""
    tested: ClassVar[str]
    """What `statistic` is called."""
    labels: ClassVar[Mapping[str, str]]
    """The heading of each of `values`."""
    level: ClassVar[float] = STRICT_LEVEL
    """That of its test against the baseline."""

    counts: Mapping[str, NDArray[Any]]
    """Columns with a value for each pair."""
    lists: Mapping[str, Misses] = field(default_factory=dict)
    marks: Sequence[TermMark] = ()
    """What a report highlights in the references."""
    note: str | None = None
    blocks: Sequence[Any] | None = None
    """A label for each pair, to resample by."""

    @property
    def statistic(self) -> Ratio:
        """The ratio that is tested against the baseline."""
        return Ratio(self.counts["right"], self.counts["said"], math.nan, 1, higher_is_better=True)

    @property
    def faults(self) -> int:
        """How many occurrences were missed, or how many pairs failed."""
        counted, among, *_, higher_is_better = self.statistic
        return int((among - counted if higher_is_better else counted).sum())

    @property
    def values(self) -> dict[str, float]:
        """The figures, by their keys in the JSON.

        A float is a share, and NaN with nothing to count.
        """
        said, right, wrong = (int(self.counts[name].sum()) for name in ("said", "right", "wrong"))
        shares = {
            "recall": (right, said),
            "precision": (right, right + wrong),
            "f_score": (2 * right, said + right + wrong),
        }
        values = {key: part / whole if whole else math.nan for key, (part, whole) in shares.items()}
        return {key: values.get(key, said) for key in self.labels}

    def commonest(self, name: str) -> list[tuple[str, str, int]]:
        """Counts the distinct errors in one of `lists`, the commonest first."""
        counts = Counter(zip(*self.lists[name][1:], strict=True))
        return [(*texts, count) for texts, count in counts.most_common()]


def joined(parts: Sequence[SecondaryMetric], rows: Sequence[Ints]) -> SecondaryMetric:
    """Merges a metric's results on disjoint sets of rows into one result for all the pairs."""
    if len(parts) == 1:
        return parts[0]
    first, placed = parts[0], list(zip(parts, rows, strict=True))
    counts = {name: np.empty(sum(map(len, rows)), it.dtype) for name, it in first.counts.items()}
    for (part, own), name in product(placed, counts):
        counts[name][own] = part.counts[name]

    def joined_list(name: str) -> Misses:
        """Concatenates one list of every part, with its rows renumbered."""
        places = np.concatenate([own[part.lists[name].rows] for part, own in placed])
        sides = zip(*(part.lists[name][1:] for part in parts), strict=True)
        return Misses(places, *(list(chain(*side)) for side in sides))

    return replace(
        first,
        counts=counts,
        lists={name: joined_list(name) for name in first.lists},
        marks=[it._replace(row=int(own[it.row])) for part, own in placed for it in part.marks],
    )


class Failures(SecondaryMetric):
    """The pairs that failed outright. Its `counts` are those of `AlignedScores.failures`."""

    key, tested = "failures", "failed pairs"
    labels: ClassVar = {
        it: it.capitalize() for it in ("looped", "invented", "added", "dropped", "empty")
    }

    @property
    def statistic(self) -> Ratio:
        failed = np.logical_or.reduce(list(self.counts.values())).astype(np.int64)
        return Ratio(failed, np.ones_like(failed), highest=1)

    @property
    def values(self) -> dict[str, float]:
        return {name: int(flags.sum()) for name, flags in self.counts.items()}


class ValueRecall(SecondaryMetric):
    """The recall and precision of whole values, such as amounts and times."""

    key, tested = "numbers", "number recall"
    labels: ClassVar = {
        "recall": "Number recall",
        "precision": "Number precision",
        "occurrences": "Numbers said",
    }
