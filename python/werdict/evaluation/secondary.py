"""What is scored beside the rate: key terms, values and failures, in one form."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict.scoring.statistics import Ratio
from werdict.scoring.step_columns import TermMark

Ints = NDArray[np.int64]

STRICT_LEVEL = 0.99
"""Of the tests of values, failures and groups. Together they then seldom fail an equal system."""


class Misses(NamedTuple):
    """Places where something went wrong: the row, what was said and what was heard."""

    rows: Ints
    references: Sequence[str]
    hypotheses: Sequence[str]

    def commonest(self) -> list[tuple[str, str, int]]:
        counts = Counter(zip(self.references, self.hypotheses, strict=True))
        return [(*texts, count) for texts, count in counts.most_common()]


class SecondaryMetric(NamedTuple):
    """The views and the gates treat all of these alike."""

    key: str
    """Its entry in the JSON."""
    noun: str
    """What it counts, to head a table."""
    tested: str
    """What `statistic` is called."""
    statistic: Ratio
    level: float
    """That of its test against the baseline."""
    values: Mapping[str, float]
    """By their keys in the JSON. A float is a share, and NaN with nothing to count."""
    labels: Mapping[str, str]
    """The heading of each value in a table."""
    lists: Mapping[str, Misses] = {}
    note: str | None = None
    marks: Callable[[], Sequence[TermMark]] = tuple
    blocks: Sequence[Any] | None = None
    """A label for each row of `statistic`, to resample by."""


def share(part: float, whole: float) -> float:
    return float(part / whole) if whole else math.nan


def recall(right_rows: Ints, said_rows: Ints, pairs: int) -> Ratio:
    """Returns the share of occurrences that are right, given the row of each."""
    right, said = (np.bincount(rows, minlength=pairs) for rows in (right_rows, said_rows))
    return Ratio(right, said, math.nan, 1.0, higher_is_better=True)


def score_failures(flags: Mapping[str, NDArray[np.bool_]], note: str | None) -> SecondaryMetric:
    failed = np.logical_or.reduce(list(flags.values())).astype(np.int64)
    return SecondaryMetric(
        "failures",
        "Failures",
        "failed pairs",
        Ratio(failed, np.ones_like(failed), highest=1.0),
        STRICT_LEVEL,
        {name: int(each.sum()) for name, each in flags.items()},
        {name: name.capitalize() for name in flags},
        note=note,
    )


def score_values(alignments: _core.Alignments) -> SecondaryMetric:
    """Scores the values in word alignments that were made under `fair`."""
    sides = alignments.references, alignments.hypotheses
    said, heard = (_core.TermMatches.numbers(side, False) for side in sides)
    alignments = _core.Alignments.favouring_terms(*sides, said, heard)
    is_right, _ = alignments.term_outcomes("reference", said)
    is_claim_right, _ = alignments.term_outcomes("hypothesis", heard)
    rows = np.repeat(np.arange(len(alignments)), said.counts())
    texts = alignments.stand_ins(said.filtered(~is_right), heard)
    return SecondaryMetric(
        "numbers",
        "Numbers",
        "number recall",
        recall(rows[is_right], rows, len(alignments)),
        STRICT_LEVEL,
        {
            "recall": share(is_right.sum(), len(rows)),
            "precision": share(is_claim_right.sum(), len(is_claim_right)),
            "occurrences": len(rows),
        },
        {"recall": "Number recall", "precision": "Number precision", "occurrences": "Numbers said"},
        {"missed": Misses(rows[~is_right], texts[0].to_list(), texts[1].to_list())},
        "Numbers: whole values, in any writing that fair accepts",
    )
