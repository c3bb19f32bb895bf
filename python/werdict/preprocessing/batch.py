"""A pipeline run over whole columns of texts.

Transcripts repeat their words. So texts are cut into *pieces*, each distinct piece goes through
the pipeline once, and the core puts the results back in place. A piece is what lies between
spaces, or a whole text for a tokenizer that may look across them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict._support.columns import Side
from werdict.preprocessing.pipelines import Pipeline
from werdict.preprocessing.tokenization import Span, close_up, spaced

Ints = NDArray[np.int64]
Columns = dict[Side, list[str]]

_AT_SPACES = _core.Split("word", separators="space", collapse=False, strip=False, nfc=False)

# Rows are turned into Python objects this many at a time, to bound memory and hear Ctrl-C.
_CHUNK = 20_000


@dataclass(frozen=True)
class Numbered:
    """Each side's rows, as ids of distinct strings."""

    strings: list[str]
    rows: dict[Side, _core.TokenRows]

    def replaced(self, strings: list[str], table: _core.TokenRows) -> Numbered:
        """With each id replaced by its row of `table`, whose ids stand for `strings`."""
        rows = {side: _core.expand(rows, table) for side, rows in self.rows.items()}
        return Numbered(strings, rows)


def number(strings: Iterable[str]) -> tuple[list[str], NDArray[np.uint32]]:
    """The distinct strings, and the index among them of each string given."""
    ids: dict[str, int] = {}
    numbers = [ids.setdefault(string, len(ids)) for string in strings]
    return list(ids), np.array(numbers, np.uint32)


def offsets_of(lengths: Any) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def code_points(strings: Sequence[str]) -> _core.TokenRows:
    points = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), "<u4")
    return _core.TokenRows(points.astype(np.uint32), offsets_of(list(map(len, strings))))


def cut_into_pieces(columns: Columns, pipeline: Pipeline) -> Numbered:
    """Standardized pieces. They depend on the tokenizer only through `tokenizes_by_word`."""
    if not (pipeline.tokenizes_by_word and pipeline.standardizes_by_word):
        columns = {side: standardized(texts, pipeline) for side, texts in columns.items()}
    if not pipeline.tokenizes_by_word:
        texts, ids = number(chain(*columns.values()))
        ends = pairwise(offsets_of([len(column) for column in columns.values()]))
        whole = (_core.TokenRows(ids[a:b], np.arange(b - a + 1, dtype=np.int64)) for a, b in ends)
        return Numbered(texts, dict(zip(columns, whole, strict=True)))
    lexicon = _core.Lexicon()
    rows = {side: lexicon.encode(texts, _AT_SPACES, side) for side, texts in columns.items()}
    words = lexicon.tokens()
    if pipeline.standardizes_by_word and words:
        words = pipeline.standardizer(" ".join(words)).split(" ")
    return Numbered(words, rows)


def standardized(texts: list[str], pipeline: Pipeline) -> list[str]:
    distinct, ids = number(texts)
    return list(map(pipeline.standardize(distinct).__getitem__, ids.tolist()))


