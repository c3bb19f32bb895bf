"""Telling Kaldi and `trn` files from plain lines, by what their lines begin and end with."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from werdict.readers.keyed import COMMENT, split_trn
from werdict.readers.source import InputError, Source

_SAMPLE = 2000
_LONGEST_ID = 200
# No word is spelled like this.
_NAMED_ID = re.compile(
    r"""(?x)
    (?i:utt|utterance|seg|segment|spk|id|rec|clip|file|audio|sample|sent)[-.]?\d | u\d+$
    | (?=.*\d).*[^\W_]_+[^\W_]              # spk1_001
    | (?!(?:\d-)?\d{3}-\d{3}-)\d+-\d+-0\d{3}  # 19-198-0000
    """
)
# A serial number is an id where words follow it. Alone on its line, it may be what was said.
_SERIAL_ID = re.compile(
    r"""(?x)
    (?=[!-~]+$)                                     # Not a clause in a script without spaces,
    (?!\d+-[a-z]+$|(?:\d-)?\d{3}-\d{3}-\d{4}$)      # an amount or a telephone number.
    (?: (?=.*[-A-Za-z]).*\d{5} | (?=.*[A-Za-z])(?:\D*\d){7} | .*\d-\d+-0\d{3} )
    """
)
_AUDIO = (".wav", ".flac", ".mp3", ".ogg", ".opus", ".m4a", ".sph")
_SURE_TRN_ID = re.compile(r"(?=.*\d)(?=.*[-A-Za-z])\S+$|\S+_\S+$")
# These may as well be words: `7`, `mp3`, `covid-19`. Amounts, times and ordinals are words.
_POSSIBLE_ID = re.compile(
    r"""(?x)
    (?!\d+(?i:st|nd|rd|th|s|am|pm)$|\d+\.\d*$)(?=.*[\d_])\w[-\w./]*$
    | [a-z]{2,}[A-Z]$ | \w+-[A-Za-z]$ | [-\w.]*(?:/[-\w.]+){2,}$    # uttA, call-a, data/a/b
    """
)
# Enough to raise a doubt in a file of one line: `call01`, `spk_a`.
_LIKELY_ID = re.compile(r"[A-Za-z]+-?0\d+$|\w+_\w+$")
_YEAR = re.compile(r"(?:19|20)\d\d$")
_SOUND = re.compile(
    r"(?i)laugh|applau|music|noise|cough|sigh|silence|pause|crosstalk|inaudible|unintelligible"
)
# Real speech has been seen to start 25 lines in a row with different words.
_MANY_LINES = 100
_SEVERAL_LINES = 5


class _Candidates(NamedTuple):
    """What a sample of a file's lines would have as ids in one format; "" where it has none."""

    format: str
    ids: list[str]
    rests: list[str]
    """The start of each line's other words, with the white space before them."""
    sure: int
    plausible: bool

    @property
    def is_certain(self) -> bool:
        # One line may well begin with a name such as `u2` or a serial number.
        fewest = 2 if self.format == "kaldi" else 1
        return fewest <= self.sure == len(self.ids)

    @property
    def has_words(self) -> bool:
        return any(self.rests)


def begin_with_ids(lines: list[str]) -> bool:
    return _kaldi_candidates(lines).is_certain


def certain_id_format(source: Source) -> str | None:
    trn, kaldi = _candidates(source)
    if trn.is_certain and kaldi.is_certain and all(trn.rests):
        raise source.error(
            f"the lines both begin and end with ids, such as {kaldi.ids[0]!r} and {trn.ids[0]!r}: "
            "give --format kaldi or --format trn"
        )
    if kaldi.is_certain and all(rest.count("\t") > 1 for rest in kaldi.rests):
        raise _without_header(source, "\t")
    return next((found.format for found in (trn, kaldi) if found.is_certain), None)


def format_that_gives(source: Source, known_ids: Sequence[str]) -> str | None:
    """The format in which most of the file's ids are ones that another file has."""
    if not source.text:
        return "kaldi"  # An empty file lacks every id, which is for --missing to settle.
    known = set(map(str.casefold, known_ids))
    for found in _candidates(source):
        shared = known.intersection(map(str.casefold, found.ids))
        if 2 * len(shared) > min(len(found.ids), len(known)):
            return found.format
    return None


def refuse_possible_ids(sources: Sequence[Source]) -> None:
    """Scoring an id as a word is as wrong as dropping a word for an id, so doubt is an error."""
    for source in sources:
        _refuse_prefixes(source)
    for files in zip(*map(_candidates, sources), strict=True):
        all_agree = len(files) > 1 and _agree(files)
        for source, found in zip(sources, files, strict=True):
            alone = found.plausible and found.has_words and len(found.ids) >= _SEVERAL_LINES
            if all_agree or alone or 2 * found.sure > len(found.ids):
                raise _doubt(source, found)


def _refuse_prefixes(source: Source) -> None:
    """Ids and times that are joined to the words in a way that no format here has."""
    lines = first_lines(source)
    if lines and all(re.match(r"\[[\d:.,]+ +--> +[\d:.,]+\]", line) for line in lines):
        raise source.error(
            "the lines begin with times: have the recognizer write SRT, WebVTT or plain text, "
            "or give --format lines to score the times as words"
        )
    for mark in ",|;:":
        ids = {line.partition(mark)[0] for line in lines if mark in line[:_LONGEST_ID]}
        if 0 < len(ids) == len(lines) and all(" " not in name and _is_sure(name) for name in ids):
            raise _without_header(source, mark)


