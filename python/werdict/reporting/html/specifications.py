"""What a report on a `Dataset` computes."""

from __future__ import annotations

from typing import Any


class ReportMetric:
    """A registered metric whose main value is shown, by default under its short name."""

    def __init__(
        self, name: str, label: str | None = None, format: str = ".2%", **metric_kwargs: Any
    ) -> None:
        self.name = name
        self.label = label
        self.format = format
        self.metric_kwargs = metric_kwargs


class ReportSummaryItem:
    """A value of the `summary` metric."""

    def __init__(self, name: str, label: str | None = None, format: str = ",.0f") -> None:
        self.name = name
        self.label = label
        self.format = format


class ReportAlignment:
    """The metric whose alignments are shown, such as `levenshtein` or `error_align`."""

    def __init__(self, name: str, **kwargs: Any) -> None:
        self.name = name
        self.metric_kwargs = kwargs


DEFAULT_REPORT_METRICS = [ReportMetric("wer"), ReportMetric("cer")]
DEFAULT_REPORT_SUMMARY_ITEMS = [
    ReportSummaryItem("num_examples", "# Examples"),
    ReportSummaryItem("num_ref_words", "# Ref. words"),
    ReportSummaryItem("num_ref_chars", "# Ref. chars"),
    ReportSummaryItem("num_hyp_words", "# Hyp. words"),
    ReportSummaryItem("num_hyp_chars", "# Hyp. chars"),
]
DEFAULT_REPORT_ALIGNMENT = ReportAlignment("levenshtein")
