"""The best of several answers: an n-best list's oracle, or the closest of several references."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from werdict._core import check_lengths
from werdict._support.columns import Side, is_column, read_values
from werdict.scoring.batch import Scorer
from werdict.scoring.normalizers import Normalize
from werdict.scoring.scores import Scores
from werdict.scoring.settings import Costs, Unit


class Chosen(NamedTuple):
    """For each row, the position of the winner in that row's list."""

    reference: NDArray[np.int64]
    hypothesis: NDArray[np.int64]


class BestScores(Scores):
    """The scores of each row's best pair, whose positions follow the four counts."""

    @cached_property
    def chosen(self) -> Chosen:
        return Chosen(*self._counts[4:])

    def to_dict(self) -> dict[str, NDArray[Any]]:
        chosen = {f"chosen_{side}": np.array(rows) for side, rows in self.chosen._asdict().items()}
        return super().to_dict() | chosen


def best_of(
    references: object,
    hypotheses: object,
    *,
    unit: Unit = "word",
    normalize: Normalize = None,
    language: str | None = None,
    costs: Costs = "unit",
    merge_compounds: bool = False,
    threads: int | None = None,
) -> BestScores:
    """As `score()`, but a row of either side may be a list of texts, and its best pair is scored.

    The best pair has the fewest errors; then the longest reference, which gives the lowest rate;
    then the first reference and the first hypothesis.
    """
    scorer = Scorer(unit, normalize, language, costs, merge_compounds, threads)
    said, said_counts = _flatten(references, "reference")
    heard, heard_counts = _flatten(hypotheses, "hypothesis")
    check_lengths(len(said_counts), len(heard_counts))

    pair_counts = said_counts * heard_counts
    rows = np.repeat(np.arange(len(pair_counts)), pair_counts)
    choices = np.divmod(np.arange(len(rows)) - _starts(pair_counts)[rows], heard_counts[rows])
    scores = scorer.score(
        *scorer.read(
            said[_starts(said_counts)[rows] + choices[0]].tolist(),
            heard[_starts(heard_counts)[rows] + choices[1]].tolist(),
        )
    )
    per_pair = scores.per_pair
    best = np.lexsort((-per_pair.reference_length, per_pair.errors, rows))[_starts(pair_counts)]
    return BestScores(
        np.vstack([scores._counts, *choices])[:, best], replace(scores.options, best_of=True)
    )


def _starts(counts: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.cumsum(counts) - counts


def _flatten(values: object, side: Side) -> tuple[NDArray[np.object_], NDArray[np.int64]]:
    """Every text of one side, and how many each row has."""
    texts: list[str] = []
    counts = []
    for row, value in enumerate(
        [values] if isinstance(values, str) else read_values(values, f"the {side} side")
    ):
        options = value
        if type(value) is not list:
            options = (
                read_values(value, side)
                if not isinstance(value, str) and is_column(value)
                else [value]
            )
        if not options:
            raise ValueError(f'the {side} in row {row} is an empty list; use "" for silence')
        for option in options:
            if not isinstance(option, str):
                kind = "null" if option is None else type(option).__name__
                raise TypeError(f"a {side} in row {row} is {kind}, not a string")
        texts += options
        counts.append(len(options))
    return np.array(texts, dtype=object), np.array(counts, dtype=np.int64)
