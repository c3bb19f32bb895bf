"""Batch scoring: counts per pair, and the rates, groups, intervals and tests made from them."""

from werdict._support.unspaced import UnspacedTextWarning
from werdict.scoring.alternatives import Alternatives
from werdict.scoring.batch import AlignedPairs, align, score
from werdict.scoring.best import BestScores, Chosen, best_of
from werdict.scoring.comparison import Comparison, compare
from werdict.scoring.measures import PerPair, Totals
from werdict.scoring.scores import Interval, Scores
from werdict.scoring.settings import Settings

__all__ = [
    "AlignedPairs",
    "Alternatives",
    "BestScores",
    "Chosen",
    "Comparison",
    "Interval",
    "PerPair",
    "Scores",
    "Settings",
    "Totals",
    "UnspacedTextWarning",
    "align",
    "best_of",
    "compare",
    "score",
]
