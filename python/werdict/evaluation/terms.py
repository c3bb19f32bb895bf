"""Scores key terms from word alignments, as a `Dataset`'s `ktr`, `ktp` and `ktf` do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict.evaluation.scoring_options import Keywords
from werdict.evaluation.secondary import Ints, Misses, SecondaryMetric, recall, share
from werdict.preprocessing import languages
from werdict.scoring import align
from werdict.scoring.step_columns import TermMark

# Terms are looked for in so many rows at a time, so that no copy is made of all the tokens.
_CHUNK_ROWS = 50_000
_LABELS = {
    "recall": "Term recall",
    "precision": "Term precision",
    "f_score": "Term F1",
    "occurrences": "Terms said",
}


class _Found(NamedTuple):
    """The occurrences in some of the references."""

    rows: Ints
    terms: Ints
    is_right: NDArray[np.bool_]
    heard: list[str]
    """What stands for each that is not right."""
    false_positives: int
    spans: partial[Ints]


def score_terms(
    alignments: _core.Alignments, terms: Sequence[str], options: Keywords, note: str
) -> SecondaryMetric:
    """`options` are those under which the alignments were made."""
    parts = list(_find_all(alignments, terms, options))
    rows, numbers, is_right = (np.concatenate([part[at] for part in parts]) for at in range(3))
    right, wrong = int(is_right.sum()), sum(part.false_positives for part in parts)
    names = [terms[number] for number in numbers[~is_right].tolist()]
    missed = Misses(rows[~is_right], names, [text for part in parts for text in part.heard])

    def marks() -> list[TermMark]:
        starts, ends = np.hstack([part.spans() for part in parts]).tolist()
        names = map(terms.__getitem__, numbers.tolist())
        return list(map(TermMark, rows.tolist(), starts, ends, names, is_right.tolist()))

    values = {
        "recall": share(right, len(rows)),
        "precision": share(right, right + wrong),
        "f_score": share(2 * right, len(rows) + right + wrong),
        "occurrences": len(rows),
    }
    statistic, lists = recall(rows[is_right], rows, len(alignments)), {"missed": missed}
    return SecondaryMetric(
        "terms", "Terms", "term recall", statistic, 0.95, values, _LABELS, lists, note, marks
    )


def _find_all(
    alignments: _core.Alignments, terms: Sequence[str], options: Keywords
) -> Iterator[_Found]:
    given = options["language"]
    groups: dict[str | None, Sequence[int]] = (
        dict(languages.rows_by_language(given, len(alignments)))
        if languages.is_per_row(given)
        else {given: range(len(alignments))}
    )
    for language, rows in groups.items():
        code = languages.primary_language(language)
        # This finds `Crohn` in `Crohn's`, and a Korean noun before its particle.
        parting = _core.Pipeline("word", _core.Normalizer.tokenizer(code, "key_term_after_preset"))
        own: Keywords = options | {"language": code}
        words = align(terms, terms, **own).packed.references
        wanted = words.expanded(parting.encode(words.lexicon()))
        table = parting.encode(alignments.references.lexicon())
        for start in range(0, len(rows), _CHUNK_ROWS):
            yield _find(alignments, np.array(rows[start : start + _CHUNK_ROWS]), wanted, table)


def _find(
    alignments: _core.Alignments, rows: Ints, terms: _core.Tokens, table: _core.Tokens
) -> _Found:
    """`table` parts each token of the alignments' lexicon."""
    whole = alignments.references, alignments.hypotheses
    sides = [side.take(rows).expanded(table) for side in whole]
    matches = [_core.TermMatches(terms, side, False) for side in sides]
    # Only the rows that have a term are aligned again, in the way that favours the terms.
    having = np.flatnonzero(matches[0].counts() + matches[1].counts())
    references, hypotheses = (side.take(having) for side in sides)
    said, claimed = (each.take(having) for each in matches)
    favoured = _core.Alignments.favouring_terms(references, hypotheses, said, claimed)
    is_right, _ = favoured.term_outcomes("reference", said)
    is_claim_right, _ = favoured.term_outcomes("hypothesis", claimed)
    # With every word as a match, what was heard runs on over the insertions beside a term.
    every_word = _core.TermMatches(_core.Tokens.cut(table.lexicon()), hypotheses, False)
    return _Found(
        np.repeat(rows[having], said.counts()),
        said.columns()[2],
        is_right,
        favoured.stand_ins(said.filtered(~is_right), every_word)[1].to_list(),
        int((~is_claim_right).sum()),
        partial(said.spans, references),
    )
