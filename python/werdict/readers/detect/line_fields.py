"""Whether lines begin or end with fields that are not speech: ids, times or labels.

Scoring an id as a word is as wrong as dropping a word for an id. So a layout is read only where
it is certain, lines are plain only where nothing speaks against it, and the rest is refused.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from werdict import _core
from werdict._support.scripts import has_unspaced_script
from werdict.readers.column import Column
from werdict.readers.detect.labels import without_own_labels
from werdict.readers.detect.line_ends import (
    LONGEST_END,
    PUNCTUATION,
    UNIT,
    End,
    Kind,
    end_of,
    kind_of,
    most,
    nearly_all,
)
from werdict.readers.times import CLOCK, seconds

# By chance, speech seldom opens or closes this many lines in a row with numbers or tags.
_SEVERAL = 5
# Real speech has been seen to open 25 lines in a row with different words.
_MANY = 60
# The most words in which a number is said.
_LONGEST_NUMBER = 12


class Finding(NamedTuple):
    """Something in the lines that is not speech, or may not be."""

    problem: str
    formats: Sequence[str] = ()
    """Those that could read the lines rightly, the likeliest first."""
    end: End | None = None
    """The fields, if they could be speech, so that another side can show that they are."""
    is_faint: bool = False
    """Whether it counts only if every file shows it."""
    has_remedy: bool = False
    """Whether `problem` already says how to change the file."""


def examine(lines: Sequence[str]) -> str | Finding | None:
    """Returns the format of stripped lines that surely have ids, or else any doubt about them."""
    # Most files show at once that they are plain.
    if not lines or (len(lines) > 2 * _MANY and examine(lines[:_MANY]) is None):
        return None
    if (spoken := without_own_labels(lines)) is None:
        return _examine_fields(lines)
    found = _examine_fields(spoken) if spoken else None
    if isinstance(found, str):
        return Finding("the lines have both speakers and ids", ["lines"])
    return None if found is None or found.is_faint else found._replace(formats=["lines"])


def _examine_fields(lines: Sequence[str]) -> str | Finding | None:
    first, last = end_of(lines, False), end_of(lines, True)
    is_kaldi, is_trn = _are_kaldi_ids(first), _are_trn_ids(last)
    if is_kaldi and is_trn and all(last.rests):
        examples = f"{first.fields[0]!r} and {last.fields[0]!r}"
        return Finding(f"the lines both begin and end with ids, such as {examples}")
    if is_kaldi or is_trn:
        format = "trn" if is_trn else "kaldi"
        return beside_ids(lines, format) or format
    opens_with_dashes = most(field in "-–—•" for field in first.fields)
    ends = (_odd_end(end, lines) for end in ([last] if opens_with_dashes else [first, last]))
    return _times(lines) or next(filter(None, ends), None) or _columns(lines)


def beside_ids(lines: Sequence[str], format: str) -> Finding | None:
    """Finds what the lines of a file in that format hold that is neither their ids nor speech."""
    if format == "trn":
        rests = [line.rpartition("(")[0].strip() for line in lines]
    else:
        rests = [rest for line in lines for rest in line.split(None, 1)[1:]]
    if len(rests := list(filter(None, rests))) < 2:
        return None
    ends = (_odd_end(end_of(rests, is_last), ()) for is_last in (False, True))
    more = _times(rests) or _columns(rests) or next(filter(None, ends), None)
    if more is None or more.is_faint:
        return None
    return Finding(f"apart from their ids, {more.problem}", [format] if more.end else [])


def _are_kaldi_ids(end: End) -> bool:
    # One line may well begin with a name such as `u2`, and a serial number alone may be speech.
    if len(end.fields) < 2 or any(gap.strip() for gap in end.gaps):
        return False
    if not any(end.rests) and not all("_" in field or field[0].islower() for field in end.fields):
        return False
    return all(kind_of(field) == Kind.ID for field in end.fields) and not _is_in_a_sentence(end)


def _are_trn_ids(end: End) -> bool:
    if len(end.fields) == 1 and re.fullmatch(r"\([A-Z]{2,}-?[1-9]\d?\)", end.fields[0]):
        return False  # (COVID-19), (MP3)
    pattern = r"\(\s*((?=\S*\d)(?=\S*[-A-Za-z])\S+|\S+_\S+|\S+\.(wav|flac))\s*\)"
    return all(re.fullmatch(pattern, field) for field in end.fields)


def _odd_end(end: End, lines: Sequence[str]) -> Finding | None:
    """Finds fields that are unlike the words beside them."""
    kinds = list(map(kind_of, end.fields))
    if not (most(kinds) and any(end.rests)) or _is_in_a_sentence(end):
        return None
    is_code = most(kind >= Kind.CODE for kind in kinds)
    is_general = len(kinds) > 1 and nearly_all(kinds) and most(end.rests)
    if not (is_code or (is_general and _stand_out(end, kinds))):
        return None
    example = end.fields[kinds.index(max(kinds))]
    could_be_said = example[0].isalnum() and not is_code
    are_few_numbers = len(kinds) < _SEVERAL and max(kinds) <= Kind.NUMBER
    is_faint = are_few_numbers and not (end.is_last or end.counts_lines)
    finding = _doubt(end, example, lines, is_likely_speech=could_be_said)
    return finding._replace(end=end if could_be_said else None, is_faint=is_faint)


def _is_in_a_sentence(end: End) -> bool:
    """Returns whether the fields are amounts, dates, times of day or names that speech holds."""
    if not nearly_all(gap[-1:] == " " or not gap for gap in end.gaps):
        return False
    kinds = list(map(kind_of, end.fields))
    if most(
        kind == Kind.AMOUNT
        or (not end.is_last and re.match(r"-?\d", field) and re.fullmatch(rf"{UNIT}\W?", word))
        for kind, field, word in zip(kinds, end.fields, end.neighbours, strict=True)
    ):
        return True
    if nearly_all(kind in (Kind.AMOUNT, Kind.DATE_OR_TIME) for kind in kinds):
        return end.is_last or len(kinds) < _SEVERAL or end.has_one_neighbour or not end.rises
    if not nearly_all(re.fullmatch(r"-?[A-Z\d][A-Z\d.-]*\W?", field) for field in end.fields):
        return False
    if end.is_last:
        return end.has_one_neighbour or (end.repeats and not _are_measures(end))
    return end.has_one_neighbour and end.repeats and not (end.counts_lines or _are_measures(end))


def _stand_out(end: End, kinds: Sequence[Kind]) -> bool:
    """Returns whether fields that speech could hold are more like ids, measures or tags."""
    fields, is_long = end.fields, len(end.fields) >= _SEVERAL
    if not any(map(str.isalnum, "".join(fields))):
        return True
    if _is_like_its_neighbours(end):
        # Among digits, only the numbers of the lines stand out.
        return is_long and end.counts_lines and not end.repeats and (len(fields) >= 10 or end.rises)
    marked = (
        kind >= Kind.MARKED and it[-1] not in PUNCTUATION
        for kind, it in zip(kinds, fields, strict=True)
    )
    if end.is_last and not most(marked):
        # Sentences and commands often end in a number.
        are_many = len(set(fields)) == len(fields) >= _MANY and all(map(str.isdecimal, fields))
        return _are_measures(end) or are_many or (is_long and end.counts_lines and not end.repeats)
    are_tags = is_long and not most(field.lstrip("-")[:1].isalnum() for field in fields)
    return not end.repeats or end.counts_lines or are_tags or (is_long and _are_measures(end))


def _are_measures(end: End) -> bool:
    """Returns whether the fields are confidences, or at the start, times or speakers' numbers."""
    if end.is_last:
        return nearly_all(re.fullmatch(r"[01]\.\d+|-\d+\.\d+", field) for field in end.fields)
    return "0" in end.fields or nearly_all(re.fullmatch(r"-?\d+\.\d+", it) for it in end.fields)


