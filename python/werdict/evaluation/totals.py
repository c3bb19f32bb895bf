"""A system's errors in all. It needs no NumPy, so the command starts quickly on a few lines."""

from __future__ import annotations

from typing import NamedTuple

from werdict import _core
from werdict._support import rates
from werdict.evaluation.job import Job
from werdict.scoring.scorer import Scorer, read_sides


class Total(NamedTuple):
    """One system's errors and reference length, summed over its pairs."""

    name: str
    errors: int
    reference_length: int
    alignments: _core.Alignments | None = None
    """Only where the caller shows them."""
    is_by_word: bool = True

    @property
    def rate(self) -> float:
        return float(rates.error_rate(self.errors, self.reference_length))


def is_total_enough(job: Job) -> bool:
    """Returns whether the caller needs only totals, and no count for each pair."""
    request = job.request
    per_row = request.per_pair or request.report or request.language_col or request.best_of
    is_plain = len(job.pairs.systems) == 1 and not (per_row or job.meetings)
    return is_plain and not request.caller.shows_more_than_rate


def count_total(job: Job) -> Total:
    """Scores the job's only system, and returns its totals."""
    (system,) = job.pairs.systems
    scorer = Scorer(job.options[0])
    sides = read_sides(job.pairs.references, system.hypotheses)
    if not job.request.caller.shows_alignments:
        return Total(system.name, *scorer.distance(*sides))
    alignments, _, settings = scorer.align(*sides)
    hits, *errors = alignments.total_counts()
    length = hits + errors[0] + errors[1]
    return Total(system.name, sum(errors), length, alignments, settings.is_by_word)
