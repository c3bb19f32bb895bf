"""Keeps a user's text from acting on the terminal or the page that shows it."""

from __future__ import annotations

import re

# Controls, line breaks, the characters that reorder their neighbours, and lone surrogates, which
# cannot be encoded. The report's script is given the same pattern.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def escape_controls(text: str) -> str:
    r"""Spells each control character as Python would: ESC becomes `\x1b`."""
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)
