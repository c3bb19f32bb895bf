"""Scores a Dask data frame where its partitions are."""

from __future__ import annotations

from typing import Any

from werdict import scoring

try:
    import dask
except ImportError as error:
    raise ImportError('werdict.dask needs the dask extra: pip install "dask[dataframe]"') from error

__all__ = ["score"]


def score(frame: Any, ref_col: str = "ref", hyp_col: str = "hyp", **options: Any) -> scoring.Totals:
    """The totals of `werdict.score` over all partitions, of which only the sums leave the workers.

    `options` are those of `werdict.score`. Dask already runs a task per core, so `threads` is 1.
    """
    options = {"threads": 1, **options}
    # This also refuses a bad option before any work is sent.
    no_rows = scoring.score([], [], **options).totals()
    partitions = frame[list(dict.fromkeys([ref_col, hyp_col]))].to_delayed()
    tasks = [
        dask.delayed(_score_partition)(partition, number, ref_col, hyp_col, options)
        for number, partition in enumerate(partitions)
    ]
    totals: scoring.Totals = sum(dask.compute(*tasks), no_rows)
    return totals


def _score_partition(
    partition: Any, number: int, ref_col: str, hyp_col: str, options: dict[str, Any]
) -> scoring.Totals:
    try:
        return scoring.score(partition[ref_col], partition[hyp_col], **options).totals()
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"in partition {number}, {error}") from error
