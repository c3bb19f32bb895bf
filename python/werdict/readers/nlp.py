"""Rev's `.nlp`: a header, and then a word a line, in fields parted by `|`."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from werdict.readers.messages import quoted
from werdict.readers.periods import TimeError, read_span
from werdict.readers.segments import Segments
from werdict.readers.source import Source


class _Word(NamedTuple):
    text: str
    speaker: str | None
    start: float | None
    end: float | None
    line: int


def read_nlp(source: Source) -> Segments:
    """A word with times is a segment, and so is a speaker's run of words without.

    The punctuation is left out, as Rev's own scorer leaves it.
    """
    rows: list[_Word] = []
    for (_, is_timed), group in groupby(_words(source), lambda w: (w.speaker, w.start is not None)):
        run = list(group)
        rows += run if is_timed else [run[0]._replace(text=" ".join(word.text for word in run))]
    text, speaker, start, end, line = ([row[field] for row in rows] for field in range(5))
    return Segments(
        source.name, text, speaker=speaker, start=start, end=end, line=line, continuous=True
    )


def _words(source: Source) -> list[_Word]:
    lines = [(number, line) for number, line in enumerate(source.lines(), 1) if line.strip()]
    first, header = lines[0] if lines else (1, "")
    names = [name.strip().lower() for name in header.split("|")]
    if "token" not in names:
        problem = f"the header is `token|speaker|ts|endTs|...`, not {quoted(header)}"
        raise source.error(problem, first)
    words = []
    latest: dict[str | None, float] = {}
    for number, line in lines[1:]:
        values = [value.strip() for value in line.split("|")]
        if values == [name.strip() for name in header.split("|")]:
            raise source.error("a second header: give each recording a file of its own", number)
        fields = dict(zip(names, values, strict=False))
        if any(values[len(names) :]) or not {"token", "speaker"} & set(names) <= fields.keys():
            raise source.error(f"there are {len(values)} fields for {len(names)} columns", number)
        speaker = fields.get("speaker") or None
        try:
            start, end = read_span(fields.get("ts"), fields.get("endts"))
        except TimeError:
            start = end = None
        # The lines are in the order spoken, so a time that runs back is junk too.
        if start is None or end is None or start < latest.get(speaker, 0):
            start = end = None
        else:
            latest[speaker] = start
        words.append(_Word(fields["token"], speaker, start, end, number))
    return words