class Tokenized:
    """Where the tokens of each piece are, and what follows for the rows."""

    def __init__(self, pieces: Numbered, pipeline: Pipeline) -> None:
        self.pieces = pieces
        self._pipeline = pipeline
        self._forms: dict[Any, list[str]] = {}
        if pipeline.tokenizes_by_word:
            tokens, self._spans, self._offsets = _tokenize_together(pieces.strings, pipeline)
        else:
            tokens, self._spans, self._offsets = _tokenize_each(pieces.strings, pipeline)
        self.distinct, self._ids = number(tokens)

    def forms(self, normalizing: Pipeline | None) -> list[str]:
        """What is compared for each of `distinct`: itself, or its normalized form."""
        if normalizing is None:
            return self.distinct
        if normalizing.names not in self._forms:
            self._forms[normalizing.names] = normalizing.normalize(self.distinct)
        return self._forms[normalizing.names]

    def relabelled(self, strings: list[str], ids: NDArray[np.uint32]) -> Numbered:
        """The rows of tokens, given an id for each of `distinct`."""
        return self.pieces.replaced(strings, _core.TokenRows(ids[self._ids], self._offsets))

    def tokens(self, normalizing: Pipeline | None) -> Numbered:
        return self.relabelled(*number(self.forms(normalizing)))

    def joined(self, normalizing: Pipeline | None) -> Columns:
        """Each text as `join_tokens` gives it."""
        return self._rewritten(normalizing, spaced, close_up)

    def separated(self, normalizing: Pipeline | None) -> Columns:
        """Each text with a space between every two tokens."""
        return self._rewritten(normalizing, lambda tokens, _: " ".join(tokens), str)

    def _rewritten(
        self,
        normalizing: Pipeline | None,
        join: Callable[[list[str], list[Span]], str],
        finish: Callable[[str], str],
    ) -> Columns:
        tokens = list(map(self.forms(normalizing).__getitem__, self._ids.tolist()))
        spans = self._spans.tolist()
        ends = pairwise(self._offsets.tolist())
        words = [tokens[a] if b - a == 1 else join(tokens[a:b], spans[a:b]) for a, b in ends]
        has_tokens = np.diff(self._offsets) > 0
        table = _core.TokenRows(
            np.flatnonzero(has_tokens).astype(np.uint32), offsets_of(has_tokens)
        )
        lookup = np.array(words, object)
        columns: Columns = {}
        for side, rows in self.pieces.replaced(words, table).rows.items():
            ids, offsets, texts = rows.ids(), rows.offsets(), columns.setdefault(side, [])
            for first in range(0, len(rows), _CHUNK):
                cuts = offsets[first : first + _CHUNK + 1]
                chunk = lookup[ids[cuts[0] : cuts[-1]]].tolist()
                cuts = (cuts - cuts[0]).tolist()
                texts += [finish(" ".join(chunk[a:b])) for a, b in pairwise(cuts)]
        return columns

    @cached_property
    def _token_numbers(self) -> _core.TokenRows:
        return _core.TokenRows(np.arange(len(self._ids), dtype=np.uint32), self._offsets)

    def spans(self, side: Side, texts: list[str]) -> Ints:
        """Shape (tokens, 2): where each token of a side lies in `texts`, which are standardized."""
        rows = self.pieces.rows[side]
        spans = self._spans[_core.expand(rows, self._token_numbers).ids()]
        if self._pipeline.tokenizes_by_word:
            characters = code_points([f" {text}" for text in texts])
            is_space = characters.ids() == ord(" ")
            starts = np.flatnonzero(is_space[:-1] & ~is_space[1:])
            starts -= np.repeat(characters.offsets()[:-1], np.diff(rows.offsets()))
            spans += np.repeat(starts, np.diff(self._offsets)[rows.ids()])[:, None]
        return spans


def _tokenize_each(pieces: list[str], pipeline: Pipeline) -> tuple[Iterable[str], Ints, Ints]:
    """The tokens, their spans in their pieces, and where each piece's tokens begin."""
    spans = [np.array(pipeline.spans(piece), np.int64).reshape(-1, 2) for piece in pieces]
    tokens = (
        piece[start:end]
        for piece, found in zip(pieces, spans, strict=True)
        for start, end in found.tolist()
    )
    offsets = offsets_of(list(map(len, spans)))
    return tokens, np.concatenate([np.empty((0, 2), np.int64), *spans]), offsets


def _tokenize_together(pieces: list[str], pipeline: Pipeline) -> tuple[Iterable[str], Ints, Ints]:
    """As `_tokenize_each`, in one call of the tokenizer."""
    text = " ".join(pieces)
    found = pipeline.spans(text)
    spans = np.fromiter(chain.from_iterable(found), np.int64, 2 * len(found)).reshape(-1, 2)
    piece_starts = offsets_of(np.fromiter(map(len, pieces), np.int64, len(pieces)) + 1)
    offsets = np.searchsorted(spans[:, 0], piece_starts).astype(np.int64)
    if (spans[:, 1] >= np.repeat(piece_starts[1:], np.diff(offsets))).any():
        raise ValueError(
            f"the tokenizer {pipeline.names[1]!r} matches a space, so it cannot have "
            "stops_at_spaces=True"
        )
    spans -= np.repeat(piece_starts[:-1], np.diff(offsets))[:, None]
    return [text[start:end] for start, end in found], spans, offsets
