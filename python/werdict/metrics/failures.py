"""The examples on which a recognizer failed outright."""

from __future__ import annotations

from werdict.metrics.counting import CountMetric, Counts, count
from werdict.metrics.error_rates import NormalizedParams
from werdict.metrics.registry import METRIC_REGISTRY


@METRIC_REGISTRY.register("failures")
class Failures(CountMetric):
    """Counts the examples that fail in each of the ways that `AlignedScores.failures` defines.

    The values are `looped`, `invented`, `added`, `dropped` and `empty`. One example's are booleans.
    """

    short_name_base = "Failures"
    long_name_base = "Failures"
    description = "The examples that are looped, invented or empty, or add or drop a passage."
    param_schema = NormalizedParams

    looped = count()
    invented = count()
    added = count()
    dropped = count()
    empty = count()

    def _count(self) -> Counts:
        return self._tokenization.levenshtein().failures(is_by_word=True)
