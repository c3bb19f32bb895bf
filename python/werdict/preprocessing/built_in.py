"""The built-in stages, for any language. They are the parts of the core's `basic` preset."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import regex

from werdict import _core
from werdict.preprocessing import tokenization
from werdict.preprocessing.normalization import Normalizer
from werdict.preprocessing.tokenization import Tokenizer

PUNCTUATION = tuple(_core.PUNCTUATION)
"""The marks that `with_punctuation` keeps and that `per` counts."""

_TOKENIZERS = ("default", "with_punctuation", "key_term", "orthographically_complex_term")

_ANYTHING = regex.compile("(?s).+")


class BuiltInNormalizer(Normalizer):
    """A standardizer or a normalizer that the core runs on whole columns."""

    def __init__(self, kind: str, name: str, language: str) -> None:
        super().__init__([], name)
        self._arguments = kind, name, language
        self.core = _core.Pipeline.exact(
            "char",
            _core.Normalizer.standardizer()
            if kind == "standardizer"
            else _core.Normalizer.folding(language, lowers=name == "default"),
        )

    def __call__(self, text: str) -> str:
        return self.core.rewrite(text)[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return built_in_stage, self._arguments

    def __repr__(self) -> str:
        return f"Normalizer({self._name})"


class BuiltInTokenizer(Tokenizer):
    """A tokenizer that the core runs on whole columns."""

    def __init__(self, name: str, language: str, core: _core.Pipeline | None = None) -> None:
        self._name, self._language, self._stops_at_spaces = name, language, True
        self.core = core or _core.Pipeline.exact("word", _core.Normalizer.tokenizer(language, name))

    @cached_property
    def pattern(self) -> regex.Pattern[str]:
        """The same rules as a regular expression, but for those of Korean particles."""
        if self._name == "with_punctuation":
            return tokenization.keep_symbols_and_punctuation_pattern(_core.PUNCTUATION)
        splitters = {"key_term": "-/'", "orthographically_complex_term": "/'"}
        return tokenization.strip_punctuation_keep_symbols_pattern(
            splitters.get(self._name, "-/'" if self._language == "fr" else "-/"),
            inner_colon=self._language in ("de", "fi", "sv"),
        )

    def __call__(self, text: str) -> list[Any]:
        return [_ANYTHING.match(text, *span) for span in self.core.encode(text).spans(0)]

    def __reduce__(self) -> tuple[Any, ...]:
        return built_in_stage, ("tokenizer", self._name, self._language)


@cache
def built_in_stage(kind: str, name: str, language: str) -> Callable[[str], Any]:
    """Returns a stage for a primary language. Pickles name this function."""
    if kind == "tokenizer":
        return BuiltInTokenizer(name, language)
    return BuiltInNormalizer(kind, name, language)


def built_in_stages(language: str) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """Returns the standardizers, tokenizers and normalizers by name."""
    return (
        {"default": built_in_stage("standardizer", "default", "mul")},
        {name: built_in_stage("tokenizer", name, language) for name in _TOKENIZERS},
        {name: built_in_stage("normalizer", name, language) for name in ("default", "cased")},
    )
