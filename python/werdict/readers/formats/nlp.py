"""Rev's `.nlp`: a header, and then a word a line, in fields parted by `|`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from werdict.readers.column import Column
from werdict.readers.formats import Parsed
from werdict.readers.messages import quoted
from werdict.readers.segments import Segments
from werdict.readers.source import Source
from werdict.readers.times import seconds


class _Word(NamedTuple):
    text: str
    speaker: str | None
    start: float | None
    end: float | None
    line: int


def read_nlp(source: Source) -> Parsed:
    """Reads a segment for each word with times, and for each speaker's run of words without.

    The punctuation is left out, as Rev's own scorer leaves it.
    """
    rows: list[_Word] = []
    for (_, is_timed), group in groupby(_words(source), lambda w: (w.speaker, w.start is not None)):
        run = list(group)
        rows += run if is_timed else [run[0]._replace(text=" ".join(word.text for word in run))]
    columns = {name: [row[at] for row in rows] for at, name in enumerate(_Word._fields)}
    return Parsed(Segments.of(source.name, **columns, continuous=True))


def _words(source: Source) -> Iterator[_Word]:
    rows = _rows(source)
    times = (seconds(Column([row.get(key) for row in rows.values()])) for key in ("ts", "endts"))
    latest: dict[str | None, float] = {}
    for (number, fields), start, end in zip(rows.items(), *times, strict=True):
        speaker = fields.get("speaker") or None
        # The lines are in the order spoken, so a time that runs back is junk too.
        if start is None or end is None or not latest.get(speaker, 0) <= start <= end:
            start = end = None
        else:
            latest[speaker] = start
        yield _Word(fields["token"], speaker, start, end, number)


def _rows(source: Source) -> dict[int, dict[str, str]]:
    """Returns the fields of each line by its number."""
    lines = [(number, line) for number, line in enumerate(source.lines(), 1) if line.strip()]
    first, header = lines[0] if lines else (1, "")
    written = [name.strip() for name in header.split("|")]
    names = list(map(str.lower, written))
    if "token" not in names:
        problem = f"the header is `token|speaker|ts|endTs|...`, not {quoted(header)}"
        raise source.error(problem, first)
    needed = max(at for at, name in enumerate(names, 1) if name in ("token", "speaker"))
    rows = {}
    for number, line in lines[1:]:
        values = [value.strip() for value in line.split("|")]
        if values == written:
            raise source.error("a second header: give each recording a file of its own", number)
        if any(values[len(names) :]) or len(values) < needed:
            raise source.error(f"there are {len(values)} fields for {len(names)} columns", number)
        rows[number] = dict(zip(names, values, strict=False))
    return rows
