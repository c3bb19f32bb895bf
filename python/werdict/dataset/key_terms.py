"""Where a vocabulary's terms occur in a dataset, and what became of each occurrence."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict.alignment import Op, OpType
from werdict.dataset.alignments import (
    ErrorAlignedRow,
    ErrorAlignments,
    WordAlignments,
    count_per_row,
)
from werdict.dataset.text import KeyTerm, TextType
from werdict.preprocessing.batch import Ints, Tokenized, cut_into_pieces
from werdict.preprocessing.tokenization import join_tokens

if TYPE_CHECKING:
    from werdict.dataset.corpus import Compared
    from werdict.dataset.vocabulary import Vocabulary

Flags = NDArray[np.bool_]

EXACT_CHARACTERS = _core.Split("char", separators="space", collapse=False, strip=False, nfc=False)


class Occurrences:
    """One side's matches, row after row. Tokens are counted from the start of their row."""

    def __init__(self, matches: _core.TermMatches, tokens: _core.TokenRows, names: int) -> None:
        self.matches = matches
        self.offsets = matches.offsets()
        self.starts, self.stops, terms = matches.columns()
        # Capitalized variants are numbered after the terms, in the same order.
        self.terms = terms % max(names, 1)
        self.counts = np.diff(self.offsets)
        self.rows = np.repeat(np.arange(len(tokens)), self.counts)
        self.token_offsets = tokens.offsets()

    def in_row(self, row: int) -> list[tuple[int, int, int]]:
        """The start, stop and term of each."""
        part = slice(self.offsets[row], self.offsets[row + 1])
        columns = (column[part].tolist() for column in (self.starts, self.stops, self.terms))
        return list(zip(*columns, strict=True))

    def token_ranges(self) -> tuple[Ints, Ints]:
        """Starts and stops among all the side's tokens."""
        row_starts = self.token_offsets[self.rows]
        return row_starts + self.starts, row_starts + self.stops

    def covered(self) -> Flags:
        """For each of the side's tokens, whether it is part of a term."""
        depth = np.zeros(self.token_offsets[-1] + 1, np.int32)
        for edges, change in zip(self.token_ranges(), (1, -1), strict=True):
            np.add.at(depth, edges, change)
        return np.cumsum(depth[:-1], dtype=np.int32) > 0


class TermTokens(NamedTuple):
    """Per row, one side's tokens that are part of a term."""

    total: Ints
    matched: Ints
    unpaired: Ints
    """Deleted from the reference, or inserted in the hypothesis."""


class Closeness(NamedTuple):
    """Per occurrence in a reference."""

    edits: Ints
    lengths: Ints
    heard: list[str]
    """The whole hypothesis tokens that stand for it."""


