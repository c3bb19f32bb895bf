"""Everything that the command has read, ready to be scored."""

from __future__ import annotations

from typing import Any, NamedTuple

from werdict.cli import inputs, scoring_options
from werdict.cli.meetings import Meetings, metric_of, notes_on_speakers
from werdict.cli.request import Request
from werdict.readers import Paired, pair_up
from werdict.readers.messages import counted


class Job(NamedTuple):
    request: Request
    pairs: Paired
    options: list[dict[str, Any]]
    """The keywords of `score()` for each rate, the main one first."""
    meetings: Meetings | None
    baseline: int
    notes: list[str]
    """What was left out."""
    skipped: int
    """How many pairs `--skip-empty` left out."""

    def warnings(self) -> list[str]:
        """Returns what the user should hear of, whatever output they asked for."""
        return self.pairs.notes + (self.meetings.notes if self.meetings else [])


def read_job(request: Request) -> Job:
    options = scoring_options.read(request)
    references, hypotheses = inputs.read_inputs(request)
    sides, meetings = [references[0], *hypotheses], None
    if metric := metric_of(request, sides):
        meetings = Meetings(request, metric, sides)
        pairs = meetings.paired()
    else:
        pairs = pair_up(references, hypotheses, request.missing, request.whole)
        pairs.notes.extend(notes_on_speakers(sides))
    notes, skipped = [], 0
    if pairs.incomplete:
        fate = "left out" if request.missing == "skip" else "scored as empty there"
        rows = counted(pairs.incomplete, "recording" if metric else "utterance")
        notes.append(f"{rows} missing from a side: {fate}")
    if request.skip_empty:
        pairs, skipped = scoring_options.without_empty(pairs, request, options[0])
        notes.append(f"{counted(skipped, 'utterance')} with an empty reference: left out")
    notes += inputs.notes_on_lost_groups(pairs, request)
    pairs = inputs.named(pairs, request)
    options = [scoring_options.with_languages(each, pairs, request) for each in options]
    return Job(
        request, pairs, options, meetings, inputs.baseline_of(pairs, request), notes, skipped
    )
