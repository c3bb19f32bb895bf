"""Whether lines begin or end with fields that are not speech: ids, times or labels.

Scoring an id as a word is as wrong as dropping a word for an id. So a layout is read only where
it is certain, lines are plain only where nothing speaks against it, and the rest is refused.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from werdict import _core
from werdict._support.scripts import has_unspaced_script
from werdict.readers.labels import have_labels, split_speakers
from werdict.readers.times import CLOCK, seconds

# No speech has been seen to open or close this many lines in a row with numbers or tags.
SEVERAL = 5
# Real speech has been seen to open 25 lines in a row with different words.
_MANY = 60
_LONGEST_END = 300
_PUNCTUATION = ".,;:!?…\"'“”„‘’«»¿¡。，、！？।؟،"


class _Kind(IntEnum):
    """What a field looks like, from the most like speech to the least."""

    WORD = 0
    AMOUNT = 1
    TAG = 2
    NUMBER = 3
    MARKED = 4
    CODE = 5
    ID = 6


# The first pattern that matches the whole of a field gives its kind.
_KINDS = (
    (_Kind.AMOUNT, r"(?i)[$€£]?\d[\d,]*(\.\d+)?(%|st|nd|rd|th|s|am|pm|-[a-z]{2,})\W?|[$€£]\S+"),
    (
        _Kind.AMOUNT,
        r"((\d-)?\d{3}-\d{3}-\d{4}|(19|20)\d\d|[1-9]\d?:\d\d?(\.\d+)?|[1-9]\d{0,2}(,\d{3})+)[.,?]?",
    ),
    (
        _Kind.TAG,
        r"(?i)[\[(<]+\W*(laugh|applau|music|noise|cough|sigh|sil|pause|cross|inaud|unin|unk)\D*",
    ),
    (_Kind.ID, r"(?i)[^\s,|;\"]+\.(wav|flac|mp3|ogg|opus|m4a|sph)"),
    (
        _Kind.ID,
        r"(?i)(utt(erance)?|seg(ment)?|spk|id|rec|clip|file|audio|sample|sent)[-.]?\d[-\w.]*|u\d+",
    ),
    (_Kind.ID, r"(?=.*\d)(?=.*[^\W_]_+[^\W_])([-\w./@#+]|:(?=\d))+|\d+-\d+-0\d{3}[-\w]*"),
    (_Kind.ID, r"(?a)(?=.*[-A-Za-z].*\d{5}|.*\d{5}.*[-A-Za-z]|(?=.*[A-Za-z])(\D*\d){7})[-\w./]+"),
    (_Kind.CODE, r"(?a).*([^\W_]_+[^\W_]|[A-Za-z\d][#:]\d|\d[A-Za-z]+\d+[A-Za-z]|[A-Za-z]-?0\d).*"),
    (_Kind.CODE, r"[\[(<#]+\d[\d\W]*|\([A-Z]+-?\d+\)"),
    (_Kind.NUMBER, r"[1-9]\d*|0|-?\d+\.\d+"),
    (_Kind.MARKED, r"(?a).*([\d/\\#@|=<>\[\](){}]|[a-z][A-Z]|\w-[A-Za-z]$).*"),
    (_Kind.TAG, r"\W+"),
)


def _kind(field: str) -> _Kind:
    bare = field.strip(_PUNCTUATION)
    if not bare or (bare.isalpha() and (bare[1:].islower() or bare.upper() == bare)):
        return _Kind.WORD
    if has_unspaced_script(field) and not re.search(r"(?a)\d[])>]?$|\.\w{3,4}$", bare):
        # This is a clause. Only what is glued to its start may be something else.
        return _Kind.TAG if re.match(r"[\d\[(<]", field) else _Kind.WORD
    return next((kind for kind, pattern in _KINDS if re.fullmatch(pattern, field)), _Kind.WORD)


class _End(NamedTuple):
    """One end of each line, in the format that has its ids there."""

    format: str
    fields: list[str]
    gaps: list[str]
    """What parts each field from the rest of its line."""
    rests: list[str]

    def neighbours(self) -> list[str]:
        at = 0 if self.format == "kaldi" else -1
        return [(rest.split() or [""])[at] for rest in self.rests]


# A field ends at white space, or at a mark of the kind that divides columns.
_FIRST_FIELD = r"(?s)((?:[^\s,|;:]|,(?=\d{3}\b)|:(?=[\d\\/]))+|.)([,|;:]?\s*)(.*)"
_LAST_FIELD_REVERSED = r"(?s)(\)[^()]{1,200}\(|[^\s,|;]+|.)(\s*[,|;]?)(.*)"


def _beginnings(lines: Sequence[str]) -> _End:
    split = re.compile(_FIRST_FIELD).findall
    rows = [split(line[:_LONGEST_END])[0] for line in lines]
    return _End("kaldi", *([row[part] for row in rows] for part in range(3)))


def _endings(lines: Sequence[str]) -> _End:
    split = re.compile(_LAST_FIELD_REVERSED).findall
    rows = [split(line[: -_LONGEST_END - 1 : -1])[0] for line in lines]
    return _End("trn", *([row[part][::-1] for row in rows] for part in range(3)))


class Finding(NamedTuple):
    """Something in the lines that is not speech, or may not be."""

    problem: str
    formats: tuple[str, ...] = ()
    """Those that could read the lines. With none, the file has to be changed."""
    is_certain: bool = False
    is_faint: bool = False
    """Whether it counts only if every file shows it."""
    is_explained: bool = False
    """Whether `problem` already says how to change the file."""


def examine(lines: Sequence[str]) -> Finding | None:
    """What one file's stripped lines hold beside speech, as far as the file alone can show."""
    # Most files show at once that they are plain.
    if not lines or (len(lines) > 2 * _MANY and examine(lines[:_MANY]) is None):
        return None
    if not have_labels(lines):
        return _examine_fields(lines)
    spoken = [text for text in map(str.strip, split_speakers(lines)[1]) if text]
    finding = _examine_fields(spoken) if spoken else None
    if finding is None or finding.is_faint:
        return None
    return Finding(finding.problem or "the lines have both speakers and ids")


