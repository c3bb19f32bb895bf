"""One side of a corpus, from whatever the caller has, as columns of numbers."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict._support.columns import read_values
from werdict.readers import InputError, ReadOptions, Segments, Side, Source, read_sides, seglst
from werdict.readers.joining import concatenated, joined_as_cut
from werdict.readers.periods import TimeError, read_span
from werdict.readers.segments import Column, as_list, has_choices, has_none
from werdict.readers.source import Spell, as_keyword
from werdict.readers.stm import IGNORED
from werdict.scoring.grouping import number_labels

Transcript = str | os.PathLike[str] | Iterable[Mapping[str, Any]] | Any
"""A path, SegLST's dicts, or a data frame with their keys as columns."""
Numbers = NDArray[np.int64]


class Names(NamedTuple):
    """A column of names, as a number for each row and the name of each number."""

    numbers: Numbers
    names: list[Any]

    @classmethod
    def of(cls, column: Column | None, rows: int) -> Names:
        if column is None:
            return cls(np.zeros(rows, np.int64), [None] if rows else [])
        names, numbers = number_labels(as_list(column), rows, "names")
        if not set(map(type, names)) <= {str, type(None)}:
            raise TypeError("a name is not a string")
        return cls(numbers, names)

    def first_row(self, name: object) -> int:
        return int((self.numbers == self.names.index(name)).argmax())


class Talk:
    """The segments of one side. A missing time is NaN, and a missing name is `None`."""

    def __init__(self, segments: Segments, spell: Spell = as_keyword, *, is_file: bool) -> None:
        """Raises `TypeError` if a value is not of the plain type that a reader gives."""
        self.segments, self.spell, self.is_file = segments, spell, is_file
        self.texts = segments.text
        if not (isinstance(self.texts, _core.Texts) or (is_file and has_choices(self.texts))):
            self.texts = _core.Texts(as_list(self.texts), "reference")
        self.recordings = Names.of(segments.recording, len(segments))
        self.speakers = Names.of(segments.speaker, len(segments))
        self.starts, self.ends = (
            _times(it, len(segments)) for it in (segments.start, segments.end)
        )

    def __len__(self) -> int:
        return len(self.segments)

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.segments.place(int(row))}: {problem}")

    @cached_property
    def is_untimed(self) -> NDArray[np.bool_]:
        return np.isnan(self.starts + self.ends)

    @cached_property
    def is_ignored(self) -> NDArray[np.bool_]:
        """Marks the segments with which an STM leaves a stretch of time out."""
        marks = self.segments.columns.get(IGNORED) if self.segments.channel is not None else None
        return (
            np.zeros(len(self), bool) if marks is None else np.array([it is True for it in marks])
        )

    def check_times(self) -> None:
        """Raises for the first segment that ends before it starts, or is out of range."""
        far = np.fmax(abs(self.starts), abs(self.ends)) > _core.MAX_SECONDS
        for row in np.flatnonzero(far | (self.ends < self.starts))[:1]:
            try:
                read_span(self.segments.start[int(row)], self.segments.end[int(row)])
            except TimeError as error:
                raise self.error(row, str(error)) from None
            raise self.error(row, "a time is over a century from zero; give times in seconds")

    def require_times(self, purpose: str, rows: NDArray[np.bool_] | bool = True) -> None:
        for row in np.flatnonzero(self.is_untimed & rows)[:1]:
            lacking = "start" if np.isnan(self.starts[row]) else "end"
            raise self.error(row, f"this segment has no {lacking} time, which {purpose} needs")

    def note_on_speakers(self, metric: str) -> str | None:
        """For a metric that tells this side's speakers apart."""
        if None not in self.speakers.names:
            return None
        if self.segments.speaker is None and not self.is_file:
            raise self.error(0, f"there is no 'speaker', which {metric} needs")
        if len(self.speakers.names) == 1:
            return f"{self.segments.origin} names no speakers, so {metric} takes it for one speaker"
        place = self.segments.place(self.speakers.first_row(None))
        return f"{place}: this segment has no speaker; all such are scored as one more speaker"


def _times(column: Column | None, rows: int) -> NDArray[np.float64]:
    if column is None:
        return np.full(rows, np.nan)
    if isinstance(column, memoryview):
        return np.asarray(column)
    values = as_list(column)
    if not set(map(type, values)) <= {float, int, type(None)}:
        raise TypeError("a time is not a plain number")
    return np.array(values, np.float64)


