"""Files that hold one recording: SRT, WebVTT and Whisper's JSON.

pysubs2 would read WebVTT's notes and cue names as speech, and drop words in braces.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable
from operator import itemgetter
from typing import Literal

from werdict.readers.headers import HYPOTHESIS, ID, fold, names_of
from werdict.readers.jsonl import lone_object
from werdict.readers.source import Source, quoted

_TIME = r"(?:(\d{1,9}):)?(\d\d?):(\d\d?)(?:[.,](\d{1,9}))?"
# Settings such as `align:start` or `X1:40` may follow.
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(?:\s+[A-Za-z][\w-]*:\S*)*\s*$")
_DAMAGED_TIMING = re.compile(r"^\W*[\d:]*\d:\d\d[.,]\d{3}|\d:\d.*-->|-->.*\d:\d")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_HEADER_FIELD = re.compile(r"[A-Za-z][\w -]*[:=]")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
# Only the formats' own tags: recognisers write tokens such as <unk> without escaping them.
_MARKUP = re.compile(
    r"<rt(?:\.[^<>]*)?>[^<]*"
    r"|</?(?:[bicsuv]|lang|ruby|rt|font)(?:[.\s][^<>]*)?>"
    r"|<[\d:]+\.\d+>"
    r"|\{\\[^{}]*\}|\{/?[biu]\}",
    re.IGNORECASE,
)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
# Where Whisper, whisper.cpp and the Transformers pipeline keep the pieces of a transcript.
_SEGMENT_LISTS = ("segments", "transcription", "chunks")

_Cue = tuple[float, list[str]]


def read_srt(source: Source) -> str:
    cues: list[_Cue] = []
    lines = source.lines()
    for number, line in enumerate(lines, 1):
        start = _start(source, line, number)
        if start is not None:
            cues.append((start, []))
        elif line.strip() and not _is_cue_number(lines, number - 1):
            if not cues:
                _start(source, "".join(lines[number : number + 1]), number + 1)
                raise source.error(f"{quoted(line)} comes before the first times", number)
            cues[-1][1].append(line)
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
        if (start := _start(source, line, number)) is not None:
            cues.append((start, []))
            block = "cue"
        elif not line:
            block = None
        elif line.isspace():
            # This ends no cue, unless the next one's name and times show that it was meant to.
            if block == "cue" and cues[-1][1] and _TIMING.match(lines[number + 1]):
                block = None
        elif block == "cue":
            cues[-1][1].append(line)
        elif "-->" in line:
            raise source.error(f"{quoted(line)} is not `start --> end`", number)
        elif block is None and _NOT_A_CUE.match(line):
            block = "header" if line.startswith("WEBVTT") else "other"
        elif block == "other" or (block == "header" and _HEADER_FIELD.match(line)):
            continue
        elif _start(source, lines[number], number + 1) is None:
            raise source.error(
                f"{quoted(line)} is outside any cue; a blank line ends a cue", number
            )
    return _spoken(cues, html.unescape)


def _start(source: Source, line: str, number: int) -> float | None:
    """The second at which a cue starts, if this is its line of times."""
    if match := _TIMING.match(line):
        hours, minutes, seconds, fraction = match.groups("0")[:4]
        return int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")
    if _DAMAGED_TIMING.search(line[:80]):
        raise source.error(f"{quoted(line)} is not `start --> end`", number)
    return None


def _spoken(cues: list[_Cue], unescape: Callable[[str], str]) -> str:
    texts = (" ".join(lines) for _, lines in sorted(cues, key=itemgetter(0)))
    plain = (unescape(_MARKUP.sub("", _BREAK.sub(" ", text))) for text in texts)
    return " ".join(_DIRECTION_MARKS.sub("", " ".join(plain)).split())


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
