"""Speakers' labels at the start of lines and cues."""

from __future__ import annotations

import re
from collections.abc import Sequence

from werdict.readers.messages import Reading, listed

# What recognizers call a speaker: `SPEAKER_00`, `speaker 0`, `Speaker:0`, `spk_1`, `Speaker A`.
_NUMBERED = r"(?i:speaker|spk)(?:[ _:-]{0,2}(?:\d{1,3}|\?|(?i:unknown))|[ _][A-Z])"
_LABEL = rf"""(?x)\s*(?:
    [\[(<]\|? ({_NUMBERED}|S\d{{1,2}}) \|?[\])>] :?
    | ({_NUMBERED}) \s?(?::(?![!-~])|：)
    | \[ ([^\W\d][^\[\]\d]{{0,39}}) \] :
)\s*"""
_NAME = r"\s*([^\W\d][\w.'’-]{0,29}(?: [\w.'’()-]{1,30}){0,3})(?: ?:(?:\s+|$)|：)"
# whisper.cpp ends a line with this where the speaker changes.
_TURN = "[SPEAKER_TURN]"
_MOST_UNREPEATED = 4


def have_labels(lines: Sequence[str]) -> bool:
    """Whether some of the lines have a speaker's label. Labels that never recur are ids."""
    starts = "\n".join([line[:60] for line in lines])
    if not any(mark in starts for mark in ":：[(<") and not any(_TURN in line for line in lines):
        return False
    speakers = set(split_speakers(lines)[0])
    if len(speakers - {None}) == len(lines) > _MOST_UNREPEATED:
        return False
    return speakers != {None} or any(_TURN in line for line in lines)


def split_speakers(
    lines: Sequence[str], openers: Sequence[str] | None = None
) -> tuple[list[str | None], list[str]]:
    """Each line's speaker, and its other text. `openers` are the lines that open a cue."""
    label, name = re.compile(_LABEL), re.compile(_NAME)
    openers = [line for line in (lines if openers is None else openers) if line.strip()]
    names = [match[1] for match in map(name.match, openers) if match]
    distinct = len(set(names))
    # A colon may be punctuation, so only the same few names before most cues are labels.
    are_named = 2 * len(names) > len(openers) and distinct < len(names) >= 2 * distinct - 3
    speakers: list[str | None] = []
    texts = []
    for line in lines:
        match = label.match(line) or (name.match(line) if are_named else None)
        speakers.append(match and match[match.lastindex or 0])
        texts.append((line[match.end() :] if match else line).replace(_TURN, ""))
    return speakers, texts


def note_speakers(reading: Reading, speakers: Sequence[str | None]) -> list[str | None] | None:
    """Records that the labels are not scored. Gives the column, unless it names nobody."""
    if not (names := [name for name in dict.fromkeys(speakers) if name]):
        return None
    reading.left_out.append(f"speakers' labels ({listed(names, 3)})")
    return list(speakers)
