"""Which recordings are scored, and which of their segments."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from werdict.meetings.talk import Names, Numbers, Talk
from werdict.readers import InputError, ReadOptions, Source
from werdict.readers.messages import counted, listed, quoted
from werdict.readers.pairing import Missing
from werdict.readers.periods import TimeError, read_span
from werdict.readers.source import split_name
from werdict.readers.stm import read_uem

Spans = Mapping[str, Sequence[tuple[float, float]]]
Uem = str | os.PathLike[str] | Mapping[Any, Iterable[tuple[float, float]]] | None


class Recordings(NamedTuple):
    names: list[str]
    numbers: list[Numbers]
    """For each side, the place in `names` of each segment's recording, or -1."""
    incomplete: int
    """How many recordings some side lacked."""


def pair_recordings(talks: Sequence[Talk], missing: Missing) -> Recordings:
    """The first of `talks` is the reference."""
    if missing not in get_args(Missing):
        raise ValueError(f"missing must be 'error', 'empty' or 'skip', not {missing!r}")
    return pair_names(talks, _recording_names(talks), missing)


def pair_names(talks: Sequence[Talk], sides: Sequence[Names], missing: Missing) -> Recordings:
    known = [set(side.names) for side in sides]
    names = list(dict.fromkeys(name for side in sides for name in side.names))
    shared = set.intersection(*known)
    lone = [name for name in names if name not in shared]
    if lone and (missing == "error" or (not shared and all(known))):
        has, lacks = ([lone[0] in own for own in known].index(value) for value in (True, False))
        others = f" (and {counted(len(lone) - 1, 'more recording')} on one side only)" * (
            len(lone) > 1
        )
        spell = talks[has].spell
        remedy = f"give {spell('missing', 'empty')} or {spell('missing', 'skip')}"
        if not shared and all(known):
            remedy = f"that has {listed(sides[lacks].names, 3)}"
        raise talks[has].error(
            sides[has].first_row(lone[0]),
            f"the recording {quoted(lone[0])} is not in {talks[lacks].segments.origin}{others}; "
            f"{remedy}",
        )
    kept = [name for name in names if name in shared] if missing == "skip" else names
    places = {name: place for place, name in enumerate(kept)}
    numbers = [
        np.array([places.get(name, -1) for name in side.names], np.int64)[side.numbers]
        for side in sides
    ]
    return Recordings(kept, numbers, len(lone))


def _recording_names(talks: Sequence[Talk]) -> list[Names]:
    """A file that names no recording is the only one of the sides that do."""
    sides = [talk.recordings for talk in talks]
    unnamed = [talk for talk in talks if talk.recordings.names == [None]]
    if not unnamed:
        return sides
    names = list(dict.fromkeys(name for side in sides for name in side.names if name is not None))
    origin = unnamed[0].segments.origin
    if len(names) > 1 and any(_stem(it) not in names for it in unnamed):
        raise InputError(
            f"{origin} is one recording with no name, but there are {listed(names, 3)}; "
            "give a folder with a file for each, named after it"
        )
    return [
        side._replace(names=[names[0] if len(names) == 1 else _stem(talk if names else talks[0])])
        if side.names == [None]
        else side
        for talk, side in zip(talks, sides, strict=True)
    ]


def _stem(talk: Talk) -> str:
    return split_name(PurePath(talk.segments.origin).name)[0]


def read_spans(uem: Uem) -> Spans | None:
    if uem is None:
        return None
    if isinstance(uem, (str, os.PathLike)):
        return read_uem(Source(uem, ReadOptions()))
    if not isinstance(uem, Mapping):
        raise TypeError(f"uem must be a path or a dict of spans, not {type(uem).__name__}")
    spans = {}
    for name, own in uem.items():
        try:
            spans[str(name)] = [read_span(start, end) for start, end in own]
        except TimeError as error:
            raise ValueError(f"uem, recording {name!r}: {error}") from None
        except (TypeError, ValueError):
            raise TypeError(f"uem must give {name!r} a list of (start, end), not {own!r}") from None
    return spans


def rows_by_number(numbers: Numbers, count: int) -> list[Numbers]:
    """The rows that have each number from 0 up to `count`."""
    order = np.argsort(numbers, kind="stable")
    return np.split(order, np.searchsorted(numbers[order], np.arange(count + 1)))[1:-1]


def within_uem(talk: Talk, numbers: Numbers, names: Sequence[str], spans: Spans | None) -> Numbers:
    """`numbers`, with -1 for each segment that touches none of its recording's spans."""
    if spans is None:
        return numbers
    if names and spans.keys().isdisjoint(names):
        raise InputError(
            f"the UEM has {listed([*spans], 3)}, and none of the recordings {listed(names, 3)}"
        )
    talk.require_times(
        "a UEM", np.isin(numbers, [n for n, name in enumerate(names) if name in spans])
    )
    kept = numbers.copy()
    for name, rows in zip(names, rows_by_number(numbers, len(names)), strict=True):
        if name in spans:
            starts, ends = np.array(spans[name], float).reshape(-1, 2).T
            kept[rows[~_touches(talk.starts[rows], talk.ends[rows], starts, ends)]] = -1
    return kept


def without_ignored_time(
    talks: Sequence[Talk], numbers: Sequence[Numbers], count: int
) -> list[Numbers]:
    """Leaves out an STM's ignored segments, and the hypothesis's that lie only in them."""
    kept = [np.where(talk.is_ignored, -1, own) for talk, own in zip(talks, numbers, strict=True)]
    reference, hypothesis = talks
    if reference.is_ignored.any():
        for own, other in zip(*(rows_by_number(side, count) for side in numbers), strict=True):
            middles = (hypothesis.starts[other] + hypothesis.ends[other]) / 2
            is_ignored, is_scored = (
                _touches(middles, middles, reference.starts[rows], reference.ends[rows])
                for rows in (own[reference.is_ignored[own]], own[~reference.is_ignored[own]])
            )
            kept[1][other[is_ignored & ~is_scored]] = -1
    return kept


def _touches(*columns: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Whether each of the first starts and ends meets any of the second."""
    starts, ends, other_starts, other_ends = columns
    order = np.argsort(other_starts)
    reach = np.maximum.accumulate(np.append(-np.inf, other_ends[order]))
    return reach[np.searchsorted(other_starts[order], ends, "right")] >= starts
