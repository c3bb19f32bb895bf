"""Student's t distribution, which is not worth a dependency on SciPy."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np

_STEPS = 512


def tail(t: float, freedom: int) -> float:
    """Returns the probability of a value above `t`, which is not negative, by integration."""
    # With t = sqrt(freedom) tan(angle), the density goes as cos(angle) ** (freedom - 1).
    reach = min(math.pi / 2, 14 / math.sqrt(freedom))

    def area(first: float) -> float:
        """Integrates the unscaled density from the angle `first` upward."""
        width = min(math.pi / 2 - first, reach)
        angles = first + width * (np.arange(_STEPS) + 0.5) / _STEPS
        return width * float(np.sum(np.cos(angles) ** (freedom - 1)))

    return area(math.atan(t / math.sqrt(freedom))) / area(0.0) / 2


@lru_cache(256)
def quantile(share: float, freedom: int) -> float:
    """Returns the `t` whose `tail` is `share`, by bisection."""
    low, high = 0.0, math.pi / 2
    for _ in range(26):
        middle = (low + high) / 2
        low, high = (middle, high) if tail(math.tan(middle), freedom) > share else (low, middle)
    return math.tan(high)
