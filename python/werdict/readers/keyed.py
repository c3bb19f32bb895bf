"""Files with a row on each line: plain lines, Kaldi's `text`, `trn`, CTM and timed lines."""

from __future__ import annotations

import re
from dataclasses import replace

from werdict._core import ReadFault
from werdict.readers.choices import NULL_WORD, ChoiceError, Marks, read_braces, read_choices
from werdict.readers.labels import have_labels, note_speakers, split_speakers
from werdict.readers.messages import quoted
from werdict.readers.segments import Segments, as_list
from werdict.readers.source import Source
from werdict.readers.times import CLOCK, seconds

_CTM_MARKS = Marks("<ALT_BEGIN>", "<ALT>", "<ALT_END>", allow_empty=True)


def read_plain(source: Source) -> Segments:
    """An utterance a line. Where the user has named this format, labels too are words."""
    texts = source.content.lines()
    if source.options.format is None and have_labels(source.sample):
        speakers, spoken = split_speakers(texts.to_list())
        named = note_speakers(source.reading, speakers)
        return Segments(source.name, spoken, speaker=named, line=range(1, len(texts) + 1))
    return Segments(source.name, texts, line=range(1, len(texts) + 1))


def read_timed(source: Source) -> Segments:
    """Lines of `[start --> end] words`, as Whisper and its ports print them."""
    timed = re.compile(rf"\s*\[\s*({CLOCK})s?\s*--?>\s*({CLOCK})s?\s*\](.*)")
    rows = {n: timed.match(line) for n, line in enumerate(source.lines(), 1) if line.strip()}
    matches = []
    for number, match in rows.items():
        if match is None:
            problem = "this line is not `[start --> end] words`, as the others are; remove it"
            raise source.error(problem, number)
        matches.append(match)
    speakers, texts = split_speakers([match[3] for match in matches])
    return Segments(
        source.name,
        texts,
        speaker=note_speakers(source.reading, speakers),
        start=[seconds(match[1]) for match in matches],
        end=[seconds(match[2]) for match in matches],
        line=list(rows),
        continuous=True,
    )


def read_kaldi(source: Source) -> Segments:
    ids, texts, lines, _ = source.content.kaldi()
    return Segments(source.name, texts, ids, line=lines)


def read_trn(source: Source) -> Segments:
    try:
        ids, texts, lines, marked = source.content.trn()
    except ReadFault as fault:
        problem = "a trn line must end with its id in brackets: words (id)"
        raise source.error(problem, fault.args[1]) from None
    segments = Segments(source.name, texts.to_list() if marked else texts, ids, line=lines)
    for row in marked:
        try:
            segments.text[row] = read_braces(texts[row])
        except ChoiceError as error:
            raise source.error(str(error), lines[row]) from None
    return segments


def read_ctm(source: Source) -> Segments:
    """A row for each word, or for each set of alternatives."""
    try:
        (recordings, channels, words), speakers, times, lines, has_marks = source.content.ctm()
    except ReadFault as fault:
        line = fault.args[1]
        expected = "recording channel start duration word [confidence]"
        found = quoted(source.content.first_lines(line)[-1])
        raise source.error(f"a CTM line is `{expected}`, not {found}", line) from None
    segments = Segments(
        source.name,
        words,
        recording=recordings,
        channel=channels,
        speaker=speakers,
        start=times[0],
        end=times[2],
        line=lines,
        columns={"duration": times[1]},
        continuous=True,
    )
    return _with_choices(source, segments) if has_marks else segments


def _with_choices(source: Source, words: Segments) -> Segments:
    """Each set of alternatives becomes one row, with the times of its earliest word."""
    texts, starts = as_list(words.text), as_list(words.start)
    runs: list[list[int]] = []
    open_runs: dict[tuple[str, str], tuple[list[int], int]] = {}
    for row, track in enumerate(zip(as_list(words.recording), as_list(words.channel), strict=True)):
        run, depth = open_runs.pop(track, ([], 0))
        if not depth:
            runs.append(run)
        run.append(row)
        depth += (texts[row] == _CTM_MARKS.open) - (texts[row] == _CTM_MARKS.close)
        if depth > 0:
            open_runs[track] = run, depth
    spoken, earliest = [], []
    for run in runs:
        try:
            if texts[run[0]] == _CTM_MARKS.divide:
                raise ChoiceError(f"{_CTM_MARKS.divide} has no {_CTM_MARKS.open} before it")
            text = read_choices((texts[row] for row in run), _CTM_MARKS)
        except ChoiceError as error:
            raise source.error(str(error), as_list(words.line)[run[0]]) from None
        first = min(run, key=starts.__getitem__)
        if texts[first] != NULL_WORD or starts[first] < float("inf"):
            spoken.append(text)
            earliest.append(first)
    return replace(words.take(earliest), text=spoken)
