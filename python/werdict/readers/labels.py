"""Takes speakers' labels out of lines and cues. The core's `detect` decides which they are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from werdict import _core
from werdict.readers.column import Column
from werdict.readers.messages import listed
from werdict.readers.sides import Side


def without_labels(inputs: Sequence[Sequence[Side]]) -> list[list[Side]]:
    """Makes speakers of the labels in each input's files, and then joins the lines of each cue.

    The first input is the reference. A label that the other side says as words is speech.
    """
    if not any(side.formats[0].has_labels for sides in inputs for side in sides):
        return list(map(list, inputs))
    found = iter(_core.without_labels([list(map(_lines, sides)) for sides in inputs]))
    return [[_changed(side, next(found)) for side in sides] for sides in inputs]


def _lines(side: Side) -> Any:
    """Returns one file as the tuple that the core's `without_labels` takes."""
    rows, format = side.segments, side.formats[0]
    may_have_labels = format.has_labels and side.source.options.format != "lines"
    cues = rows.line.stored if rows.line and format.has_cues else None
    voices = rows.speaker.strings if rows.speaker and format.has_cues else None
    return rows.text.strings, may_have_labels, rows.continuous, cues, voices


def _changed(side: Side, found: Any) -> Side:
    """Applies what the core found to a side: its new texts and speakers, and a note."""
    if found is None:
        return side
    texts, speakers, firsts, names = found
    rows, reading = side.segments, side.reading
    rows = rows if len(firsts) == len(rows) else rows.take(firsts)
    rows = replace(rows, text=Column(texts), speaker=speakers and Column(speakers))
    if names and not side.source.options.wants_segments:
        note = f"speakers' labels ({listed(names, 3)})"
        reading = reading._replace(left_out=[*reading.left_out, note])
    return replace(side, content=rows, reading=reading)
