"""Whether one system is better than another."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Protocol, runtime_checkable

from werdict._support.columns import Values
from werdict.scoring.statistics import Statistic, check_level, estimate


@runtime_checkable
class Comparable(Protocol):
    """A result of `score()`, or a metric of a `Dataset`."""

    def _as_statistic(self) -> Statistic: ...

    def _check_paired(self, other: object, blocks: Any) -> Values | None: ...


@dataclass(frozen=True, repr=False)
class Comparison:
    """How a second system differs from a first, as `compare` found it."""

    difference: float
    """The value of `b` less that of `a`. For an error rate, `b` is better below zero."""
    low: float
    high: float
    """With `low`, the confidence interval of the difference."""
    p_value: float
    """Two-sided, for there being no difference."""
    level: float
    higher_is_better: bool | None = False
    """True for a recall or a precision, and `None` for a metric that does not say."""

    @property
    def verdict(self) -> str:
        """Whether `b` is `better` or `worse`, or there is `no clear difference`.

        For a metric that does not say which way is better, it is `higher` or `lower`.
        """
        if not (self.low > 0 or self.high < 0):
            return "no clear difference"
        if self.higher_is_better is None:
            return "higher" if self.low > 0 else "lower"
        return "better" if (self.low > 0) == self.higher_is_better else "worse"

    def reversed(self) -> Comparison:
        """Returns the same test, of the first system against the second."""
        return replace(self, difference=0 - self.difference, low=0 - self.high, high=0 - self.low)

    def _repr_html_(self) -> str:
        from werdict.reporting.notebook import comparison_html

        return comparison_html(self)

    def __repr__(self) -> str:
        return (
            f"Comparison(difference={self.difference:+.2%}, {100 * self.level:g}% interval "
            f"{self.low:+.2%} to {self.high:+.2%}, p_value={self.p_value:.2g})"
        )


def compare(
    a: Comparable,
    b: Comparable,
    *,
    blocks: Values | str | None = None,
    resamples: int = 10_000,
    seed: int = 0,
    level: float = 0.95,
) -> Comparison:
    """Tests whether two systems differ, by a paired bootstrap.

    Args:
        a: The baseline: a result of `score()`, or a metric of a `Dataset`, such as its `ktr`.
        b: The same for another system, on the same references in the same order.
        blocks: A label per pair, such as the speaker, to resample whole blocks. For metrics, it
            may name a column of the first dataset.
        resamples: How many resamples to draw.
        seed: The same seed gives the same result.
        level: The confidence level of the interval.

    Returns:
        The difference `b` less `a`, with its interval and p-value.
    """
    if not isinstance(a, Comparable):
        raise TypeError("compare takes two results of score(), or one metric of two datasets")
    labels = a._check_paired(b, blocks)
    return paired_test((a._as_statistic(), b._as_statistic()), labels, resamples, seed, level)


def paired_test(
    statistics: tuple[Statistic, Statistic],
    blocks: Values | None,
    resamples: int = 10_000,
    seed: int = 0,
    level: float = 0.95,
) -> Comparison:
    """Runs `compare`'s paired bootstrap on two statistics, without checking their references."""
    check_level(level)
    difference = estimate(statistics, blocks, resamples, seed)
    low, high = difference.interval(level)
    # However large they are, so few differences all fall one way this often by chance.
    chance = min(2.0 ** (1 - difference.differing_units), 1.0)
    if chance > 1 - level:
        low, high = min(low, 0.0), max(high, 0.0)
    p_value = max(difference.p_value(), chance)
    return Comparison(difference.value, low, high, p_value, level, statistics[0].higher_is_better)
