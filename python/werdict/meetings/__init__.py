"""Scores calls, consultations and meetings: who said what, and when.

Each side is a path, a list of SegLST dicts, or a data frame with those columns.
"""

from werdict.meetings.metrics import (
    cpwer,
    dicpwer,
    ditcpwer,
    orcwer,
    segment_wer,
    tcorcwer,
    tcpwer,
    wder,
)
from werdict.meetings.scores import MeetingScores

__all__ = [
    "MeetingScores",
    "cpwer",
    "dicpwer",
    "ditcpwer",
    "orcwer",
    "segment_wer",
    "tcorcwer",
    "tcpwer",
    "wder",
]
