"""SRT and WebVTT.

pysubs2 would read WebVTT's notes and cue names as speech, and drop words in braces.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Literal

from werdict.readers.joining import joined_as_cut
from werdict.readers.labels import note_speakers, split_speakers
from werdict.readers.messages import quoted
from werdict.readers.segments import Segments
from werdict.readers.source import Source
from werdict.readers.times import later, seconds

_TIME = r"((?:\d{1,9}:)?\d\d?:\d\d?)(?:([.,])(\d{1,9}))?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(\s.*)?$")
_SETTINGS = re.compile(r"(?:\s+[A-Za-z][\w-]*:\S*)*\s*")
# An arrow beside a time, or two times with nothing but marks between them.
_DAMAGED_TIMING = re.compile(r"\d:\d.*-->|-->.*\d:\d|^\W*[\d:]*\d:\d\d[.,]\d{3}\W*[\d:]*\d:\d\d")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>", re.IGNORECASE)
# Line breaks and hard spaces, and the marks for a new speaker and for music.
_GAP = re.compile(r"(?i:<br ?/?>)|\\[hNn]|>>+|(?:&gt;){2,}|[♪♫♬♩🎵🎶]")
# Only known tags: recognisers write tokens such as <unk> without escaping them.
_MARKUP = re.compile(
    r"<rt(?:\.[^<>]*)?>(?:[^<]|<(?!/?(?:rt|ruby)\b))*"
    r"|</?(?:[bicsuv]|lang|ruby|rt|font|span|em|strong)(?:[.\s][^<>]*)?>"
    r"|<[\d:]+\.\d+>"
    r"|\{\\[^{}]*\}|\{/?[biu]\}",
    re.IGNORECASE,
)
_HIGHLIGHT = re.compile(r"<(u|b|font)\b[^<>]*>([^<]*)</\1>", re.IGNORECASE)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")

# Roll-up captions, as YouTube writes them, show each finished line again for 10 ms.
_FLASH_SECONDS = 0.015


@dataclass(slots=True)
class _Cue:
    timing: re.Match[str]
    line: int
    written: list[str] = field(default_factory=list)
    start: float = 0.0
    end: float = 0.0
    spoken: list[tuple[str | None, str]] = field(default_factory=list)
    """Each line's voice and words."""
    words: list[tuple[str, float, float]] = field(default_factory=list)


def read_srt(source: Source) -> Segments:
    cues: list[_Cue] = []
    lines = [*source.lines(), ""]
    for number, line in enumerate(lines[:-1], 1):
        if cue := _new_cue(source, line, number):
            if not _SETTINGS.fullmatch(cue.timing[7] or ""):
                raise source.error(f"{quoted(line)} has words after its times", number)
            cues.append(cue)
        elif line.strip().isdigit() and _TIMING.match(lines[number]):
            continue
        elif line.strip():
            opens_cue = line.strip().isdigit() and not lines[number - 2].strip()
            if opens_cue and re.match(r"\s*\d+:\d\d:", lines[number]):
                raise source.error(f"{quoted(lines[number])} is not `start --> end`", number + 1)
            if not cues:
                _new_cue(source, lines[number], number + 1)
                raise source.error(f"{quoted(line)} comes before the first times", number)
            cues[-1].written.append(line)
    return _segments(source, cues, str)


def read_vtt(source: Source) -> Segments:
    cues: list[_Cue] = []
    lines = [*source.lines(), "", ""]
    # What the lines since the last empty one belong to.
    block: Literal["header", "cue", "other"] | None = None
    for number, line in enumerate(lines[:-2], 1):
        # A note and a cue's name may hold anything but an arrow.
        is_free = block == "other" or (block is None and _TIMING.match(lines[number]))
        if ("-->" in line or not is_free) and (cue := _new_cue(source, line, number)):
            if not _SETTINGS.fullmatch(cue.timing[7] or "") and not source.reading.left_out:
                source.reading.left_out.append(f"what follows a cue's times, as on line {number}")
            cues.append(cue)
            block = "cue"
        elif not line:
            block = None
        elif line.isspace():
            # This ends no cue, unless the next one's name and times show that it was meant to.
            if block == "cue" and cues[-1].written and _TIMING.match(lines[number + 1]):
                block = None
        elif block == "cue":
            cues[-1].written.append(line)
        elif "-->" in line or (block == "header" and re.match(r"\d+:\d", line)):
            raise source.error(f"{quoted(line)} is not `start --> end`", number)
        elif block is None and _NOT_A_CUE.match(line):
            block = "header" if line.startswith("WEBVTT") else "other"
        elif block is None and not _new_cue(source, lines[number], number + 1):
            problem = f"{quoted(line)} is outside any cue; a blank line ends a cue"
            raise source.error(problem, number)
    return _segments(source, cues, html.unescape)


def _new_cue(source: Source, line: str, number: int) -> _Cue | None:
    """A cue with no text yet, if this is its line of times."""
    if match := _TIMING.match(line):
        return _Cue(match, number)
    if _DAMAGED_TIMING.search(line[:80]):
        raise source.error(f"{quoted(line)} is not `start --> end`", number)
    return None


