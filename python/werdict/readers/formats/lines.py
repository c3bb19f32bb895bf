"""Files with a row on each line: plain lines, Kaldi's `text`, timed lines, and Rev's `.nlp`."""

from __future__ import annotations

import re

from werdict._core import ReadFault
from werdict.readers.column import Column
from werdict.readers.formats import Parsed
from werdict.readers.segments import Segments
from werdict.readers.source import Source
from werdict.readers.times import CLOCK, seconds


def read_plain(source: Source) -> Parsed:
    """Reads a text from each line, with no ids."""
    texts = source.content.lines()
    return Parsed(Segments(source.name, Column(texts), line=Column(range(1, len(texts) + 1))))


def read_kaldi(source: Source) -> Parsed:
    """Reads lines of an id and then its words."""
    ids, texts, lines, _ = source.content.kaldi()
    return Parsed(Segments.of(source.name, text=texts, id=ids, line=lines))


def read_timed(source: Source) -> Parsed:
    """Reads lines of `[start --> end] words`, as Whisper and its ports print them."""
    timed = re.compile(rf"\s*\[\s*({CLOCK})s?\s*--?>\s*({CLOCK})s?\s*\](.*)")
    rows = {n: timed.match(line) for n, line in enumerate(source.lines(), 1) if line.strip()}
    if unfit := [number for number, match in rows.items() if match is None]:
        problem = "this line is not `[start --> end] words`, as the others are; remove it"
        raise source.error(problem, unfit[0])
    starts, ends, texts = (Column([it[at] for it in rows.values() if it]) for at in (1, 2, 3))
    times = {"start": seconds(starts), "end": seconds(ends)}
    return Parsed(Segments.of(source.name, text=texts, line=list(rows), continuous=True, **times))


def read_nlp(source: Source) -> Parsed:
    """Reads Rev's `.nlp`: a header, and then a word a line, in fields parted by `|`."""
    try:
        pieces, lines = source.content.nlp()
    except ReadFault as fault:
        kind, line, found, expected = fault.args
        problems = {
            "fields": "the header is `token|speaker|ts|endTs|...`, and this has no `token`",
            "second header": "a second header: give each recording a file of its own",
            "width": f"there are {found} fields for {expected} columns",
        }
        raise source.error(problems[kind], line) from None
    return Parsed(Segments.of_recording(source.name, pieces, line=lines))
