"""Views of results: for the terminal, for notebooks, and as an HTML report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from werdict._support.lazy_names import lazy_names
from werdict.reporting.html.specifications import (
    DEFAULT_REPORT_ALIGNMENT,
    DEFAULT_REPORT_METRICS,
    DEFAULT_REPORT_SUMMARY_ITEMS,
    ReportAlignment,
    ReportMetric,
    ReportSummaryItem,
)
from werdict.reporting.terminal.colors import ColorScheme, DefaultColorScheme

if TYPE_CHECKING:
    from werdict.reporting.html.report import generate_report, render_report_html
    from werdict.reporting.terminal.alignment import display_basic_aligned

__all__ = [
    "DEFAULT_REPORT_ALIGNMENT",
    "DEFAULT_REPORT_METRICS",
    "DEFAULT_REPORT_SUMMARY_ITEMS",
    "ColorScheme",
    "DefaultColorScheme",
    "ReportAlignment",
    "ReportMetric",
    "ReportSummaryItem",
    "display_basic_aligned",
    "generate_report",
    "render_report_html",
]

if not TYPE_CHECKING:
    # The command should not wait for Rich, Jinja2 and the metrics.
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "terminal.alignment": ("display_basic_aligned",),
            "html.report": ("generate_report", "render_report_html"),
        },
    )
