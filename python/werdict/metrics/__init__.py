"""The metrics of a `Dataset`, and what it takes to add one."""

from werdict.metrics.alignments import ErrorAlign, Levenshtein
from werdict.metrics.base import ExampleMetric, Metric
from werdict.metrics.confidence import ConfidenceInterval
from werdict.metrics.error_rates import CER, PER, WER, InsertionRate
from werdict.metrics.failures import Failures
from werdict.metrics.key_terms import BWER, KTER, KTF, KTFPR, KTP, KTR, UWER
from werdict.metrics.numbers import MissedNumber, NumberRecall
from werdict.metrics.orthographic import (
    OrthographicallyComplexTermFscore,
    OrthographicallyComplexTermPrecision,
    OrthographicallyComplexTermRecall,
)
from werdict.metrics.params import MetricParams
from werdict.metrics.per_term import PerTerm, TermResult
from werdict.metrics.registry import METRIC_REGISTRY, list_registered_metrics
from werdict.metrics.relaxed import KTCER, RKTR
from werdict.metrics.summary import DatasetSummary
from werdict.metrics.values import dependency, metric_value

__all__ = [
    "BWER",
    "CER",
    "KTCER",
    "KTER",
    "KTF",
    "KTFPR",
    "KTP",
    "KTR",
    "METRIC_REGISTRY",
    "PER",
    "RKTR",
    "UWER",
    "WER",
    "ConfidenceInterval",
    "DatasetSummary",
    "ErrorAlign",
    "ExampleMetric",
    "Failures",
    "InsertionRate",
    "Levenshtein",
    "Metric",
    "MetricParams",
    "MissedNumber",
    "NumberRecall",
    "OrthographicallyComplexTermFscore",
    "OrthographicallyComplexTermPrecision",
    "OrthographicallyComplexTermRecall",
    "PerTerm",
    "TermResult",
    "dependency",
    "list_registered_metrics",
    "metric_value",
]
