"""icefall's `recogs` files and lhotse's cuts."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Any

from werdict.readers.json_paths import every, first
from werdict.readers.json_tables import json_values
from werdict.readers.messages import quoted
from werdict.readers.segments import Segments
from werdict.readers.source import Source
from werdict.readers.table import Table
from werdict.readers.times import later, seconds


def read_icefall(source: Source) -> Table:
    """Both sides, from lines of `id: ref=[...]` and `id: hyp=[...]`."""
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
    return Table(source, columns.items(), lines)


def _words(source: Source, value: str, line: int) -> str:
    if not re.match(r"""\[\s*(['"]|\]|$)""", value):
        return value
    try:
        return " ".join(ast.literal_eval(value))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise source.error(f"{quoted(value)} is not a list of words", line) from None


def read_lhotse(source: Source) -> Segments:
    """A row for each supervision. Its cut is its recording, and its times are within the cut."""
    rows = []
    for value, line in zip(*json_values(source), strict=True):
        for cut in value if isinstance(value, list) else [value]:
            name = first(cut, "id")
            if name is None:
                raise source.error('a cut has no "id"', line)
            silence = {"id": name, "text": "", "start": 0, "duration": first(cut, "duration")}
            for supervision, offset in list(_supervisions(cut)) or [(silence, 0.0)]:
                text = first(supervision, "text")
                if not isinstance(text, str):
                    raise source.error(f'a supervision of {quoted(str(name))} has no "text"', line)
                start = later(offset, seconds(first(supervision, "start")))
                end = later(start, seconds(first(supervision, "duration")))
                own_id, speaker = first(supervision, "id"), first(supervision, "speaker")
                speaker = None if speaker is None else str(speaker)
                rows.append((text, str(own_id or name), str(name), speaker, start, end, line))
    texts, ids, cuts, speakers, starts, ends, lines = ([row[at] for row in rows] for at in range(7))
    return Segments(
        source.name, texts, ids, cuts, None, speakers, starts, ends, lines, continuous=True
    )


def _supervisions(cut: Any, offset: float | None = 0.0) -> Iterator[tuple[Any, float | None]]:
    """Each with the time at which its track starts, which in a mixed cut is not always 0."""
    for supervision, _ in every(cut, "supervisions[]"):
        yield supervision, offset
    for track, _ in every(cut, "tracks[]"):
        yield from _supervisions(
            first(track, "cut"), later(offset, seconds(first(track, "offset") or 0))
        )
