"""How many of the references' values came out right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from werdict import _core
from werdict.metrics.counting import Counts, ExampleRate, Rate, count
from werdict.metrics.registry import METRIC_REGISTRY
from werdict.metrics.values import Lazy, metric_value
from werdict.scoring.values import FoundValues, find_values


class MissedNumber(NamedTuple):
    """A value of the references, what the hypotheses had in its place, and how often."""

    reference: str
    """`""` for a value that was invented."""
    hypothesis: str
    """`""` is nothing."""
    count: int  # type: ignore[assignment]


class ExampleNumberRecall(ExampleRate):
    @metric_value
    def missed(self) -> tuple[MissedNumber, ...]:
        return self.parent_metric._tallied("missed", [self._src.index])  # type: ignore[no-any-return]

    @metric_value
    def invented(self) -> tuple[MissedNumber, ...]:
        return self.parent_metric._tallied("invented", [self._src.index])  # type: ignore[no-any-return]


@METRIC_REGISTRY.register("number_recall")
class NumberRecall(Rate):
    """The share of the references' values, such as `5 mg` or `8 pm`, that came out wholly right.

    Texts are read with `fair`, whatever the dataset's normalizer, so that `twenty five dollars` is
    the one amount `$25`. The value is `num_matches / occurrences`.
    """

    short_name_base = "NR"
    long_name_base = "Number Recall"
    description = "The share of numbers, amounts, times and codes that came out wholly right."
    example_cls = ExampleNumberRecall
    higher_is_better = True
    _numerator, _denominator = "num_matches", "occurrences"
    _is_share = True

    num_matches = count("The values of the references that came out right.")
    occurrences = count("The values in the references.")
    num_fp = count("The values of the hypotheses that are wrong or invented.")

    @metric_value
    def precision(self) -> float:
        """The share of the hypotheses' values that are right."""
        predicted = self.num_matches + self.num_fp
        return self.num_matches / predicted if predicted else float("nan")

    @metric_value
    def missed(self) -> tuple[MissedNumber, ...]:
        """Each way in which a value was missed, the commonest first."""
        return self._tallied("missed", self._row_numbers())

    @metric_value
    def invented(self) -> tuple[MissedNumber, ...]:
        """Each value that stands where the reference has none, the commonest first."""
        return self._tallied("invented", self._row_numbers())

    def _tallied(self, name: str, rows: Iterable[int]) -> tuple[MissedNumber, ...]:
        """Counts the distinct `missed` or `invented` values in those rows, the commonest first."""
        by_row = self._whole._by_row
        counts = Counter(texts for row in rows for texts in by_row.get((name, row), ()))
        return tuple(MissedNumber(*texts, times) for texts, times in counts.most_common())

    def _count(self) -> Counts:
        said, right, wrong = self._found.counts.values()
        return {"num_matches": right, "occurrences": said, "num_fp": wrong}

    @Lazy
    def _found(self) -> FoundValues:
        """The values of the whole dataset, and which were missed or invented."""
        tokenization, options = self._tokenization, self._src._options
        parts = [it.catalog.preset(normalize="fair").encode(*it.raw) for it in tokenization.parts]
        alignments = _core.Alignments(*tokenization.joined_tokens(parts))
        return find_values(alignments, options.languages(self._src._rows))

    @Lazy
    def _by_row(self) -> dict[tuple[str, int], list[tuple[str, str]]]:
        """The missed and the invented values, by the list's name and the row."""
        by_row: dict[tuple[str, int], list[tuple[str, str]]] = {}
        for name, misses in self._found.lists.items():
            for row, said, heard in zip(misses.rows.tolist(), *misses[1:], strict=True):
                by_row.setdefault((name, row), []).append((said, heard))
        return by_row
