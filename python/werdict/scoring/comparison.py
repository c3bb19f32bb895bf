"""Whether one system is better than another."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from werdict import rates
from werdict.scoring import resampling
from werdict.scoring.scores import Scores


@dataclass(frozen=True, repr=False)
class Comparison:
    difference: float
    """The rate of `b` less the rate of `a`: below zero, `b` is better."""
    low: float
    high: float
    p_value: float
    """Two-sided, for there being no difference."""
    level: float

    def _repr_html_(self) -> str:
        from werdict.reporting.notebook import comparison_html

        return comparison_html(self)

    def __repr__(self) -> str:
        return (
            f"Comparison(difference={self.difference:+.2%}, {self.level:.0%} interval "
            f"{self.low:+.2%} to {self.high:+.2%}, p_value={self.p_value:.2g})"
        )


def compare(
    a: Scores,
    b: Scores,
    *,
    blocks: object = None,
    resamples: int = 10_000,
    seed: int = 0,
    level: float = 0.95,
) -> Comparison:
    """A paired bootstrap of two systems that were scored on the same references, in one order.

    With a label per pair as `blocks`, such as the speaker, whole blocks are resampled.
    """
    _check_paired(a, b)
    resampling.check_bootstrap(level, resamples)
    columns = np.concatenate([a._rate_columns(), b._rate_columns()])
    units = resampling.independent_units(columns, blocks)
    sums = resampling.resampled_sums(units, resamples, seed)
    differences = rates.error_rate(*sums[2:]) - rates.error_rate(*sums[:2])
    low, high = resampling.percentile_interval(differences, level, units.shape[1])
    p_value = resampling.p_value(differences, units.shape[1])
    return Comparison(b.rate - a.rate, low, high, p_value, level)


def _check_paired(a: Scores, b: Scores) -> None:
    if not (isinstance(a, Scores) and isinstance(b, Scores)):
        raise TypeError("compare takes two results of score()")
    if len(a) != len(b):
        raise ValueError(f"a has {len(a)} pairs but b has {len(b)}, so they cannot be paired")
    if not a.options.matches(replace(b.options, best_of=a.options.best_of)):
        raise ValueError(f"cannot compare scores made differently: {a.settings}; {b.settings}")
    differing = np.flatnonzero(a.per_pair.reference_length != b.per_pair.reference_length)
    chooses_references = any(side.options.best_of or side.options.alternatives for side in (a, b))
    if len(differing) and not chooses_references:
        raise ValueError(
            f"a and b have different references, first in row {differing[0]}: "
            "score both on the same references, in the same order"
        )
