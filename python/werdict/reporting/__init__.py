"""Views of results: for the terminal, for notebooks, and as an HTML report."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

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
    from werdict.reporting.html.from_datasets import generate_report, render_report_html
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

# Imported on first use, so that the command does not wait for Rich, Jinja2 and the metrics.
_HOMES = {
    "display_basic_aligned": "terminal.alignment",
    "generate_report": "html.from_datasets",
    "render_report_html": "html.from_datasets",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
