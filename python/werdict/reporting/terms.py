"""Results for key terms, to go beside those of `score()`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from werdict._support.alternatives import Alternatives
from werdict.dataset import Dataset, Vocabulary
from werdict.metrics import KTF, KTP, KTR
from werdict.metrics.exhibits import term_marks
from werdict.reporting.summary import format_rate
from werdict.scoring import align
from werdict.scoring.step_columns import TermMark

_SHARED_OPTIONS = ("language", "normalize", "replacements", "spaces")


class TermScores(NamedTuple):
    recall: KTR
    precision: KTP
    f_score: KTF

    def to_dict(self) -> dict[str, float]:
        values = {name: metric.value for name, metric in self._asdict().items()}
        return values | {"occurrences": self.recall.num_ref_terms}

    def figures(self) -> dict[str, str]:
        return {
            "Term recall": format_rate(self.recall.value),
            "Term precision": format_rate(self.precision.value),
            "Term F1": format_rate(self.f_score.value),
            "Terms said": f"{self.recall.num_ref_terms:,}",
        }

    def marks(self) -> list[TermMark]:
        return term_marks(self.recall.dataset)


def as_dataset(references: Any, hypotheses: Any, options: Mapping[str, Any]) -> Dataset:
    """Returns pairs that `score()` takes, with its `options`, as a dataset."""
    dataset = Dataset(**{name: options.get(name) for name in _SHARED_OPTIONS})
    if isinstance(references, list) and Alternatives in map(type, references):
        references = _chosen(references, hypotheses, options)
    dataset.extend(references, hypotheses)
    return dataset


def score_terms(dataset: Dataset, vocabulary: Vocabulary) -> TermScores:
    dataset.add_vocabulary(vocabulary)
    metrics, name = dataset.metrics, vocabulary.name
    return TermScores(metrics.ktr(vocab=name), metrics.ktp(vocab=name), metrics.ktf(vocab=name))


def _chosen(references: Sequence[Any], hypotheses: Any, options: Mapping[str, Any]) -> list[str]:
    """Blanks out the options that fit worse, so that the rest keeps its place in the text."""
    chosen = align(references, hypotheses, costs=options.get("costs", "unit")).packed.references

    def blanked(row: int, text: str) -> str:
        kept = [" "] * len(text)
        for start, end in chosen.spans(row):
            kept[start:end] = text[start:end]
        return "".join(kept)

    return [
        text if isinstance(text, str) else blanked(row, str(text))
        for row, text in enumerate(references)
    ]
