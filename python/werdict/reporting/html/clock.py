"""When each step's words were said, and by whom, in the form that assets/clock.js reads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from werdict.evaluation.systems import System
from werdict.readers import Segments
from werdict.readers.times import doubt_about_times
from werdict.scoring.step_columns import SideColumns, StepColumns

Seconds = NDArray[np.float64]

_TICKS_PER_SECOND = 100
# Some months. A word that is further than this from its recording's first has a wrong time.
_MOST_TICKS = 2**30 - 1
# A service's transcript may differ from its words, so a word is looked for only this far ahead.
_LONGEST_SKIP = 80


def clock_and_speakers(system: System, steps: StepColumns) -> dict[str, Any]:
    """Returns the `clock` and `speakers` entries of a system's payload, where it has them."""
    if merged := system.recording_alignments:
        owners, voices = merged.speakers
        names = ["" if name is None else name for side in merged.names for name in side]
        voices = np.where(voices < 0, -1, voices + len(merged.names[0]))
        speakers = {"names": names, "owners": owners, "voices": voices}
        return {"clock": _clock(merged.times, steps.counts), "speakers": speakers}
    if all(side.pieces is None for side in system.segments):
        return {}
    times = list(map(_word_times, system.segments, (steps.references, steps.hypotheses)))
    return {"clock": _clock(times, steps.counts)}


def _clock(times: Sequence[Sequence[Seconds]], counts: NDArray[np.int64]) -> dict[str, Any]:
    """Encodes each step's times as ticks: the change in its start, and its length."""
    rows = np.repeat(np.arange(len(counts)), counts)
    origins = np.full(len(counts), np.nan)
    np.fmin.at(origins, rows, np.fmin(times[0][0], times[1][0]))

    def side(starts: Seconds, ends: Seconds) -> dict[str, Any]:
        """Encodes the times of one side's words."""
        first, last = (np.rint((it - origins[rows]) * _TICKS_PER_SECOND) for it in (starts, ends))
        is_timed = (first <= last) & (last < _MOST_TICKS)
        changes = np.zeros(len(rows), np.int64)
        changes[is_timed] = np.diff(first[is_timed], prepend=0)
        return {
            "startChanges": changes,
            "lengths": np.where(is_timed, last - first, -1).astype(np.int64),
        }

    return {"origins": np.nan_to_num(origins).tolist(), "sides": [side(*each) for each in times]}


def _word_times(segments: Segments, side: SideColumns) -> tuple[Seconds, Seconds]:
    """Estimates each word's start and end, as its share of the timed piece that it is in."""
    texts = side.texts.to_list()
    offsets = np.cumsum([0, *map(len, texts)])
    pieces = [(-1, 0, np.nan, np.nan)]
    for text, offset, own in zip(texts, offsets.tolist(), _pieces(segments), strict=False):
        at = 0
        for piece, start, end in own:
            found = text.find(piece, at, at + len(piece) + _LONGEST_SKIP)
            if piece and found >= 0:
                at = found + len(piece)
                pieces.append((offset + found, offset + at, start, end))
    firsts, lasts, starts, ends = np.array(pieces, np.float64).T
    bounds = side.bounds.reshape(-1, 2).T + np.repeat(offsets[:-1], side.counts)
    within = np.searchsorted(firsts, bounds[0], "right") - 1
    shares = np.minimum((bounds - firsts[within]) / (lasts - firsts)[within], 1)
    times = np.full((2, len(side.words)), np.nan)
    known = starts[within] + shares * (ends - starts)[within]
    times[:, side.words > 0] = np.where(bounds[0] < lasts[within], known, np.nan)
    return times[0], times[1]


def _pieces(segments: Segments) -> list[list[tuple[str, Any, Any]]]:
    """Returns the text, the start and the end of the finest timed pieces of each row."""
    return [_finest(parts) for parts in segments.pieces or [None] * len(segments)]


def _finest(parts: Segments | None) -> list[tuple[str, Any, Any]]:
    """Returns the smallest timed pieces of one row, or none if their times are doubtful."""
    if parts is None or doubt_about_times(parts, fewest_words=5):
        return []
    starts = parts.start or [None] * len(parts)
    rows = zip(parts.text, starts, parts.end or starts, _pieces(parts), strict=True)
    return [
        piece
        for text, start, end, finer in rows
        for piece in finer or ([(str(text).strip(), start, end)] if parts.start else [])
    ]
