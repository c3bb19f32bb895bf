"""Scores one system against the reference, by whichever method the metric has."""

from __future__ import annotations

from collections.abc import Sequence

from werdict.meetings.by_segment import score_by_segment
from werdict.meetings.by_speaker import score_by_speaker
from werdict.meetings.corpus import Recordings
from werdict.meetings.scores import Found
from werdict.meetings.side import MeetingSide
from werdict.meetings.task import Task
from werdict.readers.pairing import Missing


def score_system(
    sides: Sequence[MeetingSide], system: int, recordings: Recordings, task: Task, missing: Missing
) -> Found:
    """Scores `sides[system]` against the reference, which is the first."""
    both = sides[0], sides[system]
    numbers = recordings.numbers[0], recordings.numbers[system]
    both[1].segments.refuse_choices()
    if task.metric.is_by_segment:
        found = score_by_segment(both, recordings.names, numbers, task, missing)
    else:
        found = score_by_speaker(both, recordings.names, numbers, task)
    return found._replace(notes=recordings.notes + found.notes)
