"""The columns by which a report groups and filters its utterances."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from werdict._support.columns import numbered
from werdict.evaluation.systems import System
from werdict.reporting.html.audio import SOUND_FILE
from werdict.reporting.summary import format_label
from werdict.scoring.grouping import number_labels

_MOST_LABELS = 1000


class GroupColumn(NamedTuple):
    """A column to group by, with its distinct labels and each row's label."""

    name: str
    labels: list[str]
    codes: list[NDArray[np.int64]]
    """For each system, each row's index among the labels."""


def group_columns(systems: Sequence[System]) -> list[GroupColumn]:
    """Returns the columns to group by: those asked for, or else any whose values repeat.

    A column of sound files, or with a value of its own for most rows, stays out of the page.
    """
    asked = dict.fromkeys(name for system in systems for name in system.groupings)
    if asked:
        return [_number(systems, name) for name in asked]
    most = min(_MOST_LABELS, max(len(system.scores) for system in systems) * 3 // 4)
    names = dict.fromkeys(name for system in systems for name in system.columns)
    columns = (_number(systems, name) for name in names if _may_group(systems, name, most))
    # A label for each system, such as its version, is no group.
    varying = [each for each in columns if any(np.ptp(codes) for codes in each.codes)]
    return sorted(varying, key=lambda column: len(column.labels))


def _may_group(systems: Sequence[System], name: str, most: int) -> bool:
    """Returns whether a column has at most `most` distinct labels, and no sound files."""
    try:
        labels = set().union(*(system.columns.get(name, ()) for system in systems))
    except TypeError:  # Lists and dicts are no labels.
        return False
    if any(isinstance(label, str) and SOUND_FILE.search(label) for label in islice(labels, 10)):
        return False
    return sum(not (isinstance(label, float) and label != label) for label in labels) <= most


def _number(systems: Sequence[System], name: str) -> GroupColumn:
    """Numbers a column's labels across all the systems."""
    code_of: dict[str, int] = {}
    codes = []
    for system in systems:
        rows = len(system.scores)
        if grouping := system.groupings.get(name):
            labels, numbers = list(grouping), np.empty(rows, np.int64)
            for number, own in enumerate(grouping.values()):
                numbers[own] = number
        else:
            # Labels are told apart by their spelling, so 1 is not True, and a list can be one.
            values = system.columns.get(name, [None] * rows)
            spelled = [str(it) if isinstance(it, (int, list, dict)) else it for it in values]
            labels, numbers = number_labels(spelled, rows, name)
        shared = numbered(map(format_label, labels), code_of)
        codes.append(np.array(shared, np.int64)[numbers])
    return GroupColumn(str(name), list(code_of), codes)
