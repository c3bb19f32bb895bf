"""Scores a Dask data frame where its partitions are."""

from __future__ import annotations

from functools import partial
from typing import Any

from werdict import scoring
from werdict.preprocessing.languages import is_per_row
from werdict.scoring.identity import IdentifiedFunction, identify

try:
    import dask
except ImportError as error:
    raise ImportError('werdict.dask needs the dask extra: pip install "dask[dataframe]"') from error

__all__ = ["score"]


def score(
    frame: Any,
    ref_col: str = "ref",
    hyp_col: str = "hyp",
    *,
    language_col: str | None = None,
    **options: Any,
) -> scoring.Totals:
    """Scores each partition where it is. Only the sums leave the workers.

    Args:
        frame: A Dask data frame.
        ref_col: The column of references.
        hyp_col: The column of hypotheses.
        language_col: The column with each row's language.
        **options: Those of `werdict.score`. Dask already runs a task per core, so `threads` is 1.

    Returns:
        The totals over all partitions.
    """
    options = {"threads": 1, **options}
    if is_per_row(options.get("language")):
        raise TypeError("give a language per row as language_col, the name of its column")
    if language_col is not None and options.get("language") is not None:
        raise ValueError("give language or language_col, not both")
    if callable(normalize := options.get("normalize")):
        # A worker's copy may have been used already, and have filled a cache that it holds.
        options["normalize"] = IdentifiedFunction(normalize, identify(normalize))
    # This also refuses a bad option before any work is sent.
    per_row: dict[str, Any] = {} if language_col is None else {"language": []}
    no_rows = scoring.score([], [], **options | per_row).totals()
    columns = ref_col, hyp_col, language_col
    partitions = frame[[name for name in dict.fromkeys(columns) if name is not None]].to_delayed()
    work = dask.delayed(partial(_score_partition, columns, options))
    tasks = [work(partition, number) for number, partition in enumerate(partitions)]
    totals: scoring.Totals = sum(dask.compute(*tasks), no_rows)
    return totals


def _score_partition(
    columns: tuple[str, str, str | None], options: dict[str, Any], partition: Any, number: int
) -> scoring.Totals:
    ref_col, hyp_col, language_col = columns
    if language_col is not None:
        options = options | {"language": partition[language_col]}
    try:
        return scoring.score(partition[ref_col], partition[hyp_col], **options).totals()
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"in partition {number}, {error}") from error
