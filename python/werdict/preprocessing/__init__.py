"""How texts become tokens: the presets, and the stages of a `Dataset`'s pipelines."""

from werdict._support.lazy_names import lazy_names

# `score()` and the command should not wait for the `regex` package.
_NAMES = {
    "context": ("set_pipeline",),
    "normalization": ("Normalizer",),
    "pipelines": ("Pipelines",),
    "tokenization": ("Tokenizer",),
}

__all__ = ["Normalizer", "Pipelines", "Tokenizer", "normalization", "set_pipeline", "tokenization"]
__getattr__, __dir__ = lazy_names(__name__, _NAMES)
