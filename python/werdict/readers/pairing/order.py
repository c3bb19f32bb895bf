"""Whether rows that are paired by position belong together.

A recognizer may be as bad as it likes. Position is doubted only where it does little better than
chance, and the same rows match far better shifted, or in another order.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from werdict import _core
from werdict.readers.column import Column

_SAMPLE = 64
_SHIFTS = (1, -1, 2, -2, 3, -3, 4, -4, 5, -5)
# A shift is tried on this many rows. Sentences show it in a few, but digits need more.
_RUNS = (8, 30)
_MOST_STRETCHES = 4
# Unrelated sentences are seldom as alike as this, and transcripts with half their words wrong are.
_ALIKE = 0.25
# Evidence is counted in shared pairs of neighbouring words, beyond each row's first. The less of
# it there is, the greater the share of the rows that must show it.
_SOME_EVIDENCE, _MUCH_EVIDENCE = 8, 40


class Misfit(NamedTuple):
    """A reference, and the hypothesis in another row that it matches."""

    row: int
    partner: int
    is_shift: bool


def spread(rows: int, count: int = _SAMPLE) -> list[int]:
    """Returns at most `count` rows, evenly spaced."""
    return list(range(rows)) if rows <= count else [at * rows // count for at in range(count)]


def likeness(
    first: Column[Any],
    rows: Sequence[int],
    second: Column[Any],
    partners: Iterable[int] | None = None,
) -> list[tuple[float, int]]:
    """Returns how alike the texts in those rows are, and how many pairs of words they share."""
    others = rows if partners is None else list(partners)
    return _core.likeness(first.take(rows).strings, second.take(others).strings)


def find_misfit(references: Column[Any], hypotheses: Column[Any]) -> Misfit | None:
    """Finds the sign that two equally long columns are not in one order, if there is one."""
    rows = _distinct(references, spread(len(references), 4 * _SAMPLE))
    rows = [rows[at] for at in spread(len(rows))]
    in_place = likeness(references, rows, hypotheses)
    poor = {row for row, (alike, _) in zip(rows, in_place, strict=True) if alike < _ALIKE}
    stretches = [list(run) for is_poor, run in groupby(rows, poor.__contains__) if is_poor]
    stretches = sorted((run for run in stretches if len(run) > 1), key=len, reverse=True)
    for stretch in stretches[:_MOST_STRETCHES]:
        for length in _RUNS:
            start = max(min(stretch[0], len(references) - length), 0)
            if misfit := _shift(references, hypotheses, range(len(references))[start:][:length]):
                return misfit
    if len(poor) > max(len(rows) // 2, 1):
        return _other_order(references, hypotheses, rows)
    if stretches and len(stretches[0]) >= _RUNS[0]:
        return _other_order(references, hypotheses, stretches[0])
    return None


def _distinct(texts: Column[Any], rows: list[int]) -> list[int]:
    """Returns one row for each text, since a repeated one would count a chance match many times."""
    firsts = {str(texts[row] or "").strip(): row for row in reversed(rows)}
    return sorted(row for text, row in firsts.items() if text)


def _is_convincing(shared: Sequence[int], rows: int, least_share: float) -> bool:
    """Weighs the rows that match better elsewhere. `shared` counts each one's shared word pairs."""
    evidence = sum(shared) - len(shared)
    if evidence >= _MUCH_EVIDENCE and len(shared) > 3:
        return 3 * len(shared) > rows
    return evidence >= _SOME_EVIDENCE and len(shared) > max(least_share * rows, 1)


def _shift(references: Column[Any], hypotheses: Column[Any], run: range) -> Misfit | None:
    spoken = [row for row in run if references[row]]
    in_place = dict(zip(spoken, likeness(references, spoken, hypotheses), strict=True))
    # A short run in a long file is one of many that might have been tried.
    least_share = 0.6 if len(run) == min(len(references), _RUNS[-1]) else 1
    for shift in _SHIFTS:
        rows = [row for row in spoken if 0 <= row + shift < len(hypotheses)]
        moved = likeness(references, rows, hypotheses, [row + shift for row in rows])
        gains = {
            row: shared
            for row, (alike, shared) in zip(rows, moved, strict=True)
            if alike >= max(_ALIKE, 2 * in_place[row][0])
        }
        if _is_convincing(list(gains.values()), len(spoken), least_share):
            return Misfit(min(gains), min(gains) + shift, is_shift=True)
    return None


def _other_order(
    references: Column[Any], hypotheses: Column[Any], rows: list[int]
) -> Misfit | None:
    samples = references.take(rows).strings
    partners = [row for row, *_ in _core.nearest(samples, hypotheses.strings)]
    # The best match among the other references shows how alike unrelated rows can be.
    rivals = _core.nearest(samples, references.strings)
    in_place = likeness(references, rows, hypotheses)
    moved = likeness(references, rows, hypotheses, partners)
    astray: dict[int, tuple[int, int]] = {}
    for at, row in enumerate(rows):
        (alike, shared), (_, _, luck, copies) = moved[at], rivals[at]
        is_stock_phrase = copies > 1 and shared < 6
        least = max(_ALIKE, 2.5 * in_place[at][0], min(1.3 * luck, (1 + luck) / 2))
        if alike >= least and not is_stock_phrase:
            astray[partners[at]] = row, shared
    if not _is_convincing([shared for _, shared in astray.values()], len(rows), 0.5):
        return None
    return min(Misfit(row, partner, is_shift=False) for partner, (row, _) in astray.items())
