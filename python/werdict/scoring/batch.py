"""From two columns of transcripts to counts and alignments."""

from __future__ import annotations

import operator
from dataclasses import dataclass

from werdict import _core
from werdict.columns import Side, read_texts
from werdict.scoring.normalizers import Normalize, normalize_texts, normalizer_name
from werdict.scoring.scores import Scores
from werdict.scoring.settings import Costs, Settings, Unit


@dataclass(frozen=True)
class AlignedPairs:
    """What `score()` counts, in columns. The views are drawn from it."""

    tokens: list[str]
    """The normalized tokens, by id."""
    references: _core.TokenRows
    hypotheses: _core.TokenRows
    ops: _core.OpRows
    scores: Scores


def score(
    references: object,
    hypotheses: object,
    *,
    unit: Unit = "word",
    normalize: Normalize = None,
    language: str | None = None,
    costs: Costs = "unit",
    merge_compounds: bool = False,
    threads: int | None = None,
) -> Scores:
    """Counts the hits, substitutions, deletions and insertions of each pair."""
    options = Settings(unit, normalizer_name(normalize), language, costs, merge_compounds)
    sides = (
        _read(references, normalize, options, "reference"),
        _read(hypotheses, normalize, options, "hypothesis"),
    )
    return Scores(_core.pair_counts(*sides, _core.Split(unit), _checked(threads)), options)


def align(
    references: object,
    hypotheses: object,
    *,
    unit: Unit = "word",
    normalize: Normalize = None,
    language: str | None = None,
    costs: Costs = "unit",
    merge_compounds: bool = False,
    threads: int | None = None,
) -> AlignedPairs:
    """As `score()`, keeping the tokens and the operations."""
    options = Settings(unit, normalizer_name(normalize), language, costs, merge_compounds)
    lexicon, split = _core.Lexicon(), _core.Split(unit)
    said = lexicon.encode(_read(references, normalize, options, "reference"), split, "reference")
    heard = lexicon.encode(_read(hypotheses, normalize, options, "hypothesis"), split, "hypothesis")
    ops = _core.align(said, heard, None, _checked(threads))
    return AlignedPairs(lexicon.tokens(), said, heard, ops, Scores(ops.counts(), options))


def _read(values: object, normalize: Normalize, options: Settings, side: Side) -> _core.Texts:
    texts = read_texts(values, side)
    if normalize is None:
        return texts
    return _core.Texts(normalize_texts(texts.to_list(), normalize, options, side), side)


def _checked(threads: int | None) -> int | None:
    if threads is not None and operator.index(threads) < 1:
        raise ValueError(f"threads must be at least 1, or None for all cores, not {threads}")
    return threads
