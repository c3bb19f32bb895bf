"""The best of several answers: an n-best list's oracle, or the closest of several references."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict._support.columns import SIDES, Values, check_indexes
from werdict.preprocessing.options import Options, read_options
from werdict.scoring.batch import count_pairs, run
from werdict.scoring.lists import (
    first_minimums,
    item_positions,
    language_of_items,
    read_lists,
    starts_of,
)
from werdict.scoring.scores import Scores


class Chosen(NamedTuple):
    """For each row, the position of the winner in that row's list."""

    reference: NDArray[np.int64]
    hypothesis: NDArray[np.int64]


class BestScores(Scores):
    """The scores of each row's best pair, as `best_of` returns them."""

    @property
    def chosen(self) -> Chosen:
        """Which reference and which hypothesis won in each row."""
        return Chosen(self._extra("chosen_reference"), self._extra("chosen_hypothesis"))

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """Returns the columns of `Scores.to_dict`, and the positions that were chosen."""
        chosen = {f"chosen_{side}": np.array(rows) for side, rows in self.chosen._asdict().items()}
        return super().to_dict() | chosen


def best_of(references: str | Values, hypotheses: str | Values, **options: Any) -> BestScores:
    """Scores as `score()` does, but a row of either side may be a list, and its best pair counts.

    The best pair has the fewest errors; then the longest reference, which gives the lowest rate;
    then the first reference and the first hypothesis. The options are those of `score()`.

    Returns:
        The scores of each row's best pair, and in `chosen` which one that was.

    Example:
        >>> best_of(["good day"], [["good they", "good day"]]).chosen.hypothesis
        array([1])
    """
    return score_best(references, hypotheses, read_options(options))


def score_best(references: object, hypotheses: object, options: Options) -> BestScores:
    """Scores every combination of each row's texts, and keeps each row's best pair."""
    check_indexes(references, hypotheses)
    sides = list(map(read_lists, (references, hypotheses), SIDES, SIDES))
    _core.check_lengths(*(len(side.counts) for side in sides))
    counts = sides[0].counts * sides[1].counts
    rows, places = item_positions(counts)
    first, second = (
        side.texts.take(starts_of(side.counts)[rows] + np.divmod(places, sides[1].counts[rows])[at])
        if len(side.texts) < len(rows)
        else side.texts
        for at, side in enumerate(sides)
    )
    options = replace(options, language=language_of_items(options.language, counts))
    scores = run(count_pairs, first, second, options)
    per_pair = scores.per_pair
    best = first_minimums((per_pair.errors << 32) - per_pair.reference_length, counts)
    four = per_pair.hits, per_pair.substitutions, per_pair.deletions, per_pair.insertions
    chosen = np.divmod(places[best], sides[1].counts)
    return BestScores(
        np.array([column[best] for column in four]),
        replace(scores.options, best_of=True),
        {"chosen_reference": chosen[0], "chosen_hypothesis": chosen[1]},
    )
