"""Whether a timed table's rows are utterances, or pieces that each file cut its own way."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from werdict import _core
from werdict.readers.column import Rows
from werdict.readers.segments import Segments
from werdict.readers.sides import Side

# The share of their time that two rows with the same name must have in common.
_OVERLAP = 0.8


def with_recordings_marked(sides: Sequence[Side]) -> list[Side]:
    """Makes the timed tables continuous, unless their rows can be paired one with another."""
    files = [side.segments for side in sides if side.files is None]
    timed = [
        side for side in sides if side.column is not None and _is_timed_recording(side.segments)
    ]
    are_cut_alike = not timed or all(_is_cut_alike(timed[0].segments, other) for other in files)

    def marked(side: Side) -> Side:
        """Returns the side, made continuous if its rows are pieces of recordings."""
        if side.files is not None:
            parts = {
                stem: replace(it, continuous=True)
                if _is_timed_recording(it) and _is_numbered(it)
                else it
                for stem, it in side.files.items()
            }
            return replace(side, content=parts)
        if are_cut_alike or side not in timed:
            return side
        return replace(side, content=replace(side.segments, continuous=True))

    return list(map(marked, sides))


def _spans(segments: Segments) -> list[tuple[Any, Any]] | None:
    """Returns each row's start and end, if all have both."""
    start, end = segments.start, segments.end
    if start is None or end is None or start.has_missing or end.has_missing:
        return None
    return list(zip(start, end, strict=True))


def _is_timed_recording(segments: Segments) -> bool:
    """Returns whether the rows have times, and name their recordings or follow one another."""
    if segments.continuous or not (spans := _spans(segments)):
        return False
    if segments.recording is not None:
        return not segments.recording.has_missing
    advances = len(spans) == 1 or spans[0][0] < spans[-1][0]
    return advances and all(one[0] <= other[0] for one, other in pairwise(spans))


def _is_numbered(segments: Segments) -> bool:
    """Returns whether its ids say no more than a row's position, or its recording, does."""
    if segments.id is None or all(name.isdecimal() for name in segments.id):
        return True
    return list(segments.id) == list(segments.recording or ())


def _is_cut_alike(table: Segments, other: Segments) -> bool:
    """Returns whether two files have the same segments, so that their rows can be paired."""
    is_numbered = _is_numbered(table)
    if other.continuous:
        return table.recording is None and other.recording is not None and not is_numbered
    if table.recording and is_numbered and table.id and _core.first_repeat(table.id.strings):
        return False
    ours, theirs = _spans(table) or [], _spans(other)
    if theirs is None:
        return other.id is not None or len(table) == len(other) or not is_numbered
    rows: Rows = range(len(other)) if len(table) == len(other) else [None]
    if table.id is not None and other.id is not None:
        rows = _core.find_rows(table.id.strings, other.id.strings)
    spans = [(ours[row], theirs[at]) for row, at in enumerate(rows) if at is not None]
    if is_numbered and table.recording is None:
        return bool(spans) and all(one == other for one, other in spans)
    return bool(spans) and all(
        min(one[1], other[1]) - max(one[0], other[0])
        >= _OVERLAP * (max(one[1], other[1]) - min(one[0], other[0]))
        for one, other in spans
    )
