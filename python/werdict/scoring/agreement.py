"""Without a reference: the transcript that is closest to the others, and how far they disagree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict._support.columns import Values, read_values
from werdict.preprocessing import languages
from werdict.preprocessing.options import read_options
from werdict.scoring.lists import Ints, first_least, read_lists, spread, starts_of
from werdict.scoring.scorer import Scorer, scorer

# Transcripts are paired a few rows at a time, until there are about so many tokens on each side.
_BATCH_TOKENS = 1 << 20


@dataclass(frozen=True, eq=False)
class Consensus:
    """What `consensus` found. Each field has a value for each row."""

    chosen: NDArray[np.int64]
    """The index of the transcript with the fewest errors against the others; the first in a tie."""
    texts: list[str]
    """Those transcripts, as they were written."""
    disagreement: NDArray[np.float64]
    """Those errors over the summed length of the others. It is NaN for a row of one transcript.

    Where the others have no words, it is 0 with no errors and 1 with any.
    """

    def __repr__(self) -> str:
        return f"Consensus({len(self.texts):,} rows: chosen, texts, disagreement)"


def consensus(rows: Values, **options: Any) -> Consensus:
    """Finds, among several transcripts of each clip, the one that is closest to the others.

    Each transcript is scored with each other one in turn as the reference.

    Args:
        rows: A list of transcripts for each clip, or a list column of pandas, polars or Arrow.
        **options: Those of `score()`.

    Example:
        >>> agreed = consensus([["open a gate", "open the gate", "open the gait"]])
        >>> agreed.texts, agreed.disagreement.round(2)
        (['open the gate'], array([0.33]))
    """
    given, lists = read_options(options), read_values(rows, "rows")
    if str in map(type, lists):
        row = list(map(type, lists)).index(str)
        raise TypeError(f"row {row} is a string; each row is a list of transcripts")
    texts, counts = read_lists(lists, "hypothesis", "transcript")
    errors, lengths = np.zeros((2, len(texts)), np.int64)
    owners = np.repeat(np.arange(len(counts)), counts)
    for language, some in languages.groups(given.language, len(counts)).items():
        how, items, own = scorer(replace(given, language=language)), some, (texts, counts)
        if isinstance(some, list):
            items = np.flatnonzero(np.isin(owners, some))
            own = texts.take(items), counts[some]
        try:
            errors[items], lengths[items] = _against_others(how, *own)
        except languages.LanguageNeededError as error:
            raise error.among(owners[items].tolist()) from None
    best = first_least(errors, counts)
    disagreement = np.where(lengths[best], errors[best] / lengths[best].clip(1), errors[best] > 0)
    disagreement[counts == 1] = np.nan
    return Consensus(
        best - starts_of(counts), list(map(texts.__getitem__, best.tolist())), disagreement
    )


def _against_others(how: Scorer, texts: _core.Texts, counts: Ints) -> Ints:
    """Returns each transcript's errors against the others of its row, and their summed length."""
    options, preprocessor = how.options, how.preprocessor
    prepared, _ = preprocessor.prepared(texts, _core.Texts([], "hypothesis"))
    pipeline, threads = preprocessor.pipeline, options.threads
    how.settings(has_unspaced=options.unit == "word", references=texts)
    if how.is_plain and not preprocessor.reconciles:
        errors, lengths = _core.distances_to_others(prepared, counts, pipeline, threads)
    else:
        tokens = pipeline.encode(prepared, "hypothesis", threads)
        lengths, errors = tokens.lengths(), np.zeros(len(texts), np.int64)
        for said, heard in _pairs(counts, lengths):
            np.add.at(errors, heard, _errors(how, texts, tokens, said, heard))
    totals = np.add.reduceat(lengths, starts_of(counts))
    return np.array([errors, np.repeat(totals, counts) - lengths])


def _errors(how: Scorer, texts: _core.Texts, tokens: _core.Tokens, said: Ints, heard: Ints) -> Any:
    """Returns the errors of some pairs, where they depend on which side is the reference."""
    pipeline, threads = how.preprocessor.pipeline, how.options.threads
    if how.preprocessor.reconciles and how.options.unit in ("char", "grapheme"):
        # Reconciling needs words, so by character it starts from the texts.
        references, hypotheses, _ = pipeline.encode_pair(
            texts.take(said), texts.take(heard), threads
        )
    else:
        references = tokens.take(said)
        hypotheses = pipeline.reconcile(references, tokens.take(heard), threads)
    if how.is_plain:
        return _core.pair_distances(references, hypotheses, threads=threads)[0]
    return _core.Alignments(references, hypotheses, *how.rules).counts(threads)[1:].sum(axis=0)


def _pairs(counts: Ints, lengths: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Gives each two transcripts of a row, in both orders, in batches."""
    rows, places = spread(counts)
    partners = counts[rows] - 1
    batches = np.cumsum(partners * (lengths + 8)) // _BATCH_TOKENS
    for items in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(batches)) + 1):
        owners, others = spread(partners[items])
        heard = items[owners]
        yield heard - places[heard] + others + (others >= places[heard]), heard
