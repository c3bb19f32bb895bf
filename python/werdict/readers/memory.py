"""A side that the caller holds in memory."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from werdict._support.alternatives import Alternatives
from werdict._support.columns import is_column, is_missing, read_texts, read_values
from werdict.readers.segments import Segments
from werdict.readers.source import InMemory
from werdict.readers.table import wordings


def read_memory(source: InMemory) -> Segments:
    values, ids = source.values, None
    if isinstance(values, Mapping):
        values, ids = list(values.values()), list(map(str, values))
    if not hasattr(values, "__len__"):
        values = read_values(values, source.name)
    with suppress(TypeError, ValueError):
        return Segments(source.name, read_texts(values, "reference"), ids)
    texts = [_text(source, it, row) for row, it in enumerate(read_values(values, source.name), 1)]
    return Segments(source.name, texts, ids)


def _text(source: InMemory, value: Any, row: int) -> Any:
    value = value.get("text", value) if isinstance(value, Mapping) else value
    if isinstance(value, (str, Alternatives)):
        return value
    place = f"{source.name}, row {row}: this"
    if is_column(value):
        return wordings(source, read_values(value, source.name), place)
    if not is_missing(value):
        raise ValueError(f"{place} is {type(value).__name__}, not a string")
    return None
