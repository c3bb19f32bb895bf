"""Scores key terms from word alignments, as a `Dataset`'s `ktr`, `ktp` and `ktf` do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from werdict import _core
from werdict.evaluation.scoring_options import Keywords
from werdict.evaluation.secondary import Miss, SecondaryMetric, joined, recall_counts
from werdict.preprocessing import languages
from werdict.scoring.scorer import Options, scorer
from werdict.scoring.step_columns import TermMark


class TermRecall(SecondaryMetric):
    key, tested, level = "terms", "term recall", 0.95
    labels: ClassVar = {
        "recall": "Term recall",
        "precision": "Term precision",
        "f_score": "Term F1",
        "occurrences": "Terms said",
    }


def score_terms(
    alignments: _core.Alignments, terms: Sequence[str], options: Keywords, with_marks: bool
) -> SecondaryMetric:
    """Scores the terms of each language. `options` are those that made the alignments."""
    if not languages.is_per_row(options["language"]):
        return _score(alignments, terms, options, with_marks)
    groups = languages.rows_by_language(options["language"], len(alignments))
    parts = [
        _score(alignments.take(rows), terms, options | {"language": language}, with_marks)
        for language, rows in groups.items()
    ]
    return joined(parts, list(map(np.array, groups.values())))


def _score(
    alignments: _core.Alignments, terms: Sequence[str], options: Keywords, with_marks: bool
) -> TermRecall:
    code = languages.primary_language(options["language"])
    # This finds `Crohn` in `Crohn's`, and a Korean noun before its particle.
    parting = _core.Pipeline("word", _core.Normalizer.tokenizer(code, "key_term_after_preset"))
    how = scorer(Options.of(options | {"language": code})).preprocessor

    def parted(words: _core.Tokens) -> _core.Tokens:
        return words.expanded(parting.encode(words.lexicon()))

    texts = _core.Texts(terms, "reference")
    wanted, heard = parted(how.encode(texts, texts)[0]), alignments.hypotheses
    if how.reconciles:
        words = how.words.encode(heard.texts(), "hypothesis")
        heard = how.for_terms.pipeline.reconcile(alignments.references, words)
    sides = [parted(alignments.references), parted(heard)]
    if options.get("spaces") == "ignore":
        sides = [side.respaced(wanted) for side in sides]
    matches = [_core.TermMatches(wanted, side, False) for side in sides]

    # Only the rows that have a term are aligned again, in the way that favours the terms.
    having = np.flatnonzero(matches[0].counts() + matches[1].counts())
    references, hypotheses = (side.take(having) for side in sides)
    said, claimed = (each.take(having) for each in matches)
    favoured = _core.Alignments.favouring_terms(references, hypotheses, said, claimed)
    is_right, _ = favoured.term_outcomes("reference", said)
    is_claim_right, _ = favoured.term_outcomes("hypothesis", claimed)
    rows, claims = (np.repeat(having, each.counts()) for each in (said, claimed))
    counts = recall_counts(rows, is_right, claims[~is_claim_right], len(alignments))

    names = np.array(terms, object)[said.columns()[2]]
    # With every word as a match, what was heard runs on over the insertions beside a term.
    every_word = _core.TermMatches(_core.Tokens.cut(hypotheses.lexicon()), hypotheses, False)
    written = favoured.stand_ins(said.filtered(~is_right), every_word)[1].to_list()
    missed = list(map(Miss, rows[~is_right].tolist(), names[~is_right], written))
    if not with_marks:
        return TermRecall(counts, {"missed": missed})
    columns = rows, *said.spans(references), names, is_right
    marks = list(map(TermMark, *(column.tolist() for column in columns)))
    return TermRecall(counts, {"missed": missed}, marks)
