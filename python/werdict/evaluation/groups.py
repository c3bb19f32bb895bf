"""The groups of rows that `by` asks for."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import chain, count

from werdict.evaluation import inputs
from werdict.evaluation.job import Job
from werdict.evaluation.systems import Grouping
from werdict.readers.messages import quoted
from werdict.readers.names import fold, matching
from werdict.scoring.grouping import group_rows

Labels = Sequence[str | None]

# What `by` can name in a meeting beside its columns, and what `MeetingScores` calls it.
_WITHIN_RECORDINGS = {"speaker": "speakers", "label": "labels", "labels": "labels"}
_MOST_FRACTIONAL_LABELS = 10
_BINS = 4
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?")
# A comma before three digits may part thousands.
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,(?!\d{3}$)\d+")


def within_recordings(job: Job) -> dict[str, str]:
    """Returns `speakers` or `labels` for each name in `by` that is not a column."""
    names = [it for it in job.request.by if not matching(list(job.pairs.systems[0].columns), it)]
    kinds = {name: _WITHIN_RECORDINGS.get(fold(name)) for name in names}
    return {name: kind for name, kind in kinds.items() if kind and job.meetings}


def read_groupings(job: Job) -> list[dict[str, Grouping]]:
    """Returns each system's groups by column. The job gains a note for each that is binned."""
    groupings: list[dict[str, Grouping]] = [{} for _ in job.pairs.systems]
    option, within = job.request.caller.spell("by"), within_recordings(job)
    for wanted in (name for name in dict.fromkeys(job.request.by) if name not in within):
        found = [inputs.column_labels(each.columns, wanted, option) for each in job.pairs.systems]
        bins = _bins([labels for _, labels in found])
        if bins:
            size = f"{len(set(bins.values()))} bins of about equal size"
            note = f"{quoted(found[0][0])} has many fractional values: grouped in {size}"
            job.notes.extend({note} - set(job.notes))
        for own, (name, labels) in zip(groupings, found, strict=True):
            binned = [bins.get(label, label) for label in labels] if bins else labels
            groups = group_rows(binned, len(labels))
            order = [*bins.values(), *groups]
            own[name] = {label: groups[label] for label in order if label in groups}
    return groupings


def _bins(columns: Sequence[Labels]) -> dict[str | None, str]:
    """Returns each number's bin in rising order, if the labels are measurements.

    Other labels, such as `n/a`, stay groups of their own.
    """
    labels = set(filter(None, chain(*columns)))
    point = "," if any(map(_DECIMAL_COMMA.fullmatch, labels)) else "."
    spelled = {label: label.replace(point, ".") for label in labels}
    numbers = {label: float(text) for label, text in spelled.items() if _NUMBER.fullmatch(text)}
    distinct = set(numbers.values())
    if len(distinct) <= _MOST_FRACTIONAL_LABELS or all(map(float.is_integer, distinct)):
        return {}
    values = sorted(numbers[label] for label in chain(*columns) if label in numbers)
    lasts = sorted({values[(len(values) * part - 1) // _BINS] for part in range(1, _BINS + 1)})
    firsts = [values[0], *(values[bisect_right(values, last)] for last in lasts[:-1])]
    ends = {*firsts, *lasts}
    digits = next(n for n in count(2) if len({round(end, n) for end in ends}) == len(ends))
    names = [f"{a:.{digits}f} to {b:.{digits}f}" for a, b in zip(firsts, lasts, strict=True)]
    rising = sorted(numbers, key=numbers.__getitem__)
    return {label: names[bisect_right(firsts, numbers[label]) - 1] for label in rising}
