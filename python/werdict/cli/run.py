"""One run of the command: call `evaluate()`, print, and choose the exit status."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from werdict.cli.progress import progress
from werdict.cli.streams import FAILED_GATE, NO_VERDICT, print_to_stderr, shown_notes
from werdict.evaluation import Evaluation, evaluate
from werdict.evaluation.request import Caller

_SHORT_FLAGS = {"whole": "-g", "reference": "-r", "hypothesis": "-h", "cer": "-c"}
# A bare rate cannot answer these.
_SUMMED_UP = ("by", "terms", "blocks", "failures", "numbers", "suspects")


class Output(NamedTuple):
    """The flags that choose what is printed."""

    align: bool
    summary: bool
    json: bool
    markdown: bool


def run(sides: tuple[Any, ...], output: Output, options: dict[str, Any]) -> int:
    """Evaluates the inputs, prints the results, and returns the exit status."""
    has_other_rates = len(set(options["unit"])) > 1 or len(set(options["normalize"])) > 1
    is_asked = output.summary or output.markdown or any(map(options.get, _SUMMED_UP))
    is_table = len(sides) == 1 and not output.align
    has_summary = bool(is_asked or has_other_rates or is_table)
    with shown_notes(), progress() as begin:
        caller = Caller(_as_flag, has_summary or output.json, output.align, begin)
        result = evaluate(*sides, caller=caller, **options)
        has_summary |= len(list(result)) > 1 and not output.align
        begin("Summing up")
        show = _printer(result, output, has_summary)
    # A summary has the other notes among its own lines.
    for note in result._job.warnings() if has_summary and not output.json else result.notes:
        print_to_stderr(f"Note: {note}")
    show()
    sys.stdout.flush()
    for failure in result.failed:
        print_to_stderr(f"{'Error' if result._is_undecided else 'Failed'}: {failure}")
    return NO_VERDICT if result._is_undecided else FAILED_GATE if result.failed else 0


def _as_flag(option: str, *values: str) -> str:
    """Formats an option and its values as command-line flags."""
    flag = _SHORT_FLAGS.get(option, f"--{option.replace('_', '-')}")
    return " ".join(f"{flag} {shlex.quote(value)}" for value in values) or flag


def _printer(result: Evaluation, output: Output, has_summary: bool) -> Callable[[], object]:
    """Returns a function that prints the results, to call once the progress bar is gone."""
    if output.json:
        import json

        return partial(print, json.dumps(result.to_dict(), indent=2, allow_nan=False))
    if output.markdown:
        return partial(sys.stdout.write, result.markdown())
    alignments = ""
    if output.align:
        from werdict.reporting.terminal.jiwer_view import alignments_text

        alignments = alignments_text(result._totals)
    if not has_summary:
        return partial(sys.stdout.write, alignments or f"{result._totals[0].rate}\n")
    from werdict.reporting.terminal.tables import print_summary

    return partial(print_summary, result._job, result._systems, alignments and alignments + "\n")
