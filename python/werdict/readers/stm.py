"""NIST's STM, a segment a line, and its UEM, which lists the times to score."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from werdict.readers.choices import ChoiceError, read_braces
from werdict.readers.messages import quoted
from werdict.readers.periods import TimeError, read_span
from werdict.readers.segments import Segments
from werdict.readers.source import Source

LABELS = "labels"
"""The column with each segment's labels, joined by commas."""
IGNORED = "ignored"
"""The column that marks the segments whose time is not scored. They have no text."""

_IGNORE_MARK = "IGNORE_TIME_SEGMENT_IN_SCORING"
_LABEL_FIELD = re.compile(r"<(\S*)>(?:\s+|$)")
_DECLARED_LABEL = re.compile(r'^;;\s*LABEL\s+"([^"]*)"', re.MULTILINE)


def read_stm(source: Source) -> Segments:
    rows = []
    for number, fields in _fields(
        source, "recording channel speaker start end [<labels>] words", 5
    ):
        text = "".join(fields[5:]).strip()
        labelled = _LABEL_FIELD.match(text)
        labels, text = (labelled[1], text[labelled.end() :]) if labelled else (None, text)
        is_ignored = _IGNORE_MARK in text.upper()
        try:
            span = read_span(*fields[3:5])
            words = "" if is_ignored else read_braces(text)
        except (ChoiceError, TimeError) as error:
            raise source.error(str(error), number) from None
        rows.append((*fields[:3], *span, words, labels, is_ignored, number))
    if not rows:
        raise source.error("there are no segments")
    recording, channel, speaker, start, end, texts, tags, ignored, line = map(
        list, zip(*rows, strict=True)
    )
    _note_doubtful_labels(source, tags, line)
    columns = {
        name: column for name, column in {LABELS: tags, IGNORED: ignored}.items() if any(column)
    }
    return Segments(
        source.name,
        texts,
        recording=recording,
        channel=channel,
        speaker=speaker,
        start=start,
        end=end,
        line=line,
        columns=columns,
        continuous=True,
    )


def _note_doubtful_labels(source: Source, labels: list[Any], lines: list[int]) -> None:
    """A leading `<unk>` stands where the labels do, and sclite takes it for them."""
    if None not in labels:
        return
    declared = {"", *map(str.lower, _DECLARED_LABEL.findall(source.text))}
    for label, line in zip(labels, lines, strict=True):
        if label is not None and "," not in label and label.lower() not in declared:
            source.reading.notes.append(
                f"{source.name}, line {line}: {quoted(f'<{label}>')} is read as the segment's "
                "label, as sclite reads it; if it is a word, put <> before it"
            )
            return


def read_uem(source: Source) -> dict[str, list[tuple[float, float]]]:
    """The spans of each recording, whatever their channel."""
    spans: dict[str, list[tuple[float, float]]] = {}
    layout = "recording channel start end"
    for number, fields in _fields(source, layout, 4):
        if len(fields) > 4:
            raise source.error(f"a line is `{layout}`, but this has more fields", number)
        try:
            spans.setdefault(fields[0], []).append(read_span(*fields[2:]))
        except TimeError as error:
            raise source.error(str(error), number) from None
    if not spans:
        raise source.error("there are no spans")
    return spans


def _fields(source: Source, layout: str, count: int) -> Iterator[tuple[int, list[str]]]:
    """Each line's number, its first `count` fields and then the rest, if it is not a comment."""
    for number, line in enumerate(source.lines(), 1):
        fields = line.split(None, count)
        if fields and not fields[0].startswith(";;"):
            if len(fields) < count:
                raise source.error(f"a line is `{layout}`, not {quoted(line)}", number)
            yield number, fields
