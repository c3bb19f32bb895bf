"""Scores with speakers and times, and presents each recording as one pair."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from werdict._support.meeting_metrics import traits_of
from werdict.evaluation.inputs import side_file
from werdict.evaluation.request import Request
from werdict.preprocessing.options import Options
from werdict.readers import Column, InputError, Paired, Segments, Side
from werdict.readers.pairing import SystemHypotheses, readings_of, system_names

if TYPE_CHECKING:
    from werdict.meetings import MeetingScores
    from werdict.meetings.side import MeetingSide, Numbers

# Past this share of an STM's time in overlap, `segment_wer` is used only if it is asked for.
_MOST_OVERLAP = 0.01


def metric_of(request: Request, sides: Sequence[Side]) -> str | None:
    """Returns the metric that is asked for or, for an STM against CTMs, sclite's."""
    reference, *hypotheses = (side.reading.format for side in sides)
    is_nist = reference == "stm" and set(hypotheses) == {"ctm"} and not request.whole
    metric = request.metric or ("segment_wer" if is_nist else None)
    traits = traits_of(metric)
    scoring = request.scoring
    misplaced: dict[str, object] = {
        "{collar} needs {metric tcpwer}, tcorcwer or ditcpwer": request.collar is not None
        and not traits.has_collar,
        "{uem} needs {metric}": request.uem and not metric,
        "{optional_words} and {fragments} need {metric segment_wer}": not traits.is_by_segment
        and (request.optional_words or request.fragments),
    }
    unfit = {
        "{whole}": request.whole,
        "{merge_compounds}": scoring.get("merge_compounds"),
        "{language_col}": request.language_col,
        "{skip_empty}": request.skip_empty,
        "{best_of}": request.best_of,
        "{spaces count}": scoring.get("spaces") == "count",
        "{costs sclite}": scoring.get("costs") == "sclite" and not traits.is_by_segment,
        "{terms}, {numbers}, {failures} or {suspects}": not traits.judges_words
        and (request.terms or request.numbers or request.failures or request.suspects),
    }
    if metric:
        misplaced |= {f"{metric} cannot go with {option}": it for option, it in unfit.items()}
    request.refuse(misplaced)
    return metric


def notes_on_speakers(request: Request, sides: Sequence[Side]) -> list[str]:
    """Returns a note if files with speakers are scored without a metric."""
    if not any(format.is_for_meetings for side in sides for format in side.formats):
        return []
    note = "speakers and times are not scored; give {metric}, such as tcpwer, to score them"
    return [request.with_option_names(note)]


class Meetings:
    """The sides of a meeting metric, the reference first."""

    def __init__(self, request: Request, metric: str, sides: Sequence[Side]) -> None:
        from werdict.meetings.corpus import pair_recordings
        from werdict.meetings.side import meeting_side
        from werdict.readers.formats.nist import read_uem

        self._request, self._metric, self._sides = request, metric, sides
        self._meeting_sides = list(map(meeting_side, sides))
        if request.metric is None and request.scoring.get("costs") != "sclite":
            _refuse_overlap(request, self._meeting_sides[0])
        self._recordings = pair_recordings(self._meeting_sides, request.missing)
        self._spans = read_uem(side_file(request, request.uem)) if request.uem else None
        self._wants_columns = (
            request.caller.shows_more_than_rate or request.report or request.per_pair
        )
        self.notes: list[str] = []
        """What scoring has found to tell the user."""

    def paired(self) -> Paired:
        """Returns the sides as pairs of texts, with a row for each recording."""
        names, numbers, joined = self._recordings
        readings = readings_of(self._sides, ["recording"] * len(self._sides))
        reference, *others = (
            Segments(
                side.segments.origin,
                Column.lazy(len(names), partial(_texts, side, own, len(names))),
                columns=_constant_columns(side, own, len(names)) if self._wants_columns else {},
            )
            for side, own in zip(self._meeting_sides, numbers, strict=True)
        )
        gaps = [frozenset(at for at, row in enumerate(it) if row is None) for it in joined.rows]
        systems = [
            SystemHypotheses(
                name, replace(own, columns={**own.columns, **reference.columns}), gap - gaps[0]
            )
            for name, own, gap in zip(system_names(self._sides[1:]), others, gaps[1:], strict=True)
        ]
        notes = [note for reading in readings for note in reading.messages()]
        skipped = (numbers[0] < 0).nonzero()[0].tolist()
        left_out = [self._meeting_sides[0].segments.take(skipped).columns] if skipped else []
        incomplete = len(set().union(*gaps))
        return Paired(reference, Column(names), systems, incomplete, readings, notes, left_out)

    def score(self, system: int, options: Options) -> MeetingScores:
        """Scores one system with the metric, and adds any warnings to `notes`."""
        from werdict.meetings.metrics import score_system
        from werdict.meetings.task import DEFAULT_COLLAR, Task

        request = self._request
        collar = DEFAULT_COLLAR if request.collar is None else request.collar
        task = Task(
            self._metric,
            options,
            self._spans,
            collar if traits_of(self._metric).has_collar else None,
            optional_words=request.optional_words,
            fragments=request.fragments,
        )
        scores, notes = score_system(
            self._meeting_sides, system + 1, self._recordings, task, request.missing
        )
        if not scores.is_exact:
            notes.append(f"{scores.options.rate_name} is an upper bound here, and not exact")
        self.notes += [note for note in notes if note not in self.notes]
        return scores


def _refuse_overlap(request: Request, reference: MeetingSide) -> None:
    """Raises if the reference's segments overlap too much for `segment_wer` to be the default."""
    from werdict.meetings.by_segment import overlapping_share

    if (share := overlapping_share(reference)) > _MOST_OVERLAP:
        problem = (
            f"segments overlap for {share:.1%} of the time, and segment_wer would give their words "
            "to the wrong ones; give {metric tcorcwer}, which allows for overlap, or "
            "{metric segment_wer} for sclite's number"
        )
        raise InputError(f"{reference.segments.origin}: {request.with_option_names(problem)}")


def _texts(side: MeetingSide, numbers: Numbers, count: int) -> list[str]:
    """Returns each recording's text, with its segments joined in time order."""
    from werdict.meetings.corpus import rows_by_number

    texts = list(side.segments.text)
    in_time = (
        rows[side.starts[rows].argsort(kind="stable")] for rows in rows_by_number(numbers, count)
    )
    return [" ".join(str(texts[row]) for row in rows if texts[row]) for rows in in_time]


def _constant_columns(side: MeetingSide, numbers: Numbers, count: int) -> dict[str, Column[Any]]:
    """Returns the columns that have one value throughout each recording."""
    from werdict.meetings.corpus import rows_by_number

    groups = [rows.tolist() for rows in rows_by_number(numbers, count)]
    return {
        name: Column([values[rows[0]] if rows else None for rows in groups])
        for name, values in ((name, list(each)) for name, each in side.segments.columns.items())
        if all(values[row] == values[rows[0]] for rows in groups for row in rows)
    }
