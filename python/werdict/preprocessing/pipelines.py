"""A dataset's stages by name, and three of them put together."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

from werdict._support.language_tags import primary_language
from werdict._support.reprs import cut
from werdict.preprocessing.context import ACTIVE, STAGES, StageNames
from werdict.preprocessing.languages import built_in_stages
from werdict.preprocessing.normalization import Normalizer
from werdict.preprocessing.tokenization import Span, Tokenizer

TextStage = Callable[[str], str]
TokenStage = Callable[[str], Iterable[Any]]

_NONE: Mapping[str, Any] = MappingProxyType({})


class Pipelines(NamedTuple):
    """Stages by name. Given to `Dataset`, they add to the built-in ones or replace them.

    A standardizer or a normalizer is any function from text to text. A tokenizer gives a regex
    match or a (start, end) pair for each token.
    """

    standardizers: Mapping[str, TextStage] = _NONE
    tokenizers: Mapping[str, TokenStage] = _NONE
    normalizers: Mapping[str, TextStage] = _NONE

    def __reduce__(self) -> tuple[Any, ...]:
        return Pipelines, tuple(dict(stages) for stages in self)

    def __repr__(self) -> str:
        lines = (
            f"    {kind + ':':<15}{', '.join(stages)}\n"
            for kind, stages in zip(self._fields, self, strict=True)
        )
        return f"Pipelines(\n{''.join(lines)})"


def read_only(config: Pipelines) -> Pipelines:
    """A checked copy of a user's stages."""
    if not isinstance(config, Pipelines):
        raise TypeError(
            f"config must be a werdict.Pipelines, not {type(config).__name__}: pipelines are "
            "defined in Python, as in Pipelines(normalizers={'default': str.lower})"
        )
    for kind, stages in zip(STAGES, config, strict=True):
        if not isinstance(stages, Mapping):
            raise TypeError(f"{kind}s must be a dict from names to functions")
        for name, stage in stages.items():
            if not callable(stage):
                raise TypeError(f"the {kind} {name!r} must be callable, not {type(stage).__name__}")
    return Pipelines._make(MappingProxyType(dict(stages)) for stages in config)


def for_language(language: str | None, config: Pipelines | None = None) -> Pipelines:
    """The built-in stages, and over them the user's, which the language does not touch."""
    layers = zip(built_in_stages(primary_language(language)), config or Pipelines(), strict=True)
    return Pipelines._make(MappingProxyType({**built_in, **own}) for built_in, own in layers)


@dataclass(frozen=True)
class Pipeline:
    """Three stages. What a user's stage returns is checked here."""

    names: StageNames
    standardizer: TextStage
    tokenizer: TokenStage
    normalizer: TextStage
    _normalized: dict[str, str] = field(default_factory=dict, compare=False)

    @classmethod
    def named(cls, pipelines: Pipelines, names: StageNames) -> Pipeline:
        chosen: list[Any] = []
        kinds: tuple[Mapping[str, Any], ...] = pipelines
        for kind, stages, name in zip(STAGES, kinds, names, strict=True):
            if name not in stages:
                raise ValueError(f"there is no {kind} {name!r}; choose from {', '.join(stages)}")
            chosen.append(stages[name])
        return cls(names, *chosen)

    @property
    def standardizes_by_word(self) -> bool:
        return type(self.standardizer) is Normalizer and self.standardizer.stops_at_spaces

    @property
    def tokenizes_by_word(self) -> bool:
        return isinstance(self.tokenizer, Tokenizer) and self.tokenizer.stops_at_spaces

    def standardize(self, texts: list[str]) -> list[str]:
        return _apply(self.standardizer, texts, f"the standardizer {self.names[0]!r}")

    def normalize(self, tokens: list[str]) -> list[str]:
        return _apply(self.normalizer, tokens, f"the normalizer {self.names[2]!r}")

    def normalize_one(self, token: str) -> str:
        if token not in self._normalized:
            [self._normalized[token]] = self.normalize([token])
        return self._normalized[token]

    def spans(self, text: str) -> list[Span]:
        """Where the tokens of a standardized text are. An empty match is no token."""
        if type(self.tokenizer) is Tokenizer:
            matches = self.tokenizer.pattern.finditer(text)
            return [span for match in matches if (span := match.span())[0] < span[1]]
        spans, reached = [], 0
        for found in self.tokenizer(text):
            span = found.span() if hasattr(found, "span") else found
            problem = f"the tokenizer {self.names[1]!r} gave {found!r} for {cut(text)!r}"
            if not isinstance(span, (tuple, list)) or len(span) != 2:
                raise TypeError(f"{problem}; it must give regex matches or (start, end) pairs")
            start, end = span
            if not reached <= start <= end <= len(text):
                raise ValueError(f"{problem}; tokens must lie in the text, in order and apart")
            if start < end:
                spans.append((start, end))
            reached = end
        return spans


class Stages:
    """A dataset's pipelines, looked up by their stages' names."""

    def __init__(self, pipelines: Pipelines) -> None:
        self.pipelines = pipelines
        self._named: dict[StageNames, Pipeline] = {}

    def named(self, names: StageNames) -> Pipeline:
        if names not in self._named:
            self._named[names] = Pipeline.named(self.pipelines, names)
        return self._named[names]

    def active(self) -> Pipeline:
        return self.named(ACTIVE.get())


def _apply(stage: TextStage, texts: list[str], name: str) -> list[str]:
    results = stage.map(texts) if type(stage) is Normalizer else [stage(text) for text in texts]
    if set(map(type, results)) - {str}:
        for text, result in zip(texts, results, strict=True):
            if not isinstance(result, str):
                raise TypeError(
                    f"{name} must return a string, but gave {type(result).__name__} "
                    f"for {cut(text)!r}"
                )
    return results
