"""Scores key terms from word alignments, as a `Dataset`'s `ktr`, `ktp` and `ktf` do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict.evaluation.secondary import SecondaryMetric, joined
from werdict.preprocessing import languages
from werdict.preprocessing.options import Options
from werdict.preprocessing.preprocessor import preprocessor
from werdict.scoring.step_columns import TermMark
from werdict.scoring.values import Misses, recall_counts


class TermRecall(SecondaryMetric):
    """The recall, precision and F-score of key terms."""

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
    """Scores the terms in alignments that are all of one language."""
    code = languages.primary_language(options.language)
    # This finds `Crohn` in `Crohn's`, and a Korean noun before its particle.
    parting = _core.Pipeline("word", _core.Normalizer.tokenizer(code, "key_term_after_preset"))
    how = preprocessor(replace(options, language=code))

    def parted(words: _core.Tokens, terms: _core.Tokens | None = None) -> _core.Tokens:
        """Splits words as the key-term tokenizer does, with the terms' spacing if it is ignored."""
        parts = words.expanded(parting.encode(words.lexicon()))
        return parts.respaced(terms) if terms and options.spaces == "ignore" else parts

    def count(words: _core.Tokens) -> NDArray[np.int64]:
        """Counts the terms in each row."""
        return _core.TermMatches(wanted, parted(words, wanted), False).counts()

    texts, threads = _core.Texts(terms, "reference"), options.threads
    wanted = parted(how.encode(texts, texts)[0])
    references, hypotheses = alignments.references, alignments.hypotheses
    counted = count(references) + count(hypotheses)
    if how.reconciles:
        # Terms are matched before words are joined, so the hypothesis as it was written counts too.
        rows = hypotheses.reconciled_rows()
        words = how.words.encode(hypotheses.take(rows).texts(), "hypothesis", threads)
        counted[rows] += count(words)
        with_terms = np.flatnonzero(counted[rows])
        rows, words = rows[with_terms], words.take(with_terms)
        words = how.for_terms.pipeline.reconcile(references.take(rows), words, threads)
        hypotheses = hypotheses.replacing(rows, words)

    # Only the rows that have a term are aligned again, in the way that favours the terms.
    having = np.flatnonzero(counted)
    references, hypotheses = references.take(having), hypotheses.take(having)
    references, hypotheses = parted(references, wanted), parted(hypotheses, wanted)
    said, predicted = (_core.TermMatches(wanted, side, False) for side in (references, hypotheses))
    favoured = _core.Alignments.favouring_terms(references, hypotheses, said, predicted)
    is_right, _ = favoured.term_outcomes("reference", said)
    is_prediction_right, _ = favoured.term_outcomes("hypothesis", predicted)
    rows, predictions = (np.repeat(having, each.counts()) for each in (said, predicted))
    counts = recall_counts(rows, is_right, predictions[~is_prediction_right], len(alignments))

    names = np.array(terms, object)[said.columns()[2]]
    written = favoured.stand_ins(said.filtered(~is_right)).to_list()
    missed = Misses(rows[~is_right], names[~is_right].tolist(), written)
    if not with_marks:
        return TermRecall(counts, {"missed": missed})
    columns = rows, *said.spans(references), names, is_right
    marks = list(map(TermMark, *(column.tolist() for column in columns)))
    return TermRecall(counts, {"missed": missed}, marks)
