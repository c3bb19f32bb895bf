"""Files that hold one recording: SRT, WebVTT and Whisper's JSON.

pysubs2 would read WebVTT's notes and cue names as speech, and drop words in braces.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable
from itertools import pairwise
from operator import attrgetter
from typing import Literal, NamedTuple

from werdict.readers.headers import HYPOTHESIS, ID, fold, names_of
from werdict.readers.jsonl import lone_object
from werdict.readers.source import Source, quoted

_TIME = r"(?:(\d{1,9}):)?(\d\d?):(\d\d?)(?:[.,](\d{1,9}))?"
# Settings such as `align:start` or `X1:40` may follow.
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(?:\s+[A-Za-z][\w-]*:\S*)*\s*$")
_DAMAGED_TIMING = re.compile(
    r"^\W*[\d:]*\d:\d\d[.,]\d{3}(?:.*\d:\d\d|(?! +[^\W\d]))|\d:\d.*-->|-->.*\d:\d"
)
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_HEADER_FIELD = re.compile(r"[A-Za-z][\w -]*[:=]")
_BREAK = re.compile(r"<br ?/?>|(?<=</v>)(?=<v)", re.IGNORECASE)
# Only known tags: recognisers write tokens such as <unk> without escaping them.
_MARKUP = re.compile(
    r"<rt(?:\.[^<>]*)?>(?:[^<]|<(?!/?(?:rt|ruby)\b))*"
    r"|</?(?:[bicsuv]|lang|ruby|rt|font|span|em|strong)(?:[.\s][^<>]*)?>"
    r"|<[\d:]+\.\d+>"
    r"|\{\\[^{}]*\}|\{/?[biu]\}",
    re.IGNORECASE,
)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
# Where Whisper, whisper.cpp and the Transformers pipeline keep the pieces of a transcript.
_SEGMENT_LISTS = ("segments", "transcription", "chunks")

# Roll-up captions, as YouTube writes them, show each finished line again for 10 ms.
_FLASH_SECONDS = 0.015


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]


def read_srt(source: Source) -> str:
    cues: list[_Cue] = []
    lines = source.lines()
    for number, line in enumerate(lines, 1):
        if cue := _new_cue(source, line, number):
            cues.append(cue)
        elif line.strip() and not _is_cue_number(lines, number - 1):
            if not cues:
                _new_cue(source, "".join(lines[number : number + 1]), number + 1)
                raise source.error(f"{quoted(line)} comes before the first times", number)
            cues[-1].lines.append(line)
    return _spoken(cues, str)


def _is_cue_number(lines: list[str], at: int) -> bool:
    is_number = lines[at].strip().isdigit()
    return is_number and at + 1 < len(lines) and bool(_TIMING.match(lines[at + 1]))


def read_vtt(source: Source) -> str:
    cues: list[_Cue] = []
    lines = [*source.lines(), "", ""]
    # What the lines since the last empty one belong to.
    block: Literal["header", "cue", "other"] | None = None
    for number, line in enumerate(lines[:-2], 1):
        # A note and a cue's name may hold anything but an arrow.
        is_free = block == "other" or (block is None and _TIMING.match(lines[number]))
        if ("-->" in line or not is_free) and (cue := _new_cue(source, line, number)):
            cues.append(cue)
            block = "cue"
        elif not line:
            block = None
        elif line.isspace():
            # This ends no cue, unless the next one's name and times show that it was meant to.
            if block == "cue" and cues[-1].lines and _TIMING.match(lines[number + 1]):
                block = None
        elif block == "cue":
            cues[-1].lines.append(line)
        elif "-->" in line:
            raise source.error(f"{quoted(line)} is not `start --> end`", number)
        elif block is None and _NOT_A_CUE.match(line):
            block = "header" if line.startswith("WEBVTT") else "other"
        elif block == "other" or (block == "header" and _HEADER_FIELD.match(line)):
            continue
        elif not _new_cue(source, lines[number], number + 1):
            raise source.error(
                f"{quoted(line)} is outside any cue; a blank line ends a cue", number
            )
    return _spoken(cues, html.unescape)


def _new_cue(source: Source, line: str, number: int) -> _Cue | None:
    """A cue with no text yet, if this is its line of times."""
    if match := _TIMING.match(line):
        fields = match.groups("0")
        return _Cue(_seconds(*fields[:4]), _seconds(*fields[4:]), [])
    if _DAMAGED_TIMING.search(line[:80]):
        raise source.error(f"{quoted(line)} is not `start --> end`", number)
    return None


def _seconds(hours: str, minutes: str, seconds: str, fraction: str) -> float:
    return int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")


def _spoken(cues: list[_Cue], unescape: Callable[[str], str]) -> str:
    cues.sort(key=attrgetter("start"))
    for cue in cues:
        plain = unescape(_MARKUP.sub("", _BREAK.sub(" ", "\n".join(cue.lines))))
        lines = _DIRECTION_MARKS.sub("", plain).split("\n")
        cue.lines[:] = [" ".join(words) for words in map(str.split, lines) if words]
    carried = [False, *(new.lines[:1] == old.lines[-1:] != [] for old, new in pairwise(cues))]
    shown = list(zip(cues, carried, strict=False))
    rolls_up = any(again and 0 < cue.end - cue.start < _FLASH_SECONDS for cue, again in shown)
    return " ".join(line for cue, again in shown for line in cue.lines[rolls_up and again :])


def read_whisper(source: Source) -> str | None:
    """The transcript, or `None` if this JSON is not one recording's."""
    content = lone_object(source)
    if content is None or names_of(HYPOTHESIS).intersection(map(fold, content)):
        return None
    text = content.get("text")
    for name in _SEGMENT_LISTS:
        if not isinstance(segments := content.get(name), list):
            continue
        if isinstance(text, str):
            return text
        texts = [segment.get("text") if isinstance(segment, dict) else None for segment in segments]
        if not all(isinstance(text, str) for text in texts):
            raise source.error(f'one of the "{name}" has no "text"')
        return " ".join(map(str, texts))
    return text if isinstance(text, str) and not names_of(ID) & set(map(fold, content)) else None
