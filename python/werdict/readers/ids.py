"""Pairing by id: what counts as a row's id, and the one join."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from werdict import _core
from werdict.readers.joining import as_document, by_labels, concatenated, whole_text
from werdict.readers.messages import InputError, counted, listed
from werdict.readers.segments import Column, Segments, as_list, for_core, has_none, is_blank
from werdict.readers.sides import Side, in_folder

_MOST_PROBLEMS = 3


class Join(NamedTuple):
    """Every id that any side has, in order of first appearance, and where each side has it."""

    ids: Column
    rows: list[Sequence[int | None]]

    @property
    def shared(self) -> int:
        """The fewest ids that a side shares with the first."""
        own = (
            sum(row is not None for row in self.rows[0])
            if has_none(self.rows[0])
            else len(self.ids)
        )
        return min(own - rows[:own].count(None) if has_none(rows) else own for rows in self.rows)

    @property
    def is_complete(self) -> bool:
        return not any(map(has_none, self.rows))


def join(columns: Sequence[Column], *, ignore_case: bool = False) -> Join:
    """The outer join of columns, in each of which the ids are distinct."""
    ids = columns[0]
    rows: list[Sequence[int | None]] = []
    for own in columns:
        if own is ids or _core.first_difference(for_core(own), for_core(ids)) is None:
            rows.append(range(len(ids)))
            continue
        found = _core.find_rows(for_core(ids), for_core(own), ignore_case)
        if len(found) - found.count(None) < len(own):
            extra = sorted(set(range(len(own))).difference(found))
            ids = [*as_list(ids), *(own[row] for row in extra)]
            rows = [[*earlier, *[None] * len(extra)] for earlier in rows]
            found += extra
        rows.append(found)
    return Join(ids, rows)


# What makes a row, from the finest to the coarsest. Each side answers as closely as it can, and
# the first level at which the sides share an id is the one that pairs them.
_LEVELS = ("channel", "track", "recording", "row", "file and id", "file")


class Units(NamedTuple):
    """A side's rows as they are to be paired, and what their ids are."""

    segments: Segments
    key: str


def _units(side: Side, level: str) -> Units | None:
    """`None` if the side has nothing new to offer at this level."""
    if side.files is None:
        return _file_units(side.segments, level)
    keyed = {stem: _file_units(part, level) for stem, part in side.files.items() if _has_ids(part)}
    if level == "file" or not keyed:
        if level != ("file" if keyed else _LEVELS[0]):
            return None
        parts = list(side.files.values())
        texts = [None if has_none(part.text) else whole_text(part) for part in parts]
        places = [part.origin.removeprefix(side.source.name).lstrip("/\\") for part in parts]
        return Units(
            Segments(side.source.name, texts, [*side.files], line=places, pieces=parts), "file name"
        )
    if not any(keyed.values()) and level != "file and id":
        return None
    parts = []
    for stem, part in side.files.items():
        if stem in keyed:
            own = keyed[stem] or _file_units(part, _LEVELS[0])
            assert own is not None
            rows, key = own
            if level == "file and id":
                rows = replace(rows, id=[f"{stem}/{name}" for name in as_list(rows.id)])
            parts.append(in_folder(stem, rows))
        elif not all(map(is_blank, part.text)):
            parts.append(in_folder(stem, replace(as_document(part), id=[stem])))
    whole = replace(concatenated(side.source.name, parts), continuous=False)
    return Units(whole, f"file name and {key}" if level == "file and id" else key)


def _has_ids(segments: Segments) -> bool:
    return (segments.recording if segments.continuous else segments.id) is not None


def _file_units(segments: Segments, level: str) -> Units | None:
    if not segments.continuous or segments.recording is None:
        if level != _LEVELS[0]:
            return None
        return Units(as_document(segments) if segments.continuous else segments, "id")
    if level == "row" and segments.id is not None:
        return Units(replace(segments, continuous=False), "id")
    if segments.channel is None or level == "recording":
        if level != ("recording" if segments.channel is not None else _LEVELS[0]):
            return None
        tracks = by_labels(segments, [segments.recording])
        return Units(replace(tracks, id=for_core(tracks.recording)), "recording")
    if level not in ("channel", "track"):
        return None
    tracks = by_labels(segments, [segments.recording, segments.channel])
    recordings, channels = as_list(tracks.recording), as_list(tracks.channel)
    counts = Counter(recordings)
    # Other formats have no channels, so against them a recording with only one is its own id.
    ids = [
        name if level == "track" and counts[name] == 1 else f"{name} channel {str(channel).upper()}"
        for name, channel in zip(recordings, channels, strict=True)
    ]
    return Units(replace(tracks, id=ids), "recording and channel")


def first_units(sides: Sequence[Side]) -> list[Units]:
    return [units for side in sides if (units := _units(side, _LEVELS[0]))]


