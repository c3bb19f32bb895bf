"""Batch scoring: counts per pair, and the rates, groups, intervals and tests made from them."""

from werdict.scoring.batch import AlignedPairs, align, score
from werdict.scoring.comparison import Comparison, compare
from werdict.scoring.scores import Interval, PerPair, Scores
from werdict.scoring.settings import Settings

__all__ = [
    "AlignedPairs",
    "Comparison",
    "Interval",
    "PerPair",
    "Scores",
    "Settings",
    "align",
    "compare",
    "score",
]
