"""What `normalize=` can be."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from functools import partial

from werdict._support.columns import Side
from werdict.scoring.naming import describe
from werdict.scoring.settings import Settings
from werdict.scoring.whisper import whisper_normalizer

Normalize = str | Callable[[str], str] | None
BatchNormalizer = Callable[[list[str], Side], list[str]]

_BUILT_IN = ("basic", "whisper")


def normalizer_name(normalize: Normalize) -> str | None:
    if callable(normalize):
        return describe(normalize)
    if normalize is not None and normalize not in _BUILT_IN:
        raise ValueError(
            f"normalize must be None, 'basic', 'whisper' or a function, not {normalize!r}"
        )
    return normalize


def batch_normalizer(normalize: str | Callable[[str], str], options: Settings) -> BatchNormalizer:
    """For the texts of one call."""
    if callable(normalize):
        return partial(_once_per_distinct_text, normalize, {})
    if normalize == "whisper":
        return partial(_once_per_distinct_text, whisper_normalizer(options.language), {})
    return partial(_basic, options)


def _basic(options: Settings, texts: list[str], side: Side) -> list[str]:
    """The texts as `Dataset`'s default pipeline gives them to `wer`, or by character to `cer`."""
    from werdict.preprocessing.batch import Tokenized, cut_into_pieces
    from werdict.preprocessing.context import DEFAULT_NAMES
    from werdict.preprocessing.pipelines import Pipeline, for_language

    pipeline = Pipeline.named(for_language(options.language), DEFAULT_NAMES)
    tokenized = Tokenized(cut_into_pieces({side: texts}, pipeline), pipeline)
    rewrite = tokenized.separated if options.unit in ("word", "mixed") else tokenized.joined
    return rewrite(pipeline)[side]


def _once_per_distinct_text(
    normalize: Callable[[str], str], results: dict[str, str], texts: list[str], side: Side
) -> list[str]:
    for text in texts:
        if text in results:
            continue
        result = results[text] = normalize(unicodedata.normalize("NFC", text))
        if not isinstance(result, str):
            raise TypeError(
                f"normalize must return a string, but gave {type(result).__name__} "
                f"for the {side} in row {texts.index(text)}"
            )
    return [results[text] for text in texts]
