"""Scores with speakers and times, and presents each recording as one pair."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from werdict.evaluation.inputs import side_file
from werdict.evaluation.request import Request
from werdict.readers import Paired, Segments, Side
from werdict.readers.pairing import System, system_names
from werdict.readers.segments import LazyColumn, as_list
from werdict.scoring.scorer import Options

if TYPE_CHECKING:
    from werdict.meetings import MeetingScores
    from werdict.meetings.talk import Numbers, Talk

_WITH_SPEAKERS = {"seglst", "stm", "nlp"}


def metric_of(request: Request, sides: Sequence[Side]) -> str | None:
    """Returns the metric that is asked for or, for an STM against CTMs, sclite's."""
    reference, *hypotheses = (side.reading.format for side in sides)
    is_nist = reference == "stm" and set(hypotheses) == {"ctm"} and not request.whole
    metric = request.metric or ("segment_wer" if is_nist else None)
    is_by_segment = metric == "segment_wer"
    scoring = request.scoring
    misplaced: dict[str, object] = {
        "{collar} needs {metric tcpwer}, tcorcwer or ditcpwer": request.collar is not None
        and "tc" not in (metric or ""),
        "{uem} needs {metric}": request.uem and not metric,
        "{optional_words} and {fragments} need {metric segment_wer}": not is_by_segment
        and (request.optional_words or request.fragments),
    }
    unfit = {
        "{whole}": request.whole,
        "{merge_compounds}": scoring.get("merge_compounds"),
        "{language_col}": request.language_col,
        "{skip_empty}": request.skip_empty,
        "{best_of}": request.best_of,
        "{spaces count}": scoring.get("spaces") == "count",
        "{costs sclite}": scoring.get("costs") == "sclite" and not is_by_segment,
        "{terms}, {numbers} or {failures}": metric == "wder"
        and (request.terms or request.numbers or request.failures),
    }
    if metric:
        misplaced |= {f"{metric} cannot go with {option}": it for option, it in unfit.items()}
    request.refuse(misplaced)
    return metric


def notes_on_speakers(request: Request, sides: Sequence[Side]) -> list[str]:
    """Returns a note if files with speakers are scored without a metric."""
    if _WITH_SPEAKERS.isdisjoint(side.reading.format for side in sides):
        return []
    note = "speakers and times are not scored; give {metric}, such as tcpwer, to score them"
    return [request.worded(note)]


class Meetings:
    """The sides of a meeting metric, the reference first."""

    def __init__(self, request: Request, metric: str, sides: Sequence[Side]) -> None:
        from werdict.meetings.corpus import pair_recordings
        from werdict.meetings.talk import talk_of
        from werdict.readers.stm import read_uem

        self._request, self._metric, self._sides = request, metric, sides
        self._talks = list(map(talk_of, sides))
        self._recordings = pair_recordings(self._talks, request.missing)
        self._spans = read_uem(side_file(request, request.uem)) if request.uem else None
        self._wants_columns = (
            request.caller.shows_more_than_rate or request.report or request.per_pair
        )
        self.notes: list[str] = []
        """What scoring has found to tell the user."""

    def paired(self) -> Paired:
        names, numbers, incomplete = self._recordings
        readings = list(dict.fromkeys(side.reading for side in self._sides))
        for reading in readings:
            reading.paired_by = "recording"
        reference, *others = (
            Segments(
                talk.segments.origin,
                LazyColumn(len(names), partial(_texts, talk, own, len(names))),
                columns=_steady_columns(talk, own, len(names)) if self._wants_columns else {},
            )
            for talk, own in zip(self._talks, numbers, strict=True)
        )
        for other in others:
            other.columns = {**other.columns, **reference.columns}
        systems = list(map(System, system_names(self._sides[1:]), others))
        notes = [note for reading in readings for note in reading.messages()]
        skipped = (numbers[0] < 0).nonzero()[0].tolist()
        left_out = [self._talks[0].segments.take(skipped).columns] if skipped else []
        return Paired(reference, names, systems, incomplete, readings, notes, left_out)

    def score(self, system: int, options: dict[str, Any]) -> MeetingScores:
        """`options` are those of `score()`."""
        from werdict.meetings.scoring import score_system
        from werdict.meetings.task import DEFAULT_COLLAR, METRICS, Task

        request = self._request
        collar = DEFAULT_COLLAR if request.collar is None else request.collar
        task = Task(
            self._metric,
            Options.of(options),
            self._spans,
            collar if METRICS[self._metric].has_collar else None,
            optional_words=request.optional_words,
            fragments=request.fragments,
        )
        scores, notes = score_system(
            self._talks, system + 1, self._recordings, task, request.missing
        )
        if not scores.is_exact:
            notes.append(f"{scores.options.rate_name} is an upper bound here, and not exact")
        self.notes += [note for note in notes if note not in self.notes]
        return scores


def _texts(talk: Talk, numbers: Numbers, count: int) -> list[str]:
    from werdict.meetings.corpus import rows_by_number

    texts = as_list(talk.texts)
    in_time = (
        rows[talk.starts[rows].argsort(kind="stable")] for rows in rows_by_number(numbers, count)
    )
    return [" ".join(str(texts[row]) for row in rows if texts[row]) for rows in in_time]


def _steady_columns(talk: Talk, numbers: Numbers, count: int) -> dict[str, list[Any]]:
    """Returns the columns that have one value throughout each recording."""
    from werdict.meetings.corpus import rows_by_number

    groups = [rows.tolist() for rows in rows_by_number(numbers, count)]
    return {
        name: [values[rows[0]] if rows else None for rows in groups]
        for name, values in ((name, as_list(each)) for name, each in talk.segments.columns.items())
        if all(values[row] == values[rows[0]] for rows in groups for row in rows)
    }
