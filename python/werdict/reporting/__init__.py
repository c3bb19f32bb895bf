"""Views of results: for the terminal, for notebooks, and as an HTML report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from werdict._support.lazy_names import lazy_names

if TYPE_CHECKING:
    from werdict.reporting.html.report import generate_report, render_report_html
    from werdict.reporting.html.specifications import (
        DEFAULT_REPORT_ALIGNMENT,
        DEFAULT_REPORT_METRICS,
        DEFAULT_REPORT_SUMMARY_ITEMS,
        ReportAlignment,
        ReportMetric,
        ReportSummaryItem,
    )
    from werdict.reporting.terminal.alignment import display_basic_aligned
    from werdict.reporting.terminal.colors import ColorScheme, DefaultColorScheme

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
            "html.specifications": tuple(
                name for name in __all__ if "REPORT" in name or name.startswith("Report")
            ),
            "terminal.colors": ("ColorScheme", "DefaultColorScheme"),
            "terminal.alignment": ("display_basic_aligned",),
            "html.report": ("generate_report", "render_report_html"),
        },
    )
