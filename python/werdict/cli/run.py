"""One run of the command: read, score, write files, print, and judge."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from werdict._support import rates
from werdict.cli import scoring_options
from werdict.cli.inputs import read_paired
from werdict.cli.progress import Progress
from werdict.cli.request import Request
from werdict.cli.streams import shown_notes, tell
from werdict.preprocessing.preprocessor import read_replacements
from werdict.readers import Paired
from werdict.readers.messages import counted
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


class _Remarks(NamedTuple):
    notes: list[str]
    skipped: int
    """The pairs that `--skip-empty` left out."""


_Outcome = tuple[list[_Total], Callable[[], object]]
"""Each system's total, and what will print the results once the progress bar is gone."""


def run(request: Request) -> bool:
    """Whether every system passed `--fail-above`."""
    with shown_notes(), Progress() as progress:
        progress.begin("Reading")
        options = scoring_options.read(request)
        pairs = read_paired(request)
        notes, skipped = _notes(pairs, request), 0
        if request.skip_empty:
            pairs, skipped = scoring_options.without_empty(pairs, request, options)
            notes.append(f"{counted(skipped, 'utterance')} with an empty reference: left out")
        if _needs_only_totals(request, pairs):
            totals, show = _totals(request, pairs, options)
        else:
            options = scoring_options.with_languages(options, pairs, request)
            totals, show = _evaluate(request, pairs, options, _Remarks(notes, skipped), progress)
    # A summary has the other notes among its own lines.
    for message in pairs.notes + ([] if request.wants_summary(len(pairs.systems)) else notes):
        tell(f"Note: {message}")
    show()
    sys.stdout.flush()
    failed = [total for total in totals if _is_above(total, request.fail_above)]
    for total in failed:
        tell(f"Failed: the rate of {total.name} is {total.rate}, above {request.fail_above}")
    return not failed


def _notes(pairs: Paired, request: Request) -> list[str]:
    if not pairs.incomplete:
        return []
    fate = "left out" if request.missing == "skip" else "scored as empty there"
    return [f"{counted(pairs.incomplete, 'utterance')} missing from a side: {fate}"]


def _needs_only_totals(request: Request, pairs: Paired) -> bool:
    """Then NumPy is not needed, and the command starts much sooner."""
    per_row = request.json or request.per_pair or request.report or request.language_col
    return len(pairs.systems) == 1 and not (per_row or request.wants_summary(1))


def _totals(request: Request, pairs: Paired, options: dict[str, Any]) -> _Outcome:
    (system,) = pairs.systems
    phrases: Any = read_replacements(options["replacements"])
    scorer = Scorer(Options(**options | {"replacements": phrases}))
    sides = read_sides(pairs.references, system.hypotheses)
    if not request.align:
        total = _Total(system.name, *scorer.distance(*sides))
        return [total], partial(print, total.rate)
    from werdict.cli.alignments import alignment_text

    alignments, _, settings = scorer.align(*sides)
    hits, *errors = alignments.total_counts()
    total = _Total(system.name, sum(errors), hits + errors[0] + errors[1])
    return [total], partial(sys.stdout.write, alignment_text(alignments, settings))


def _evaluate(
    request: Request, pairs: Paired, options: dict[str, Any], remarks: _Remarks, progress: Progress
) -> _Outcome:
    """Writes the files too."""
    from werdict.cli import outputs
    from werdict.cli.evaluation import results_of

    results = results_of(request, pairs, options, progress)
    outputs.write_files(request, pairs, results, remarks.notes, progress)
    text = outputs.text(request, pairs, results, remarks.skipped)

    def show() -> None:
        sys.stdout.write(text)
        if request.wants_summary(len(results)):
            outputs.print_tables(request, pairs, results, remarks.notes)

    return [_Total(r.name, r.scores.errors, r.scores.reference_length) for r in results], show


def _is_above(total: _Total, limit: Decimal | None) -> bool:
    """In exact arithmetic, so that a rate on the limit passes."""
    return limit is not None and total.errors > limit * max(total.reference_length, 1)
