"""Lines that carry an id: Kaldi's `text`, and sclite's `trn` and CTM."""

from __future__ import annotations

import math
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from operator import itemgetter

from werdict.readers.choices import NULL_WORD, ChoiceError, Marks, read_choices
from werdict.readers.source import Source, quoted
from werdict.readers.transcripts import CHANNEL_MARK, Text, Transcripts

COMMENT = ";;"
_TRN_COMMENTS = (COMMENT, "**")
_TRN_MARKS = Marks("{", "/", "}", allow_empty=False)
_CTM_MARKS = Marks("<ALT_BEGIN>", "<ALT>", "<ALT_END>", allow_empty=True)
_WORD_TYPE = re.compile(r"(?i)(?:\w+-)?lex|frag|fp|misc|noscore|<?na>?")
_BRACE = re.compile(r"([{}])")


def read_kaldi(source: Source) -> Transcripts:
    ids, texts, numbers = [], [], array("q")
    for number, line in enumerate(source.lines(), 1):
        if fields := line.split(None, 1):
            ids.append(fields[0])
            texts.append(fields[1] if len(fields) == 2 else "")
            numbers.append(number)
    return Transcripts(source.name, "kaldi", texts, ids, lambda row: f"line {numbers[row]}")


def split_trn(line: str) -> tuple[str, str]:
    """The words and the id, which is empty if the line has none."""
    words, bracket, rest = line.rstrip().rpartition("(")
    return words.strip(), rest[:-1].strip() if bracket and rest.endswith(")") else ""


def read_trn(source: Source) -> Transcripts:
    ids, numbers = [], array("q")
    texts: list[Text] = []
    for number, line in enumerate(source.lines(), 1):
        words, name = split_trn(line)
        # A masked word such as `****` may begin a transcript, and its row must not be lost.
        if not line.strip() or line.startswith(COMMENT if name else _TRN_COMMENTS):
            continue
        if not name:
            raise source.error("a trn line must end with its id in brackets: words (id)", number)
        is_plain = not ("{" in words or "}" in words or NULL_WORD in words)
        try:
            texts.append(words if is_plain else read_choices(_trn_words(words), _TRN_MARKS))
        except ChoiceError as error:
            raise source.error(str(error), number) from None
        ids.append(name)
        numbers.append(number)
    return Transcripts(source.name, "trn", texts, ids, lambda row: f"line {numbers[row]}")


def _trn_words(text: str) -> Iterator[str]:
    """As in sclite, marks need no spaces around them, and `/` divides only inside braces."""
    depth = 0
    for piece in _BRACE.split(text):
        depth += (piece == "{") - (piece == "}")
        yield from (piece.replace("/", " / ") if depth else piece).split()


def read_ctm(source: Source) -> Transcripts:
    """One transcript per recording and channel, with its words in time order."""
    tracks: dict[tuple[str, str], list[tuple[float, str]]] = defaultdict(list)
    first_lines: dict[tuple[str, str], int] = {}
    for number, line in enumerate(source.lines(), 1):
        fields = line.split()
        if not fields or fields[0].startswith(COMMENT):
            continue
        start = ctm_start(fields)
        if start is None:
            expected = "recording channel start duration word [confidence]"
            raise source.error(f"a CTM line is `{expected}`, not {quoted(line)}", number)
        track = fields[0], fields[1]
        first_lines.setdefault(track, number)
        tracks[track].append((start, fields[4]))
    ids, numbers = list(map(CHANNEL_MARK.join, tracks)), list(first_lines.values())
    texts: list[Text] = []
    try:
        texts += map(_in_time_order, tracks.values())
    except ChoiceError as error:
        raise source.error(f"in {quoted(ids[len(texts)])}, {error}") from None
    return Transcripts(source.name, "ctm", texts, ids, lambda row: f"line {numbers[row]}")


def ctm_start(fields: list[str]) -> float | None:
    """When the word starts: never, for a mark. `None` if these are not a CTM line's fields."""
    # NIST's later evaluations add a type, such as `lex`, and a speaker after the confidence.
    if not 5 <= len(fields) <= 8 or (len(fields) > 6 and not _WORD_TYPE.fullmatch(fields[6])):
        return None
    try:
        if len(fields) > 5 and fields[5].upper() not in ("NA", "<NA>", "*"):
            float(fields[5])
        if fields[4] in _CTM_MARKS or (fields[4] == NULL_WORD and fields[2] == "*"):
            return math.inf
        start, _ = float(fields[2]), float(fields[3])
    except ValueError:
        return None
    return start if math.isfinite(start) else None


def _in_time_order(words: list[tuple[float, str]]) -> Text:
    """A set of alternatives moves as one, from the time of its earliest word."""
    if not any(start == math.inf or word == NULL_WORD for start, word in words):
        return " ".join([word for _, word in sorted(words, key=itemgetter(0))])
    runs: list[list[tuple[float, str]]] = []
    depth = 0
    for start, word in words:
        if not depth:
            runs.append([])
            if word == _CTM_MARKS.divide:
                raise ChoiceError(f"{word} has no {_CTM_MARKS.open} before it")
        runs[-1].append((start, word))
        depth += (word == _CTM_MARKS.open) - (word == _CTM_MARKS.close)
    runs.sort(key=lambda run: min(run)[0])
    return read_choices((word for _, word in chain.from_iterable(runs)), _CTM_MARKS)
