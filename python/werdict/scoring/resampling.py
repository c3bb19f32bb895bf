"""The bootstrap, for any rate that is a formula over summed count columns."""

from __future__ import annotations

import math
import operator
import random
from collections.abc import Iterator
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict.scoring.grouping import sum_by

MAX_RESAMPLES = 10_000_000

# One binomial draw takes about as long as drawing this many rows.
_COMMON_REPEATS = 100

_NORMAL = NormalDist()


def check_bootstrap(level: float, resamples: int) -> None:
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, not {level!r}")
    if not 1 <= operator.index(resamples) <= MAX_RESAMPLES:
        raise ValueError(f"resamples must be from 1 to {MAX_RESAMPLES:,}, not {resamples!r}")


def independent_units(columns: NDArray[np.int64], blocks: object = None) -> NDArray[np.int64]:
    """The counts of what is resampled: pairs, or whole blocks."""
    units = columns if blocks is None else sum_by(columns, blocks, "blocks")
    if units.shape[1] < 2:
        kind = "pairs" if blocks is None else "blocks"
        raise ValueError(f"resampling needs at least two {kind}, and there are {units.shape[1]}")
    return units


def resampled_sums(
    columns: NDArray[np.int64], resamples: int, seed: int | random.Random
) -> NDArray[np.int64]:
    """Shape (columns, rows) to shape (columns, resamples).

    Given a `random.Random`, draws the rows that its `choices` would, which is slower.
    """
    if isinstance(seed, random.Random):
        draws = drawn_rows(seed, columns.shape[1], resamples)
        return np.array([columns.take(rows, axis=1).sum(axis=1) for rows in draws]).T
    # Sorting makes the batch's order moot, and brings equal rows together.
    return _sums_of_sorted(columns[:, np.lexsort(columns)], resamples, operator.index(seed) % 2**64)


def _sums_of_sorted(columns: NDArray[np.int64], resamples: int, seed: int) -> NDArray[np.int64]:
    """A large batch is mostly repeats of a few thousand rows. How often each of those comes up is
    drawn at once, from the multinomial distribution; only the rare rows are drawn one by one."""
    rows = columns.shape[1]
    starts = np.flatnonzero(np.r_[True, np.diff(columns).any(axis=0)])
    repeats = np.diff(starts, append=rows)
    is_common = repeats >= _COMMON_REPEATS
    common, rare = columns[:, starts[is_common]], columns[:, np.repeat(~is_common, repeats)]
    shares = np.r_[rare.shape[1], repeats[is_common]] / rows
    generator = np.random.default_rng(seed)
    sums, rare_draws = [], []
    # In batches, to bound the memory and to hear Ctrl-C.
    batch = 1_000_000 // len(shares) + 1
    for done in range(0, resamples, batch):
        draws = generator.multinomial(rows, shares, size=min(batch, resamples - done))
        rare_draws += draws[:, 0].tolist()
        sums.append(common @ draws[:, 1:].T)
    return np.hstack(sums) + _core.resampled_sums(rare, rare_draws, seed)


def drawn_rows(generator: random.Random, rows: int, resamples: int) -> Iterator[NDArray[np.intp]]:
    """What `generator.choices(range(rows), k=rows)` would give, `resamples` times over."""
    *key, position = generator.getstate()[1]
    twin = np.random.RandomState()
    twin.set_state(("MT19937", np.array(key, dtype=np.uint32), position, 0, 0.0))
    for _ in range(resamples):
        yield (twin.random_sample(rows) * rows).astype(np.intp)


def percentile_interval(
    values: NDArray[np.float64], level: float, units: int | None = None
) -> tuple[float, float]:
    """The middle `level` of the resampled values, without those that are NaN.

    Resamples of few units vary too little. Given their number, the percentiles are moved out to
    where Student's t would put them (Hesterberg, The American Statistician 69(4), 2015).
    """
    tail = (1 - level) / 2
    if units is not None:
        tail = _unexpanded_tail(tail, units)
    defined = values[~np.isnan(values)]
    if not len(defined):
        return math.nan, math.nan
    low, high = np.quantile(defined, [tail, 1 - tail])
    return float(low), float(high)


def p_value(differences: NDArray[np.float64], units: int) -> float:
    """One less the level at which `percentile_interval` of `differences` just reaches zero."""
    defined = differences[~np.isnan(differences)]
    beyond_zero = min(np.count_nonzero(defined <= 0), np.count_nonzero(defined >= 0))
    tail = (int(beyond_zero) + 1) / (len(defined) + 1)
    return 1.0 if tail >= 0.5 else 2 * _expanded_tail(-_NORMAL.inv_cdf(tail), units)


def _expanded_tail(z: float, units: int) -> float:
    """The true weight of a tail that starts `z` deviations out in the resamples."""
    # With t = sqrt(units - 1) tan(angle), the density of Student's t is cos(angle) ** (units - 2).
    start = math.atan(z / math.sqrt(units))
    reach = min(math.pi / 2, 14 / math.sqrt(units))

    def area(first: float) -> float:
        width = min(math.pi / 2 - first, reach)
        angles = first + width * (np.arange(512) + 0.5) / 512
        return width * float(np.sum(np.cos(angles) ** (units - 2)))

    return area(start) / area(0.0) / 2


def _unexpanded_tail(tail: float, units: int) -> float:
    """The share of resamples beyond the point where the true tail is `tail`."""
    low, high = 0.0, 10.0
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (middle, high) if _expanded_tail(middle, units) > tail else (low, middle)
    return _NORMAL.cdf(-high)
