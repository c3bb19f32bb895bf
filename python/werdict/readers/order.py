"""Whether rows that are paired by position belong together.

A recognizer may be as bad as it likes. Position is doubted only where it does little better than
chance, and the same rows match far better shifted, or in another order.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from werdict import _core
from werdict.readers.segments import Column, for_core, take

_SAMPLE = 64
_RUN = 30
_SHIFTS = (1, -1, 2, -2, 3, -3, 4, -4, 5, -5)
# Unrelated sentences are seldom as alike as this, and transcripts with half their words wrong are.
_ALIKE = 0.25
# A few words may match by luck. So many pairs of neighbouring words, beyond a row's first, do not.
_EVIDENCE = 8


class Misfit(NamedTuple):
    """A reference, and the hypothesis in another row that it matches."""

    row: int
    partner: int
    is_shift: bool


def spread(rows: int, count: int = _SAMPLE) -> list[int]:
    """At most `count` rows, evenly spaced."""
    return list(range(rows)) if rows <= count else [at * rows // count for at in range(count)]


def likeness(
    first: Column, rows: Iterable[int], second: Column, partners: Iterable[int] | None = None
) -> list[tuple[float, int]]:
    """How alike the texts in those rows are, and how many pairs of words they share."""
    rows = list(rows)
    others = rows if partners is None else list(partners)
    return _core.likeness(for_core(take(first, rows)), for_core(take(second, others)))


def find_misfit(references: Column, hypotheses: Column) -> Misfit | None:
    """The sign that two equally long columns are not in one order, if there is one."""
    rows = _distinct(references, spread(len(references), 4 * _SAMPLE))
    rows = [rows[at] for at in spread(len(rows))]
    in_place = [alike for alike, _ in likeness(references, rows, hypotheses)]
    poor = [row for row, alike in zip(rows, in_place, strict=True) if alike < _ALIKE]
    if len(poor) < 2:
        return None
    # Two poor samples in a row are rare unless a whole stretch is poor.
    is_dense = len(references) <= _RUN
    starts = [row for row, after in zip(rows, rows[1:], strict=False) if {row, after} <= {*poor}]
    for start in [0] if is_dense else starts:
        if misfit := _shift(references, hypotheses, min(start, max(len(references) - _RUN, 0))):
            return misfit
    if 2 * len(poor) > len(rows):
        return _other_order(references, hypotheses, rows, in_place)
    return None


def _distinct(texts: Column, rows: list[int]) -> list[int]:
    """Digits and commands repeat, and would count the same luck many times."""
    firsts = {str(texts[row] or "").strip(): row for row in reversed(rows)}
    return sorted(row for text, row in firsts.items() if text)


def _shift(references: Column, hypotheses: Column, start: int) -> Misfit | None:
    run = [row for row in range(start, min(start + _RUN, len(references))) if references[row]]
    for shift in _SHIFTS:
        rows = [row for row in run if 0 <= row + shift < len(hypotheses)]
        moved = likeness(references, rows, hypotheses, [row + shift for row in rows])
        both = zip(rows, moved, likeness(references, rows, hypotheses), strict=True)
        gains = {row: new[1] for row, new, old in both if new[0] >= max(_ALIKE, 2 * old[0])}
        evidence = sum(shared - 1 for shared in gains.values())
        if 3 * len(gains) >= 2 * len(run) - 1 and len(gains) > 1 and evidence >= _EVIDENCE:
            return Misfit(min(gains), min(gains) + shift, is_shift=True)
    return None


def _other_order(
    references: Column, hypotheses: Column, rows: list[int], in_place: list[float]
) -> Misfit | None:
    samples = for_core(take(references, rows))
    partners = _core.nearest(samples, for_core(hypotheses))
    # What the other references offer is what luck alone can find among so many rows.
    rivals = _core.nearest(samples, for_core(references))
    shared = likeness(references, rows, hypotheses, [partner[0] for partner in partners])
    astray: dict[int, Misfit] = {}
    evidence = 0
    for row, here, (partner, alike, *_), (_, _, luck, copies), (_, pairs) in zip(
        rows, in_place, partners, rivals, shared, strict=True
    ):
        is_common = copies > 1 and pairs < 5
        if alike >= max(_ALIKE, 2.5 * here, min(1.3 * luck, (1 + luck) / 2)) and not is_common:
            astray[partner] = Misfit(row, partner, is_shift=False)
            evidence += pairs - 1
    if 2 * len(astray) > len(rows) and len(astray) > 1 and evidence >= _EVIDENCE:
        return min(astray.values())
    return None
