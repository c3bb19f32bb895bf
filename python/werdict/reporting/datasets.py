"""A `Dataset` as a system to report on."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from werdict.dataset import Dataset
from werdict.evaluation.systems import System
from werdict.metrics import Levenshtein, Metric, report_data
from werdict.reporting.html.specifications import ReportAlignment, ReportMetric, ReportSummaryItem


def dataset_system(
    name: str,
    dataset: Dataset,
    wanted: Sequence[ReportMetric],
    items: Sequence[ReportSummaryItem],
    shown: ReportAlignment,
) -> tuple[System, list[str]]:
    """Converts a `Dataset` to a `System`, and returns it with notes on how it is shown."""
    dataset = report_data.standalone(dataset)
    alignment = _metric(dataset, shown)
    if getattr(alignment.example_cls, "alignment", None) is None:
        raise ValueError(
            f"{alignment.name} gives no alignments; try 'levenshtein' or 'error_align'"
        )
    metrics = [_metric(dataset, specification) for specification in wanted]
    system = System(
        name,
        report_data.word_scores(alignment),
        report_data.ids_of(dataset),
        report_data.columns_of(dataset),
        figures=_figures(metrics, wanted) | _sizes(dataset, items),
        steps=partial(report_data.step_columns, alignment),
        term_marks=partial(report_data.term_marks, dataset, metrics, alignment),
    )
    note = (
        f"Alignments and commonest errors: {alignment.long_name_base}. "
        "Rates and counts are those of the WER"
    )
    return system, [] if isinstance(alignment, Levenshtein) else [note]


def _metric(dataset: Dataset, specification: ReportMetric | ReportAlignment) -> Metric:
    """Returns the dataset's metric that a specification names."""
    metric: Metric = dataset.metrics.get(specification.name)(**specification.metric_kwargs)
    return metric


def _figures(metrics: Sequence[Metric], wanted: Sequence[ReportMetric]) -> dict[str, str]:
    """Returns each metric's main value, formatted, by its label."""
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
    """Formats a value with `specifier`, or as `n/a` if it is NaN."""
    return "n/a" if isinstance(value, float) and math.isnan(value) else format(value, specifier)


def _sizes(dataset: Dataset, items: Sequence[ReportSummaryItem]) -> dict[str, str]:
    """Returns the requested values of the `summary` metric, formatted, by label."""
    summary = dataset.metrics.summary()
    return {i.label or i.name: _formatted(getattr(summary, i.name), i.format) for i in items}
