"""Bootstrap confidence intervals, for any metric with a numeric main value."""

from __future__ import annotations

import random
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from werdict.scoring import resampling

if TYPE_CHECKING:
    from werdict.metrics.base import Metric


@dataclass(frozen=True)
class ConfidenceInterval:
    """Unpacks to `(low, high)`."""

    low: float
    high: float
    point: float
    level: float
    method: str
    n_resamples: int
    seed: int | None

    @property
    def width(self) -> float:
        return self.high - self.low

    def __iter__(self) -> Iterator[float]:
        return iter((self.low, self.high))


@dataclass(frozen=True)
class Resamples:
    """With a seed, the draws of `random.Random(seed).choices`."""

    examples: int
    count: int
    seed: int | None

    def rows(self) -> Iterator[NDArray[np.intp]]:
        return resampling.drawn_rows(random.Random(self.seed), self.examples, self.count)

    def sums(self, columns: NDArray[Any]) -> NDArray[Any]:
        # Without a seed any draws will do, and the core's are quicker.
        is_free = self.seed is None and columns.dtype == np.int64
        draws = secrets.randbits(64) if is_free else random.Random(self.seed)
        return resampling.resampled_sums(columns, self.count, draws)


def confidence_interval(
    metric: Metric, level: float, n_resamples: int, seed: int | None, method: str
) -> ConfidenceInterval:
    if method != "bootstrap":
        raise NotImplementedError(f"the only method is 'bootstrap', not {method!r}")
    resampling.check_bootstrap(level, n_resamples)
    main = metric.metric_values()["main"]
    if main is None:
        raise ValueError(f"{metric.name} has no main value to give an interval for")
    if not len(metric.dataset):
        raise ValueError("the dataset has no examples, so there is no interval")
    point = getattr(metric, main)
    if not isinstance(point, Real):
        raise TypeError(f"{main} of {metric.name} is {type(point).__name__}, not a number")
    seed = int(seed) if isinstance(seed, Integral) else seed
    values = metric._resampled_values(main, Resamples(len(metric.dataset), n_resamples, seed))
    low, high = resampling.percentile_interval(values, level)
    return ConfidenceInterval(low, high, float(point), level, method, n_resamples, seed)