def _without_header(source: Source, mark: str) -> InputError:
    return source.error(
        f"the lines look like ids and text divided by {mark!r}: give a table a header that names "
        "its columns, such as id and text; or give --format kaldi if all after the first white "
        "space is speech, or --format lines if all of it is"
    )


def _agree(files: Sequence[_Candidates]) -> bool:
    first, *others = files
    if not any(found.has_words for found in files):
        return False
    if all(found.plausible for found in files):
        return all(set(first.ids).intersection(found.ids) for found in others)
    # Any word can be an id. The sign is that each occurs once in every file, in an unlikely order.
    ids = set(first.ids)
    if all(rest.startswith("\t") for found in files for rest in found.rests if rest):
        least = 2
    elif moved := [found for found in others if found.ids != first.ids]:
        least = 3 if _match_better_by_id(first, moved[0]) else _SEVERAL_LINES
    else:
        least = 2 * _SEVERAL_LINES if first.ids == sorted(ids) else _MANY_LINES
    enough = len(ids) == len(first.ids) >= least
    return enough and all(set(found.ids) == ids for found in others)


def _match_better_by_id(first: _Candidates, second: _Candidates) -> bool:
    def shared_words(partners: list[str]) -> int:
        pairs = zip(first.rests, partners, strict=False)
        return sum(len(set(one.split()).intersection(other.split())) for one, other in pairs)

    rests = dict(zip(second.ids, second.rests, strict=True))
    return shared_words([rests.get(name, "") for name in first.ids]) > shared_words(second.rests)


def _doubt(source: Source, found: _Candidates) -> InputError:
    example = next(filter(_is_sure, found.ids), None) or next(filter(None, found.ids))
    place = "begin" if found.format == "kaldi" else "end"
    return source.error(
        f"the lines {place} with what may be ids, such as {example!r}: "
        f"give --format {found.format} if they are, or --format lines if they are words"
    )


def first_lines(source: Source) -> list[str]:
    text, lines, start = source.text, list[str](), 0
    while start < len(text) and len(lines) < _SAMPLE:
        end = text.find("\n", start) + 1 or len(text)
        if (line := text[start:end].strip()) and not line.startswith(COMMENT):
            lines.append(line)
        start = end
    return lines


def _candidates(source: Source) -> tuple[_Candidates, _Candidates]:
    lines = first_lines(source)
    return _trn_candidates(lines), _kaldi_candidates(lines)


def _trn_candidates(lines: list[str]) -> _Candidates:
    rows = list(map(split_trn, lines))
    ids = [name[:_LONGEST_ID] for _, name in rows]
    sure = sum(1 for name in ids if _SURE_TRN_ID.match(name) or name.endswith(_AUDIO))
    plausible = all(ids) and _vary(ids) and not all(map(_SOUND.match, ids))
    if len(ids) == 1 and re.fullmatch(r"[A-Z]{2,}-?[1-9]\d?", ids[0]) and not _is_sure(ids[0]):
        sure, plausible = 0, True  # (COVID-19), (MP3)
    rests = [words[:_LONGEST_ID] and f" {words[:_LONGEST_ID]}" for words, _ in rows]
    return _Candidates("trn", ids, rests, sure, plausible)


def _kaldi_candidates(lines: list[str]) -> _Candidates:
    rows = [line[: 2 * _LONGEST_ID].split(None, 2) for line in lines]
    ids = [row[0][:_LONGEST_ID] for row in rows]
    rests = [line[len(row[0]) : 2 * _LONGEST_ID] for line, row in zip(lines, rows, strict=True)]
    words = _Candidates("kaldi", ids, rests, 0, False)
    possible = sum(1 for name in ids if _POSSIBLE_ID.match(name) or name.endswith(_AUDIO))
    if 2 * possible <= len(ids) or (len(ids) < _SEVERAL_LINES and all(map(_YEAR.match, ids))):
        return words
    # Where the next word is of the same make, as in a string of digits, the first is a word too.
    makes = [list(map(_make, row[:2])) for row in rows if len(row) > 1]
    if 2 * sum(first == second for first, second in makes) > len(makes):
        return words
    varied = _vary(ids) if len(ids) > 1 else bool(_LIKELY_ID.match(ids[0]))
    plausible = 10 * possible > 9 * len(ids) and varied
    sure = sum(map(_is_sure if words.has_words else _is_named, ids))
    return words._replace(sure=sure, plausible=plausible)


def _is_named(name: str) -> bool:
    return bool(_NAMED_ID.match(name)) or name.endswith(_AUDIO)


def _is_sure(name: str) -> bool:
    return _is_named(name) or bool(_SERIAL_ID.match(name))


def _make(word: str) -> tuple[str, bool]:
    return re.sub(r"\d", "", word), word.startswith("00")


def _vary(ids: list[str]) -> bool:
    """An id that occurs twice by mistake must not make them all words."""
    return len(set(ids)) > max(1, len(ids) // 2)
