"""A frozen dataset as columns of token ids. Related metrics share what is computed here."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from werdict import _core
from werdict._support.columns import Side
from werdict.dataset.alignments import ErrorAlignments, WordAlignments
from werdict.dataset.key_terms import KeyTerms
from werdict.dataset.text import Spanned
from werdict.preprocessing import batch
from werdict.preprocessing.batch import Columns, Ints, Numbered, Tokenized
from werdict.preprocessing.context import StageNames, set_pipeline
from werdict.preprocessing.pipelines import Pipeline

if TYPE_CHECKING:
    from werdict.dataset.dataset import Dataset
    from werdict.dataset.vocabulary import Vocabulary

Result = TypeVar("Result")

_FEW_ROWS = 20


class Corpus:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        rows = dataset._rows
        self.raw: Columns = {"reference": rows.references, "hypothesis": rows.hypotheses}
        self._results: dict[Hashable, Any] = {}

    def once(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """Nothing is kept of a computation that raises, so it can be tried again."""
        if key not in self._results:
            self._results.setdefault(key, compute())
        result: Result = self._results[key]
        return result

    def tokenized(self, pipeline: Pipeline) -> Tokenized:
        def tokenize() -> Tokenized:
            key = "pieces", pipeline.names[0], pipeline.tokenizes_by_word
            pieces = self.once(key, lambda: batch.cut_into_pieces(self.raw, pipeline))
            return Tokenized(pieces, pipeline)

        return self.once(("tokenized", pipeline.names[:2]), tokenize)

    def compared(self, names: StageNames, normalized: bool = True) -> Compared:
        pipeline = self.dataset._stages.named(names)
        return self.once((names, normalized), lambda: Compared(self, pipeline, normalized))

    def terms(self, vocabulary: Vocabulary, names: StageNames) -> tuple[list[str], list[str]]:
        with set_pipeline(*names):
            return self.once((vocabulary._state, names), lambda: vocabulary._resolve(self.dataset))


class Compared:
    """Both sides' tokens under one pipeline, in the form in which they are compared."""

    def __init__(self, corpus: Corpus, pipeline: Pipeline, normalized: bool) -> None:
        self.corpus = corpus
        self.pipeline = pipeline
        self.normalizing = pipeline if normalized else None
        self._looks = 0

    @property
    def tokenized(self) -> Tokenized:
        return self.corpus.tokenized(self.pipeline)

    @cached_property
    def tokens(self) -> Numbered:
        return self.tokenized.tokens(self.normalizing)

    @property
    def sides(self) -> tuple[_core.TokenRows, _core.TokenRows]:
        return self.tokens.rows["reference"], self.tokens.rows["hypothesis"]

    def lengths(self, side: Side) -> Ints:
        return np.diff(self.tokens.rows[side].offsets())

    def standardized(self, side: Side) -> list[str]:
        return batch.standardized(self.corpus.raw[side], self.pipeline)

    def spanned(self, side: Side, row: int) -> Spanned:
        return Spanned.of(self.corpus.raw[side][row], self.pipeline)

    def forms(self, side: Side, row: int) -> list[str]:
        return list(map(self.tokens.strings.__getitem__, self.tokens.rows[side].row(row)))

    def form_of(self, text: str) -> str:
        return text if self.normalizing is None else self.normalizing.normalize_one(text)

    @cached_property
    def levenshtein(self) -> WordAlignments:
        return WordAlignments(self, _core.align(*self.sides))

    @cached_property
    def error_align(self) -> ErrorAlignments:
        return ErrorAlignments(self.levenshtein, np.ones(len(self.levenshtein.ops), bool))

    def error_align_for(self, row: int) -> ErrorAlignments:
        """Alignments that include this row's. A look at a few rows does not wait for them all."""
        self._looks += 1
        if self._looks > _FEW_ROWS or "error_align" in vars(self):
            return self.error_align
        return ErrorAlignments(self.levenshtein, np.arange(len(self.levenshtein.ops)) == row)

    def key_terms(
        self, vocabulary: Vocabulary, keep_nested: bool = False, add_capitalized: bool = False
    ) -> KeyTerms:
        key = self, vocabulary._state, keep_nested, add_capitalized
        return self.corpus.once(
            key, lambda: KeyTerms(self, vocabulary, keep_nested, add_capitalized)
        )