def by_id(sides: Sequence[Side], units: list[Units]) -> tuple[list[Units], Join]:
    """The join at the first level that pairs anything. With none, it is that of the first."""
    ignore_case = any("trn" in side.reading.format for side in sides)
    fallback: tuple[list[Units], Join] | InputError | None = None
    for level in _LEVELS:
        if level != _LEVELS[0]:
            offered = [_units(side, level) for side in sides]
            if not any(offered):
                continue
            units = [new or old for new, old in zip(offered, units, strict=True)]
        columns = [each.segments.id for each in units]
        repeat = _first_repeat(sides, units, ignore_case)
        if repeat is not None:
            # The files of a folder may each number their rows from 1.
            side, error = repeat
            if side.files is None or level == "file and id":
                raise error
            fallback = fallback or error
            continue
        joined = join(columns, ignore_case=ignore_case)
        if not joined.is_complete and (shortened := _by_short_names(columns, joined, ignore_case)):
            return [Units(it.segments, f"{it.key}, {shortened[0]}") for it in units], shortened[1]
        if joined.shared or not all(map(len, columns)):
            return units, joined
        fallback = fallback if isinstance(fallback, tuple) else (units, joined)
    if isinstance(fallback, tuple):
        return fallback
    raise fallback or InputError("there is nothing to pair")


_SHORTER: dict[str, Callable[[str], str]] = {
    "up to its first dot": lambda name: re.sub(
        r"(?<=[^/\\.])\.[^/\\@]*(?=@[\d.]+$|$)", "", name, count=1
    ),
    "without its folders, and up to its first dot": lambda name: _SHORTER["up to its first dot"](
        re.split(r"[/\\]", name)[-1]
    ),
    "without its folders or suffix": lambda name: re.sub(
        r"(?s)\A.*[/\\]|\.[A-Za-z][A-Za-z\d]{1,3}(?=@[\d.]+$|$)", "", name
    ),
}


def _by_short_names(
    columns: list[Column], exact: Join, ignore_case: bool
) -> tuple[str, Join] | None:
    """Pairs `audio/a.wav` with `a`, where that is one to one and pairs what was not paired."""
    if not has_none(exact.rows[0]):
        return None
    for how, shorten in _SHORTER.items():
        short = [list(map(shorten, as_list(ids))) for ids in columns]
        if not any(_core.first_repeat(ids, ignore_case) for ids in short):
            joined = join(short, ignore_case=ignore_case)
            if joined.is_complete or (joined.shared and not exact.shared):
                return how, joined._replace(
                    ids=[*as_list(columns[0]), *joined.ids[len(short[0]) :]]
                )
    return None


def _first_repeat(
    sides: Sequence[Side], units: list[Units], ignore_case: bool
) -> tuple[Side, InputError] | None:
    checked = set()
    for side, (segments, _) in zip(sides, units, strict=True):
        if id(segments.id) in checked:
            continue
        checked.add(id(segments.id))
        if rows := _core.first_repeat(for_core(segments.id), ignore_case):
            spell, hint = side.source.spell, ""
            if side.column is not None:
                by_position = side.source.advise("id_col", "", [each.source for each in sides])
                hint = (
                    f"; {spell('system_col')} tells systems apart, "
                    f"and {by_position} pairs rows by position"
                )
            elif side.reading.format in ("kaldi", "trn"):
                alike = [it.source for it in sides if it.reading.format == side.reading.format]
                hint = f"; if these are words, give {side.source.advise('format', 'lines', alike)}"
            repeated = [name for name, count in Counter(as_list(segments.id)).items() if count > 1]
            return side, InputError(
                f"{side.title}: an id occurs more than once, first at {segments.locate(rows[0])} "
                f"and {segments.locate(rows[1])}: "
                f"{listed(repeated or [segments.id[rows[1]]])}{hint}"
            )
    return None


def missing_hint(side: Side) -> str:
    empty, skip = (side.source.spell("missing", policy) for policy in ("empty", "skip"))
    return f"{empty} scores them as empty, and {skip} leaves them out"


def unmatched(sides: Sequence[Side], units: list[Units], joined: Join) -> InputError:
    """The error for a join that is not complete."""
    if not joined.shared and all(len(each.segments) for each in units):
        own = len(units[0].segments)
        other = next(at for at, rows in enumerate(joined.rows) if set(rows[:own]) == {None})
        return InputError(
            f"{sides[0].title} and {sides[other].title} have no id in common: one has "
            f"{listed(units[0].segments.id, 3)}, "
            f"and the other {listed(units[other].segments.id, 3)}"
        )
    problems = {}
    for side, rows in zip(sides, joined.rows, strict=True):
        if absent := [name for name, row in zip(joined.ids, rows, strict=True) if row is None]:
            problems[side.title] = (
                f"{side.title} lacks {counted(len(absent), 'id')}: {listed(absent)}"
            )
        if len(problems) == _MOST_PROBLEMS:
            break
    return InputError(f"{'; '.join(problems.values())}; {missing_hint(sides[0])}")
