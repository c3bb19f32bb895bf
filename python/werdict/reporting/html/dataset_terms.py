"""The key terms that a dataset's metrics scored, placed in the references that the page shows."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from unicodedata import normalize

import regex

from werdict.dataset import Dataset
from werdict.metrics.base import Metric
from werdict.metrics.key_terms import VocabularyParams, key_terms_of
from werdict.metrics.orthographic import VOCABULARY as ORTHOGRAPHIC_VOCABULARY
from werdict.reporting.html.contents import TermOccurrence
from werdict.reporting.html.dataset_steps import originals

# Unlike that of `re`, this `\w` keeps combining marks in their word.
_PIECE = regex.compile(r"\w+|\S")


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
    # A term that two vocabularies hold was said once.
    found = Counter[TermOccurrence]()
    for metric in by_vocabulary.values():
        found |= Counter(_scored(metric, shown_references))
    return list(found.elements())


def _scored(metric: Metric, shown: Sequence[str]) -> list[TermOccurrence]:
    terms = key_terms_of(metric)
    texts, spans = originals(terms.compared, "reference")
    firsts, stops = terms.said.token_ranges()
    places = spans.starts[firsts], spans.ends[stops - 1]
    columns = terms.said.rows, *places, terms.said.terms, terms.said_intact
    mover = lru_cache(1)(lambda row: _offset_mover(texts[row], shown[row]))
    occurrences = []
    for row, start, end, term, found in zip(*(column.tolist() for column in columns), strict=True):
        first, last = mover(row)(start), mover(row)(end - 1)
        # A term that the shown text lacks is still counted, with nothing to mark.
        place = (0, 0) if first is None or last is None else (first, last + 1)
        occurrences.append(TermOccurrence(row, *place, terms.names[term], found))
    return occurrences


def _offset_mover(source: str, target: str) -> Callable[[int], int | None]:
    """From the offset of a character in `source` to that of its counterpart in `target`.

    The two are one reference, as a standardizer left it and as the page shows it.
    """
    if len(source) == len(target):
        return lambda offset: offset
    ours, theirs = list(_PIECE.finditer(source)), list(_PIECE.finditer(target))
    a, b = ([normalize("NFKC", piece[0]).casefold() for piece in each] for each in (ours, theirs))
    # The words are usually the same, which spares a search that is slow on a long recording.
    blocks = (
        [("equal", 0, len(a), 0, len(b))] if a == b else SequenceMatcher(None, a, b).get_opcodes()
    )
    counterparts = [
        theirs[min(start + step, stop - 1)] if stop > start else None
        for _, our_start, our_stop, start, stop in blocks
        for step in range(our_stop - our_start)
    ]

    def move(offset: int) -> int | None:
        index = bisect_right(ours, offset, key=lambda piece: piece.start()) - 1
        piece = counterparts[index] if index >= 0 else None
        if piece is None:
            return None
        return min(piece.start() + offset - ours[index].start(), piece.end() - 1)

    return move
