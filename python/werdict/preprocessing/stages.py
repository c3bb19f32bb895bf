"""Three stages put together, and run over whole columns.

A built-in stage runs in the core. A user's stage runs once per distinct text, word or token, and
what it returns is checked here.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from werdict import _core
from werdict._support.columns import SIDES, Side, numbered
from werdict._support.reprs import cut
from werdict.preprocessing.built_in import BuiltInNormalizer, BuiltInTokenizer
from werdict.preprocessing.context import StageNames
from werdict.preprocessing.pipelines import TextStage, TokenStage
from werdict.preprocessing.preprocessor import Preprocessor
from werdict.preprocessing.tokenization import Tokenizer

Span = tuple[int, int]
TextPair = tuple[_core.Texts, _core.Texts]
TokenPair = tuple[_core.Tokens, _core.Tokens]

_AT_SPACES = _core.Pipeline.exact("word")


@dataclass(frozen=True, eq=False)
class Stages:
    """A standardizer, a tokenizer and a normalizer, to run over whole columns."""

    names: StageNames
    standardizer: TextStage | Preprocessor
    """A preset does all its work here, and leaves nothing to a normalizer."""
    tokenizer: TokenStage
    normalizer: TextStage | None
    assumes_english: bool
    _forms: dict[str, str] = field(default_factory=dict)

    def standardize(self, texts: _core.Texts, side: Side = "reference") -> _core.Texts:
        """Applies the standardizer to each text."""
        if isinstance(self.standardizer, Preprocessor):
            return self.standardizer.rewrite(texts, side)
        return _apply(self.standardizer, texts, side, f"the standardizer {self.names[0]!r}")

    def reconciled(self, sides: TextPair) -> TokenPair | None:
        """Returns both sides' words, the hypothesis rewritten towards the reference, under `fair`.

        Under any other standardizer it returns `None`.
        """
        preset = self.standardizer
        is_reconciled = isinstance(preset, Preprocessor) and preset.reconciles
        return preset.pipeline.encode_pair(*sides)[:2] if is_reconciled else None  # type: ignore[union-attr]

    def tokenize(self, sides: TextPair) -> TokenPair:
        """Returns the tokens of two columns of standardized texts, in one lexicon."""
        if isinstance(self.tokenizer, BuiltInTokenizer):
            return self.tokenizer.core.encode_pair(*sides)[:2]
        if isinstance(self.tokenizer, Tokenizer) and self.tokenizer.stops_at_spaces:
            references, hypotheses, _ = _AT_SPACES.encode_pair(*sides)
            words = references.lexicon()
            table = _core.Tokens.cut(words, self._spans_by_word(words.to_list()))
            return references.expanded(table), hypotheses.expanded(table)
        numbers: dict[str, int] = {}
        rows = [numbered(side.to_list(), numbers) for side in sides]
        table = _core.Tokens.cut(list(numbers), [self.spans(text) for text in numbers])
        return table.take(rows[0]), table.take(rows[1])

    def forms(self, tokens: _core.Texts) -> _core.Tokens:
        """Returns what each of `tokens` is compared as, as a table for `Tokens.respelled`."""
        return _core.Tokens.cut(self._normalize(tokens))

    def form_of(self, token: str) -> str:
        """Returns one token after the normalizer, which runs once for each distinct token."""
        if token not in self._forms:
            self._forms[token] = self._normalize(_core.Texts(token, SIDES[0]))[0]
        return self._forms[token]

    def _normalize(self, tokens: _core.Texts) -> _core.Texts:
        if self.normalizer is None:
            return tokens
        return _apply(self.normalizer, tokens, SIDES[0], f"the normalizer {self.names[2]!r}")

    def placed_in(self, tokens: _core.Tokens, originals: _core.Texts) -> _core.Tokens:
        """Returns tokens of standardized texts with their spans in the texts as they were given."""
        stage = self.standardizer
        if isinstance(stage, Preprocessor) and stage.function is None:
            return tokens.placed_in(originals, stage.rewriter)
        is_built_in = isinstance(stage, BuiltInNormalizer)
        return tokens.placed_in(originals, stage.core if is_built_in else None)  # type: ignore[union-attr]

    def spans(self, text: str) -> list[Span]:
        """Returns where the tokens of a standardized text are. An empty match is no token."""
        if isinstance(self.tokenizer, BuiltInTokenizer):
            return self.tokenizer.core.encode(text).spans(0)
        if type(self.tokenizer) is Tokenizer:
            matches = self.tokenizer.pattern.finditer(text)
            return [span for match in matches if (span := match.span())[0] < span[1]]
        spans, reached = [], 0
        for found in self.tokenizer(text):
            start, end = self._checked_span(found, text, reached)
            if start < end:
                spans.append((start, end))
            reached = end
        return spans

    def _checked_span(self, found: Any, text: str, reached: int) -> Span:
        """Returns the start and the end of what a user's tokenizer gave, or raises if invalid."""
        span = found.span() if hasattr(found, "span") else found
        is_pair = isinstance(span, (tuple, list)) and len(span) == 2
        if is_pair and reached <= span[0] <= span[1] <= len(text):
            return span[0], span[1]
        problem = f"the tokenizer {self.names[1]!r} gave {found!r} for {cut(text)!r}"
        if not is_pair:
            raise TypeError(f"{problem}; it must give regex matches or (start, end) pairs")
        raise ValueError(f"{problem}; tokens must lie in the text, in order and apart")

    def _spans_by_word(self, words: list[str]) -> list[list[Span]]:
        """Tokenizes all the words in one call, which also shows if a match can hold a space."""
        spans: list[list[Span]] = [[] for _ in words]
        word = offset = 0
        for start, end in self.spans(" ".join(words)):
            while start > offset + len(words[word]):
                offset += len(words[word]) + 1
                word += 1
            if end > offset + len(words[word]):
                raise ValueError(
                    f"the tokenizer {self.names[1]!r} matches a space, so it cannot have "
                    "stops_at_spaces=True"
                )
            spans[word].append((start - offset, end - offset))
        return spans


def _apply(stage: TextStage, texts: _core.Texts, side: Side, name: str) -> _core.Texts:
    """Applies a stage to each text. A user's runs once per distinct text, and must give a str."""
    if isinstance(stage, BuiltInNormalizer):
        return stage.core.rewrite(texts, side)
    given = texts.to_list()
    results = {text: stage(text) for text in dict.fromkeys(given)}
    for text, result in results.items():
        if not isinstance(result, str):
            kind = type(result).__name__
            raise TypeError(f"{name} must return a string, but gave {kind} for {cut(text)!r}")
    return _core.Texts([results[text] for text in given], side)
