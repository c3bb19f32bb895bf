"""Whether one system is better than another."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from werdict._support import rates
from werdict.scoring.inference import Estimate
from werdict.scoring.resampling import check_bootstrap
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
            f"Comparison(difference={self.difference:+.2%}, {100 * self.level:g}% interval "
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
    check_bootstrap(level, resamples)
    columns = np.concatenate([a._rate_columns(), b._rate_columns()])
    estimate = Estimate(_difference, columns, blocks, resamples, seed)
    low, high = estimate.interval(level)
    p_value = estimate.p_value()
    # However large they are, so few differences all fall one way this often by chance.
    differing = int((estimate.units[:2] != estimate.units[2:]).any(axis=0).sum())
    chance = min(2.0 ** (1 - differing), 1.0)
    if chance > 1 - level:
        low, high = min(low, 0.0), max(high, 0.0)
    return Comparison(b.rate - a.rate, low, high, max(p_value, chance), level)


def _difference(a_errors: Any, a_length: Any, b_errors: Any, b_length: Any) -> Any:
    return rates.error_rate(b_errors, b_length) - rates.error_rate(a_errors, a_length)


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
