"""One run of the command: read, score, write files, print, and judge."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from werdict._support import rates
from werdict.cli.job import Job, read_job
from werdict.cli.progress import Progress
from werdict.cli.request import Request
from werdict.cli.streams import shown_notes, tell
from werdict.readers import Paired
from werdict.scoring.scorer import Options, Scorer, read_sides

if TYPE_CHECKING:
    from decimal import Decimal


class _Total(NamedTuple):
    name: str
    errors: int
    reference_length: int

    @property
    def rate(self) -> float:
        return float(rates.error_rate(self.errors, self.reference_length))


class _Outcome(NamedTuple):
    totals: list[_Total]
    show: Callable[[], object]
    """Prints the results, once the progress bar is gone."""
    regressions: Sequence[str] = ()


def run(request: Request) -> bool:
    """Returns whether every system passed the gates."""
    with shown_notes(), Progress() as progress:
        progress.begin("Reading")
        job = read_job(request)
        if _needs_only_totals(job):
            outcome = _totals(request, job.pairs, job.options[0])
        else:
            outcome = _evaluate(job, progress)
    # A summary has the other notes among its own lines.
    is_summed_up = request.wants_summary(len(job.pairs.systems))
    for message in job.warnings() + ([] if is_summed_up else job.notes):
        tell(f"Note: {message}")
    outcome.show()
    sys.stdout.flush()
    failures = [
        f"the rate of {total.name} is {total.rate}, above {request.fail_above}"
        for total in outcome.totals
        if _is_above(total, request.fail_above)
    ]
    failures += outcome.regressions
    for failure in failures:
        tell(f"Failed: {failure}")
    return not failures


def _needs_only_totals(job: Job) -> bool:
    """Then NumPy is not needed, and the command starts much sooner."""
    request = job.request
    per_row = request.json or request.per_pair or request.report or request.language_col
    return len(job.pairs.systems) == 1 and not (per_row or job.meetings or request.wants_summary(1))


def _totals(request: Request, pairs: Paired, options: dict[str, Any]) -> _Outcome:
    (system,) = pairs.systems
    scorer = Scorer(Options.of(options))
    sides = read_sides(pairs.references, system.hypotheses)
    if not request.align:
        total = _Total(system.name, *scorer.distance(*sides))
        return _Outcome([total], partial(print, total.rate))
    from werdict.cli.alignments import alignment_text

    alignments, _, settings = scorer.align(*sides)
    hits, *errors = alignments.total_counts()
    total = _Total(system.name, sum(errors), hits + errors[0] + errors[1])
    return _Outcome([total], partial(sys.stdout.write, alignment_text(alignments, settings)))


def _evaluate(job: Job, progress: Progress) -> _Outcome:
    """Writes the files too."""
    from werdict.cli import outputs
    from werdict.cli.evaluation import regressions, results_of

    results = results_of(job, progress)
    worse = regressions(results) if job.request.fail_if_worse else []
    outputs.write_files(job, results, progress)
    totals = [
        _Total(each.name, each.scores.errors, each.scores.reference_length) for each in results
    ]
    return _Outcome(totals, outputs.printer(job, results), worse)


def _is_above(total: _Total, limit: Decimal | None) -> bool:
    """In exact arithmetic, so that a rate on the limit passes."""
    return limit is not None and total.errors > limit * max(total.reference_length, 1)