def _is_like_its_neighbours(end: End) -> bool:
    """Returns whether the next word has the same shape, as in a string of digits."""

    def shape(word: str) -> tuple[str, bool]:
        return re.sub(r"\d", "", word.strip(PUNCTUATION)), word.startswith("00")

    rows = [row for row in zip(end.fields, end.gaps, end.neighbours, strict=True) if row[2]]
    if all(len(field) > len(neighbour) == 1 for field, _, neighbour in rows) and len(rows) > 3:
        return False
    return most(gap == " " and shape(field) == shape(other) for field, gap, other in rows)


def _doubt(end: End, example: str, lines: Sequence[str], *, is_likely_speech: bool) -> Finding:
    """Words the finding, with the format that has ids there only if that would leave speech."""
    place = "end" if end.is_last else "begin"
    problem = f"the lines {place} with what may be ids, times or labels, such as {example!r}"
    if end.is_last:
        fits = all(field.endswith(")") for field in end.fields)
    else:
        fits = not any(gap.strip() and not gap[-1].isspace() for gap in end.gaps)
    if not fits or len(set(end.fields)) < len(end.fields) or beside_ids(lines, end.format):
        return Finding(problem, ["lines"])
    return Finding(problem, ["lines", end.format] if is_likely_speech else [end.format, "lines"])


