"""The report on what `align()` or a `Dataset` scored, for one system or several."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from werdict._support.files import write_whole
from werdict.dataset import Dataset
from werdict.evaluation.systems import System, method_notes, with_baseline
from werdict.meetings import MeetingScores
from werdict.reporting.datasets import dataset_system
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
from werdict.reporting.html.theme import (
    HTMLAlignmentColors,
    HTMLAlignmentLabels,
    HTMLBaseColors,
    HTMLDefaultAlignmentColors,
    Theme,
)
from werdict.reporting.notebook import Page
from werdict.scoring import AlignedScores, Scores

Reported = Dataset | AlignedScores | MeetingScores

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
    """Makes one page that works offline, on which to explore the errors of one system or several.

    Args:
        dataset: A result of `align()` or of a meeting metric, or a `Dataset`. Or else a dict of
            them by name, of which the first is the baseline.
        path: Where to write the page, which is written whole or not at all.
        allow_overwrite: Whether a file that is already there may be replaced.
        template: There is only the default.
        title: The page's heading.
        base_color_scheme: A subclass that changes the colours of the page.
        alignment_color_scheme: The same for the colours of the errors.
        alignment_labels: The same for the wording of the legend.
        report_metrics: For a `Dataset`, the figures to show.
        report_summary: For a `Dataset`, the sizes to show.
        report_alignment: For a `Dataset`, the alignment to show. The headline rate is the WER
            under its pipeline.
        metadata: Facts to show under the title.

    Returns:
        The page's HTML. A notebook shows the page, or where it was written.
    """
    if template != _TEMPLATE:
        raise ValueError(f"the only template is {_TEMPLATE!r}, not {template!r}")
    results, notes = _results(_named(dataset), report_metrics, report_summary, report_alignment)
    theme = Theme(base_color_scheme, alignment_color_scheme, alignment_labels)
    page = render_page(results, title=title, notes=notes, theme=theme, metadata=metadata)
    if path is not None:
        write_whole(path, [page], overwrite=allow_overwrite)
    return Page(page, path)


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
    """Returns the page of `generate_report`, which has the same arguments, and writes nothing."""
    theme = base_color_scheme, alignment_color_scheme, alignment_labels
    shown = report_metrics, report_summary, report_alignment
    return generate_report(dataset, None, False, template, title, *theme, *shown, metadata)


def _results(
    given: Mapping[str, Reported],
    report_metrics: Sequence[ReportMetric] | None,
    report_summary: Sequence[ReportSummaryItem] | None,
    report_alignment: ReportAlignment | None,
) -> tuple[list[System], list[str]]:
    """Returns the systems, paired with the first, and the notes for the page."""
    chosen = report_metrics, report_summary, report_alignment
    if chosen != (None,) * 3 and not all(isinstance(each, Dataset) for each in given.values()):
        raise ValueError("report_metrics, report_summary and report_alignment need a Dataset")
    notes: list[str] = []
    systems = []
    for name, each in given.items():
        if not isinstance(each, Dataset):
            ids = each.recordings if isinstance(each, MeetingScores) else None
            systems.append(System(str(name), each, ids))
            continue
        system, notes = dataset_system(
            str(name),
            each,
            DEFAULT_REPORT_METRICS if report_metrics is None else report_metrics,
            DEFAULT_REPORT_SUMMARY_ITEMS if report_summary is None else report_summary,
            report_alignment or DEFAULT_REPORT_ALIGNMENT,
        )
        systems.append(system)
    if len({system.scores.options.metric for system in systems}) > 1:
        raise ValueError("one report cannot show different meeting metrics, or others beside one")
    if len({system.scores.options.is_by_word for system in systems}) > 1:
        raise ValueError("one report cannot show both words and characters")
    baseline, *others = systems
    results = with_baseline(baseline, [baseline, *(paired_with(baseline, each) for each in others)])
    notes = [*method_notes(results), *notes]
    for result in results:
        if (reason := result.why_untested) is not None:
            notes.append(f"No paired test of {result.name} against {results[0].name}: {reason}")
            warnings.warn(notes[-1], stacklevel=3)
    return results, notes


def _named(given: object) -> Mapping[str, Reported]:
    """Returns the results to report on as a checked dict by name."""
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
