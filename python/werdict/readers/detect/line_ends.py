"""The first and the last field of each line, and what each looks like."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from werdict._support.scripts import has_unspaced_script

LONGEST_END = 300
PUNCTUATION = ".,;:!?…\"'“”„‘’«»¿¡。，、！？।؟،"
UNIT = (
    r"(?i:[mkµc]?[glm]|mcg|cc|iu|[kmg]b|mph|lbs?|oz|ft|percent|per|[ap]\.?m|o'clock|feet|people"
    r"|(milli|micro|kilo|centi)?(gram|lit(er|re)|met(er|re)|second)s?|(unit|tablet|capsule|drop|puff"
    r"|dollar|cent|euro|pound|yen|minute|hour|day|week|month|year|mile|inche|degree|cup|time|share"
    r"|point|hundred|thousand|million|billion)s?)"
)


class Kind(IntEnum):
    """What a field looks like, from the most like speech to the least."""

    WORD = 0
    AMOUNT = 1
    DATE_OR_TIME = 2
    NUMBER = 3
    MARKED = 4
    CODE = 5
    ID = 6


# The first pattern that matches the whole of a field gives its kind.
_KINDS = (
    (
        Kind.WORD,
        r"(?i)[\[(<]+\W*(laugh|applau|music|noise|cough|sigh|sil|pause|cross|inaud|unin|unk)\D*",
    ),
    (
        Kind.AMOUNT,
        rf"([$€£¥]\S+|\d[\d,.:]*(%|st|nd|rd|th|0s|-[a-z]{{2,}}|{UNIT})|(\d-)?\d{{3}}-\d{{3}}-\d{{4}}"
        r"|[1-9]\d{0,2}(,\d{3})+)\W?",
    ),
    (
        Kind.DATE_OR_TIME,
        r"((19|20)\d\d([-/.]\d\d?){0,2}|\d\d?[-/.]\d\d?[-/.](19|20)\d\d|\d{1,3}(/\d{1,3}){1,2}"
        r"|(0?[1-9]|[1-9]\d):\d\d?(\.\d+)?)[.,?!]?",
    ),
    (Kind.ID, r"(?i)[^\s,|;\"]+\.(wav|flac|mp3|ogg|opus|m4a|sph)"),
    (
        Kind.ID,
        r"(?i)(utt(erance)?|seg(ment)?|spk|id|rec|clip|file|audio|sample|sent)[-.]?\d[-\w.]*|u\d+",
    ),
    (Kind.ID, r"(?=.*\d)(?=.*[^\W_]_+[^\W_])([-\w./@#+]|:(?=\d))+|\d+-\d+-0\d{3}[-\w]*"),
    (Kind.ID, r"(?a)(?=.*[-A-Za-z])(?=.*\d{5}|(?=.*[A-Za-z])(\D*\d){7})[-\w./]+"),
    (Kind.CODE, r"(?a).*([^\W_]_+[^\W_]|[A-Za-z\d][#:]\d|\d[A-Za-z]+\d+[A-Za-z]|[A-Za-z]-?0\d).*"),
    (Kind.CODE, r"[\[(<#]+\d[\d\W]*|\([A-Z]+-?\d+\)"),
    (Kind.NUMBER, r"-?([1-9]\d*|0|\d+\.\d+)"),
    (Kind.MARKED, r"(?a).*([\d/\\#@|=<>\[\](){}]|[a-z][A-Z]|\w-[A-Za-z]$).*|(?u:\W+)"),
)


def kind_of(field: str) -> Kind:
    bare = field.strip(PUNCTUATION)
    if not bare or (bare.isalpha() and (bare[1:].islower() or bare.upper() == bare)):
        return Kind.WORD
    if has_unspaced_script(field) and not re.search(r"(?a)\d[])>]?$|\.\w{3,4}$", bare):
        # This is a clause. Only what is glued to its start may be something else.
        if re.match(r"\d+[^\W\d]", field):
            return Kind.DATE_OR_TIME
        return Kind.MARKED if re.match(r"[\d\[(<]", field) else Kind.WORD
    return next((kind for kind, pattern in _KINDS if re.fullmatch(pattern, field)), Kind.WORD)


def nearly_all(truths: Iterable[object]) -> bool:
    """Returns whether at least four in five hold."""
    marks = list(map(bool, truths))
    return 5 * sum(marks) >= 4 * len(marks)


def most(truths: Iterable[object]) -> bool:
    """Returns whether over half hold."""
    marks = list(map(bool, truths))
    return 2 * sum(marks) > len(marks)


class End(NamedTuple):
    """One end of each line."""

    is_last: bool
    fields: list[str]
    gaps: list[str]
    """What parts each field from the rest of its line."""
    rests: list[str]

    @property
    def format(self) -> str:
        """The format that has its ids at this end."""
        return "trn" if self.is_last else "kaldi"

    @property
    def neighbours(self) -> list[str]:
        """The word beside each field."""
        return [(rest.split() or [""])[-self.is_last] for rest in self.rests]

    @property
    def has_one_neighbour(self) -> bool:
        """Whether nearly every field stands beside the same word, as in `chapter 3`."""
        ((word, _),) = Counter(self.neighbours).most_common(1)
        is_word = len(self.fields) > 1 and word.rstrip(":").isalpha()
        return is_word and nearly_all(it == word for it in self.neighbours)

    @property
    def repeats(self) -> bool:
        """Whether under 90% of the fields are distinct, which is too few for ids."""
        return 10 * len(set(self.fields)) < 9 * len(self.fields)

    @property
    def numbers(self) -> list[tuple[int, ...]]:
        """The runs of digits in each field."""
        return [tuple(map(int, re.findall("[0-9]+", field))) for field in self.fields]

    @property
    def rises(self) -> bool:
        """Whether the numbers go up from line to line, as the times in a recording do."""
        return nearly_all(one < other for one, other in pairwise(self.numbers))

    @property
    def counts_lines(self) -> bool:
        """Whether the fields number the lines, in any order, even if some occur twice."""
        if len({re.sub("[0-9]+", "0", field) for field in self.fields}) > 1:
            return False
        values = {numbers[-1] for numbers in self.numbers if numbers}
        return 2 * len(values) > len(self.fields) and max(values) - min(values) < len(values)


# A field ends at white space, or at a mark of the kind that divides columns.
_FIRST_FIELD = r"(?s)((?:[^\s,|;:]|,(?=\d{3}\b)|:(?=[\d\\/]))+|.)([,|;:]?\s*)(.*)"
_LAST_FIELD_REVERSED = r"(?s)(\)[^()]{1,200}\(|[^\s,|;]+|.)(\s*[,|;]?)(.*)"


def end_of(lines: Sequence[str], is_last: bool) -> End:
    """Takes the first or the last field off each of the lines, which are stripped."""
    split = re.compile(_LAST_FIELD_REVERSED if is_last else _FIRST_FIELD).findall
    step = -1 if is_last else 1
    cut = (line[-LONGEST_END:][::-1] if is_last else line[:LONGEST_END] for line in lines)
    rows = [split(line)[0] for line in cut]
    return End(is_last, *([row[part][::step] for row in rows] for part in range(3)))