def read_talk(transcript: Transcript, role: str, notes: list[str]) -> Talk:
    """Appends to `notes` what the caller should hear of."""
    if isinstance(transcript, (str, os.PathLike)):
        (side, *others), _ = read_sides([Source(transcript, ReadOptions(wants_segments=True))])
        if others:
            raise side.source.error("this holds several systems")
        notes += side.reading.notes
        return talk_of(side)
    segments = _in_memory(transcript, f"the {role}")
    try:
        talk = Talk(segments, is_file=False)
        is_plain = None not in talk.recordings.names and "" not in talk.speakers.names
    except (TypeError, OverflowError):
        is_plain = False
    if not is_plain:
        talk = Talk(seglst.checked(segments), is_file=False)
    talk.check_times()
    return talk


def talk_of(side: Side) -> Talk:
    """The segments of a file or a folder."""
    segments = side.segments
    if (
        len(segments)
        and segments.speaker is None
        and segments.start is None
        and not segments.continuous
    ):
        raise side.source.error(
            "there are no speakers or times here; give SegLST, STM, CTM, subtitles, a speech "
            "service's JSON, or a table with the columns speaker, start and end"
        )
    for column, lacking in ((segments.text, "text"), (segments.recording, "recording")):
        if column is not None and has_none(column):
            place = segments.place(as_list(column).index(None))
            raise InputError(f"{place}: this segment has no {lacking}")
    talk = Talk(_cut_at_speakers(segments), side.source.options.spell, is_file=True)
    talk.check_times()
    return talk


def _in_memory(transcript: Any, origin: str) -> Segments:
    names = getattr(transcript, "column_names", None) or getattr(transcript, "columns", None)
    if names is None:
        if isinstance(transcript, (Mapping, bytes)) or not isinstance(transcript, Iterable):
            raise TypeError(
                f"{origin} must be a path, a list of SegLST dicts or a data frame, "
                f"not {type(transcript).__name__}"
            )
        records = transcript if isinstance(transcript, list) else list(transcript)
        return seglst.from_records(records, origin)
    known: dict[str, Any] = {
        name: _values(transcript[key], key) for name, key in seglst.KEYS.items() if key in names
    }
    for name in {"text", "recording"} - known.keys():
        raise InputError(f"{origin} has no column {seglst.KEYS[name]!r}")
    return Segments(origin, **known, continuous=True)


def _values(column: Any, name: str) -> list[Any]:
    values = [None if type(it).__name__ == "NAType" else it for it in read_values(column, name)]
    kind = str(getattr(column, "dtype", getattr(column, "type", ""))).lower()
    # Widened to a double, a single float is no longer the decimal that it was made from.
    return list(np.array(values, np.float32)) if kind in ("float32", "float") else values


def _cut_at_speakers(segments: Segments) -> Segments:
    """Where a segment's words name speakers of their own, each speaker's run becomes a segment."""
    words = segments.words
    if words is None or words.speaker is None:
        return segments
    speakers = as_list(segments.speaker or [None] * len(segments))
    owners, voices = as_list(words.columns["segment"]), as_list(words.speaker)
    differing = {
        row for row, voice in zip(owners, voices, strict=True) if voice not in (None, speakers[row])
    }
    if not differing:
        return segments
    plain = replace(segments, words=None)
    parts, done = [], 0
    for row, group in groupby(range(len(words)), owners.__getitem__):
        if row in differing:
            parts += [
                plain.take(range(done, row)),
                _runs(plain.take([row]), words.take(list(group))),
            ]
            done = row + 1
    return concatenated(segments.origin, [*parts, plain.take(range(done, len(plain)))])


def _runs(segment: Segments, words: Segments) -> Segments:
    """A word with no speaker goes with the one before it, and so does a time that it lacks."""
    voice = next(voice for voice in words.speaker if voice is not None)
    voices = [voice := voice if own is None else own for own in words.speaker]
    runs = [words.take(list(run)) for _, run in groupby(range(len(words)), voices.__getitem__)]
    clock = segment.start and segment.start[0]
    starts, ends = [], []
    for run in runs:
        known = [
            time for column in (run.start, run.end) for time in column or () if time is not None
        ]
        starts.append(min(known, default=clock))
        ends.append(clock := max(known, default=clock))
    return replace(
        segment.take([0] * len(runs)),
        text=[joined_as_cut([text.strip() for text in run.text]) for run in runs],
        speaker=[voice for voice, _ in groupby(voices)],
        start=starts,
        end=ends,
    )
