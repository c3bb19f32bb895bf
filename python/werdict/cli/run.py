"""One run of the command: read, score, write files, print, and judge."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from werdict import _core
from werdict._support import rates
from werdict._support.columns import read_texts
from werdict._support.unspaced import warn_if_unspaced
from werdict.cli.inputs import read_paired
from werdict.cli.progress import Progress
from werdict.cli.request import Request
from werdict.cli.streams import shown_notes, tell
from werdict.readers import Paired
from werdict.readers.messages import counted
from werdict.readers.segments import has_choices

if TYPE_CHECKING:
    from decimal import Decimal

_PLAIN_SCORING = {"normalize": None, "language": None, "costs": "unit", "merge_compounds": False}


class _Total(NamedTuple):
    name: str
    errors: int
    reference_length: int

    @property
    def rate(self) -> float:
        return float(rates.error_rate(self.errors, self.reference_length))


def run(request: Request) -> bool:
    """Whether every system passed `--fail-above`."""
    with shown_notes(), Progress() as progress:
        progress.begin("Reading")
        pairs = read_paired(request)
        notes = _notes(pairs, request)
        if _needs_only_a_rate(request, pairs):
            totals = [_total(pairs, request)]
            show: Callable[[], object] = partial(print, totals[0].rate)
        else:
            totals, show = _evaluate(request, pairs, notes, progress)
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


def _needs_only_a_rate(request: Request, pairs: Paired) -> bool:
    """Then neither NumPy nor an alignment is needed, and the command starts much sooner."""
    other_output = request.align or request.json or request.per_pair or request.report
    return (
        not (other_output or request.wants_summary(len(pairs.systems)))
        and _PLAIN_SCORING.items() <= request.scoring.items()
        and not has_choices(pairs.references)
    )


def _total(pairs: Paired, request: Request) -> _Total:
    (system,) = pairs.systems
    references, unit = read_texts(pairs.references, "reference"), request.scoring["unit"]
    if unit == "word":
        warn_if_unspaced(references)
    split = _core.Split(unit)
    return _Total(system.name, *_core.total_distance(references, system.hypotheses, split))


def _evaluate(
    request: Request, pairs: Paired, notes: list[str], progress: Progress
) -> tuple[list[_Total], Callable[[], object]]:
    """Writes the files, and returns what will print the results once the bar is gone."""
    from werdict.cli import outputs
    from werdict.cli.evaluation import evaluate

    results = evaluate(request, pairs, progress)
    outputs.write_files(request, pairs, results, notes, progress)
    text = outputs.text(request, pairs, results)

    def show() -> None:
        sys.stdout.write(text)
        if request.wants_summary(len(results)):
            outputs.print_tables(request, pairs, results, notes)

    scores = [(result.summary.name, result.summary.scores) for result in results]
    return [_Total(name, each.errors, each.reference_length) for name, each in scores], show


def _is_above(total: _Total, limit: Decimal | None) -> bool:
    """In exact arithmetic, so that a rate on the limit passes."""
    return limit is not None and total.errors > limit * max(total.reference_length, 1)
