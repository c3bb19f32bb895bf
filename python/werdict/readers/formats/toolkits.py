"""icefall's `recogs` files and lhotse's cuts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from werdict.readers.column import Column
from werdict.readers.formats import Parsed
from werdict.readers.formats.choices import LIST_OF_STRINGS, list_in
from werdict.readers.formats.json_tables import json_values
from werdict.readers.messages import quoted
from werdict.readers.segments import Segments
from werdict.readers.source import Source
from werdict.readers.table import Table
from werdict.readers.times import seconds


def read_icefall(source: Source) -> Parsed:
    """Reads both sides, from lines of `id: ref=[...]` and `id: hyp=[...]`."""
    columns: dict[str, list[str | None]] = {"id": [], "ref": [], "hyp": []}
    lines = []
    pattern = re.compile(r"(.+?):\s+(ref|hyp|timestamp_\w+)=(.*)")
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        if not (match := pattern.fullmatch(line.strip())):
            raise source.error(f"{quoted(line)} is not `id: ref=...` or `id: hyp=...`", number)
        name, side, value = match.groups()
        if side not in columns:
            continue
        if columns["id"][-1:] != [name] or columns[side][-1] is not None:
            for column in columns.values():
                column.append(None)
            lines.append(number)
        columns["id"][-1], columns[side][-1] = name, _words(source, value, number)
    return Parsed(Table.of(source, columns.items(), line=Column(lines)))


def _words(source: Source, value: str, line: int) -> str:
    """Returns one side's text, joining its words if they are written as a list."""
    words = list_in(value)
    if words is None and re.match(LIST_OF_STRINGS, value):
        raise source.error(f"{quoted(value)} is not a list of words", line)
    return value if words is None else " ".join(words)


def read_lhotse(source: Source) -> Parsed:
    """Reads a row for each supervision. Its cut is its recording, and its times are within that."""
    rows = []
    for value, line in zip(*json_values(source, Decimal), strict=True):
        for cut in _objects(value if isinstance(value, list) else [value]):
            name = cut.get("id")
            if name is None:
                raise source.error('a cut has no "id"', line)
            silence = {"id": name, "text": "", "start": 0, "duration": cut.get("duration")}
            for supervision, offset in list(_supervisions(cut)) or [(silence, 0)]:
                text, speaker = supervision.get("text"), supervision.get("speaker")
                if not isinstance(text, str):
                    raise source.error(f'a supervision of {quoted(str(name))} has no "text"', line)
                start = _sum(offset, supervision.get("start"))
                end = _sum(start, supervision.get("duration"))
                names = str(supervision.get("id") or name), str(name)
                rows.append(
                    (text, *names, None if speaker is None else str(speaker), start, end, line)
                )
    fields = ("text", "id", "recording", "speaker", "start", "end", "line")
    columns: dict[str, Any] = {key: [row[at] for row in rows] for at, key in enumerate(fields)}
    columns |= {key: seconds(Column(columns[key])) for key in ("start", "end")}
    return Parsed(Segments.of(source.name, **columns, continuous=True))


def _objects(items: Any) -> list[dict[str, Any]]:
    """Returns a list's items, with an empty object for any that is not one."""
    return [it if isinstance(it, dict) else {} for it in items] if isinstance(items, list) else []


def _sum(first: Any, second: Any) -> Any:
    """Adds two times, or returns `None` unless both are plausible numbers."""
    are_times = all(type(it) in (int, Decimal) and -1e18 < it < 1e18 for it in (first, second))
    return first + second if are_times else None


def _supervisions(cut: dict[str, Any], offset: Any = 0) -> Iterator[tuple[dict[str, Any], Any]]:
    """Yields each supervision with the start of its track, which in a mixed cut may not be 0."""
    for supervision in _objects(cut.get("supervisions")):
        yield supervision, offset
    for track in _objects(cut.get("tracks")):
        (inner,) = _objects([track.get("cut")])
        yield from _supervisions(inner, _sum(offset, track.get("offset") or 0))
