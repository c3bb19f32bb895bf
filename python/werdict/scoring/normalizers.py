"""What `normalize=` can be."""

from __future__ import annotations

from collections.abc import Callable

from werdict.columns import Side
from werdict.scoring.naming import describe
from werdict.scoring.settings import Settings

Normalize = str | Callable[[str], str] | None

_BUILT_IN = ("basic", "whisper")


def normalizer_name(normalize: Normalize) -> str | None:
    if callable(normalize):
        return describe(normalize)
    if normalize is not None and normalize not in _BUILT_IN:
        raise ValueError(
            f"normalize must be None, 'basic', 'whisper' or a function, not {normalize!r}"
        )
    return normalize


def normalize_texts(
    texts: list[str], normalize: Normalize, options: Settings, side: Side
) -> list[str]:
    """Applies `normalize`, which is not None, to each text."""
    if normalize == "basic":
        return _basic(texts, options, side)
    if normalize == "whisper":
        from werdict.scoring.whisper import whisper_normalizer

        normalize = whisper_normalizer(options.language)
    assert callable(normalize)
    return _once_per_distinct_text(texts, normalize, side)


def _basic(texts: list[str], options: Settings, side: Side) -> list[str]:
    """The texts as `Dataset`'s default pipeline gives them to `wer`, or by character to `cer`."""
    from werdict.preprocessing.batch import Tokenized, cut_into_pieces
    from werdict.preprocessing.context import DEFAULT_NAMES
    from werdict.preprocessing.pipelines import Pipeline, for_language

    pipeline = Pipeline.named(for_language(options.language), DEFAULT_NAMES)
    tokenized = Tokenized(cut_into_pieces({side: texts}, pipeline), pipeline)
    rewrite = tokenized.separated if options.unit in ("word", "mixed") else tokenized.joined
    return rewrite(pipeline)[side]


def _once_per_distinct_text(
    texts: list[str], normalize: Callable[[str], str], side: Side
) -> list[str]:
    results = {}
    for text in dict.fromkeys(texts):
        result = results[text] = normalize(text)
        if not isinstance(result, str):
            raise TypeError(
                f"normalize must return a string, but gave {type(result).__name__} "
                f"for the {side} in row {texts.index(text)}"
            )
    return [results[text] for text in texts]
