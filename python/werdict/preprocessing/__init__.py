"""How texts become tokens: the presets, and the stages of a `Dataset`'s pipelines."""

from __future__ import annotations

from typing import TYPE_CHECKING

from werdict._support.lazy_names import lazy_names

if TYPE_CHECKING:
    from werdict.preprocessing import normalization, tokenization
    from werdict.preprocessing.context import set_pipeline
    from werdict.preprocessing.normalization import Normalizer
    from werdict.preprocessing.pipelines import Pipelines
    from werdict.preprocessing.tokenization import Tokenizer

__all__ = ["Normalizer", "Pipelines", "Tokenizer", "normalization", "set_pipeline", "tokenization"]

if not TYPE_CHECKING:
    # `score()` and the command should not wait for the `regex` package.
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "context": ("set_pipeline",),
            "normalization": ("Normalizer",),
            "pipelines": ("Pipelines",),
            "tokenization": ("Tokenizer",),
        },
    )
