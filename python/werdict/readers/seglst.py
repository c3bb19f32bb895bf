"""SegLST, the JSON of meeteval and CHiME: an object for each segment."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any

from werdict.readers.columns import LONE_HYPOTHESIS, REFERENCE, fold, names_of
from werdict.readers.json_tables import read_json_rows
from werdict.readers.messages import InputError
from werdict.readers.periods import TimeError, read_span
from werdict.readers.segments import Segments, as_list
from werdict.readers.source import Source
from werdict.readers.table import Table

KEYS = {
    "text": "words",
    "recording": "session_id",
    "speaker": "speaker",
    "start": "start_time",
    "end": "end_time",
}
"""The key for each column of `Segments`."""


def read_seglst(source: Source) -> Segments:
    table = read_json_rows(source)
    if isinstance(table, Segments) or not _has_keys(table.names):
        raise source.error("SegLST is a JSON array of objects with 'session_id' and 'words'")
    return from_table(table)


def _has_keys(names: Sequence[str]) -> bool:
    return "session_id" in names and "words" in names


def is_seglst(table: Table) -> bool:
    """A table that also has a usual column of text is read by that, except for a meeting metric."""
    options = table.source.options
    has_text = names_of(REFERENCE, LONE_HYPOTHESIS) & set(map(fold, table.names))
    if options.text_cols or not _has_keys(table.names):
        return False
    return not has_text or (options.wants_segments and isinstance(table.columns["words"][0], str))


def from_table(table: Table) -> Segments:
    table.source.reading.format = "seglst"
    known: dict[str, Any] = {
        name: as_list(table.columns[key]) for name, key in KEYS.items() if key in table.names
    }
    others = {name: column for name, column in table.columns.items() if name not in KEYS.values()}
    return checked(
        Segments(table.source.name, **known, line=table.line, columns=others, continuous=True)
    )


def from_records(records: Sequence[Any], origin: str) -> Segments:
    """The columns of SegLST's objects, whose values are not yet `checked`."""
    columns: dict[str, Any] = {}
    for name, key in KEYS.items():
        try:
            columns[name] = list(map(itemgetter(key), records))
        except (KeyError, TypeError, IndexError):
            for row, record in enumerate(records, 1):
                if not isinstance(record, Mapping):
                    kind = type(record).__name__
                    raise InputError(
                        f"{origin}, row {row}: a segment is a dict, not {kind}"
                    ) from None
            if name in ("text", "recording") or any(key in record for record in records):
                columns[name] = [record.get(key) for record in records]
    return Segments(origin, **columns, continuous=True)


def checked(segments: Segments) -> Segments:
    """The same segments, with strings for names and texts, and floats for times."""
    absent = [None] * len(segments)
    columns = (getattr(segments, name) or absent for name in KEYS)
    rows = []
    for row, (words, recording, speaker, start, end) in enumerate(zip(*columns, strict=True)):
        try:
            names = _name(recording, "session_id"), _name(speaker, "speaker")
            if names[0] is None:
                raise _SegmentError("there is no 'session_id'")
            rows.append((_text(words), *names, *read_span(start, end)))
        except (TimeError, _SegmentError) as error:
            raise InputError(f"{segments.place(row)}: {error}") from None
    values = zip(KEYS, map(list, zip(*rows, strict=True)), strict=False)
    known: dict[str, Any] = {name: column for name, column in values if getattr(segments, name)}
    return replace(segments, **known)


class _SegmentError(Exception):
    """The caller adds the place."""


def _text(words: Any) -> str:
    if isinstance(words, list) and all(isinstance(word, str) for word in words):
        return " ".join(words)
    if words is None or (isinstance(words, float) and words != words):
        raise _SegmentError("there is no 'words'; use \"\" for silence")
    if not isinstance(words, str):
        raise _SegmentError(f"'words' is {type(words).__name__}, not a string")
    return words


def _name(value: Any, key: str) -> str | None:
    if isinstance(value, (list, dict, bytes)):
        raise _SegmentError(f"{key!r} is {type(value).__name__}, not a string or a number")
    if value is None or value == "" or value != value:
        return None
    # A data frame holds whole numbers as floats once one of them is missing.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