class KeyTerms:
    def __init__(
        self, compared: Compared, vocabulary: Vocabulary, keep_nested: bool, add_capitalized: bool
    ) -> None:
        self.compared = compared
        self._vocabulary = vocabulary
        terms, heard_only = compared.corpus.terms(vocabulary, compared.pipeline.names)
        self.names = terms + heard_only
        self._key_terms: dict[int, KeyTerm] = {}

        def find(rows: _core.TokenRows, names: int, texts: _core.TokenRows) -> Occurrences:
            return Occurrences(_core.TermMatches(rows, texts, keep_nested), texts, names)

        references, hypotheses = compared.sides
        rows = self._encode(terms, add_capitalized)
        self.said = find(rows, len(terms), references)
        rows = self._encode(self.names, add_capitalized) if heard_only else rows
        self.heard = find(rows, len(self.names), hypotheses)

    def _encode(self, terms: list[str], add_capitalized: bool) -> _core.TokenRows:
        """The terms in the dataset's token ids. Tokens that it lacks share one unused id."""
        pipeline, known = self.compared.pipeline, self.compared.tokens.strings
        tokenized = Tokenized(cut_into_pieces({"reference": terms}, pipeline), pipeline)
        id_of = {token: number for number, token in enumerate(known)}

        def encode(forms: list[str]) -> _core.TokenRows:
            ids = np.array([id_of.get(form, len(known)) for form in forms], np.uint32)
            return tokenized.relabelled(known, ids).rows["reference"]

        rows = encode(tokenized.forms(self.compared.normalizing))
        if not add_capitalized:
            return rows
        ids, offsets = rows.ids(), rows.offsets()
        variants, firsts = ids.copy(), offsets[:-1][np.diff(offsets) > 0]
        variants[firsts] = encode([form.capitalize() for form in tokenized.distinct]).ids()[firsts]
        all_offsets = np.concatenate([offsets, offsets[1:] + len(ids)])
        return _core.TokenRows(np.concatenate([ids, variants]), all_offsets)

    def key_term(self, term: int) -> KeyTerm:
        if term not in self._key_terms:
            stages = self.compared.corpus.dataset._stages
            self._key_terms[term] = KeyTerm(
                self.names[term], TextType.KEY_TERM, self._vocabulary, stages
            )
        return self._key_terms[term]

    @cached_property
    def aligned(self) -> WordAlignments:
        """Among the cheapest alignments, those that match the most term tokens."""
        matches = self.said.matches, self.heard.matches
        ops = _core.align_favouring_terms(*self.compared.sides, *matches)
        return WordAlignments(self.compared, ops)

    @cached_property
    def said_intact(self) -> Flags:
        """Per occurrence in a reference, whether it is a true positive."""
        return self._intact(self.said, OpType.INSERT)

    @cached_property
    def heard_intact(self) -> Flags:
        """Per occurrence in a hypothesis; the others are false positives."""
        return self._intact(self.heard, OpType.DELETE)

    def _intact(self, side: Occurrences, other_sides_op: OpType) -> Flags:
        ops = self.aligned.ops.ops()
        # Operations are located among the few edits, to need no array of positions per token.
        edits = np.flatnonzero(ops)
        is_others = ops[edits] == other_sides_op.value
        tokens_before = edits - (np.cumsum(is_others) - is_others)
        own, between = tokens_before[~is_others], tokens_before[is_others]
        starts, stops = side.token_ranges()
        has_own_edit = np.searchsorted(own, starts) < np.searchsorted(own, stops)
        is_parted = np.searchsorted(between, starts + 1) < np.searchsorted(between, stops)
        intact: Flags = ~(has_own_edit | is_parted)
        return intact

    @cached_property
    def said_tokens(self) -> TermTokens:
        return self._term_tokens(self.said, OpType.DELETE, OpType.INSERT)

    @cached_property
    def heard_tokens(self) -> TermTokens:
        return self._term_tokens(self.heard, OpType.INSERT, OpType.DELETE)

    def _term_tokens(self, side: Occurrences, own_op: OpType, other_sides_op: OpType) -> TermTokens:
        ops = self.aligned.ops.ops()
        ops, covered = ops[ops != other_sides_op.value], side.covered()
        kinds = covered, covered & (ops == OpType.MATCH.value), covered & (ops == own_op.value)
        return TermTokens(*(count_per_row(flags, side.token_offsets) for flags in kinds))

    @cached_property
    def error_aligned(self) -> ErrorAlignments:
        return ErrorAlignments(self.aligned, self.said.counts > 0)

    @cached_property
    def closeness(self) -> Closeness:
        """How nearly each term was heard, in characters, by error alignment."""
        said, spelled, cuts, heard = [], [], [], []
        for row in np.flatnonzero(self.said.counts).tolist():
            aligned = ErrorAlignedRow(self.error_aligned, row)
            for start, stop, _ in self.said.in_row(row):
                stretch = aligned.stretch(start, stop)
                ops = aligned.ops(stretch, start)
                said.append(_join([(op.ref, op.ref_span) for op in ops]))
                spelled.append(_join([(op.hyp, op.hyp_span) for op in ops]))
                cuts.append(ops[0].hyp_left_partial + ops[-1].hyp_right_partial)
                heard.append(_whole_tokens(aligned, stretch, ops))
        edits, lengths = _core.pair_distances(said, spelled, EXACT_CHARACTERS)
        return Closeness(edits + np.array(cuts, np.int64), lengths, heard)


def _join(parts: list[tuple[str | None, slice | None]]) -> str:
    texts = [text for text, _ in parts if text is not None]
    return join_tokens(texts, [(span.start, span.stop) for _, span in parts if span is not None])


def _whole_tokens(aligned: ErrorAlignedRow, stretch: range, ops: list[Op]) -> str:
    places = [aligned.heard[i] for i, op in zip(stretch, ops, strict=True) if op.hyp is not None]
    tokens = slice(places[0][0], places[-1][2] + 1) if places else slice(0)
    return join_tokens(aligned.heard_forms[tokens], aligned.heard_spans[tokens])
