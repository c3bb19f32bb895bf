"""Which hypothesis goes with which reference. No row is dropped or re-paired silently."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, Literal, NamedTuple

from werdict.readers.ids import MISSING_HINT, by_id
from werdict.readers.source import InputError, counted, note, quoted
from werdict.readers.transcripts import (
    Text,
    Transcripts,
    has_choices,
    is_blank,
    joined,
)

Missing = Literal["error", "empty", "skip"]


class System(NamedTuple):
    name: str
    hypotheses: list[str]
    columns: Mapping[str, list[Any]]


class Pairs(NamedTuple):
    """Every system has the same rows."""

    references: list[Text]
    ids: list[str] | None
    systems: list[System]
    incomplete: int
    """How many utterances some side lacked."""


def pair_up(
    references: Sequence[Transcripts],
    hypotheses: Sequence[Transcripts],
    missing: Missing = "error",
    whole: bool = False,
) -> Pairs:
    """`references` has each system's copy, if a table repeats them. `whole` makes a single pair."""
    for side in hypotheses:
        if side.kind in ("trn", "ctm", "folder") and has_choices(side.texts):
            row = [isinstance(text, str) for text in side.texts].index(False)
            raise InputError(f"{side.place(row)}: only a reference may hold alternatives")
    sides, nulls = [*references, *hypotheses], 0
    if all(side.ids is not None for side in sides):
        sides = by_id(sides, allow_missing=missing != "error")
    elif whole or _are_documents(sides):
        sides, nulls = _as_documents(sides, missing)
    else:
        sides = _by_position(sides)
    sides = [_one_reference(sides[: len(references)]), *sides[len(references) :]]
    (reference, *heard), incomplete = _completed(sides, missing)
    if whole:
        reference, *heard = map(_as_document, (reference, *heard))
    if all(map(is_blank, reference.texts)):
        if all(is_blank(text) for side in heard for text in side.texts):
            files = " and ".join(dict.fromkeys(side.origin for side in sides))
            raise InputError(f"there is no text to score in {files}")
        note(f"{reference.origin} has no reference text, so the rate is the number of insertions")
    systems = [
        System(name, side.texts, _columns(reference, side))
        for name, side in zip(_names(heard), heard, strict=True)
    ]
    ids = next((side.ids for side in (reference, *heard) if side.ids), None)
    return Pairs(reference.texts, ids, systems, incomplete + nulls)


def _names(sides: list[Transcripts]) -> list[str]:
    """The shortest that tell the systems apart. Reports get sent on, so paths are a last resort."""
    names = [side.system or Path(side.origin).name or side.origin for side in sides]
    if len(set(names)) < len(names):
        paths = [Path(side.origin).parts for side in sides]
        folders = zip(*(parts[:-1] for parts in paths), strict=False)
        shared = len(list(takewhile(lambda level: len(set(level)) == 1, folders)))
        names = [
            str(Path(*parts[shared:])) + (f": {side.system}" if side.system else "")
            for side, parts in zip(sides, paths, strict=True)
        ]
    if len(set(names)) < len(names):
        names = [f"{name} ({number})" for number, name in enumerate(names, 1)]
    return names


def _are_documents(sides: list[Transcripts]) -> bool:
    def is_one_recording(side: Transcripts) -> bool:
        return side.kind == "document" or (side.kind == "ctm" and len(side.texts) == 1)

    return any(map(is_one_recording, sides)) and all(
        side.ids is None or len(side.ids) == 1 for side in sides
    )


def _as_documents(sides: list[Transcripts], missing: Missing) -> tuple[list[Transcripts], int]:
    """Each side as one text, and the number of rows that had a null."""
    if len({len(side.texts) for side in sides}) == 1:
        sides, nulls = _completed(sides, missing)
        return list(map(_as_document, sides)), nulls
    if missing == "skip" and (lacking := next((s for s in sides if None in s.texts), None)):
        raise InputError(
            f"{lacking.place(lacking.texts.index(None))}: a transcript is null or absent, and "
            "the files' rows do not pair up, so it cannot be left out of both; give --missing empty"
        )
    completed = [_completed([side], missing) for side in sides]
    return [_as_document(side) for (side,), _ in completed], sum(rows for _, rows in completed)


