"""Extractors, which find a vocabulary's terms in the dataset itself."""

from __future__ import annotations

import re
from typing import ClassVar

import numpy as np
import regex

from werdict._support.columns import SIDES, Side
from werdict.dataset import Dataset, TokenList
from werdict.dataset.corpus import Corpus
from werdict.preprocessing.context import ACTIVE

__all__ = [
    "ORTHOGRAPHICALLY_COMPLEX_TERM_DEFAULT_PATTERN",
    "OrthographicallyComplexTermExtractor",
    "RegexExtractor",
    "match_token_regex",
]

Pattern = str | regex.Pattern[str] | re.Pattern[str]

_PIECE = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*+"
_SIGNS_OF_COMPLEXITY = (
    # Greek beside another script or a digit, or a lone Greek letter that is not an article.
    r"(?=.*\p{Greek})(?=.*[^\p{Greek}\p{M}\-])",
    r"(?![ηοΗΟ])[α-ωΑ-Ω]$",
    # A capital after another letter of its piece.
    r"(?:[^\-]*+-)*?[^\-\p{Lu}\p{Ll}]*+[\p{Lu}\p{Ll}][^\-\p{Lu}]*+\p{Lu}",
    # A lone capital among several pieces.
    r"\p{Lu}-|.*-\p{Lu}(?:-|$)",
    # A digit after a letter, or a capital after a digit.
    r"\P{L}*+\p{L}\P{Nd}*+\p{Nd}",
    r"\P{Nd}*+\p{Nd}\P{Lu}*+\p{Lu}",
)

ORTHOGRAPHICALLY_COMPLEX_TERM_DEFAULT_PATTERN = (
    f"(?={'|'.join(_SIGNS_OF_COMPLEXITY)}){_PIECE}(?:-{_PIECE})*+"
)


def _compiled(pattern: Pattern) -> regex.Pattern[str] | re.Pattern[str]:
    """Compiles a pattern with the `regex` package, unless it is compiled already."""
    return regex.compile(pattern) if isinstance(pattern, str) else pattern


def match_token_regex(tokens: TokenList, pattern: Pattern) -> list[slice]:
    """Returns a one-token slice for each token whose standardized form matches in full."""
    matches = map(_compiled(pattern).fullmatch, tokens.standardized)
    return [slice(index, index + 1) for index, match in enumerate(matches) if match]


class RegexExtractor:
    """An extractor of the standardized reference tokens that match a pattern in full."""

    default_pattern: ClassVar[Pattern] = "(?!)"
    """For subclasses to set. This one matches nothing."""

    def __init__(self, pattern: Pattern | None = None) -> None:
        self.pattern = _compiled(self.default_pattern if pattern is None else pattern)

    def __call__(self, dataset: Dataset) -> set[str]:
        return self._matching(dataset, "reference")

    def _matching(self, dataset: Dataset, side: Side) -> set[str]:
        """Returns the distinct tokens of one side that match the pattern."""
        # Extracting terms must not freeze the dataset.
        corpus = dataset._corpus if dataset.is_frozen else Corpus(dataset)
        found: set[str] = set()
        for part in corpus.tokenization(ACTIVE.get(), normalized=False).parts:
            tokens = part.written[SIDES.index(side)]
            present = tokens.lexicon().take(np.flatnonzero(np.bincount(tokens.ids())))
            found.update(filter(self.pattern.fullmatch, present.to_list()))
        return found

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.pattern.pattern!r})"


class OrthographicallyComplexTermExtractor(RegexExtractor):
    """An extractor of acronyms, codes and the like: `MRI`, `mmHg`, `HbA1c`, `X-ray`, `α-helix`."""

    default_pattern = ORTHOGRAPHICALLY_COMPLEX_TERM_DEFAULT_PATTERN

    def in_hypotheses(self, dataset: Dataset) -> set[str]:
        """Returns the hypotheses' complex terms, which count even if no reference has them."""
        return self._matching(dataset, "hypothesis")

    def is_owed_to_capitals(self, term: str) -> bool:
        """Returns whether a term is complex only because of its capitals: `MRI`, but not `CO2`.

        In a hypothesis that has no lower case, such a term is no false positive.
        """
        return bool(self.pattern.fullmatch(term)) and not self.pattern.fullmatch(term.lower())
