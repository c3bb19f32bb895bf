"""Scores key terms from word alignments, as a `Dataset`'s `ktr`, `ktp` and `ktf` do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from werdict import _core
from werdict.evaluation.secondary import SecondaryMetric, joined
from werdict.preprocessing import languages
from werdict.preprocessing.options import Options
from werdict.preprocessing.preprocessor import preprocessor
from werdict.scoring.step_columns import TermMark
from werdict.scoring.values import Miss, recall_counts


class TermRecall(SecondaryMetric):
    key, tested, level = "terms", "term recall", 0.95
    labels: ClassVar = {
        "recall": "Term recall",
        "precision": "Term precision",
        "f_score": "Term F1",
        "occurrences": "Terms said",
    }


def score_terms(
    alignments: _core.Alignments, terms: Sequence[str], options: Options, with_marks: bool
) -> SecondaryMetric:
    """Scores the terms of each language. `options` are those that made the alignments."""
    if not languages.is_per_row(options.language):
        return _score(alignments, terms, options, with_marks)
    groups = languages.rows_by_language(options.language, len(alignments))
    parts = [
        _score(alignments.take(rows), terms, replace(options, language=language), with_marks)
        for language, rows in groups.items()
    ]
    return joined(parts, list(map(np.array, groups.values())))


def _score(
    alignments: _core.Alignments, terms: Sequence[str], options: Options, with_marks: bool
) -> TermRecall:
    code = languages.primary_language(options.language)
    # This finds `Crohn` in `Crohn's`, and a Korean noun before its particle.
    parting = _core.Pipeline("word", _core.Normalizer.tokenizer(code, "key_term_after_preset"))
    how = preprocessor(replace(options, language=code))

    def parted(words: _core.Tokens, terms: _core.Tokens | None = None) -> _core.Tokens:
        parts = words.expanded(parting.encode(words.lexicon()))
        return parts.respaced(terms) if terms and options.spaces == "ignore" else parts

    texts = _core.Texts(terms, "reference")
    wanted, sides = (
        parted(how.encode(texts, texts)[0]),
        [alignments.references, alignments.hypotheses],
    )
    if how.reconciles:
        # Terms are matched before words are joined, so the hypothesis as it was written counts too.
        sides.append(how.words.encode(sides[1].texts(), "hypothesis", options.threads))
    counted = sum(_core.TermMatches(wanted, parted(side, wanted), False).counts() for side in sides)

    # Only the rows that have a term are aligned again, in the way that favours the terms.
    having = np.flatnonzero(counted)
    references, hypotheses = sides[0].take(having), sides[-1].take(having)
    hypotheses = how.for_terms.pipeline.reconcile(references, hypotheses, options.threads)
    references, hypotheses = parted(references, wanted), parted(hypotheses, wanted)
    said, claimed = (_core.TermMatches(wanted, side, False) for side in (references, hypotheses))
    favoured = _core.Alignments.favouring_terms(references, hypotheses, said, claimed)
    is_right, _ = favoured.term_outcomes("reference", said)
    is_claim_right, _ = favoured.term_outcomes("hypothesis", claimed)
    rows, claims = (np.repeat(having, each.counts()) for each in (said, claimed))
    counts = recall_counts(rows, is_right, claims[~is_claim_right], len(alignments))

    names = np.array(terms, object)[said.columns()[2]]
    written = favoured.stand_ins(said.filtered(~is_right)).to_list()
    missed = list(map(Miss, rows[~is_right].tolist(), names[~is_right], written))
    if not with_marks:
        return TermRecall(counts, {"missed": missed})
    columns = rows, *said.spans(references), names, is_right
    marks = list(map(TermMark, *(column.tolist() for column in columns)))
    return TermRecall(counts, {"missed": missed}, marks)
