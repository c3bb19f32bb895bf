"""The scripts that are written without spaces between words, as the core defines them."""

from __future__ import annotations

import re
from functools import cache

from werdict import _core


@cache
def unspaced_class() -> str:
    """Returns a regex class of the unspaced scripts, valid in `re`, `regex` and JavaScript."""
    return "[{}]".format("".join(f"{chr(a)}-{chr(b)}" for a, b in _core.unspaced_ranges()))


def has_unspaced_script(text: str) -> bool:
    return not text.isascii() and re.search(unspaced_class(), text) is not None
