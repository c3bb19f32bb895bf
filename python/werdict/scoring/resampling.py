"""The bootstrap, for any rate that is a formula over summed count columns."""

from __future__ import annotations

import math
import operator
import random
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from werdict import _core

MAX_RESAMPLES = 10_000_000

# One binomial draw takes about as long as drawing this many rows.
_COMMON_REPEATS = 100


def check_bootstrap(level: float, resamples: int) -> None:
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, not {level!r}")
    if not 1 <= operator.index(resamples) <= MAX_RESAMPLES:
        raise ValueError(f"resamples must be from 1 to {MAX_RESAMPLES:,}, not {resamples!r}")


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


def percentile_interval(values: NDArray[np.float64], level: float) -> tuple[float, float]:
    """The middle `level` of the resampled values, without those that are NaN."""
    defined = values[~np.isnan(values)]
    if not len(defined):
        return math.nan, math.nan
    tail = (1 - level) / 2
    low, high = np.quantile(defined, [tail, 1 - tail])
    return float(low), float(high)
