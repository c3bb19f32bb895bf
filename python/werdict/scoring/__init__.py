"""Batch scoring: counts per pair, and the rates, groups, intervals and tests made from them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from werdict._support.lazy_names import lazy_names

if TYPE_CHECKING:
    from werdict._support.alternatives import Alternatives as Alternatives
    from werdict.scoring.aligned import AlignedScores as AlignedScores
    from werdict.scoring.aligned import CommonError as CommonError
    from werdict.scoring.batch import align as align
    from werdict.scoring.batch import score as score
    from werdict.scoring.best import BestScores as BestScores
    from werdict.scoring.best import Chosen as Chosen
    from werdict.scoring.best import best_of as best_of
    from werdict.scoring.comparison import Comparison as Comparison
    from werdict.scoring.comparison import compare as compare
    from werdict.scoring.groups import Groups as Groups
    from werdict.scoring.measures import PerPair as PerPair
    from werdict.scoring.measures import Totals as Totals
    from werdict.scoring.scores import Interval as Interval
    from werdict.scoring.scores import Scores as Scores
    from werdict.scoring.settings import Settings as Settings
    from werdict.scoring.unsegmented import UnspacedTextWarning as UnspacedTextWarning
else:
    # The command can print a rate or an alignment without waiting for NumPy.
    _NAMES = {
        "aligned": ("AlignedScores", "CommonError"),
        "alternatives": ("Alternatives",),
        "batch": ("align", "score"),
        "best": ("BestScores", "Chosen", "best_of"),
        "comparison": ("Comparison", "compare"),
        "groups": ("Groups",),
        "measures": ("PerPair", "Totals"),
        "unsegmented": ("UnspacedTextWarning",),
        "scores": ("Interval", "Scores"),
        "settings": ("Settings",),
    }
    __all__ = sorted(name for names in _NAMES.values() for name in names)
    __getattr__, __dir__ = lazy_names(__name__, _NAMES)
