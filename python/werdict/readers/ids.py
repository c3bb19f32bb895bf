"""Pairing by id."""

from __future__ import annotations

import unicodedata
from collections import Counter
from itertools import count
from typing import Any

from werdict.readers.source import InputError, counted, listed
from werdict.readers.transcripts import CHANNEL_MARK, Transcripts

MISSING_HINT = "--missing empty scores them as empty, and --missing skip leaves them out"

_MOST_PROBLEMS = 3


def by_id(sides: list[Transcripts], allow_missing: bool) -> list[Transcripts]:
    """The sides in one order, with `None` for what a side lacks."""
    ids = _comparable_ids(sides)
    ignore_case = any(side.kind == "trn" for side in sides)
    keys = [_keys(names, ignore_case) for names in ids]
    # Rows are numbered as they first appear, and each id is spelled as it first appears.
    row_of = dict(zip(keys[0], count()))
    if len(row_of) < len(keys[0]):
        raise _repeated(sides[0], ids[0], keys[0])
    if all(own == keys[0] for own in keys):
        return [side._replace(ids=ids[0]) for side in sides]
    names = list(ids[0])
    places = [list(range(len(names)))]
    for side, own, spellings in zip(sides[1:], keys[1:], ids[1:], strict=True):
        places.append([row_of.setdefault(key, len(row_of)) for key in own])
        if len(set(places[-1])) < len(own):
            raise _repeated(side, spellings, own)
        if len(row_of) > (known := len(names)):
            names += [name for name, row in zip(spellings, places[-1], strict=True) if row >= known]
    if all(keys) and min(map(min, places[1:])) >= len(keys[0]):
        raise InputError(
            f"{sides[0].title} and {sides[-1].title} have no id in common: "
            f"one has {listed(ids[0], 3)}, and the other {listed(ids[-1], 3)}"
        )
    if not allow_missing and any(len(rows) < len(names) for rows in places):
        raise _unmatched(sides, places, names)
    return [_in_order(side, rows, names) for side, rows in zip(sides, places, strict=True)]


def _unmatched(sides: list[Transcripts], places: list[list[int]], ids: list[str]) -> InputError:
    problems = {}
    for side, present in zip(sides, map(set, places), strict=True):
        if absent := [name for row, name in enumerate(ids) if row not in present]:
            problems[side.title] = (
                f"{side.title} lacks {counted(len(absent), 'id')}: {listed(absent)}"
            )
        if len(problems) == _MOST_PROBLEMS:
            break
    return InputError(f"{'; '.join(problems.values())}; {MISSING_HINT}")


def _comparable_ids(sides: list[Transcripts]) -> list[list[str]]:
    """Other formats have no channels, so against them a recording with only one is its own id."""
    ids = [side.ids or [] for side in sides]
    if all(side.kind == "ctm" for side in sides):
        return ids
    for place, side in enumerate(sides):
        if side.kind == "ctm":
            recordings = [name.partition(CHANNEL_MARK)[0] for name in ids[place]]
            channels = Counter(recordings)
            both = zip(recordings, ids[place], strict=True)
            ids[place] = [short if channels[short] == 1 else full for short, full in both]
    return ids


def _keys(ids: list[str], ignore_case: bool) -> list[str]:
    # macOS stores file names decomposed.
    if not all(map(str.isascii, ids)):
        ids = [unicodedata.normalize("NFC", name) for name in ids]
    return list(map(str.lower, ids)) if ignore_case else ids


def _repeated(side: Transcripts, ids: list[str], keys: list[str]) -> InputError:
    counts = Counter(keys)
    rows = [row for row, key in enumerate(keys) if counts[key] > 1]
    first, second = [row for row in rows if keys[row] == keys[rows[0]]][:2]
    hint = {
        "table": "; --system-col tells systems apart, and --id-col '' pairs rows by position",
        **dict.fromkeys(("kaldi", "trn"), "; if these are words, give --format lines"),
    }.get(side.kind, "")
    return InputError(
        f"{side.title}: an id occurs more than once, first at {side.locate(first)} and "
        f"{side.locate(second)}: {listed(list({keys[row]: ids[row] for row in rows}.values()))}"
        f"{hint}"
    )


def _in_order(side: Transcripts, places: list[int], ids: list[str]) -> Transcripts:
    """Each row moved to its place."""

    def moved(values: list[Any]) -> list[Any]:
        spread = [None] * len(ids)
        for place, value in zip(places, values, strict=True):
            spread[place] = value
        return spread

    return side._replace(
        texts=moved(side.texts),
        ids=ids,
        locate=lambda row: side.locate(places.index(row)),
        columns={name: moved(values) for name, values in side.columns.items()},
    )
