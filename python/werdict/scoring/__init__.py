"""Batch scoring: counts per pair, and the rates, groups, intervals and tests made from them."""

from werdict._support.lazy_names import lazy_names

# The command can print a rate or an alignment without waiting for NumPy.
_NAMES = {
    "agreement": ("Consensus", "consensus"),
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
