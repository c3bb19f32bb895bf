"""The best of several answers: an n-best list's oracle, or the closest of several references."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict._support.columns import Side, Values, is_column, read_texts, read_values
from werdict.preprocessing import languages
from werdict.preprocessing.languages import Language
from werdict.preprocessing.preprocessor import Normalize, Spaces, Unit, read_replacements
from werdict.scoring.batch import count_pairs, run
from werdict.scoring.scores import Scores
from werdict.scoring.settings import Costs

Ints = NDArray[np.int64]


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


def best_of(
    references: str | Values,
    hypotheses: str | Values,
    *,
    unit: Unit | None = None,
    normalize: Normalize = None,
    language: Language = None,
    replacements: Mapping[str, str] | None = None,
    spaces: Spaces | None = None,
    costs: Costs = "unit",
    merge_compounds: bool = False,
    threads: int | None = None,
) -> BestScores:
    """Scores as `score()` does, but a row of either side may be a list, and its best pair counts.

    The best pair has the fewest errors; then the longest reference, which gives the lowest rate;
    then the first reference and the first hypothesis.

    Returns:
        The scores of each row's best pair, and in `chosen` which one that was.

    Example:
        >>> best_of(["good day"], [["good they", "good day"]]).chosen.hypothesis
        array([1])
    """
    sides = _flatten(references, "reference"), _flatten(hypotheses, "hypothesis")
    (_, reference_counts), (_, hypothesis_counts) = sides
    _core.check_lengths(len(reference_counts), len(hypothesis_counts))
    pair_counts = reference_counts * hypothesis_counts
    firsts, rows = _starts(pair_counts), np.repeat(np.arange(len(pair_counts)), pair_counts)
    texts = []
    for number, (column, counts) in enumerate(sides):
        if len(column) < len(rows):
            places = np.divmod(np.arange(len(rows)) - firsts[rows], hypothesis_counts[rows])
            column = column.take(_starts(counts)[rows] + places[number])
        texts.append(column)
    if languages.is_per_row(language):
        codes = read_values(language, "language")
        languages.rows_by_language(codes, len(pair_counts))
        language = [codes[row] for row in rows.tolist()]
    pairs = read_replacements(replacements)
    options = unit, normalize, language, pairs, spaces, costs, merge_compounds, threads
    scores = run(count_pairs, texts[0], texts[1], options)

    per_pair = scores.per_pair
    ranks = (per_pair.errors << 32) - per_pair.reference_length
    winners = np.flatnonzero(ranks == np.minimum.reduceat(ranks, firsts)[rows])
    best = winners[np.searchsorted(winners, firsts)]
    four = per_pair.hits, per_pair.substitutions, per_pair.deletions, per_pair.insertions
    chosen = np.divmod(best - firsts, hypothesis_counts)
    return BestScores(
        np.array([column[best] for column in four]),
        replace(scores.options, best_of=True),
        {"chosen_reference": chosen[0], "chosen_hypothesis": chosen[1]},
    )


def _starts(counts: Ints) -> Ints:
    return np.cumsum(counts) - counts


def _flatten(values: object, side: Side) -> tuple[_core.Texts, Ints]:
    """Returns every text of one side, and how many each row has."""
    rows = [values] if isinstance(values, str) else read_values(values, f"the {side} side")
    # The usual shapes need no look at each row. Anything wrong with them is named below.
    with suppress(TypeError):
        if not rows or isinstance(rows[0], str):
            return read_texts(rows, side), np.ones(len(rows), np.int64)
        if set(map(type, rows)) <= {list, tuple}:
            counts = np.fromiter(map(len, rows), np.int64, len(rows))
            if counts.all():
                return _core.Texts(list(chain.from_iterable(rows)), side), counts
    lists = [_options(value, row, side) for row, value in enumerate(rows)]
    return _core.Texts(chain.from_iterable(lists), side), np.array(list(map(len, lists)), np.int64)


def _options(value: object, row: int, side: Side) -> list[str]:
    is_several = not isinstance(value, str) and is_column(value)
    options: list[Any] = read_values(value, side) if is_several else [value]
    if not options:
        raise ValueError(f'the {side} in row {row} is an empty list; use "" for silence')
    for option in options:
        if not isinstance(option, str):
            kind = "null" if option is None else type(option).__name__
            raise TypeError(f"a {side} in row {row} is {kind}, not a string")
    return options
