"""Which format a file is in, when its name does not say."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from werdict.readers.headers import HYPOTHESIS, ID, REFERENCE, fold, names_of
from werdict.readers.keyed import COMMENT, ctm_start, split_trn
from werdict.readers.source import InputError, Source

SUFFIXES = {
    ".csv": "csv",
    ".ctm": "ctm",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".srt": "srt",
    ".trn": "trn",
    ".tsv": "tsv",
    ".vtt": "vtt",
}
FORMATS = ("lines", "kaldi", *sorted(set(SUFFIXES.values())))

_CONVERT_TO = {".stm": "trn or CTM", ".xlsx": "CSV", ".xls": "CSV", ".ods": "CSV"}
_SAMPLE = 2000
_LONGEST_ID = 200
# No word is spelled like this.
_SURE_ID = re.compile(
    r"""(?x)
    (?i:utt|utterance|seg|segment|spk|id|rec|clip|file|audio|sample|sent)[-.]?\d | u\d+$
    | (?=.*\d).*[^\W_]_+[^\W_]      # spk1_001
    | (?=.*[-A-Za-z]).*\d{5}        # 84-121123-0
    | (?=.*[A-Za-z])(?:\D*\d){7}    # BAC009S0764W0121
    | .*\d-\d+-0\d{3}               # 19-198-0000
    """
)
_AUDIO = (".wav", ".flac", ".mp3", ".ogg", ".opus", ".m4a", ".sph")
_SURE_TRN_ID = re.compile(r"(?=.*\d)(?=.*[-A-Za-z])\S+$|\S+_\S+$")
# These may as well be words: `7`, `mp3`, `covid-19`. Amounts, times and ordinals are words.
_POSSIBLE_ID = re.compile(r"(?!\d+(?i:st|nd|rd|th|s|am|pm)$|\d+\.\d*$)(?=.*[\d_])\w[-\w./]*$")
# Real speech has been seen to start 25 lines in a row with different words.
_MANY_LINES = 100
_SEVERAL_LINES = 5


class _Candidates(NamedTuple):
    """What a sample of a file's lines would have as ids in one format; "" where it has none."""

    format: str
    ids: list[str]
    has_words: bool
    sure: int
    plausible: bool

    @property
    def is_certain(self) -> bool:
        return 0 < self.sure == len(self.ids)


def format_by_name(source: Source) -> str | None:
    if source.suffix in _CONVERT_TO:
        raise source.error(f"this format is not read; convert it to {_CONVERT_TO[source.suffix]}")
    return SUFFIXES.get(source.suffix)


def format_by_name_or_start(source: Source) -> str | None:
    """`None` leaves plain lines, Kaldi and `trn`, which it may take several files to tell."""
    named = format_by_name(source)
    if named == "tsv" and certain_id_format(source) == "kaldi":
        # With no header and two columns, this is Kaldi's format.
        return "kaldi" if all(line.count("\t") < 2 for line in _sample(source)) else named
    if named:
        return named
    lines = _sample(source)
    if not lines:
        return None
    if re.match(r"WEBVTT(\s|$)", lines[0]):
        return "vtt"
    if any(re.match(r"\s*\d+:\d\d:\d\d[,.]\d+ *-->", line) for line in lines[:2]):
        return "srt"
    # Language models have been seen to begin a transcript with a scrap of JSON.
    if starts_as_json(source) and (source.suffix != ".txt" or lines[0][-1] in "{[,]}"):
        return "json"
    if all(_is_ctm(line.split(None, 8)) for line in lines):
        return "ctm"
    cells = {fold(cell.strip('"')) for cell in re.split("[,;\t]", lines[0][:2000])}
    is_header = "id" in cells or cells & set(ID.tiers[1]) or cells & names_of(HYPOTHESIS)
    return "csv" if is_header and len(cells & names_of(REFERENCE, HYPOTHESIS, ID)) > 1 else None