def _set_times(cues: list[_Cue]) -> None:
    times = [cue.timing.groups("")[at : at + 3] for cue in cues for at in (0, 3)]
    # Some writers count milliseconds without padding or carrying them: `,50` and `,1000`.
    widths = {len(fraction) for _, _, fraction in times}
    are_counts = len(widths) > 1 and 3 in widths

    def value(clock: str, point: str, fraction: str) -> float:
        if are_counts and len(fraction) != 3 and (point == "," or fraction == "1000"):
            return later(seconds(clock), int(fraction) / 1000) or 0.0
        return seconds(clock + point + fraction) or 0.0

    for cue, start, end in zip(cues, times[::2], times[1::2], strict=True):
        cue.start, cue.end = value(*start), value(*end)


def _plain(text: str, unescape: Callable[[str], str]) -> str:
    return _DIRECTION_MARKS.sub("", unescape(_GAP.sub(" ", _MARKUP.sub("", text))))


def _voiced_lines(cue: _Cue, unescape: Callable[[str], str]) -> Iterator[tuple[str | None, str]]:
    parts = [None, *_VOICE.split("\n".join(cue.written))]
    for voice, text in zip(parts[::2], parts[1::2], strict=True):
        for words in map(str.split, _plain(text or "", unescape).split("\n")):
            if words:
                yield voice and unescape(voice).strip(), " ".join(words)


def _segments(source: Source, cues: list[_Cue], unescape: Callable[[str], str]) -> Segments:
    """A row for each speaker's part of each cue."""
    _set_times(cues)
    cues.sort(key=attrgetter("start"))
    for cue in cues:
        cue.spoken = list(_voiced_lines(cue, unescape))
    cues = _without_roll_ups(source, _without_highlights(source, cues, unescape))
    lines = [text for cue in cues for _, text in cue.spoken]
    labels, texts = split_speakers(lines, [cue.spoken[0][1] for cue in cues if cue.spoken])
    unlabelled = iter(zip(labels, texts, strict=True))
    rows: list[tuple[_Cue, str | None, str]] = []
    words = []
    for cue in cues:
        speaker, turns = None, []
        for voice, _ in cue.spoken:
            label, text = next(unlabelled)
            speaker = voice or label or speaker
            turns.append((speaker, text))
        words += [(*word, speaker, len(rows)) for word in cue.words]
        for speaker, own in groupby(turns, lambda turn: turn[0]):
            rows.append((cue, speaker, str(joined_as_cut([text for _, text in own]))))
    note_speakers(source.reading, labels)
    speakers = [speaker for _, speaker, _ in rows]
    segments = Segments(
        source.name,
        [text for _, _, text in rows],
        speaker=speakers if any(speakers) else None,
        start=[cue.start for cue, _, _ in rows],
        end=[cue.end for cue, _, _ in rows],
        line=[cue.line for cue, _, _ in rows],
        continuous=True,
    )
    if words:
        spellings, starts, ends, voices, owners = map(list, zip(*words, strict=True))
        segments.words = Segments(
            source.name,
            spellings,
            speaker=voices,
            start=starts,
            end=ends,
            columns={"segment": owners},
        )
    return segments


def _without_highlights(
    source: Source, cues: list[_Cue], unescape: Callable[[str], str]
) -> list[_Cue]:
    """Each sentence once, where it is shown again for each word, with that word marked.

    It ends when its last word is marked, or the mark moves back, so one said twice stays twice.
    """
    runs: list[list[tuple[_Cue, str]]] = []
    # How much of the last run's sentence has been marked, and whether that is all of it.
    reached, is_finished = -1, True
    for cue in cues:
        written = "\n".join(cue.written)
        marks = list(_HIGHLIGHT.finditer(written))
        mark = marks[0] if len(marks) == 1 and cue.spoken else None
        place = len(_plain(written[: mark.start()], unescape)) if mark else reached + 0.5
        if is_finished or cue.spoken != runs[-1][0][0].spoken or place <= reached:
            runs.append([])
            reached, is_finished = -1, False
        runs[-1].append((cue, _plain(mark[2], unescape).strip() if mark else ""))
        if mark:
            reached = len(_plain(written[: mark.start()], unescape))
            is_finished = not _plain(written[mark.end() :], unescape).strip()
    marked = [sum(bool(word) for _, word in run) for run in runs]
    if max(marked, default=0) < 2 and not (all(marked) and len(runs) < len(cues)):
        return cues
    source.reading.left_out.append("the copies of each sentence that highlight its words")
    kept = []
    for run, count in zip(runs, marked, strict=True):
        first = run[0][0]
        if count:
            first.words = [(word, cue.start, cue.end) for cue, word in run if word]
            first.end = run[-1][0].end
        kept += [first] if count else [cue for cue, _ in run]
    return kept


def _without_roll_ups(source: Source, cues: list[_Cue]) -> list[_Cue]:
    carried = [new for old, new in pairwise(cues) if new.spoken[:1] == old.spoken[-1:] != []]
    if any(0 < cue.end - cue.start < _FLASH_SECONDS for cue in carried):
        source.reading.left_out.append("the copies of each line that roll-up captions show")
        for cue in carried:
            cue.spoken = cue.spoken[1:]
    return cues
