"""Transcripts that the caller holds in memory."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from werdict._support.alternatives import Alternatives
from werdict._support.columns import column_names, is_column, is_missing, read_texts, read_values
from werdict.readers.column import Column
from werdict.readers.formats import Parsed
from werdict.readers.segments import Segments
from werdict.readers.source import InMemory
from werdict.readers.table import Table


def read_memory(source: InMemory) -> Parsed:
    """Reads texts as `Segments`, and records or a data frame as a `Table`."""
    return Parsed(_content(source), format="jsonl", title="texts in memory")


def _content(source: InMemory) -> Segments | Table:
    """Converts the caller's values to `Segments` if they are only texts, or else to a `Table`."""
    values, ids = source.values, None
    if (names := column_names(values)) is not None:
        rows = len(values)
        columns = (Column.lazy(rows, partial(_frame_column, values, name)) for name in names)
        return Table.of(source, zip(map(str, names), columns, strict=True))
    if isinstance(values, Mapping):
        values, ids = list(values.values()), list(map(str, values))
    if not is_column(values):
        raise source.error(f"this is {type(values).__name__}, not a path or a list of texts")
    if not hasattr(values, "__len__"):
        values = read_values(values, source.name)
    with suppress(TypeError, ValueError):
        return Segments.of(source.name, text=read_texts(values, "reference"), id=ids)
    records = [_record(source, *item) for item in enumerate(read_values(values, source.name), 1)]
    if ids is not None:
        records = [{**record, "id": name} for record, name in zip(records, ids, strict=True)]
    table = Table.of_rows(source, records)
    if set(table.names) <= {"text", "id"} and "text" in table.names:
        labels = table.labels("id") if "id" in table.names else None
        return Segments(source.name, table.texts("text"), labels)
    return table


def _frame_column(frame: Any, name: Any) -> list[Any]:
    return read_values(frame[name], str(name))


def _record(source: InMemory, row: int, value: Any) -> Mapping[str, Any]:
    """Returns one row as a dict, with a bare text under `text`."""
    if isinstance(value, Mapping):
        return value
    if not (isinstance(value, (str, Alternatives)) or is_column(value) or is_missing(value)):
        raise source.error(f"row {row} is {type(value).__name__}, not a string")
    return {"text": value}