def starts_as_json(source: Source) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:', source.text))


def _is_ctm(fields: list[str]) -> bool:
    return ctm_start(fields) is not None and ("." in fields[2] + fields[3] or fields[2] == "*")


def certain_id_format(source: Source) -> str | None:
    return next((found.format for found in _candidates(source) if found.is_certain), None)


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
    for files in zip(*map(_candidates, sources), strict=True):
        all_agree = len(files) > 1 and _agree(files)
        for source, found in zip(sources, files, strict=True):
            alone = found.plausible and found.has_words and len(found.ids) >= _SEVERAL_LINES
            if all_agree or alone or 2 * found.sure > len(found.ids):
                raise _doubt(source, found)


def _agree(files: Sequence[_Candidates]) -> bool:
    first, *others = files
    if not any(found.has_words for found in files):
        return False
    if all(found.plausible for found in files):
        return all(set(first.ids).intersection(found.ids) for found in others)
    # Any word can be an id. The sign is that each occurs once in every file, in an unlikely order.
    ids = set(first.ids)
    if any(found.ids != first.ids for found in others):
        least = _SEVERAL_LINES
    else:
        least = 2 * _SEVERAL_LINES if first.ids == sorted(ids) else _MANY_LINES
    enough = len(ids) == len(first.ids) >= least
    return enough and all(set(found.ids) == ids for found in others)


def _doubt(source: Source, found: _Candidates) -> InputError:
    example = next(filter(None, found.ids))
    place = "begin" if found.format == "kaldi" else "end"
    return source.error(
        f"the lines {place} with what may be ids, such as {example!r}: "
        f"give --format {found.format} if they are, or --format lines if they are words"
    )


def _sample(source: Source) -> list[str]:
    text, lines, start = source.text, list[str](), 0
    while start < len(text) and len(lines) < _SAMPLE:
        end = text.find("\n", start) + 1 or len(text)
        if (line := text[start:end].strip()) and not line.startswith(COMMENT):
            lines.append(line)
        start = end
    return lines


def _candidates(source: Source) -> tuple[_Candidates, _Candidates]:
    lines = _sample(source)
    return _trn_candidates(lines), _kaldi_candidates(lines)


def _trn_candidates(lines: list[str]) -> _Candidates:
    rows = list(map(split_trn, lines))
    ids = [name[:_LONGEST_ID] for _, name in rows]
    sure = sum(1 for name in ids if _SURE_TRN_ID.match(name) or name.endswith(_AUDIO))
    plausible = all(ids) and _vary(ids)
    return _Candidates("trn", ids, any(words for words, _ in rows), sure, plausible)


def _kaldi_candidates(lines: list[str]) -> _Candidates:
    rows = [line[: 2 * _LONGEST_ID].split(None, 2) for line in lines]
    ids = [row[0][:_LONGEST_ID] for row in rows]
    possible = sum(1 for name in ids if _POSSIBLE_ID.match(name) or name.endswith(_AUDIO))
    has_words = any(len(row) > 1 for row in rows)
    if 2 * possible <= len(ids):
        return _Candidates("kaldi", ids, has_words, 0, False)
    # Where the next word is of the same make, as in a string of digits, the first is a word too.
    makes = [list(map(_make, row[:2])) for row in rows if len(row) > 1]
    if 2 * sum(first == second for first, second in makes) > len(makes):
        return _Candidates("kaldi", ids, has_words, 0, False)
    sure = sum(1 for name in ids if _SURE_ID.match(name) or name.endswith(_AUDIO))
    return _Candidates("kaldi", ids, has_words, sure, 10 * possible > 9 * len(ids) and _vary(ids))


def _make(word: str) -> tuple[str, bool]:
    return re.sub(r"\d", "", word), word.startswith("00")


def _vary(ids: list[str]) -> bool:
    """An id that occurs twice by mistake must not make them all words."""
    return len(set(ids)) > max(1, len(ids) // 2)
