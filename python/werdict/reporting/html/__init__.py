"""The HTML report: one file that works offline."""

from werdict.reporting.html.theme import (
    HTMLAlignmentColors,
    HTMLAlignmentLabels,
    HTMLBaseColors,
    HTMLDefaultAlignmentColors,
)

__all__ = [
    "HTMLAlignmentColors",
    "HTMLAlignmentLabels",
    "HTMLBaseColors",
    "HTMLDefaultAlignmentColors",
]
