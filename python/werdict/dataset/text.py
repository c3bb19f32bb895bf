"""One side of an example, as the active pipeline sees it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from itertools import chain
from typing import Any

from werdict import _core
from werdict._support.reprs import cut, listed
from werdict.dataset.tokens import Token, TokenList, TypedTuple
from werdict.preprocessing.catalog import Catalog
from werdict.preprocessing.pipelines import Pipelines
from werdict.preprocessing.stages import Stages


class TextType(str, Enum):
    REF = "ref"
    HYP = "hyp"
    KEY_TERM = "key_term"


class Text:
    def __init__(self, raw: str, text_type: TextType, src: Any, catalog: Catalog) -> None:
        self._raw, self._text_type, self._src, self._catalog = raw, text_type, src, catalog
        self._standardized: dict[int, str] = {}
        self._tokens: dict[tuple[int, int], TokenList] = {}

    @property
    def raw(self) -> str:
        return self._raw

    @property
    def text_type(self) -> TextType:
        return self._text_type

    @property
    def src(self) -> Any:
        """The `Example`, or for a key term its `Vocabulary`."""
        return self._src

    @property
    def pipelines(self) -> Pipelines:
        return self._catalog.pipelines

    @property
    def standardized(self) -> str:
        """The text after the active standardizer."""
        return self._standardized_under(self._catalog.active())

    @property
    def tokens(self) -> TokenList:
        """The tokens that the active tokenizer finds in the standardized text."""
        return self._tokens_under(self._catalog.active())

    def _standardized_under(self, stages: Stages) -> str:
        key = id(stages.standardizer)
        if key not in self._standardized:
            self._standardized[key] = stages.standardize(_core.Texts(self._raw, "reference"))[0]
        return self._standardized[key]

    def _tokens_under(self, stages: Stages) -> TokenList:
        key = id(stages.standardizer), id(stages.tokenizer)
        if key not in self._tokens:
            whole = self._standardized_under(stages)
            spans = enumerate(stages.spans(whole))
            self._tokens[key] = TokenList([Token(self, whole, i, *span) for i, span in spans])
        return self._tokens[key]

    def joined(self, normalized: bool = True) -> str:
        """The tokens, with a space wherever two did not touch."""
        return self.tokens.joined(normalized)

    def get_key_term_matches(
        self,
        vocab: str,
        normalized: bool = True,
        add_capitalized: bool = False,
        allow_subset_matches: bool = False,
    ) -> list[KeyTermMatch]:
        """Matches of the attached vocabulary of this name; none if there is no such vocabulary."""
        if self._text_type is TextType.KEY_TERM or vocab not in self._src.vocabs:
            return []
        matches: list[KeyTermMatch] = self._src.src.vocabularies[vocab].find_matches(
            self,
            normalized=normalized,
            add_capitalized=add_capitalized,
            allow_subset_matches=allow_subset_matches,
        )
        return matches

    def __repr__(self) -> str:
        return f'{type(self).__name__}("{cut(self._raw)}")'


class KeyTerm(Text):
    """A term of a vocabulary."""


@dataclass(frozen=True, repr=False)
class KeyTermMatch:
    """Tokens `start` to `stop` of the text `src` are `key_term`."""

    start: int
    stop: int
    src: Text
    key_term: KeyTerm
    tokens: TokenList

    @property
    def token_slice(self) -> slice:
        return slice(self.start, self.stop)

    @property
    def side(self) -> TextType:
        return self.src.text_type

    def __hash__(self) -> int:
        return hash((self.start, self.stop, self.src, self.key_term))

    def __repr__(self) -> str:
        return f"KeyTermMatch(term={self.key_term.raw!r}, span=({self.start}, {self.stop}))"


class TextTokenList(TypedTuple[TokenList]):
    @property
    def standardized(self) -> list[list[str]]:
        return [tokens.standardized for tokens in self]

    @property
    def normalized(self) -> list[list[str]]:
        return [tokens.normalized for tokens in self]

    @property
    def flat(self) -> TokenList:
        return TokenList(chain.from_iterable(self))

    def __repr__(self) -> str:
        def show(tokens: TokenList) -> str:
            more = ", ..." * (len(tokens) > 5)
            return f"TokenList([{',  '.join(map(repr, tokens[:5]))}{more}])"

        return listed("TextTokenList", self, show)


class TextList(TypedTuple[Text]):
    @property
    def raw(self) -> list[str]:
        return [text.raw for text in self]

    @property
    def standardized(self) -> list[str]:
        return [text.standardized for text in self]

    @property
    def tokens(self) -> TextTokenList:
        return TextTokenList(text.tokens for text in self)
