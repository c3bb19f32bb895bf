"""The two alignments, as metrics."""

from __future__ import annotations

from typing import Any

from werdict import _core
from werdict.alignment import Alignment, alignment_of_row
from werdict.metrics.counting import CountMetric, Counts, ExampleCounts, count
from werdict.metrics.error_rates import NormalizedParams, WordParams, conventions_of
from werdict.metrics.registry import METRIC_REGISTRY
from werdict.metrics.values import metric_value


class ExampleAlignment(ExampleCounts):
    num_substitutions = count()
    num_insertions = count()
    num_deletions = count()
    num_edits = count()
    num_matches = count()

    @metric_value(main=True)
    def alignment(self) -> Alignment:
        """The operations that turn the reference into the hypothesis."""
        metric: AlignmentMetric = self.parent_metric
        return metric._alignment_of(self._src)


class AlignmentMetric(CountMetric):
    example_cls = ExampleAlignment
    param_schema = NormalizedParams

    num_substitutions = count("The number of substitutions.")
    num_insertions = count("The number of insertions.")
    num_deletions = count("The number of deletions.")
    num_edits = count("The number of substitutions, deletions and insertions.")
    num_matches = count("The number of operations whose two sides are equal.")

    @property
    def _alignments(self) -> _core.Alignments:
        """The core's alignments of all the examples."""
        raise NotImplementedError

    def _alignment_of(self, example: Any) -> Alignment:
        """Returns the alignment of one example."""
        return alignment_of_row(self._alignments, example.index, example)

    def _count(self) -> Counts:
        matches, substitutions, deletions, insertions = self._alignments.counts()
        return {
            "num_substitutions": substitutions,
            "num_insertions": insertions,
            "num_deletions": deletions,
            "num_edits": substitutions + insertions + deletions,
            "num_matches": matches,
        }


@METRIC_REGISTRY.register("levenshtein")
class Levenshtein(AlignmentMetric):
    """An alignment of tokens with the fewest edits, and its counts.

    The metric of one example has its `alignment`. The arguments are those of `wer`.
    """

    short_name_base = "Levenshtein"
    long_name_base = "Levenshtein Alignment"
    description = "An alignment of tokens with the fewest edits."
    param_schema = WordParams

    @property
    def _alignments(self) -> _core.Alignments:
        return self._tokenization.levenshtein(*conventions_of(self))


@METRIC_REGISTRY.register("error_align")
class ErrorAlign(AlignmentMetric):
    """An alignment of each reference token with the hypothesis characters that stand for it.

    It shows that `i bu profen` stands for `ibuprofen`. One example's has its `alignment`.
    """

    short_name_base = "EA"
    long_name_base = "Error Alignment"
    description = "Pairs each reference token with the hypothesis characters that stand for it."

    @property
    def _alignments(self) -> _core.Alignments:
        return self._tokenization.error_align()

    def _alignment_of(self, example: Any) -> Alignment:
        alignments, row = self._tokenization.row_of_error_align(example.index)
        return alignment_of_row(alignments, row, example, self._tokenization.main.form_of)
