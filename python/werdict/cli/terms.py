"""`--terms`, through `Dataset`."""

from __future__ import annotations

from typing import NamedTuple

from werdict.cli.request import Request
from werdict.dataset import Dataset, Vocabulary
from werdict.readers import Source
from werdict.readers.segments import Text, has_choices
from werdict.reporting.summary import format_rate
from werdict.scoring import align

_VOCABULARY = "terms"


class TermScores(NamedTuple):
    dataset: Dataset
    recall: float
    precision: float
    f_score: float
    occurrences: int
    """In the references."""

    @property
    def figures(self) -> dict[str, str]:
        return {
            "Term recall": format_rate(self.recall),
            "Term precision": format_rate(self.precision),
            "Term F1": format_rate(self.f_score),
            "Terms said": f"{self.occurrences:,}",
        }


def read_vocabulary(source: Source) -> Vocabulary:
    terms = [line.strip() for line in source.lines() if line.strip()]
    if not terms:
        raise source.error("there are no terms")
    return Vocabulary(_VOCABULARY).add_terms(terms)


def score_terms(
    references: list[Text], hypotheses: list[str], vocabulary: Vocabulary, request: Request
) -> TermScores:
    dataset = Dataset(language=request.language)
    dataset.extend(_chosen(references, hypotheses, request), hypotheses)
    dataset.add_vocabulary(vocabulary)
    metrics = dataset.metrics
    recall = metrics.ktr(vocab=_VOCABULARY)
    precision, f_score = metrics.ktp(vocab=_VOCABULARY), metrics.ktf(vocab=_VOCABULARY)
    return TermScores(dataset, recall.value, precision.value, f_score.value, recall.num_ref_terms)


def _chosen(references: list[Text], hypotheses: list[str], request: Request) -> list[str]:
    """Each reference with the alternatives that fit its hypothesis best."""
    if not has_choices(references):
        return list(map(str, references))
    aligned = align(references, hypotheses, costs=request.scoring["costs"])
    return [
        text
        if isinstance(text, str)
        else " ".join(aligned.tokens[token] for token in aligned.references.row(row))
        for row, text in enumerate(references)
    ]
