"""The report on a `Dataset`, or on one for each system."""

from __future__ import annotations

import math
import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from werdict._support.files import write_whole
from werdict.dataset.dataset import Dataset, Selection
from werdict.metrics.alignments import Levenshtein
from werdict.metrics.base import Metric
from werdict.preprocessing.context import STAGES
from werdict.reporting.html.contents import SystemContents
from werdict.reporting.html.dataset_steps import drawn_alignments
from werdict.reporting.html.dataset_terms import term_occurrences
from werdict.reporting.html.looks import (
    HTMLAlignmentColors,
    HTMLAlignmentLabels,
    HTMLBaseColors,
    HTMLDefaultAlignmentColors,
    Looks,
)
from werdict.reporting.html.page import render_page
from werdict.reporting.html.pairing import tested_against
from werdict.reporting.html.specifications import (
    DEFAULT_REPORT_ALIGNMENT,
    DEFAULT_REPORT_METRICS,
    DEFAULT_REPORT_SUMMARY_ITEMS,
    ReportAlignment,
    ReportMetric,
    ReportSummaryItem,
)
from werdict.reporting.summary import SystemSummary
from werdict.scoring import Scores, Settings

_TEMPLATE = "report_basic"


def generate_report(
    dataset: Dataset | Mapping[str, Dataset],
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
    dataset: Dataset | Mapping[str, Dataset],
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
    """One page that works offline. Of a dict of systems, the first is the baseline.

    The headline rate is the WER under the pipeline of `report_alignment`.
    """
    if template != _TEMPLATE:
        raise ValueError(f"the only template is {_TEMPLATE!r}, not {template!r}")
    datasets = _named(dataset)
    metrics = DEFAULT_REPORT_METRICS if report_metrics is None else report_metrics
    items = DEFAULT_REPORT_SUMMARY_ITEMS if report_summary is None else report_summary
    shown = report_alignment or DEFAULT_REPORT_ALIGNMENT
    alignments = [_metric(each, shown) for each in datasets.values()]
    systems = [_contents(*each, metrics, items) for each in zip(datasets, alignments, strict=True)]
    notes = (
        ["Intervals: bootstrap by utterance"] if any(s.summary.interval for s in systems) else []
    )
    if not isinstance(alignments[0], Levenshtein):
        notes.append(
            f"Alignments and commonest errors: {alignments[0].long_name_base}. "
            "Rates and counts are those of the WER"
        )
    for index, system in enumerate(systems[1:], 1):
        try:
            systems[index] = tested_against(systems[0], system)
        except ValueError as reason:
            names = system.summary.name, systems[0].summary.name
            notes.append("No paired test of {} against {}: {}".format(*names, reason))
            warnings.warn(notes[-1], stacklevel=2)
    return render_page(
        systems,
        title=title,
        notes=notes,
        looks=Looks(base_color_scheme, alignment_color_scheme, alignment_labels),
        metadata=metadata,
    )


def _named(given: object) -> dict[str, Dataset]:
    datasets: Mapping[str, Any] = given if isinstance(given, Mapping) else {"Dataset": given}
    if not datasets:
        raise ValueError("a report needs at least one dataset")
    for name, dataset in datasets.items():
        if not isinstance(dataset, Dataset):
            raise TypeError(
                f"a report is of a Dataset or a dict of them, not {type(dataset).__name__}"
            )
        if not len(dataset):
            which = f" {name!r}" if datasets is given else ""
            raise ValueError(f"the dataset{which} has no examples to report on")
    return {name: _whole(dataset) for name, dataset in datasets.items()}


def _whole(dataset: Dataset) -> Dataset:
    """A group's columns are those of the dataset that it came from, so it is scored afresh."""
    if not isinstance(dataset, Selection):
        return dataset
    clone = dataset.clone()
    clone._rows.ids = dataset.column("id")
    return clone


def _metric(dataset: Dataset, specification: ReportMetric | ReportAlignment) -> Metric:
    metric: Metric = dataset.metrics.get(specification.name)(**specification.metric_kwargs)
    return metric


def _contents(
    name: str, alignment: Metric, wanted: Sequence[ReportMetric], items: Sequence[ReportSummaryItem]
) -> SystemContents:
    dataset = alignment.dataset
    steps, references, hypotheses = drawn_alignments(alignment)
    metrics = [_metric(dataset, specification) for specification in wanted]
    scores = _word_scores(alignment)
    interval = scores.interval() if len(scores) > 1 else None
    has_ids = dataset._rows.ids or "id" in dataset._rows.metadata
    return SystemContents(
        SystemSummary(
            str(name), scores, interval, figures=_figures(metrics, wanted) | _sizes(dataset, items)
        ),
        steps,
        references,
        hypotheses,
        dataset.column("id") if has_ids else None,
        {column: dataset.column(column) for column in dataset._rows.metadata},
        term_occurrences(dataset, references.texts, metrics),
    )


def _word_scores(alignment: Metric) -> Scores:
    compared = alignment._compared
    stages = [f"{stage}={name}" for stage, name in zip(STAGES, alignment.pipeline, strict=True)]
    if compared.normalizing is None:
        stages[-1] = "normalized=False"
    options = Settings(
        normalize=f"Dataset({', '.join(stages)})", language=alignment.dataset.language
    )
    return Scores(compared.levenshtein.ops.counts(), options)


def _figures(metrics: Sequence[Metric], wanted: Sequence[ReportMetric]) -> dict[str, str]:
    short_labels = [
        each.label or m.short_name_base for m, each in zip(metrics, wanted, strict=True)
    ]
    figures = {}
    for metric, specification, label in zip(metrics, wanted, short_labels, strict=True):
        main = metric.metric_values()["main"]
        if main is None:
            raise ValueError(f"{metric.name} has no main value to report")
        # The settings tell apart two figures that would have one name.
        if short_labels.count(label) > 1:
            label += metric.label.removeprefix(metric.short_name_base)
        figures[label] = _formatted(getattr(metric, main), specification.format)
    return figures


def _formatted(value: object, specifier: str) -> str:
    return "n/a" if isinstance(value, float) and math.isnan(value) else format(value, specifier)


def _sizes(dataset: Dataset, items: Sequence[ReportSummaryItem]) -> dict[str, str]:
    summary = dataset.metrics.summary()
    return {i.label or i.name: _formatted(getattr(summary, i.name), i.format) for i in items}
