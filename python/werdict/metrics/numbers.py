"""How many of the references' numbers and amounts came out right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from werdict import _core
from werdict.dataset.corpus import Tokenization
from werdict.dataset.key_terms import Occurrences
from werdict.metrics.counting import Counts, ExampleRate, Rate, count
from werdict.metrics.registry import METRIC_REGISTRY
from werdict.metrics.values import Lazy, metric_value
from werdict.preprocessing.context import DEFAULT_NAMES
from werdict.preprocessing.stages import TokenPair


class MissedNumber(NamedTuple):
    """A number of the references, what the hypotheses had in its place, and how often."""

    reference: str
    hypothesis: str
    """`""` is nothing."""
    count: int  # type: ignore[assignment]


class _Found(NamedTuple):
    numbers: Occurrences
    misses: Occurrences
    alignments: _core.Alignments
    in_hypotheses: _core.TermMatches


class ExampleNumberRecall(ExampleRate):
    @metric_value
    def missed(self) -> tuple[MissedNumber, ...]:
        whole = self.parent_metric
        return _tallied(whole._stand_ins[whole._found.misses.of_row(self._src.index)])


@METRIC_REGISTRY.register("number_recall")
class NumberRecall(Rate):
    """The share of the references' numbers and amounts that came out right, after normalizing.

    Unless the dataset has a normalizer or stages of its own, texts are read with `fair`, so that
    `twenty five dollars` is the one amount `$25`. The value is `num_matches / occurrences`, and
    `missed` says what was written for the rest.
    """

    short_name_base = "NR"
    long_name_base = "Number Recall"
    description = "The share of numbers and amounts in the references that came out right."
    example_cls = ExampleNumberRecall
    higher_is_better = True
    _numerator, _denominator = "num_matches", "occurrences"
    _is_share = True

    num_matches = count("The numbers of the references that came out right.")
    occurrences = count("The numbers in the references.")

    @metric_value
    def missed(self) -> tuple[MissedNumber, ...]:
        """Each way in which a number was missed, the commonest first."""
        return _tallied(texts[1:] for texts in self.misses())

    def misses(self) -> list[tuple[int, str, str]]:
        """Returns each miss in order: the example's index, the number, and what stands for it."""
        found, stand_ins = self._whole._found.misses, self._whole._stand_ins
        rows = np.fromiter(self._row_numbers(), np.int64)
        rows = rows[found.counts[rows] > 0].tolist()
        return [(row, *texts) for row in rows for texts in stand_ins[found.of_row(row)]]

    def _count(self) -> Counts:
        numbers, misses, *_ = self._found
        return {"num_matches": numbers.counts - misses.counts, "occurrences": numbers.counts}

    @Lazy
    def _found(self) -> _Found:
        sides = _tokens(self._tokenization)
        spells_one = self._src._options.normalize == "whisper"
        ours, theirs = (_core.TermMatches.numbers(side, spells_one) for side in sides)
        alignments = _core.Alignments.favouring_terms(*sides, ours, theirs)
        numbers, (is_right, _) = Occurrences(ours, 1), alignments.term_outcomes("reference", ours)
        return _Found(numbers, numbers.filtered(~is_right), alignments, theirs)

    @Lazy
    def _stand_ins(self) -> list[tuple[str, str]]:
        _, misses, alignments, in_hypotheses = self._found
        references, hypotheses = alignments.stand_ins(misses.matches, in_hypotheses)
        return list(zip(references.to_list(), hypotheses.to_list(), strict=True))


def _tallied(misses: Iterable[tuple[str, str]]) -> tuple[MissedNumber, ...]:
    return tuple(MissedNumber(*texts, times) for texts, times in Counter(misses).most_common())


def _tokens(tokenization: Tokenization) -> TokenPair:
    options = tokenization.corpus.dataset._options
    has_own_stages = any("default" in stages for stages in options.config or ())
    if options.normalize is not None or has_own_stages or tokenization.names != DEFAULT_NAMES:
        return tokenization.sides
    parts = [part.catalog.preset(None, "fair").encode(*part.raw) for part in tokenization.parts]
    return tokenization.joined_tokens(parts)
