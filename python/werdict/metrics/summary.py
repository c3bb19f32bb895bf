"""How large a dataset is."""

from __future__ import annotations

import numpy as np

from werdict.metrics.counting import CountMetric, Counts, count
from werdict.metrics.registry import METRIC_REGISTRY
from werdict.metrics.values import metric_value


@METRIC_REGISTRY.register("summary")
class DatasetSummary(CountMetric):
    short_name_base = "Summary"
    long_name_base = "Dataset Summary"
    description = "The numbers of examples, tokens and standardized characters."

    @metric_value
    def num_examples(self) -> int:
        return len(self.dataset)

    num_ref_words = count()
    num_ref_chars = count()
    num_hyp_words = count()
    num_hyp_chars = count()

    def _count(self) -> Counts:
        compared, counts = self._compared, {}
        for short, side in zip(("ref", "hyp"), compared.corpus.raw, strict=True):
            counts[f"num_{short}_words"] = compared.lengths(side)
            counts[f"num_{short}_chars"] = np.fromiter(
                map(len, compared.standardized(side)), np.int64
            )
        return counts
