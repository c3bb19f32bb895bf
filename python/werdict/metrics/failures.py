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

    looped = count("The hypotheses that repeat a phrase, which their references do not.")
    invented = count("The hypotheses that have words, where the reference is empty.")
    added = count("The examples with five or more words inserted in a row.")
    dropped = count("The examples with five or more words deleted in a row.")
    empty = count("The hypotheses that are empty, where the reference is not.")

    def _count(self) -> Counts:
        # Loops are looked for in the texts as they were added, too.
        tokenization = self._tokenization
        return tokenization.levenshtein().with_sides(*tokenization.originals()).failures(True)
