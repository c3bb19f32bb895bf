"""The two alignments, as metrics."""

from __future__ import annotations

from werdict.alignment import Alignment, Op
from werdict.dataset.alignments import ErrorAlignments, WordAlignments
from werdict.metrics.counting import CountMetric, Counts, ExampleCounts, count
from werdict.metrics.error_rates import NormalizedParams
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
        return Alignment(self.parent_metric._ops_of(self._src.index), src=self._src)


class AlignmentMetric(CountMetric):
    example_cls = ExampleAlignment
    param_schema = NormalizedParams

    num_substitutions = count()
    num_insertions = count()
    num_deletions = count()
    num_edits = count()
    num_matches = count()

    @property
    def _aligned(self) -> WordAlignments | ErrorAlignments:
        raise NotImplementedError

    def _ops_of(self, row: int) -> list[Op]:
        return self._aligned.row(row)

    def _count(self) -> Counts:
        matches, substitutions, deletions, insertions = self._aligned.ops.counts()
        return {
            "num_substitutions": substitutions,
            "num_insertions": insertions,
            "num_deletions": deletions,
            "num_edits": substitutions + insertions + deletions,
            "num_matches": matches,
        }


@METRIC_REGISTRY.register("levenshtein")
class Levenshtein(AlignmentMetric):
    short_name_base = "Levenshtein"
    long_name_base = "Levenshtein Alignment"
    description = "An alignment of tokens with the fewest edits."

    @property
    def _aligned(self) -> WordAlignments:
        return self._compared.levenshtein


@METRIC_REGISTRY.register("error_align")
class ErrorAlign(AlignmentMetric):
    short_name_base = "EA"
    long_name_base = "Error Alignment"
    description = "Pairs each reference token with the hypothesis characters that stand for it."

    @property
    def _aligned(self) -> ErrorAlignments:
        return self._compared.error_align

    def _ops_of(self, row: int) -> list[Op]:
        return self._compared.error_align_for(row).row(row)
