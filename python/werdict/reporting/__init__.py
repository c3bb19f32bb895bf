"""Views of results: for the terminal, for notebooks, and as an HTML report."""

from werdict._support.lazy_names import lazy_names

# The command should not wait for Rich, Jinja2 and the metrics.
_NAMES = {
    "html.report": ("generate_report", "render_report_html"),
    "html.specifications": (
        "DEFAULT_REPORT_ALIGNMENT",
        "DEFAULT_REPORT_METRICS",
        "DEFAULT_REPORT_SUMMARY_ITEMS",
        "ReportAlignment",
        "ReportMetric",
        "ReportSummaryItem",
    ),
    "terminal.alignment": ("display_basic_aligned",),
    "terminal.colors": ("ColorScheme", "DefaultColorScheme"),
}
__all__ = sorted(name for names in _NAMES.values() for name in names)
__getattr__, __dir__ = lazy_names(__name__, _NAMES)
