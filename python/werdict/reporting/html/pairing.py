"""Which utterance of one system is which of another."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import numpy as np

from werdict.reporting.html.contents import SystemContents
from werdict.scoring import Scores, compare


def utterance_keys(system: SystemContents) -> list[tuple[str, int]]:
    """Each row's id and how often it has come so far: a repeated id is another utterance."""
    seen: Counter[str] = Counter()
    keys = []
    numbers = range(1, len(system.summary.scores) + 1)
    for name in map(str, numbers if system.ids is None else system.ids):
        seen[name] = repeats = seen.get(name, 0) + 1
        keys.append((name, repeats))
    return keys


def tested_against(baseline: SystemContents, system: SystemContents) -> SystemContents:
    """`system` with its paired test. A `ValueError` says why there can be none."""
    row_of = {key: row for row, key in enumerate(utterance_keys(system))}
    keys = utterance_keys(baseline)
    if row_of.keys() == set(keys):
        rows = [row_of[key] for key in keys]
    else:
        # The ids are each system's own, so they say nothing about the order.
        rows = list(range(len(row_of)))
        system = replace(system, ids=baseline.ids)
    if [system.references.texts[row] for row in rows] != list(baseline.references.texts):
        raise ValueError("their references differ")
    if len(rows) == 1:
        return system
    scores: Scores = system.summary.scores._take(np.array(rows))
    comparison = compare(baseline.summary.scores, scores)
    return replace(system, summary=replace(system.summary, comparison=comparison))
