"""Each system's results, worked out once for the summary, the JSON and the report alike."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from werdict.scoring.aligned import AlignedScores
from werdict.scoring.comparison import Comparison, compare
from werdict.scoring.scores import Interval, Scores
from werdict.scoring.statistics import METHOD
from werdict.scoring.step_columns import StepColumns, TermMark

if TYPE_CHECKING:
    from werdict.reporting.terms import TermScores


@dataclass(frozen=True)
class System:
    """One system as it was scored, by `score()`, `align()` or a `Dataset`."""

    name: str
    scores: Scores
    """A report needs them with their alignments, unless there are `steps`."""
    ids: Sequence[Any] | None = None
    """Without them, rows are numbered from 1."""
    columns: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    labels: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The columns to break the rate down by."""
    terms: TermScores | None = None
    figures: Mapping[str, str] = field(default_factory=dict)
    """Further results by label, already formatted."""
    steps: Callable[[], StepColumns] | None = None
    """Makes the alignments to show, where they are not those that were scored."""
    term_marks: Callable[[], Sequence[TermMark]] = tuple
    baseline_rows: Sequence[int] | None = None
    """Its row for each of the first system's, where the orders differ."""
    why_untested: str | None = None
    """Why it cannot be tested against the first system."""

    def step_columns(self) -> StepColumns:
        if self.steps is not None:
            return self.steps()
        assert isinstance(self.scores, AlignedScores)
        return StepColumns.of(self.scores.packed)


@dataclass(frozen=True)
class SystemResult(System):
    interval: Interval | None = None
    """At the 95% level."""
    comparison: Comparison | None = None
    """Against the first system."""
    groups: Mapping[str, Mapping[Any, Scores]] = field(default_factory=dict)
    """The scores by column, then by label."""


def evaluate(
    systems: Sequence[System],
    *,
    blocks: Sequence[Any] | None = None,
    resample: bool = True,
    on_resample: Callable[[System], object] = id,
) -> list[SystemResult]:
    """Adds each system's interval, its test against the first, and its groups."""
    results = []
    for system in systems:
        scores, interval, comparison = system.scores, None, None
        if resample and len(scores) > 1:
            on_resample(system)
            interval = scores.interval(blocks=blocks)
            if system is not systems[0] and system.why_untested is None:
                paired = scores if system.baseline_rows is None else scores[system.baseline_rows]
                comparison = compare(systems[0].scores, paired, blocks=blocks)
        groups = {name: scores.by(labels) for name, labels in system.labels.items()}
        found: dict[str, Any] = {"interval": interval, "comparison": comparison, "groups": groups}
        results.append(SystemResult(**vars(system), **found))
    return results


def method_notes(results: Sequence[SystemResult], unit: str = "utterance") -> list[str]:
    """Says how the intervals were found. `unit` is what was resampled."""
    if not any(result.interval for result in results):
        return []
    return [f"Intervals: bootstrap by {unit}", f"Method: {METHOD} (Hesterberg, 2015)"]
