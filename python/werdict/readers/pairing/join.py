"""The one join: of utterances by id, of recordings by name, and of a report's systems."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from werdict import _core
from werdict.readers.column import Column, Rows
from werdict.readers.messages import InputError, counted, listed
from werdict.readers.source import Spell

Missing = Literal["error", "empty", "skip"]

_MOST_PROBLEMS = 3


class Join(NamedTuple):
    """Every id that any side has, in order of first appearance, and where each side has it."""

    ids: Column[str]
    rows: list[Rows]
    shortening: str = ""
    """How the ids were shortened, if they pair only so."""

    @property
    def is_complete(self) -> bool:
        """Whether every side has every id."""
        return all(isinstance(rows, range) or None not in rows for rows in self.rows)

    @property
    def shared(self) -> int:
        """The fewest ids that a side shares with the first."""
        own = len(self.ids) - self.rows[0].count(None)
        return min(own if isinstance(it, range) else own - it[:own].count(None) for it in self.rows)


def join(columns: Sequence[Column[str]], *, ignore_case: bool = False) -> Join:
    """Joins columns of distinct ids.

    If only shortened ids match, as without suffixes, it uses those.
    """
    exact = outer_join(columns, ignore_case)
    if exact.is_complete or None not in exact.rows[0]:
        return exact
    for how, shorten in _SHORTENINGS.items():
        short = [Column([_apart_from_offset(shorten, name) for name in ids]) for ids in columns]
        if not any(_core.first_repeat(ids.strings, ignore_case) for ids in short):
            joined = outer_join(short, ignore_case)
            if joined.is_complete or (joined.shared and not exact.shared):
                ids = Column([*columns[0], *list(joined.ids)[len(short[0]) :]])
                return Join(ids, joined.rows, how)
    return exact


def outer_join(columns: Sequence[Column[str]], ignore_case: bool = False) -> Join:
    """Joins columns of distinct ids as they are written."""
    ids = columns[0]
    rows: list[Rows] = []
    for own in columns:
        if own is ids or _core.first_difference(own.strings, ids.strings) is None:
            rows.append(range(len(ids)))
            continue
        found = _core.find_rows(ids.strings, own.strings, ignore_case)
        if len(found) - found.count(None) < len(own):
            extra = sorted(set(range(len(own))).difference(found))
            ids = Column([*ids, *own.take(extra)])
            rows = [[*earlier, *[None] * len(extra)] for earlier in rows]
            found += extra
        rows.append(found)
    return Join(ids, rows)


def _base_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def up_to_first_dot(path: str) -> str:
    """Returns a path without any suffix of its last part."""
    base = _base_name(path)
    return path.removesuffix(base) + base[:1] + base[1:].partition(".")[0]


def _apart_from_offset(shorten: Callable[[str], str], name: str) -> str:
    """Shortens an id with `shorten`, keeping any `@offset` at its end."""
    path, at, offset = name.rpartition("@")
    return shorten(path) + at + offset if at and re.fullmatch(r"[\d.]+", offset) else shorten(name)


_SHORTENINGS: dict[str, Callable[[str], str]] = {
    "up to its first dot": up_to_first_dot,
    "without its folders, and up to its first dot": lambda it: up_to_first_dot(_base_name(it)),
    "without its folders or suffix": lambda it: re.sub(
        r"\.[A-Za-z][A-Za-z\d]{1,3}\Z", "", _base_name(it)
    ),
}


class Keyed(NamedTuple):
    """One side of a join, for a message."""

    title: str
    ids: Sequence[Any]
    place: Callable[[int], str]
    """Names the file and the line of an id."""


def is_resolved(joined: Join, sides: Sequence[Keyed], missing: Missing) -> bool:
    """Returns whether the join is complete, or the policy for what is missing makes it so."""
    has_empty_side = not all(side.ids for side in sides)
    return joined.is_complete or (missing != "error" and (has_empty_side or joined.shared > 0))


def missing_hint(spell: Spell) -> str:
    """Returns advice on the two policies for missing rows."""
    empty, skip = (spell("missing", policy) for policy in ("empty", "skip"))
    return f"{empty} scores them as empty, and {skip} leaves them out"


def unmatched(joined: Join, sides: Sequence[Keyed], spell: Spell, noun: str = "id") -> InputError:
    """Returns the error for a join in which some side lacks ids."""
    first = sides[0]
    if not joined.shared and all(side.ids for side in sides):
        both = zip(sides, joined.rows, strict=True)
        other = next(side for side, rows in both if set(rows[: len(first.ids)]) == {None})
        return InputError(
            f"{first.title} and {other.title} have no {noun} in common: one has "
            f"{listed(first.ids, 3)}, and the other {listed(other.ids, 3)}; name them alike"
        )
    problems: dict[str, str] = {}
    for side, rows in zip(sides, joined.rows, strict=True):
        absent = [name for name, row in zip(joined.ids, rows, strict=True) if row is None]
        if absent and len(problems) < _MOST_PROBLEMS:
            problems[side.title] = f"lacks {counted(len(absent), noun)}: {listed(absent)}"
    lone = next(rows for rows in zip(*joined.rows, strict=True) if None in rows)
    place = next(it.place(row) for it, row in zip(sides, lone, strict=True) if row is not None)
    lacks = "; ".join(f"{title} {problem}" for title, problem in problems.items())
    return InputError(f"{place}: {lacks}; {missing_hint(spell)}")
