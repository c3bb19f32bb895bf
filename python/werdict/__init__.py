"""Fast, exact scoring for speech recognition."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from werdict import jiwer
from werdict._core import VERSION, dismiss_helpers
from werdict._support.lazy_names import lazy_names

if TYPE_CHECKING:
    from werdict.dataset import Dataset as Dataset
    from werdict.dataset import DatasetFrozenError as DatasetFrozenError
    from werdict.dataset import ExtractorFn as ExtractorFn
    from werdict.dataset import Vocabulary as Vocabulary
    from werdict.dataset import VocabularyExtractorError as VocabularyExtractorError
    from werdict.dataset import VocabularyFrozenError as VocabularyFrozenError
    from werdict.evaluation import Evaluation as Evaluation
    from werdict.evaluation import evaluate as evaluate
    from werdict.jiwer import *  # noqa: F403
    from werdict.jiwer.install import install_as_jiwer as install_as_jiwer
    from werdict.preprocessing import Pipelines as Pipelines
    from werdict.preprocessing import set_pipeline as set_pipeline
    from werdict.preprocessing.preprocessor import normalize as normalize
    from werdict.scoring import AlignedScores as AlignedScores
    from werdict.scoring import Alternatives as Alternatives
    from werdict.scoring import Comparison as Comparison
    from werdict.scoring import Scores as Scores
    from werdict.scoring import Totals as Totals
    from werdict.scoring import UnspacedTextWarning as UnspacedTextWarning
    from werdict.scoring import align as align
    from werdict.scoring import best_of as best_of
    from werdict.scoring import compare as compare
    from werdict.scoring import score as score

__version__ = VERSION

if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=dismiss_helpers)

_NAMES = {
    "jiwer": (*jiwer.__all__, "name", "measures", "process", "transformations", "transforms"),
    "jiwer.install": ("install_as_jiwer",),
    "scoring": (
        "AlignedScores",
        "Alternatives",
        "Comparison",
        "Scores",
        "Totals",
        "UnspacedTextWarning",
        "align",
        "best_of",
        "compare",
        "score",
    ),
    "evaluation": ("Evaluation", "evaluate"),
    "preprocessing.preprocessor": ("normalize",),
    "dataset": (
        "Dataset",
        "DatasetFrozenError",
        "ExtractorFn",
        "Vocabulary",
        "VocabularyExtractorError",
        "VocabularyFrozenError",
    ),
    "preprocessing": ("Pipelines", "set_pipeline"),
}

if not TYPE_CHECKING:
    __all__ = [
        *jiwer.__all__,
        *(name for home in _NAMES if home != "jiwer" for name in _NAMES[home]),
    ]
    __getattr__, __dir__ = lazy_names(
        __name__, _NAMES, ("alignment", "dask", "extractors", "meetings", "metrics", "reporting")
    )
