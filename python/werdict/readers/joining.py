"""Pieces to whole texts, and several files' rows to one set of columns."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import chain, pairwise
from typing import Any

from werdict import _core
from werdict._support.scripts import has_unspaced_script
from werdict.readers.segments import (
    KNOWN_COLUMNS,
    Column,
    LazyColumn,
    Segments,
    Text,
    as_list,
    for_core,
    has_choices,
    has_none,
    take,
)

# Where a word segmenter has put spaces into Chinese, there is one in this many characters or fewer.
_SEGMENTED = 6


def joined(texts: Column) -> Text:
    """The texts as one, with a space between them."""
    if not has_choices(texts):
        return " ".join(as_list(texts))
    from werdict._support.alternatives import Alternatives

    parts = (part for text in texts for part in ([text] if isinstance(text, str) else text.parts))
    return Alternatives(tuple(parts))


def joined_as_cut(texts: Column) -> Text:
    """As `joined`, but a cut in a script that has no spaces between its words adds none."""
    spaced = joined(texts)
    if not isinstance(spaced, str) or spaced.isascii() or not has_unspaced_script(spaced):
        return spaced
    pieces = [piece for piece in map(str.strip, texts) if piece]
    if _SEGMENTED * sum(piece.count(" ") for piece in pieces) >= sum(map(len, pieces)):
        return spaced
    cuts = (_is_unspaced(one[-1]) and _is_unspaced(other[0]) for one, other in pairwise(pieces))
    rest = (
        piece if is_tight else f" {piece}" for piece, is_tight in zip(pieces[1:], cuts, strict=True)
    )
    return "".join([pieces[0], *rest])


def _is_unspaced(character: str) -> bool:
    is_wide_punctuation = "\u3001" <= character <= "\u303f" or "\uff01" <= character <= "\uff65"
    return is_wide_punctuation or has_unspaced_script(character)


def whole_text(segments: Segments) -> Text:
    """The text of a file that holds one recording."""
    if segments.transcript is not None:
        return segments.transcript
    if segments.recording is not None or not (segments.continuous or segments.id is None):
        # These rows are words or utterances, and no mere cuts of a running text.
        tracks = by_labels(segments, [segments.recording] if segments.continuous else [])
        return joined(tracks.text)
    return joined_as_cut(take(segments.text, _in_time_order(segments, [])[0]))


def as_document(segments: Segments) -> Segments:
    """One row, which has all the text."""
    return Segments(segments.origin, [whole_text(segments)], pieces=[segments])


def by_labels(segments: Segments, labels: Sequence[Column]) -> Segments:
    """A row for each set of rows that agree in all `labels`, with their text in time order."""
    groups = _in_time_order(segments, labels)
    texts = as_list(segments.text)
    parts = (list(map(texts.__getitem__, rows)) for rows in groups)
    is_plain = isinstance(segments.text, _core.Texts)
    firsts = [min(rows) for rows in groups if rows]
    named: dict[str, Any] = {
        name: getattr(segments, name) for name in ("recording", "channel", "line")
    }
    return Segments(
        segments.origin,
        [" ".join(own) if is_plain else None if has_none(own) else joined(own) for own in parts],
        pieces=LazyColumn(len(groups), lambda: list(map(segments.take, groups))),
        **{name: column and take(column, firsts) for name, column in named.items()},
    )


def _in_time_order(segments: Segments, labels: Sequence[Column]) -> Sequence[Sequence[int]]:
    starts = segments.start if segments.continuous else None
    if starts is not None and not isinstance(starts, memoryview):
        starts = None if has_none(starts) else as_list(starts)
    if labels:
        return _core.rows_by_label(list(map(for_core, labels)), starts)
    rows = range(len(segments))
    return [rows if starts is None else sorted(rows, key=starts.__getitem__)]


def concatenated(origin: str, parts: Sequence[Segments]) -> Segments:
    """The rows of all `parts`, with `None` where a part lacks a column that another has."""

    def values(columns: list[Column | None]) -> list[Any]:
        both = zip(parts, columns, strict=True)
        filled = ([None] * len(part) if own is None else as_list(own) for part, own in both)
        return list(chain.from_iterable(filled))

    rows = sum(map(len, parts))
    known = {name: [getattr(part, name) for part in parts] for name in KNOWN_COLUMNS}
    present: dict[str, Any] = {
        name: LazyColumn(rows, partial(values, columns))
        for name, columns in known.items()
        if any(column is not None for column in columns)
    }
    others = dict.fromkeys(name for part in parts for name in part.columns)
    return Segments(
        origin,
        values([part.text for part in parts]),
        columns={
            name: LazyColumn(rows, partial(values, [part.columns.get(name) for part in parts]))
            for name in others
        },
        continuous=any(part.continuous for part in parts),
        words=_concatenated_words(origin, parts),
        **present,
    )


def _concatenated_words(origin: str, parts: Sequence[Segments]) -> Segments | None:
    owners, before = [], 0
    for part in parts:
        owners += [before + row for row in part.words.columns["segment"]] if part.words else []
        before += len(part)
    if not owners:
        return None
    words = concatenated(origin, [part.words for part in parts if part.words])
    words.columns = {**words.columns, "segment": owners}
    return words
