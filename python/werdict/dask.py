"""Scores a Dask data frame where its partitions are."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from werdict import scoring
from werdict._support.columns import read_texts
from werdict.preprocessing import languages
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
    """Scores a Dask data frame, each partition on its own worker. Only the sums leave the workers.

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
    if languages.is_per_row(options.get("language")):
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
    results = dask.compute(*(work(partition, at) for at, partition in enumerate(partitions)))
    # Whether text without a language is English is decided once, however the frame is cut.
    accented, words = (sum(counts[at] for _, counts in results) for at in (0, 1))
    for number, (_, (*_, first)) in enumerate(results):
        with _naming_partition(number):
            languages.check_share(accented, words, first)
    totals: scoring.Totals = sum((totals for totals, _ in results), no_rows)
    return replace(totals, options=replace(totals.options, language=no_rows.options.language))


def _score_partition(
    columns: tuple[str, str, str | None], options: dict[str, Any], partition: Any, number: int
) -> tuple[scoring.Totals, tuple[int, int, Any]]:
    """Returns the totals, and the accents of the references that were taken for English."""
    ref_col, hyp_col, language_col = columns
    language = options.get("language") if language_col is None else partition[language_col]
    accents: tuple[int, int, Any] = 0, 0, None
    with _naming_partition(number):
        references = read_texts(partition[ref_col], "reference")
        groups = languages.groups(language, len(references))
        if isinstance(options.get("normalize"), str) and (unknown := groups.get(None)):
            some = references.take(unknown) if language_col else references
            accents = languages.count_accents(some, options["threads"], counts_all=True)
            language = np.full(len(references), "en", object) if language_col else "en"
            for code in filter(None, groups):
                language[groups[code]] = code  # type: ignore[index]
        options = options | {"language": language}
        return scoring.score(references, partition[hyp_col], **options).totals(), accents


@contextmanager
def _naming_partition(number: int) -> Iterator[None]:
    """Adds the partition's number to any `TypeError` or `ValueError` raised inside."""
    try:
        yield
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"in partition {number}, {error}") from error
