"""Recall, precision and F-score of acronyms, codes and the like, which need no term list."""

from __future__ import annotations

from dataclasses import dataclass

from werdict.dataset import Vocabulary
from werdict.extractors import OrthographicallyComplexTermExtractor
from werdict.metrics.key_terms import KTF, KTP, KTR, FScoreParams, KeyTermParams
from werdict.metrics.registry import METRIC_REGISTRY

VOCABULARY = "orthographically_complex_terms"

# One for all datasets, so that threads which attach it at the same moment agree.
_COMPLEX_TERMS = Vocabulary(VOCABULARY).add_extractor(OrthographicallyComplexTermExtractor())


@dataclass
class OrthographicParams(KeyTermParams):
    vocab: str = VOCABULARY

    def validate(self) -> None:
        dataset = self.metric.dataset
        if self.vocab == VOCABULARY and VOCABULARY not in dataset.vocabularies:
            dataset._attach(_COMPLEX_TERMS)
        super().validate()


@dataclass
class OrthographicFScoreParams(FScoreParams, OrthographicParams):
    vocab: str = VOCABULARY


class OrthographicallyComplexTermRecall(KTR):
    """`ktr` for acronyms and codes such as `MRI` and `HbA1c`, with their case and hyphens.

    It finds these terms itself, so it needs no vocabulary.
    """

    short_name_base = "orthographically_complex_term_recall"
    long_name_base = "Orthographically Complex Term Recall"
    description = "The share of complex terms in the references that were transcribed exactly."
    param_schema = OrthographicParams


class OrthographicallyComplexTermPrecision(KTP):
    """`ktp` for acronyms and codes such as `MRI` and `HbA1c`, with their case and hyphens.

    In a hypothesis with no lower case, capitals alone make no false positive.
    """

    short_name_base = "orthographically_complex_term_precision"
    long_name_base = "Orthographically Complex Term Precision"
    description = "The share of transcribed complex terms that are exactly right."
    param_schema = OrthographicParams


class OrthographicallyComplexTermFscore(KTF):
    """`ktf` for acronyms and codes such as `MRI` and `HbA1c`, with their case and hyphens.

    `beta` is how many times as much recall matters as precision.
    """

    short_name_base = "orthographically_complex_term_fscore"
    long_name_base = "Orthographically Complex Term F-Score"
    description = "The harmonic mean of complex-term precision and recall, weighted by beta."
    param_schema = OrthographicFScoreParams


for _metric in (
    OrthographicallyComplexTermRecall,
    OrthographicallyComplexTermPrecision,
    OrthographicallyComplexTermFscore,
):
    METRIC_REGISTRY.register_metric(
        _metric,
        _metric.short_name_base,
        tokenizer="orthographically_complex_term",
        normalizer="cased",
    )