def _as_document(side: Transcripts) -> Transcripts:
    return side._replace(texts=[joined(side.texts)], ids=None, columns={})


def _by_position(sides: list[Transcripts]) -> list[Transcripts]:
    without_ids = next(side for side in sides if side.ids is None)
    for side in sides:
        if side.ids is not None and side.kind != "table":
            raise InputError(
                f"{side.origin} has ids ({side.kind}) and {without_ids.origin} has none, so they "
                "cannot be paired; --format says how to read each, and -g scores each as a whole"
            )
    with_ids = [side for side in sides if side.ids is not None]
    if other := next((side for side in with_ids if side.ids != with_ids[0].ids), None):
        raise InputError(
            f"{with_ids[0].title} and {other.title} differ in their ids or their order, "
            f"so {without_ids.title}, which has none, cannot be paired with both"
        )
    shortest = min(len(side.texts) for side in sides)
    if all(
        all(map(is_blank, side.texts[shortest:])) and _may_lose(side, shortest) for side in sides
    ):
        return [
            side if len(side.texts) == shortest else side.take(range(shortest)) for side in sides
        ]
    spoken = [_without_blank_lines(side) for side in sides]
    if len({len(side.texts) for side in spoken}) == 1:
        note("the line counts differ only by blank lines, so the other lines are paired in order")
        return spoken
    other = next(side for side in sides if len(side.texts) != len(sides[0].texts))
    raise InputError(
        f"{_size(sides[0])} but {_size(other)}; to pair them, give each an id, "
        "or use -g to score each file as a whole"
    )


def _may_lose(side: Transcripts, rows: int) -> bool:
    """A blank line may be stray, but a table's row with an empty cell was put there."""
    return len(side.texts) == rows or _is_bare(side)


def _is_bare(side: Transcripts) -> bool:
    return side.kind != "document" and side.ids is None and not side.columns


def _without_blank_lines(side: Transcripts) -> Transcripts:
    if not _is_bare(side):
        return side
    return side.take([row for row, text in enumerate(side.texts) if not is_blank(text)])


def _size(side: Transcripts) -> str:
    noun = {"lines": "line", "document": "document"}.get(side.kind, "row")
    return f"{side.title} has {counted(len(side.texts), noun)}"


def _one_reference(copies: list[Transcripts]) -> Transcripts:
    """Systems can be compared only on the same references."""
    merged, *others = copies
    for other in others:
        if other.texts == merged.texts:
            continue
        for row, (first, second) in enumerate(zip(merged.texts, other.texts, strict=True)):
            if first != second and None not in (first, second) and _words(first) != _words(second):
                raise InputError(
                    f"{other.place(row)}: the reference is {quoted(second)}, but another system's "
                    f"{'for this id' if other.ids else 'at this position'} is {quoted(first)}"
                )
        merged = merged._replace(
            texts=_filled(merged.texts, other.texts), columns=_columns(other, merged)
        )
    return merged


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).split()


def _filled(values: list[Any], others: list[Any]) -> list[Any]:
    if values is others or None not in values:
        return values
    return [other if value is None else value for value, other in zip(values, others, strict=True)]


def _columns(fallback: Transcripts, side: Transcripts) -> dict[str, list[Any]]:
    own = {name: _filled(v, fallback.columns.get(name, v)) for name, v in side.columns.items()}
    return {**fallback.columns, **own}


def _completed(sides: list[Transcripts], missing: Missing) -> tuple[list[Transcripts], int]:
    """Without a `None` among the texts, and the number of rows that had one."""
    lacking = [side for side in sides if side.kind != "lines" and None in side.texts]
    if not lacking:
        return sides, 0
    if missing == "error":
        place = lacking[0].place(lacking[0].texts.index(None))
        raise InputError(f"{place}: a transcript is null or absent; {MISSING_HINT}")
    rows = {row for side in lacking for row, text in enumerate(side.texts) if text is None}
    if missing == "skip":
        kept = [row for row in range(len(sides[0].texts)) if row not in rows]
        return [side.take(kept) for side in sides], len(rows)
    empty = [""] * len(sides[0].texts)
    return [side._replace(texts=_filled(side.texts, empty)) for side in sides], len(rows)
