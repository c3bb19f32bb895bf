"""A frozen dataset as columns of tokens. Related metrics share what is computed here."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict._support.columns import SIDES
from werdict.dataset.key_terms import KeyTerms
from werdict.preprocessing import languages
from werdict.preprocessing.built_in import BuiltInTokenizer
from werdict.preprocessing.catalog import Catalog
from werdict.preprocessing.context import StageNames, set_pipeline
from werdict.preprocessing.preprocessor import Preprocessor
from werdict.preprocessing.stages import TextPair, TokenPair

if TYPE_CHECKING:
    from werdict.dataset.dataset import Dataset
    from werdict.dataset.vocabulary import Vocabulary

Result = TypeVar("Result")

# Error alignment is slow, so one example's is computed with only this many rows.
_BLOCK_ROWS = 1024


class Corpus:
    """The texts of a frozen dataset, and a cache of what its metrics compute from them."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        rows = dataset._rows
        self.raw = _core.Texts(rows.references, SIDES[0]), _core.Texts(rows.hypotheses, SIDES[1])
        self.groups = dataset._options.groups(rows)
        self._results: dict[Hashable, Any] = {}

    def once(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """Returns the cached result for `key`, computing it on first use.

        Nothing is cached if `compute` raises, so it can be tried again.
        """
        if key not in self._results:
            self._results.setdefault(key, compute())
        result: Result = self._results[key]
        return result

    def tokenization(self, names: StageNames, normalized: bool = True) -> Tokenization:
        """Returns the dataset's tokens under the pipeline with these stage names."""
        return self.once((names, normalized), lambda: Tokenization(self, names, normalized))

    def terms(self, vocabulary: Vocabulary, names: StageNames) -> tuple[list[str], list[str]]:
        """Returns a vocabulary's terms under a pipeline, and those for hypotheses only."""
        with set_pipeline(*names):
            return self.once((vocabulary._state, names), lambda: vocabulary._resolve(self.dataset))

    @cached_property
    def order(self) -> NDArray[np.int64]:
        """The indices that restore row order after the languages' rows are concatenated."""
        return np.argsort(np.concatenate([rows or [] for _, rows in self.groups]))


class LanguagePart:
    """The rows of one language, taken through the three stages."""

    def __init__(
        self,
        corpus: Corpus,
        catalog: Catalog,
        rows: list[int] | None,
        names: StageNames,
        normalized: bool,
    ) -> None:
        self.catalog, self.rows, self._corpus = catalog, rows, corpus
        self.stages = catalog.named(names, normalized)
        references, hypotheses = corpus.raw
        self.raw = corpus.raw if rows is None else (references.take(rows), hypotheses.take(rows))

    @cached_property
    def reconciled(self) -> TokenPair | None:
        """The words of both sides, if the preset reconciles them."""
        return self.stages.reconciled(self.raw)

    @property
    def standardized(self) -> TextPair:
        """Both sides' texts after the standardizer."""

        def standardize() -> TextPair:
            if self.reconciled:
                return self.reconciled[0].spelled(), self.reconciled[1].spelled()
            (references, hypotheses), apply = self.raw, self.stages.standardize
            return apply(references, SIDES[0]), apply(hypotheses, SIDES[1])

        return self._corpus.once((self.catalog, id(self.stages.standardizer)), standardize)

    def originals(self) -> TokenPair:
        """Returns `tokens`, with their spans in the texts as they were added."""
        if self.reconciled is None:
            first, second = map(self.stages.placed_in, self.tokens, self.raw)
            return first, second
        references, hypotheses = self.reconciled
        words = references.lexicon()
        table = self.stages.tokenize((words, words))[0]
        return references.expanded(table), hypotheses.expanded(table)

    @property
    def written(self) -> TokenPair:
        """The tokens as they stand in the standardized texts."""
        key = self.catalog, id(self.stages.standardizer), id(self.stages.tokenizer)
        return self._corpus.once(key, lambda: self.stages.tokenize(self.standardized))

    def forms(self, written: _core.Tokens) -> _core.Tokens:
        """Returns the normalized form of each distinct token of `written`."""
        self._check_language()
        return self._corpus.once((self, "forms"), lambda: self.stages.forms(written.lexicon()))

    @cached_property
    def tokens(self) -> TokenPair:
        """Both sides' tokens, in the form in which they are compared."""
        if self.stages.normalizer is None:
            self._check_language()
            return self.written
        # Few metrics need the written tokens, and the core is quick to make them again.
        is_built_in = isinstance(self.stages.tokenizer, BuiltInTokenizer)
        first, second = self.stages.tokenize(self.standardized) if is_built_in else self.written
        first = first.respelled(forms := self.forms(first))
        return first, second.respelled(forms)

    def character_distances(self) -> NDArray[np.int64]:
        """Returns each row's character edits and reference length, with shape (2, rows)."""
        if isinstance(self.stages.standardizer, Preprocessor):
            by_character = self.catalog.preset(unit="char")
            return _core.pair_distances(*by_character.prepared(*self.raw), by_character.pipeline)
        references, hypotheses = self.tokens
        return _core.pair_distances(
            references.joined(), hypotheses.joined(), self.catalog.characters
        )

    def _check_language(self) -> None:
        """Raises if English was assumed and the references have too many accents for it."""
        try:
            if self.stages.assumes_english:
                languages.check_english(self.raw[0])
        except languages.LanguageNeededError as error:
            raise (error if self.rows is None else error.among(self.rows)) from None


class Tokenization:
    """Both sides' tokens under one pipeline, in the form in which they are compared."""

    def __init__(self, corpus: Corpus, names: StageNames, normalized: bool) -> None:
        self.corpus, self.names, self.normalized = corpus, names, normalized
        self.parts = [LanguagePart(corpus, *group, names, normalized) for group in corpus.groups]
        self.main = corpus.dataset._options.main.named(names, normalized)
        """The stages for what belongs to no one row."""

    @cached_property
    def sides(self) -> TokenPair:
        """The tokens of the references and of the hypotheses, in row order."""
        return self.joined_tokens([part.tokens for part in self.parts])

    def originals(self) -> TokenPair:
        """Returns `sides`, with their spans in the texts as they were added."""
        return self.joined_tokens([part.originals() for part in self.parts])

    def joined_tokens(self, parts: list[Any]) -> TokenPair:
        """Puts the languages' tokens back in the order of the rows."""
        if len(parts) == 1:
            return parts[0][0], parts[0][1]
        references, hypotheses = _core.Tokens.concat(([p[0] for p in parts], [p[1] for p in parts]))
        return references.take(self.corpus.order), hypotheses.take(self.corpus.order)

    def per_row(self, count: Callable[[LanguagePart], NDArray[Any]]) -> NDArray[Any]:
        """Calls `count` for each language, and merges the results by row, along their last axis."""
        if len(self.parts) == 1:
            return count(self.parts[0])
        return np.concatenate([count(part) for part in self.parts], axis=-1)[..., self.corpus.order]

    def levenshtein(self, costs: Any = "unit", merge_compounds: bool = False) -> _core.Alignments:
        """Returns the minimum-edit alignment of every row."""
        preset = self.main.standardizer
        compounds = preset.compounds if isinstance(preset, Preprocessor) else {True: "any"}.get
        rules = costs, compounds(bool(merge_compounds))
        return self.corpus.once((self, *rules), lambda: _core.Alignments(*self.sides, *rules))

    def error_align(self, row: int | None = None) -> _core.Alignments:
        """Returns the error alignments of all rows, or of a block of them that has `row`."""
        anchors = self.levenshtein()
        block = None if row is None or len(anchors) <= _BLOCK_ROWS else row // _BLOCK_ROWS

        def align() -> _core.Alignments:
            rows = np.arange(len(anchors))
            some = anchors if block is None else anchors.take(rows[rows // _BLOCK_ROWS == block])
            return some.by_error(np.ones(len(some), bool))

        return self.corpus.once((self, "error_align", block), align)

    def row_of_error_align(self, row: int) -> tuple[_core.Alignments, int]:
        """Returns the block of error alignments that has `row`, and the row's index in it."""
        return self.error_align(row), row % _BLOCK_ROWS

    def key_terms(
        self, vocabulary: Vocabulary, keep_nested: bool = False, add_capitalized: bool = False
    ) -> KeyTerms:
        """Returns the occurrences of a vocabulary's terms in these tokens."""
        key = self, vocabulary._state, keep_nested, add_capitalized
        return self.corpus.once(
            key, lambda: KeyTerms(self, vocabulary, keep_nested, add_capitalized)
        )
