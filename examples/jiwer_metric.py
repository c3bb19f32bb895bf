"""A metric for Hugging Face `evaluate` that calls jiwer, and knows nothing of werdict."""

import datasets
import evaluate
import jiwer


class WordErrorRate(evaluate.Metric):
    def _info(self):
        text = datasets.Value("string")
        features = datasets.Features({"predictions": text, "references": text})
        return evaluate.MetricInfo("The word error rate.", citation="", features=features)

    def _compute(self, predictions, references):
        return jiwer.process_words(references, predictions).wer
