"""bewer's form of a confidence interval."""

from __future__ import annotations

import math
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral, Real
from typing import TYPE_CHECKING

from werdict.scoring import statistics

if TYPE_CHECKING:
    from werdict.metrics.base import Metric


@dataclass(frozen=True)
class ConfidenceInterval:
    """What `compute_confidence_interval` returns. It unpacks to `(low, high)`."""

    low: float
    high: float
    point: float
    level: float
    method: str
    n_resamples: int
    seed: int | None

    @property
    def width(self) -> float:
        """The distance from `low` to `high`."""
        return self.high - self.low

    def __iter__(self) -> Iterator[float]:
        return iter((self.low, self.high))


def number_of(metric: Metric) -> float:
    """Returns the main value, which must be a number to have an interval."""
    main = metric.metric_values()["main"]
    if main is None:
        raise ValueError(f"{metric.name} has no main value to give an interval for")
    if not len(metric.dataset):
        raise ValueError("the dataset has no examples, so there is no interval")
    value = getattr(metric, main)
    if not isinstance(value, Real):
        raise TypeError(f"{main} of {metric.name} is {type(value).__name__}, not a number")
    return float(value)


def confidence_interval(
    metric: Metric, level: float, n_resamples: int, seed: int | None, method: str
) -> ConfidenceInterval:
    """Bootstraps a metric over its examples, and returns the interval in bewer's form."""
    if method != "bootstrap":
        raise NotImplementedError(f"the only method is 'bootstrap', not {method!r}")
    statistics.check_level(level)
    seed = int(seed) if isinstance(seed, Integral) else seed
    draws = secrets.randbits(64) if seed is None else seed
    try:
        found = statistics.estimate([metric._as_statistic()], None, n_resamples, draws)
        low, high = found.interval(level)
    except statistics.TooFewUnitsError:
        # One example says nothing of how far the value might be off.
        low = high = math.nan
    return ConfidenceInterval(low, high, number_of(metric), level, method, n_resamples, seed)