def _examine_fields(lines: Sequence[str]) -> Finding | None:
    first, last = _beginnings(lines), _endings(lines)
    is_kaldi, is_trn = _are_kaldi_ids(first), _are_trn_ids(last)
    if is_kaldi and is_trn and all(last.rests):
        examples = f"{first.fields[0]!r} and {last.fields[0]!r}"
        return Finding(
            f"the lines both begin and end with ids, such as {examples}", ("kaldi", "trn")
        )
    if not (is_kaldi or is_trn):
        return _times(lines) or _odd_end(first) or _odd_end(last) or _columns(lines)
    format = "trn" if is_trn else "kaldi"
    return beside_ids(lines, format) or Finding("", (format,), is_certain=True)


def beside_ids(lines: Sequence[str], format: str) -> Finding | None:
    """What the lines of a file in that format hold that is neither their ids nor speech."""
    if format == "trn":
        rests = [line.rpartition("(")[0].strip() for line in lines]
    else:
        rests = [rest for line in lines for rest in line.split(None, 1)[1:]]
    if len(rests := list(filter(None, rests))) < 2:
        return None
    ends = (_odd_end(split(rests)) for split in (_beginnings, _endings))
    more = _times(rests) or _columns(rests) or next(filter(None, ends), None)
    if more is None or more.is_faint:
        return None
    return Finding(f"apart from their ids, {more.problem}", (format,))


def _are_kaldi_ids(end: _End) -> bool:
    # One line may well begin with a name such as `u2`, and a serial number alone may be speech.
    if len(end.fields) < 2 or any(gap.strip() for gap in end.gaps):
        return False
    if not any(end.rests) and not all("_" in field or field[0].islower() for field in end.fields):
        return False
    return all(_kind(field) == _Kind.ID for field in end.fields)


