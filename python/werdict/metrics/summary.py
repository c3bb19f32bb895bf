"""How large a dataset is."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from werdict.dataset.corpus import LanguagePart
from werdict.metrics.counting import CountMetric, Counts, count
from werdict.metrics.registry import METRIC_REGISTRY
from werdict.metrics.values import metric_value


@METRIC_REGISTRY.register("summary")
class DatasetSummary(CountMetric):
    """The numbers of examples, and of tokens and standardized characters on each side."""

    short_name_base = "Summary"
    long_name_base = "Dataset Summary"
    description = "The numbers of examples, tokens and standardized characters."

    @metric_value
    def num_examples(self) -> int:
        """The number of examples."""
        return len(self.dataset)

    num_ref_words = count("The tokens in the references.")
    num_ref_chars = count("The characters in the standardized references.")
    num_hyp_words = count("The tokens in the hypotheses.")
    num_hyp_chars = count("The characters in the standardized hypotheses.")

    def _count(self) -> Counts:
        def measure(part: LanguagePart) -> NDArray[np.int64]:
            """Counts each row's tokens and characters on both sides."""
            characters = [list(map(len, texts.to_list())) for texts in part.standardized]
            return np.array([*(tokens.lengths() for tokens in part.written), *characters], np.int64)

        names = "num_ref_words", "num_hyp_words", "num_ref_chars", "num_hyp_chars"
        return dict(zip(names, self._tokenization.per_row(measure), strict=True))
