"""The report on what `werdict.scoring.align()` scored, under any of its settings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from werdict.reporting.html.contents import Originals, SystemContents
from werdict.reporting.html.looks import Looks
from werdict.reporting.html.page import render_page
from werdict.reporting.step_columns import StepColumns
from werdict.reporting.summary import SystemSummary
from werdict.scoring import AlignedPairs

if TYPE_CHECKING:
    from werdict.dataset import Dataset


@dataclass(frozen=True)
class ScoredSystem:
    summary: SystemSummary
    aligned: AlignedPairs
    references: Sequence[str]
    """As they were written, before any normalizer."""
    hypotheses: Sequence[str]
    ids: Sequence[object] | None = None
    """Systems are paired by these. Without them, rows are numbered from 1."""
    columns: Mapping[str, Sequence[object]] = field(default_factory=dict)
    terms: Dataset | None = None
    """The same rows, with the vocabularies whose terms are to be marked."""


def render_scored_report(
    systems: Sequence[ScoredSystem], title: str | None = None, notes: Sequence[str] = ()
) -> str:
    contents = [_contents(system) for system in systems]
    return render_page(contents, title=title, notes=notes, looks=Looks())


def _contents(system: ScoredSystem) -> SystemContents:
    aligned = system.aligned
    terms = []
    if system.terms is not None:
        from werdict.reporting.html.dataset_terms import term_occurrences

        terms = term_occurrences(system.terms, system.references)
    return SystemContents(
        system.summary,
        StepColumns.from_ops(aligned.tokens, aligned.references, aligned.hypotheses, aligned.ops),
        Originals(system.references),
        Originals(system.hypotheses),
        system.ids,
        system.columns,
        terms,
    )