def _are_trn_ids(end: _End) -> bool:
    if len(end.fields) == 1 and re.fullmatch(r"\([A-Z]{2,}-?[1-9]\d?\)", end.fields[0]):
        return False  # (COVID-19), (MP3)
    pattern = r"\(\s*((?=\S*\d)(?=\S*[-A-Za-z])\S+|\S+_\S+|\S+\.(wav|flac))\s*\)"
    return all(re.fullmatch(pattern, field) for field in end.fields)


def _nearly_all(count: int, total: int) -> bool:
    return 5 * count >= 4 * total


def _odd_end(end: _End) -> Finding | None:
    """Fields that are unlike the words beside them."""
    total = len(end.fields)
    odd = [(kind, field) for field in end.fields if (kind := _kind(field)) > _Kind.WORD]
    if 2 * len(odd) <= total or not any(end.rests):
        return None
    finding = _doubt(end, max(odd, key=itemgetter(0))[1])
    if 2 * sum(kind >= _Kind.CODE for kind, _ in odd) > total:
        return finding
    if total < 2 or not _nearly_all(len(odd), total) or 2 * sum(map(bool, end.rests)) <= total:
        return None
    if not any(map(str.isalnum, "".join(end.fields))):
        return finding
    if _is_like_its_neighbours(end):
        # Among digits, only the numbers of the lines stand out.
        return (
            finding if total >= SEVERAL and _are_numbered(end.fields, in_order=total < 10) else None
        )
    if end.format == "trn":
        return finding if _are_odd_last_words(end, odd) else None
    if total >= SEVERAL:
        return finding if _vary_or_are_marks(end.fields) else None
    strongest = max(odd)[0]
    if strongest < _Kind.NUMBER or len(set(end.fields)) <= max(1, total // 2):
        return None
    return finding._replace(is_faint=strongest == _Kind.NUMBER and not _are_numbered(end.fields))


def _are_numbered(fields: list[str], *, in_order: bool = False) -> bool:
    """Whether the fields count the lines."""
    if not all(field.isdecimal() for field in fields):
        return False
    numbers = list(map(int, fields))
    first = min(numbers)
    return (numbers if in_order else sorted(numbers)) == list(range(first, first + len(numbers)))


def _vary_or_are_marks(fields: list[str]) -> bool:
    """The same name, such as the wake word `R2D2`, may well be in every line."""
    if len(set(fields)) > max(1, len(fields) // 2):
        return True
    return len(fields) >= SEVERAL and not fields[0][0].isalpha()


def _are_odd_last_words(end: _End, odd: list[tuple[_Kind, str]]) -> bool:
    """Sentences and commands often end in a number, as in `rose by 5%.` and `chapter 3`."""
    fields, total = end.fields, len(end.fields)
    marked = sum(kind >= _Kind.MARKED and field[-1] not in _PUNCTUATION for kind, field in odd)
    if 2 * marked > total:
        return _vary_or_are_marks(fields)
    if _nearly_all(Counter(end.neighbours()).most_common(1)[0][1], total):
        return False
    scores = sum(bool(re.fullmatch(r"[01]\.\d+|-\d+\.\d+", field)) for field in fields)
    are_distinct = len(set(fields)) == total >= _MANY and all(map(str.isdecimal, fields))
    return (
        _nearly_all(scores, total) or are_distinct or (total >= SEVERAL and _are_numbered(fields))
    )


def _is_like_its_neighbours(end: _End) -> bool:
    """Where the next word is of the same make, as in a string of digits, the field is a word."""

    def make(word: str) -> tuple[str, bool]:
        return re.sub(r"\d", "", word.strip(_PUNCTUATION)), word.startswith("00")

    rows = [row for row in zip(end.fields, end.gaps, end.neighbours(), strict=True) if row[2]]
    if all(len(field) > len(neighbour) == 1 for field, _, neighbour in rows) and len(rows) > 3:
        return False
    alike = sum(gap == " " and make(field) == make(other) for field, gap, other in rows)
    return 2 * alike > len(rows)


def _doubt(end: _End, example: str) -> Finding:
    place = "begin" if end.format == "kaldi" else "end"
    problem = f"the lines {place} with what may be ids, times or labels, such as {example!r}"
    if end.format == "kaldi":
        fits = not any(gap.strip() and not gap[-1].isspace() for gap in end.gaps)
    else:
        fits = all(field.endswith(")") for field in end.fields)
    return Finding(problem, (end.format,) if fits else ())


def _times(lines: Sequence[str]) -> Finding | None:
    """A start and an end among the first fields, with words after them, as in TIMIT and STM."""
    pattern = re.compile(rf"(?:[!-~]+\s+){{0,3}}?\W?({CLOCK})s?[-–>,\s]+({CLOCK})s?\W?\s.*[^\W\d]")
    spans = []
    for seen, line in enumerate(lines):
        match = pattern.match(line[:_LONGEST_END])
        if match and (seconds(match[1]) or 0) <= (seconds(match[2]) or 0):
            spans.append(match.groups())
        elif not _nearly_all(len(spans) + len(lines) - seen - 1, len(lines)):
            return None
    start, end = spans[0]
    are_exact = all(re.search("[.:]", time) for time in spans[0]) or (start == "0" and len(end) > 3)
    if len(lines) >= SEVERAL or are_exact or (len(lines) > 1 and len(end) > 3):
        return Finding(f"the lines have what may be times, such as {start} and {end}")
    return None


def _columns(lines: Sequence[str]) -> Finding | None:
    """Speech has no tabs or bars, let alone the same number on every line."""
    for mark in "\t|":
        count, rows = Counter([line.count(mark) for line in lines]).most_common(1)[0]
        if count and len(lines) > 1 and _nearly_all(rows, len(lines)):
            formats = ("kaldi",) if (mark, count) == ("\t", 1) else ()
            return Finding(f"the lines have columns divided by {mark!r}", formats)
    return None


def examine_together(files: Sequence[Sequence[str]]) -> Finding | None:
    """Any word can be an id. The sign is that the same ones occur once in every file."""
    if len(files) < 2 or len({len(lines) for lines in files}) > 1 or len(files[0]) < 2:
        return None
    for split in () if any(map(have_labels, files)) else (_beginnings, _endings):
        if len(set(split(files[0][:_MANY]).fields)) < min(len(files[0]), _MANY):
            continue
        first, *others = map(split, files)
        ids = set(first.fields)
        if len(ids) < len(first.fields) or any(set(end.fields) != ids for end in others):
            continue
        if 2 * sum(map(bool, first.rests)) > len(ids) and any(_signs_of_ids(first, others)):
            finding = _doubt(first, first.fields[0])
            if all(end.fields == first.fields for end in others):
                return finding
            return finding._replace(
                problem=f"the files are in different orders, and {finding.problem}"
            )
    return None


def _signs_of_ids(first: _End, others: list[_End]) -> Iterator[bool]:
    if any(map(has_unspaced_script, first.fields)):
        return
    total = len(first.fields)
    yield total >= _MANY
    yield total >= 2 * SEVERAL and all(a < b for a, b in pairwise(first.fields))
    # A comma and a space are punctuation, but a comma alone divides columns.
    yield all(gap in (",", ";", ":", ": ") for gap in first.gaps)
    for other in others:
        if total > 2 and other.fields != first.fields:
            rests = dict(zip(other.fields, other.rests, strict=True))
            by_id = _core.likeness(first.rests, [rests[field] for field in first.fields])
            in_place = _core.likeness(first.rests, other.rests)
            yield sum(alike for alike, _ in by_id) > sum(alike for alike, _ in in_place) + 1


def format_with_ids(lines: Sequence[str], known: Sequence[str]) -> str | None:
    """The format in which most of the lines' ids are among `known`, which are distinct."""
    firsts = [line.split(None, 1)[0] for line in lines]
    lasts = [line.rpartition("(")[2][:-1].strip() if line[-1] == ")" else "" for line in lines]
    for format, ids in (("trn", lasts), ("kaldi", firsts)):
        shared = set(_core.find_rows(ids, known, ignore_case=True)) - {None}
        if 2 * len(shared) > min(len(ids), len(known)):
            return format
    return None
