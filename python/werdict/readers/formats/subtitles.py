"""SRT and WebVTT, as a row for each line of each cue."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from werdict._core import ReadFault
from werdict.readers.column import Column
from werdict.readers.formats import Parsed
from werdict.readers.messages import quoted
from werdict.readers.segments import Segments
from werdict.readers.source import Source

_PROBLEMS = {
    "timing": "is not `start --> end`",
    "after timing": "has words after its times; put them on the next line",
    "outside cue": "is outside any cue, which starts with its times",
}
_DIRECTION_MARKS = dict.fromkeys((0x200E, 0x200F, *range(0x202A, 0x202F)))


def read_vtt(source: Source) -> Parsed:
    return read_srt(source, is_vtt=True)


def read_srt(source: Source, *, is_vtt: bool = False) -> Parsed:
    """Reads SRT, or WebVTT, which has the same cues with a header and escapes."""
    try:
        pieces, lines, odd_settings, had_highlights, had_roll_ups = source.content.subtitles(is_vtt)
    except ReadFault as fault:
        kind, line, *_ = fault.args
        text = quoted(source.content.first_lines(line)[-1])
        hint = " and ends at a blank line" if is_vtt and kind == "outside cue" else ""
        raise source.error(f"{text} {_PROBLEMS[kind]}{hint}", line) from None
    rows = Segments.of_recording(source.name, pieces, line=lines)
    if is_vtt and "&" in source.text:
        speakers = rows.speaker and _unescaped(rows.speaker)
        rows = replace(rows, text=_unescaped(rows.text), speaker=speakers)
    left_out = {
        f"what follows a cue's times, as on line {odd_settings}": odd_settings,
        "the copies of each sentence that highlight its words": had_highlights,
        "the copies of each line that roll-up captions show": had_roll_ups,
    }
    return Parsed(rows, list(filter(left_out.get, left_out)))


def _unescaped(texts: Column[Any]) -> Column[Any]:
    """Decodes HTML entities, and drops direction marks from the texts that had any."""
    import html

    escaped = ((row, text) for row, text in enumerate(texts) if text and "&" in text)
    return texts.replaced(
        {row: html.unescape(it).translate(_DIRECTION_MARKS) for row, it in escaped}
    )
