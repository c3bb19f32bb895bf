"""The metrics that sort segments by speaker: cpWER, ORC-WER, DI-cpWER and WDER."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from werdict import _core
from werdict.meetings.corpus import rows_by_number, within_uem, without_ignored_time
from werdict.meetings.recording_alignments import RecordingAlignments
from werdict.meetings.scores import Assignment, Details, MeetingScores, ScoresWithNotes
from werdict.meetings.side import MeetingSide, Numbers
from werdict.meetings.task import SpeakerMap, Task
from werdict.meetings.words import timed_tokens
from werdict.readers.messages import quoted
from werdict.scoring.settings import Settings

_ASSIGNED_SIDES = {"orc": 0, "di": 1}


def score_by_speaker(
    sides: Sequence[MeetingSide], names: list[str], numbers: Sequence[Numbers], task: Task
) -> ScoresWithNotes:
    """Scores each recording under the best assignment of speakers or segments.

    `numbers` gives each segment its recording's place in `names`, or -1.
    """
    metric, (reference, hypothesis) = task.metric, sides
    maps = _numbered_maps(task.speaker_map, sides, names, numbers)
    given = numbers
    numbers = without_ignored_time(sides, numbers, len(names))
    numbers = [within_uem(*side, names, task.spans) for side in zip(sides, numbers, strict=True)]
    turns = []
    notes: list[str] = []
    for side, own, uses_speakers in zip(sides, numbers, metric.uses_speakers, strict=True):
        if metric.has_collar:
            side.require_times(task.name, own >= 0)
        if uses_speakers and (note := side.note_on_speakers(task.name)):
            notes.append(note)
        turns.append(_core.Turns(len(names), own, side.speakers.numbers, side.starts, side.ends))
    threads = task.options.threads
    meeting = _core.Meetings(turns, metric.method, task.collar, task.exact, maps, threads)
    try:
        timed, tokens = timed_tokens(meeting, turns, reference.texts, hypothesis.texts, task)
        outcomes = meeting.score(timed[0], timed[1], task.scorer.preprocessor.pipeline)
    except _core.MeetingRefusal as refusal:
        number, limit = refusal.args
        why = _limit_message(limit, task.settings(False, reference.texts))
        raise ValueError(f"recording {quoted(names[number])} {why}") from None

    settings = task.settings(tokens.has_unspaced(), reference.texts)
    counts = outcomes.counts()
    has_choice = np.zeros(len(names), bool)
    if isinstance(reference.texts, list):
        chosen = numbers[0][[not isinstance(text, str) for text in reference.texts]]
        has_choice[chosen[chosen >= 0]] = True
    is_bound = (has_choice & counts[1:].any(axis=0)).tolist()
    assigned = _segment_assignments(outcomes, sides, given, len(names), metric.method)
    speakers = [side.speakers.names for side in sides]
    rows = []
    for number, (by_speaker, partners, sizes, is_exact) in enumerate(outcomes.summaries()):
        pairs = {
            speakers[1][own]: None if other is None else speakers[0][other]
            for own, other in partners
        }
        totals: dict[Any, list[int]] = {}
        for speaker, four in by_speaker:
            # A speaker with no name shares `None` with the words that have no speaker.
            name = None if speaker is None else speakers[0][speaker]
            totals[name] = np.add(totals[name], four).tolist() if name in totals else four
        assignment = pairs if assigned is None else assigned[number]
        is_exact = is_exact and not is_bound[number]
        rows.append(Details(names[number], assignment, totals, {}, sizes, is_exact))

    def merged() -> RecordingAlignments:
        """Merges the speakers' alignments into one for each recording."""
        return RecordingAlignments(*outcomes.recording_alignments(), speakers)

    return ScoresWithNotes(MeetingScores._from_details(counts, settings, rows, merged), notes)


def _limit_message(limit: str, settings: Settings) -> str:
    """Explains which of the core's limits a recording is past, and what to do."""
    speaker_pairs, states, cells = _core.MEETING_LIMITS
    if limit == "SpeakerPairs":
        return (
            "has too many speakers: the reference's times the hypothesis's may be "
            f"{speaker_pairs:,} at most"
        )
    if limit == "States":
        untimed = "orcwer" if settings.metric == "tcorcwer" else "dicpwer"
        return (
            f"has too much overlap for {settings.rate_name}, whose search is limited to "
            f"{states:,} partial assignments at once and a few seconds; check the "
            f"times, make the collar smaller, or use {untimed}"
        )
    return (
        f"is too long for an exact {settings.rate_name}, whose table is limited to "
        f"{cells:,} cells and a few seconds; use exact=None for an upper bound, or the "
        "timed metric, which is always exact"
    )


def _segment_assignments(
    outcomes: _core.Outcomes,
    sides: Sequence[MeetingSide],
    numbers: Sequence[Numbers],
    count: int,
    method: str,
) -> list[Assignment] | None:
    """Returns, for each recording, the speaker that each of its assigned segments went to."""
    assigned = _ASSIGNED_SIDES.get(method)
    if assigned is None:
        return None
    targets = np.array([*sides[1 - assigned].speakers.names, None], object)[
        outcomes.targets(assigned)
    ]
    return [targets[own].tolist() for own in rows_by_number(numbers[assigned], count)]


def _numbered_maps(
    speaker_map: SpeakerMap | None,
    sides: Sequence[MeetingSide],
    names: list[str],
    numbers: Sequence[Numbers],
) -> list[list[tuple[int, int]] | None]:
    """Checks `speaker_map`, and converts it to pairs of speaker numbers for each recording."""
    if speaker_map is None:
        return []
    if not isinstance(speaker_map, Mapping) or not all(
        isinstance(it, Mapping) for it in speaker_map.values()
    ):
        raise TypeError("speaker_map must be {recording: {hypothesis speaker: reference speaker}}")
    maps = {str(name): own for name, own in speaker_map.items()}
    # A shard may have fewer recordings than the map, and a map fewer than the corpus, but not both.
    if (unknown := sorted(maps.keys() - names)) and set(names) - maps.keys():
        raise ValueError(f"speaker_map has {quoted(unknown[0])}, which is not a recording here")
    groups = [rows_by_number(own, len(names)) for own in numbers]

    def numbered(number: int) -> list[tuple[int, int]]:
        """Returns one recording's map as pairs of speaker numbers, checking the names."""
        theirs, ours = (
            {
                side.speakers.names[own]: own
                for own in np.unique(side.speakers.numbers[rows[number]]).tolist()
            }
            for side, rows in zip(sides, groups, strict=True)
        )
        pairs = {
            None if own is None else str(own): str(partner)
            for own, partner in maps[names[number]].items()
            if partner is not None
        }
        where = f"speaker_map, recording {quoted(names[number])}"
        if theirs and (unknown := set(pairs.values()) - theirs.keys()):
            raise ValueError(f"{where}: {quoted(min(unknown))} is not a speaker of the reference")
        # A speaker who was found but said no word is harmless, unless another is left unmapped.
        if ours.keys() - pairs.keys() and (absent := [own for own in pairs if own not in ours]):
            raise ValueError(f"{where}: {absent[0]!r} is not a speaker of the hypothesis")
        return [
            (ours[own], theirs[other]) for own, other in pairs.items() if own in ours and theirs
        ]

    return [numbered(number) if name in maps else None for number, name in enumerate(names)]
