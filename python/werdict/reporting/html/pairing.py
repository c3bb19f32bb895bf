"""Which utterance of one system is which of another."""

from __future__ import annotations

from dataclasses import replace

from werdict.evaluation.systems import System
from werdict.readers import Column
from werdict.readers.pairing.join import outer_join


def utterance_keys(system: System) -> list[tuple[str, int]]:
    """Returns each row's id and how often it has come so far: a repeat is another utterance."""
    if system.ids is None:
        return [(str(number), 1) for number in range(1, len(system.scores) + 1)]
    seen: dict[str, int] = {}
    keys = []
    for name in map(str, system.ids):
        seen[name] = repeats = seen.get(name, 0) + 1
        keys.append((name, repeats))
    return keys


def paired_with(baseline: System, system: System) -> System:
    """Returns `system` with its rows in the baseline's order, or the reason that there are none."""
    keys = [Column(list(map(ascii, utterance_keys(each)))) for each in (baseline, system)]
    joined = outer_join(keys)
    has_same_ids = joined.is_complete
    # If the ids are each system's own, they say nothing about the order.
    rows = [row or 0 for row in joined.rows[1]] if has_same_ids else list(range(len(keys[1])))
    ours, theirs = _references(baseline), _references(system)
    if [theirs[row] for row in rows] != ours:
        return replace(system, why_untested="their references differ")
    try:
        baseline.scores._check_paired(system.scores[rows], None)
    except ValueError as reason:
        return replace(system, why_untested=str(reason))
    return replace(system, baseline_rows=rows, ids=system.ids if has_same_ids else baseline.ids)


def _references(system: System) -> list[str]:
    """Returns the references or, since a metric reorders a meeting's, its recordings' names."""
    if system.recording_alignments:
        return list(system.ids or ())
    return system.alignments.references.texts().to_list()
