"""Fast, exact scoring for speech recognition."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from werdict._core import VERSION
from werdict.jiwer import *  # noqa: F403
from werdict.jiwer import __all__ as _JIWER_NAMES
from werdict.jiwer import measures as measures
from werdict.jiwer import name as name
from werdict.jiwer import process as process
from werdict.jiwer import transformations as transformations
from werdict.jiwer import transforms as transforms

if TYPE_CHECKING:
    from werdict.dataset import Dataset as Dataset
    from werdict.dataset import DatasetFrozenError as DatasetFrozenError
    from werdict.dataset import ExtractorFn as ExtractorFn
    from werdict.dataset import Vocabulary as Vocabulary
    from werdict.dataset import VocabularyExtractorError as VocabularyExtractorError
    from werdict.dataset import VocabularyFrozenError as VocabularyFrozenError
    from werdict.jiwer.install import install_as_jiwer as install_as_jiwer
    from werdict.preprocessing import Pipelines as Pipelines
    from werdict.preprocessing import set_pipeline as set_pipeline
    from werdict.scoring import Alternatives as Alternatives
    from werdict.scoring import Comparison as Comparison
    from werdict.scoring import Scores as Scores
    from werdict.scoring import best_of as best_of
    from werdict.scoring import compare as compare
    from werdict.scoring import score as score

__version__ = VERSION

# Each is imported on first use, so that a first `wer()` does not wait for NumPy.
_LAZY_NAMES = {
    "jiwer.install": ("install_as_jiwer",),
    "scoring": ("Alternatives", "Comparison", "Scores", "best_of", "compare", "score"),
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
_LAZY_MODULES = (
    "dask",
    "alignment",
    "dataset",
    "extractors",
    "metrics",
    "preprocessing",
    "reporting",
    "scoring",
)
_HOMES = {name: module for module, names in _LAZY_NAMES.items() for name in names}

if not TYPE_CHECKING:
    __all__ = [*_JIWER_NAMES, *_HOMES]

    def __getattr__(name: str) -> object:
        if name in _LAZY_MODULES:
            return import_module(f"werdict.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'werdict' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"werdict.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES, *_LAZY_MODULES})
