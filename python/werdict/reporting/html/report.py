"""The report on what `align()` or a `Dataset` scored, for one system or several."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from werdict._support.files import write_whole
from werdict.dataset import Dataset
from werdict.reporting.datasets import dataset_system
from werdict.reporting.evaluation import System, evaluate, method_notes
from werdict.reporting.html.looks import (
    HTMLAlignmentColors,
    HTMLAlignmentLabels,
    HTMLBaseColors,
    HTMLDefaultAlignmentColors,
    Looks,
)
from werdict.reporting.html.page import render_page
from werdict.reporting.html.pairing import paired_with
from werdict.reporting.html.specifications import (
    DEFAULT_REPORT_ALIGNMENT,
    DEFAULT_REPORT_METRICS,
    DEFAULT_REPORT_SUMMARY_ITEMS,
    ReportAlignment,
    ReportMetric,
    ReportSummaryItem,
)
from werdict.scoring import AlignedScores, Scores

Reported = Dataset | AlignedScores

_TEMPLATE = "report_basic"


def generate_report(
    dataset: Reported | Mapping[str, Reported],
    path: str | PathLike[str] | None = None,
    allow_overwrite: bool = False,
    template: str = _TEMPLATE,
    title: str | None = None,
    base_color_scheme: type[HTMLBaseColors] = HTMLBaseColors,
    alignment_color_scheme: type[HTMLAlignmentColors] = HTMLDefaultAlignmentColors,
    alignment_labels: type[HTMLAlignmentLabels] = HTMLAlignmentLabels,
    report_metrics: Sequence[ReportMetric] | None = None,
    report_summary: Sequence[ReportSummaryItem] | None = None,
    report_alignment: ReportAlignment | None = None,
    metadata: Mapping[str, object] | None = None,
) -> str:
    """Returns the page of `render_report_html`, and writes it to `path`, whole or not at all."""
    html = render_report_html(
        dataset,
        template,
        title,
        base_color_scheme,
        alignment_color_scheme,
        alignment_labels,
        report_metrics,
        report_summary,
        report_alignment,
        metadata,
    )
    if path is not None:
        write_whole(path, html, overwrite=allow_overwrite)
    return html


def render_report_html(
    dataset: Reported | Mapping[str, Reported],
    template: str = _TEMPLATE,
    title: str | None = None,
    base_color_scheme: type[HTMLBaseColors] = HTMLBaseColors,
    alignment_color_scheme: type[HTMLAlignmentColors] = HTMLDefaultAlignmentColors,
    alignment_labels: type[HTMLAlignmentLabels] = HTMLAlignmentLabels,
    report_metrics: Sequence[ReportMetric] | None = None,
    report_summary: Sequence[ReportSummaryItem] | None = None,
    report_alignment: ReportAlignment | None = None,
    metadata: Mapping[str, object] | None = None,
) -> str:
    """Returns one page that works offline. Of a dict of systems, the first is the baseline.

    A system is a result of `align()`, or a `Dataset`, whose headline rate is the WER under the
    pipeline of `report_alignment`.
    """
    if template != _TEMPLATE:
        raise ValueError(f"the only template is {_TEMPLATE!r}, not {template!r}")
    given = _named(dataset)
    notes: list[str] = []
    chosen = report_metrics, report_summary, report_alignment
    systems = []
    for name, each in given.items():
        if isinstance(each, AlignedScores):
            if any(option is not None for option in chosen):
                raise ValueError(
                    "report_metrics, report_summary and report_alignment need a Dataset"
                )
            systems.append(System(str(name), each))
            continue
        system, notes = dataset_system(
            str(name),
            each,
            DEFAULT_REPORT_METRICS if report_metrics is None else report_metrics,
            DEFAULT_REPORT_SUMMARY_ITEMS if report_summary is None else report_summary,
            report_alignment or DEFAULT_REPORT_ALIGNMENT,
        )
        systems.append(system)
    if len({system.scores.options.is_by_word for system in systems}) > 1:
        raise ValueError("one report cannot show both words and characters")
    results = evaluate([systems[0], *(paired_with(systems[0], each) for each in systems[1:])])
    notes = [*method_notes(results), *notes]
    for result in results:
        if (reason := result.why_untested) is not None:
            notes.append(f"No paired test of {result.name} against {results[0].name}: {reason}")
            warnings.warn(notes[-1], stacklevel=2)
    looks = Looks(base_color_scheme, alignment_color_scheme, alignment_labels)
    return render_page(results, title=title, notes=notes, looks=looks, metadata=metadata)


def _named(given: object) -> Mapping[str, Reported]:
    default = "Dataset" if isinstance(given, Dataset) else "System"
    systems: Mapping[str, Any] = given if isinstance(given, Mapping) else {default: given}
    if not systems:
        raise ValueError("a report needs at least one dataset")
    for name, system in systems.items():
        if not isinstance(system, Reported):
            hint = "; align() keeps the alignments" if isinstance(system, Scores) else ""
            raise TypeError(
                "a report is of a Dataset, a result of align() or a dict of them, "
                f"not {type(system).__name__}{hint}"
            )
        if not len(system):
            which = f" {name!r}" if systems is given else ""
            raise ValueError(f"the dataset{which} has no examples to report on")
    return systems
