"""Which words at the start of lines and cues are speakers' labels."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from werdict import _core
from werdict.readers.segments import Segments

# What recognizers call a speaker: `SPEAKER_00`, `speaker 0`, `Speaker:0`, `spk_1`, `Speaker A`.
_NUMBERED = r"(?i:speaker|spk)(?:[ _:-]{0,2}(?:\d{1,3}|\?|(?i:unknown))|[ _][A-Z])"
_LABEL = rf"""(?x)\s*(?:
    [\[(<]\|? (?P<tag>{_NUMBERED}|S\d{{1,2}}) \|?[\])>] :?
    | \[ (?P<named_tag>[^\W\d][^\[\]\d]{{0,39}}) \] :
    | (?P<numbered>{_NUMBERED}) \s?(?::(?![!-~])|：)
    | (?P<name>
        [^\W\d][\w.'’-]{{0,29}} (?:,?[ ][\w.'’()-]{{1,30}}){{0,3}}
        (?:[ ]?[(\[（][^()\[\]]{{1,40}}[)\]）])?
    ) (?:[ ]?:(?!\S)|：)
)\s*"""
# whisper.cpp ends a line with this where the speaker changes.
_TURN = "[SPEAKER_TURN]"
_MOST_UNREPEATED = 4


class Label(NamedTuple):
    name: str | None
    """`None` for a line that only has the mark of a turn."""
    rest: str
    """The line without it."""
    kind: str | None
    """The group of `_LABEL` that it matched."""


Labels = dict[int, Label]
"""A file's labels by row."""


def find_labels(inputs: Sequence[Sequence[tuple[Segments, bool]]]) -> list[list[Labels]]:
    """Returns the labels in each file of each input, of which the first is the reference.

    Each file comes with whether its format may have labels. One that the other side says as words
    is speech, in every input.
    """
    found = [labels_of([rows if may else None for rows, may in files]) for files in inputs]
    said: set[str | None] = set()
    for place, files in enumerate(found):
        labels = [it for file in files for it in file.values() if it.kind in ("numbered", "name")]
        others = [at for at in range(len(inputs)) if labels and (at == 0) != (place == 0)]
        speech = [
            _speech(rows, own)
            for at in others
            for (rows, _), own in zip(inputs[at], found[at], strict=True)
        ]
        said |= _names_said(labels, speech)
    return [
        [{row: it for row, it in file.items() if it.name not in said} for file in files]
        for files in found
    ]


def _speech(rows: Segments, labels: Labels) -> Any:
    return rows.text.replaced({row: label.rest for row, label in labels.items()}).strings


def _names_said(labels: Sequence[Label], speech: Sequence[Any]) -> set[str | None]:
    """Returns the names that the other side often has, followed by the same word."""
    names = [label.name or "" for label in labels]
    are_said = _core.find_joints(names, [label.rest for label in labels], speech)
    counts = Counter(names)
    heard = Counter(name for name, is_said in zip(names, are_said, strict=True) if is_said)
    said = [name for name, count in heard.items() if 3 * count > counts[name]]
    # Where most are headings, one that is always misheard is a heading too.
    return set(counts if 2 * sum(counts[name] for name in said) > len(names) else said)


def labels_of(files: Sequence[Segments | None]) -> list[Labels]:
    """Returns the labels that one side shows by itself. Files of one line are judged together."""
    found = [{} if rows is None else _candidates(rows) for rows in files]
    lone = [at for at, it in enumerate(files) if it and len(it) == 1 and not it.continuous]
    pooled = _kinds_accepted([it for at in lone for it in found[at].values()], len(lone), False)
    for at, (rows, labels) in enumerate(zip(files, found, strict=True)):
        if rows is None or not labels:
            continue
        kinds = pooled
        if len(rows) > 1 or rows.continuous:
            cues = list(rows.line or range(len(rows)))
            openers = [it for row, it in labels.items() if not row or cues[row] != cues[row - 1]]
            count = len(set(cues)) - len(_core.blank_rows(rows.text.strings))
            kinds = _kinds_accepted(openers, count, rows.continuous)
        found[at] = {row: label for row, label in labels.items() if label.kind in kinds}
    return found


def _candidates(rows: Segments) -> Labels:
    labels = {}
    for row in _core.rows_with_label_marks(rows.text.strings):
        line = rows.text[row]
        if match := re.match(_LABEL, line):
            rest = line[match.end() :].replace(_TURN, "")
            labels[row] = Label(match[match.lastindex or 0], rest, match.lastgroup)
        elif _TURN in line:
            labels[row] = Label(None, line.replace(_TURN, ""), None)
    return labels


def _kinds_accepted(labels: Sequence[Label], lines: int, is_timed: bool) -> set[str | None]:
    if not is_timed and len({label.name for label in labels}) == lines > _MOST_UNREPEATED:
        return set()  # Labels that never recur are ids.
    # A colon may be punctuation, so only the same few names before most lines are labels.
    names = [label.name for label in labels if label.kind in ("numbered", "name")]
    distinct = len(set(names))
    are_named = 2 * len(names) > lines and distinct < len(names) >= 2 * distinct - 3
    return {None, "tag", "named_tag", "numbered", "name" if are_named else None}


def without_own_labels(lines: Sequence[str]) -> list[str] | None:
    """Returns the lines without the labels that they show by themselves, if they have any."""
    (labels,) = labels_of([Segments.of("", text=lines)])
    rests = (labels[row].rest if row in labels else line for row, line in enumerate(lines))
    return [rest for rest in map(str.strip, rests) if rest] if labels else None
