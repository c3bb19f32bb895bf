"""The key terms that a dataset's metrics scored, placed in the references that the page shows."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate

from werdict.dataset import Dataset
from werdict.metrics.base import Metric
from werdict.metrics.key_terms import VocabularyParams, key_terms_of
from werdict.metrics.orthographic import VOCABULARY as ORTHOGRAPHIC_VOCABULARY
from werdict.reporting.html.contents import TermOccurrence
from werdict.reporting.html.dataset_steps import originals

_PIECE = re.compile(r"\w+|\W")


def term_occurrences(
    dataset: Dataset, shown_references: Sequence[str], metrics: Sequence[Metric] = ()
) -> list[TermOccurrence]:
    """Of each vocabulary, as the first of `metrics` that uses it scored them, or else `ktr`."""
    by_vocabulary: dict[str, Metric] = {}
    for metric in metrics:
        if isinstance(metric.params, VocabularyParams):
            by_vocabulary.setdefault(metric.params.vocab, metric)
    for name in dataset.vocabularies:
        # That one is attached by its metrics, and the page must not depend on what ran before.
        if name not in by_vocabulary and name != ORTHOGRAPHIC_VOCABULARY:
            by_vocabulary[name] = dataset.metrics.ktr(vocab=name)
    found = (
        each for metric in by_vocabulary.values() for each in _scored(metric, shown_references)
    )
    # A term that two vocabularies hold was said once.
    return list(dict.fromkeys(found))


def _scored(metric: Metric, shown: Sequence[str]) -> list[TermOccurrence]:
    terms = key_terms_of(metric)
    texts, spans = originals(terms.compared, "reference")
    firsts, stops = terms.said.token_ranges()
    columns = terms.said.rows, spans.starts[firsts], spans.ends[stops - 1], terms.said.terms
    mover = lru_cache(1)(lambda row: _offset_mover(texts[row], shown[row]))
    return [
        TermOccurrence(row, mover(row)(start), mover(row)(end - 1) + 1, terms.names[term], found)
        for row, start, end, term, found in zip(
            *(column.tolist() for column in columns), terms.said_intact.tolist(), strict=True
        )
    ]


def _offset_mover(source: str, target: str) -> Callable[[int], int]:
    """From the offset of a character in `source` to that of its counterpart in `target`.

    The two are one reference, as a standardizer left it and as the page shows it.
    """
    if len(source) == len(target):
        return lambda offset: offset
    pieces = _PIECE.findall(source), _PIECE.findall(target)
    at_source, at_target = ([0, *accumulate(map(len, each))] for each in pieces)
    blocks = SequenceMatcher(None, *pieces).get_opcodes()
    block_starts = [at_source[block[1]] for block in blocks]

    def move(offset: int) -> int:
        _, source_first, _, first, stop = blocks[bisect_right(block_starts, offset) - 1]
        moved = at_target[first] + offset - at_source[source_first]
        return max(min(moved, at_target[stop] - 1), at_target[first])

    return move
