"""The table of meeting metrics. It is here because `werdict.meetings` is slow to import."""

from __future__ import annotations

from typing import NamedTuple


class MeetingMetric(NamedTuple):
    """The properties of one meeting metric."""

    rate_name: str | None
    """The name of its rate, or `None` if it is named as for utterances."""
    method: str
    """How the core puts segments together."""
    has_collar: bool = False
    uses_speakers: tuple[bool, bool] = (False, False)
    """Whether the speakers of the reference matter, and those of the hypothesis."""

    @property
    def is_by_segment(self) -> bool:
        """Whether it scores each reference segment alone, as sclite does."""
        return self.method == "segments"

    @property
    def judges_words(self) -> bool:
        """Whether its errors are wrong words, and not words under a wrong speaker."""
        return self.method != "wder"


MEETING_METRICS = {
    "tcpwer": MeetingMetric("tcpWER", "cp", has_collar=True, uses_speakers=(True, True)),
    "cpwer": MeetingMetric("cpWER", "cp", uses_speakers=(True, True)),
    "tcorcwer": MeetingMetric("tcORC-WER", "orc", has_collar=True),
    "orcwer": MeetingMetric("ORC-WER", "orc"),
    "ditcpwer": MeetingMetric("DI-tcpWER", "di", has_collar=True, uses_speakers=(True, False)),
    "dicpwer": MeetingMetric("DI-cpWER", "di", uses_speakers=(True, False)),
    "wder": MeetingMetric("WDER", "wder", uses_speakers=(True, True)),
    "segment_wer": MeetingMetric(None, "segments"),
}


def traits_of(metric: str | None) -> MeetingMetric:
    """Returns the properties of a meeting metric or, for `None`, those of scoring utterances."""
    return MEETING_METRICS.get(metric or "", MeetingMetric(None, "utterances"))
