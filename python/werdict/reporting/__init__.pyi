# Written by tools/write_stubs.py.
from werdict.reporting.html.report import generate_report as generate_report
from werdict.reporting.html.report import render_report_html as render_report_html
from werdict.reporting.html.specifications import DEFAULT_REPORT_ALIGNMENT as DEFAULT_REPORT_ALIGNMENT
from werdict.reporting.html.specifications import DEFAULT_REPORT_METRICS as DEFAULT_REPORT_METRICS
from werdict.reporting.html.specifications import DEFAULT_REPORT_SUMMARY_ITEMS as DEFAULT_REPORT_SUMMARY_ITEMS
from werdict.reporting.html.specifications import ReportAlignment as ReportAlignment
from werdict.reporting.html.specifications import ReportMetric as ReportMetric
from werdict.reporting.html.specifications import ReportSummaryItem as ReportSummaryItem
from werdict.reporting.terminal.alignment import display_basic_aligned as display_basic_aligned
from werdict.reporting.terminal.colors import ColorScheme as ColorScheme
from werdict.reporting.terminal.colors import DefaultColorScheme as DefaultColorScheme

__all__ = ['ColorScheme', 'DEFAULT_REPORT_ALIGNMENT', 'DEFAULT_REPORT_METRICS', 'DEFAULT_REPORT_SUMMARY_ITEMS', 'DefaultColorScheme', 'ReportAlignment', 'ReportMetric', 'ReportSummaryItem', 'display_basic_aligned', 'generate_report', 'render_report_html']
