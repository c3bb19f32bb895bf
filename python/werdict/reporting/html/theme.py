"""The report's colours and wording. Subclass to change them; colours are CSS values."""

from __future__ import annotations

import re
from dataclasses import dataclass

_CSS_COLOR = re.compile(r"[\w\s#%.,()/+-]+")


class HTMLBaseColors:
    """The colours of the report's page. A subclass sets any of them to a CSS colour."""

    BG_COLOR = "#f5f6f8"
    TEXT_COLOR = "#1c2029"
    DIV_BG_COLOR = "#ffffff"
    DIV_TEXT_COLOR = "#1c2029"
    TABLE_HEADER_BG = "#fafbfc"


class HTMLAlignmentColors:
    """The colours of the report's marks. A subclass sets any of them to a CSS colour."""

    MATCH = "#1c2029"
    SUB = "#8a5200"
    DEL = "#b81d55"
    INS = "#0a62ad"
    PAD = "#a5abb8"
    KEYWORD = "#08705a"


class HTMLDefaultAlignmentColors(HTMLAlignmentColors):
    """The colours that the report's marks have unless others are given."""


class HTMLAlignmentLabels:
    """The wording of the report's legend. A subclass sets any of it."""

    REF = "Ref."
    HYP = "Hyp."
    MATCH = "Correct"
    SUBSTITUTION = "Substitution"
    DELETION = "Deletion"
    INSERTION = "Insertion"
    PADDING = "Nothing"
    KEYWORD = "Key term"
    MATCH_TOOLTIP: str | None = "The same in the reference and the hypothesis"
    SUBSTITUTION_TOOLTIP: str | None = "Heard as something else"
    DELETION_TOOLTIP: str | None = "In the reference only"
    INSERTION_TOOLTIP: str | None = "In the hypothesis only"
    PADDING_TOOLTIP: str | None = "Opposite a deletion or an insertion"
    KEYWORD_TOOLTIP: str | None = "A term of the vocabulary, in the reference"


@dataclass(frozen=True)
class Theme:
    """The colours and the wording of one report."""

    base: type[HTMLBaseColors] = HTMLBaseColors
    alignment: type[HTMLAlignmentColors] = HTMLDefaultAlignmentColors
    labels: type[HTMLAlignmentLabels] = HTMLAlignmentLabels

    def colors(self) -> dict[str, str]:
        """Returns the colours, checked, by the names that the style sheets use."""
        colors = {
            "page": self.base.BG_COLOR,
            "text": self.base.TEXT_COLOR,
            "card": self.base.DIV_BG_COLOR,
            "card-text": self.base.DIV_TEXT_COLOR,
            "table-header": self.base.TABLE_HEADER_BG,
            "hit": self.alignment.MATCH,
            "substitution": self.alignment.SUB,
            "deletion": self.alignment.DEL,
            "insertion": self.alignment.INS,
            "gap": self.alignment.PAD,
            "term": self.alignment.KEYWORD,
        }
        for color in colors.values():
            if not (isinstance(color, str) and _CSS_COLOR.fullmatch(color)):
                raise ValueError(f"a colour scheme holds {color!r}, which is not a CSS colour")
        return colors
