"""Each system's results, worked out once for the summary, the JSON and the report alike."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict.scoring.aligned import AlignedScores
from werdict.scoring.comparison import Comparison, compare, paired_test
from werdict.scoring.grouping import group_rows
from werdict.scoring.measures import SummedMeasures
from werdict.scoring.scores import Interval, Scores
from werdict.scoring.statistics import METHOD, TooFewUnitsError
from werdict.scoring.step_columns import StepColumns, TermMark

if TYPE_CHECKING:
    from werdict.meetings.story import Story
    from werdict.metrics import NumberRecall
    from werdict.readers import Segments
    from werdict.reporting.terms import TermScores

# Rows times systems squared. This many take a third of a second to test in full.
_MOST_ROWS_TO_TEST = 100_000


@dataclass(frozen=True)
class System:
    """One system as it was scored, by `score()`, `align()`, a meeting metric or a `Dataset`."""

    name: str
    scores: Scores
    ids: Sequence[Any] | None = None
    """Without them, rows are numbered from 1."""
    columns: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    labels: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The columns to break the rate down by."""
    groups: Mapping[str, Mapping[Any, SummedMeasures]] = field(default_factory=dict)
    """The scores by column, then by label. `evaluate` adds those of `labels`."""
    also: Sequence[Scores] = ()
    """The same pairs under other units or normalizers."""
    terms: TermScores | None = None
    numbers: NumberRecall | None = None
    shows_failures: bool = False
    figures: Mapping[str, str] = field(default_factory=dict)
    """Further results by label, already formatted."""
    steps: Callable[[], StepColumns] | None = None
    """Makes the alignments to show, where they are not those that were scored."""
    term_marks: Callable[[], Sequence[TermMark]] = tuple
    segments: Sequence[Segments] = ()
    """Both sides as they were read, with any times."""
    baseline_rows: Sequence[int] | None = None
    """Its row for each of the baseline's, where the orders differ."""
    why_untested: str | None = None
    """Why it cannot be tested against the baseline."""

    @property
    def row_name(self) -> str:
        return "recording" if self.scores.options.metric else "utterance"

    @property
    def story(self) -> Story | None:
        return story_of(self.scores)

    @property
    def alignments(self) -> _core.Alignments:
        return alignments_of(self.scores)

    @cached_property
    def failures(self) -> dict[str, NDArray[np.bool_]]:
        return self.alignments.failures(self.scores.options.is_by_word)

    def failure_counts(self) -> dict[str, int]:
        return {name: int(flags.sum()) for name, flags in self.failures.items()}

    def step_columns(self) -> StepColumns:
        return StepColumns.of(self.alignments) if self.steps is None else self.steps()

    def paired_scores(self) -> Scores:
        return self.scores if self.baseline_rows is None else self.scores[self.baseline_rows]


def story_of(scores: Any) -> Story | None:
    """Returns who said what and when, if these are the scores of a meeting metric."""
    return scores.story() if scores.options.metric else None


def alignments_of(scores: Scores) -> _core.Alignments:
    """Returns the alignments of a result of `align()` or of a meeting metric."""
    if story := story_of(scores):
        return story.alignments
    assert isinstance(scores, AlignedScores)
    return scores.packed


@dataclass(frozen=True)
class SystemResult(System):
    """Intervals are at the 95% level, and tests are against the baseline."""

    interval: Interval | None = None
    against: str | None = None
    """The baseline's name, in all but the baseline itself."""
    comparison: Comparison | None = None
    term_comparison: Comparison | None = None
    """Of term recall."""
    blocks: Sequence[Any] | None = None

    @cached_property
    def group_intervals(self) -> dict[str, dict[Any, Interval | None]]:
        """By column, then by label. A group of one pair or block has none."""

        def interval(rows: NDArray[np.int64]) -> Interval | None:
            blocks = self.blocks and [self.blocks[row] for row in rows]
            try:
                return counts[rows].interval(blocks=blocks)
            except TooFewUnitsError:
                return None

        counts = _counts_alone(self.scores)
        return {
            name: {label: interval(rows) for label, rows in group_rows(labels, len(counts)).items()}
            for name, labels in self.labels.items()
        }

    @property
    def group_means(self) -> dict[str, float]:
        """For each column, the plain mean of its groups' rates."""
        return {
            name: fmean(scores.rate for scores in groups.values())
            for name, groups in self.groups.items()
            if groups
        }


def evaluate(
    systems: Sequence[System],
    *,
    baseline: int = 0,
    blocks: Sequence[Any] | None = None,
    resample: bool = True,
    on_resample: Callable[[System], object] = id,
) -> list[SystemResult]:
    """Adds each system's interval, its tests against the baseline, and its groups."""
    results, first = [], systems[baseline]
    for system in systems:
        found = {each.name: getattr(system, each.name) for each in fields(System)}
        found["against"] = None if system is first else first.name
        if resample and len(system.scores) > 1:
            on_resample(system)
            found["interval"] = system.scores.interval(blocks=blocks)
            if system is not first and system.why_untested is None:
                found["comparison"] = compare(first.scores, system.paired_scores(), blocks=blocks)
                found["term_comparison"] = _compare_terms(first.terms, system.terms, blocks)
        counts = _counts_alone(system.scores)
        by_label = {name: counts.by(labels) for name, labels in system.labels.items()}
        found["groups"] = {**by_label, **system.groups}
        results.append(SystemResult(**found, blocks=blocks))
    return results


def _counts_alone(scores: Scores) -> Scores:
    """Groups of these are quick to make, since they copy no alignments."""
    return scores.without_alignments() if isinstance(scores, AlignedScores) else scores


def _compare_terms(
    baseline: TermScores | None, other: TermScores | None, blocks: Sequence[Any] | None
) -> Comparison | None:
    if baseline is None or other is None or not baseline.recall.num_ref_terms:
        return None
    test = paired_test((baseline.recall.as_statistic(), other.recall.as_statistic()), blocks)
    # Where every term is in one pair or block, nothing can be resampled.
    return None if math.isnan(test.low) else test


def all_comparisons(results: Sequence[SystemResult]) -> dict[tuple[int, int], Comparison]:
    """Tests each system against each other, by their places. The first is the baseline."""
    tested = [at for at, each in enumerate(results) if each.comparison or not at]
    scores = {at: _counts_alone(results[at].paired_scores()) for at in tested}
    # The tests grow with the square of the systems, so a large report draws less for each.
    is_large = len(results[0].scores) * len(tested) ** 2 > _MOST_ROWS_TO_TEST
    options: dict[str, Any] = {"resamples": 2_500} if is_large else {}
    tests = {}
    for first, second in combinations(tested, 2):
        known = results[second].comparison if first == 0 else None
        test = known or compare(scores[first], scores[second], blocks=results[0].blocks, **options)
        tests[first, second], tests[second, first] = test, test.reversed()
    return tests


def method_notes(results: Sequence[SystemResult], unit: str | None = None) -> list[str]:
    """Says how the intervals were found. `unit` is the column of blocks, if there is one."""
    if not any(result.interval for result in results):
        return []
    unit = unit or results[0].row_name
    return [f"Intervals: bootstrap by {unit}", f"Method: {METHOD} (Hesterberg, 2015)"]