def _times(lines: Sequence[str]) -> Finding | None:
    """Finds a start and an end among the first fields, with words after them, as in TIMIT."""
    pattern = rf"(?:[!-~]+\s+){{0,3}}?\W?({CLOCK})s?[-–>,\s]+({CLOCK})s?\W?\s.*[^\W\d]"
    if not nearly_all(re.search(r"\d\D+\d", line[:LONGEST_END]) for line in lines):
        return None
    matches = [match for line in lines if (match := re.match(pattern, line[:LONGEST_END]))]
    starts, ends = ([it or 0 for it in seconds(Column([m[at] for m in matches]))] for at in (1, 2))
    in_order = [start <= end for start, end in zip(starts, ends, strict=True)]
    if not nearly_all(in_order + [False] * (len(lines) - len(matches))):
        return None
    start, end = matches[0].groups()
    # Times of day and small numbers are a recording's only if each span follows the last.
    if re.fullmatch(r"(0?[1-9]|[12]\d):\d\d \d\d?:\d\d|\d{1,3} \d{1,3}", f"{start} {end}"):
        follow = nearly_all(last <= first for last, first in zip(ends, starts[1:], strict=False))
        are_times = follow and len(lines) >= (2 if ":" in end else _SEVERAL)
    else:
        are_exact = re.search("[.:].* .*[.:]", f"{start} {end}") or (start == "0" and len(end) > 3)
        are_times = bool(len(lines) >= _SEVERAL or are_exact or (len(lines) > 1 and len(end) > 3))
    problem = f"the lines have what may be times, such as {start} and {end}"
    return Finding(problem, ["lines"]) if are_times else None


def _columns(lines: Sequence[str]) -> Finding | None:
    """Finds the same number of tabs or bars on nearly every line."""
    for mark in "\t|":
        counts = [line.count(mark) for line in lines]
        ((usual, _),) = Counter(counts).most_common(1)
        if usual and len(lines) > 1 and nearly_all(count == usual for count in counts):
            are_ids = all(len(line.partition("\t")[0].split()) == 1 for line in lines)
            formats = ["kaldi", "lines"] if (mark, usual, are_ids) == ("\t", 1, True) else ["lines"]
            return Finding(f"the lines have columns divided by {mark!r}", formats)
    return None


def is_heard_in(end: End, lines: Sequence[str]) -> bool:
    """Returns whether another side's lines have other words where these have their fields.

    A recognizer spells numbers out, and gets some wrong. It does neither to an id.
    """
    if len(lines) != len(end.fields):
        return False
    known, same, others = set(end.fields), 0, []
    for field, neighbour, line in zip(end.fields, end.neighbours, lines, strict=True):
        theirs, *rest = line.split()[:: -1 if end.is_last else 1][: _LONGEST_NUMBER + 1]
        words = [word.strip(PUNCTUATION).casefold() for word in (neighbour, theirs, *rest)]
        same += theirs == field
        if theirs not in known and words[0] != words[1] and words[0] in words[2:]:
            others.append(theirs)
    are_spelled_out = 2 * sum(kind_of(word) == Kind.WORD for word in others) > len(lines)
    are_misheard = 0 < len(others) < same and all(map(str.isdecimal, known)) and not end.rises
    return are_spelled_out or (are_misheard and not end.counts_lines)


def examine_together(files: Sequence[Sequence[str]]) -> Finding | None:
    """Finds ids that look like any word, but that occur once each in every file."""
    if len(files) < 2 or len({len(lines) for lines in files}) > 1 or len(files[0]) < 2:
        return None
    for is_last in () if any(map(without_own_labels, files)) else (False, True):
        if len(set(end_of(files[0][:_MANY], is_last).fields)) < min(len(files[0]), _MANY):
            continue
        first, *others = (end_of(lines, is_last) for lines in files)
        ids = set(first.fields)
        if len(ids) < len(first.fields) or any(set(end.fields) != ids for end in others):
            continue
        if most(first.rests) and not _is_in_a_sentence(first) and any(_signs_of_ids(first, others)):
            is_in_order = all(end.fields == first.fields for end in others)
            finding = _doubt(first, first.fields[0], files[0], is_likely_speech=is_in_order)
            order = "" if is_in_order else "the files are in different orders, and "
            return finding._replace(problem=order + finding.problem)
    return None


def _signs_of_ids(first: End, others: list[End]) -> Iterator[bool]:
    if any(map(has_unspaced_script, first.fields)):
        return
    total = len(first.fields)
    yield total >= _MANY
    yield total >= 2 * _SEVERAL and all(a < b for a, b in pairwise(first.fields))
    # A comma and a space are punctuation, but a comma alone divides columns.
    yield all(gap in (",", ";", ":", ": ") for gap in first.gaps)
    for other in others:
        if total > 2 and other.fields != first.fields:
            rests = dict(zip(other.fields, other.rests, strict=True))
            by_id = _core.likeness(first.rests, [rests[field] for field in first.fields])
            in_place = _core.likeness(first.rests, other.rests)
            yield sum(alike for alike, _ in by_id) > sum(alike for alike, _ in in_place) + 1
