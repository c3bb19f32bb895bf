"""Whether a timed table's rows are utterances, or pieces that each file cut its own way."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from werdict import _core
from werdict.readers.segments import Segments, as_list, for_core, has_none
from werdict.readers.sides import Side

# The share of their time that two rows with the same name must have in common.
_OVERLAP = 0.8


def mark_recordings(sides: Sequence[Side]) -> None:
    """Makes the timed tables continuous, unless their rows can be paired one with another."""
    for side in sides:
        for stem, part in (side.files or {}).items():
            if _is_one_take(part) and _is_numbered(part) and side.files:
                side.files[stem] = replace(part, continuous=True)
    files = [side for side in sides if side.files is None]
    timed = [side for side in files if side.column is not None and _is_one_take(side.segments)]
    others = [side.segments for side in files]
    if not all(_is_cut_alike(timed[0].segments, other) for other in others if timed):
        for side in timed:
            side.segments = replace(side.segments, continuous=True)


def _is_one_take(segments: Segments) -> bool:
    """Whether the rows have times, and name their recordings or else follow one another."""
    if segments.continuous or segments.start is None or segments.end is None:
        return False
    if has_none(segments.start) or has_none(segments.end):
        return False
    if segments.recording is not None:
        return not has_none(segments.recording)
    starts = as_list(segments.start)
    advances = len(starts) == 1 or starts[0] < starts[-1]
    return advances and all(one <= other for one, other in pairwise(starts))


def _is_numbered(segments: Segments) -> bool:
    """Whether its ids say no more than a row's position, or its recording, does."""
    if segments.id is None or all(name.isdecimal() for name in segments.id):
        return True
    return segments.recording is not None and as_list(segments.id) == as_list(segments.recording)


def _is_cut_alike(table: Segments, other: Segments) -> bool:
    if other.continuous:
        return table.recording is None and other.recording is not None and not _is_numbered(table)
    ids = [None if it.id is None else for_core(it.id) for it in (table, other)]
    if (
        table.recording is not None
        and _is_numbered(table)
        and ids[0]
        and _core.first_repeat(ids[0])
    ):
        return False
    if other.start is None or other.end is None or has_none(other.start) or has_none(other.end):
        return other.id is not None or len(table) == len(other) or not _is_numbered(table)
    if ids[0] is None or ids[1] is None:
        rows: Sequence[int | None] = range(len(other)) if len(table) == len(other) else [None]
    else:
        rows = _core.find_rows(ids[0], ids[1])
    spans = [
        ((table.start[row], table.end[row]), (other.start[at], other.end[at]))
        for row, at in enumerate(rows)
        if at is not None
    ]
    if _is_numbered(table) and table.recording is None:
        return bool(spans) and all(one == other for one, other in spans)
    return bool(spans) and all(
        min(one[1], other[1]) - max(one[0], other[0])
        >= _OVERLAP * (max(one[1], other[1]) - min(one[0], other[0]))
        for one, other in spans
    )
