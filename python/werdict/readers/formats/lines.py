"""Files with an utterance on each line: plain lines, Kaldi's `text`, and timed lines."""

from __future__ import annotations

import re

from werdict.readers.column import Column
from werdict.readers.formats import Parsed
from werdict.readers.segments import Segments
from werdict.readers.source import Source
from werdict.readers.times import CLOCK, seconds


def read_plain(source: Source) -> Parsed:
    texts = source.content.lines()
    return Parsed(Segments(source.name, Column(texts), line=Column(range(1, len(texts) + 1))))


def read_kaldi(source: Source) -> Parsed:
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
