"""Notices text that is split at spaces alone, although it is written without them."""

from __future__ import annotations

import re
import sys
import warnings

from werdict import _core
from werdict._support.scripts import unspaced_class

_SAMPLE = 32
_SAMPLE_LENGTH = 200

# In text that a word segmenter has been through, runs are shorter than these on average.
_LONGEST_ALPHABETIC_WORDS = 8
_LONGEST_IDEOGRAPHIC_WORDS = 3
_FIRST_IDEOGRAPHIC = "\u2e80"


class UnspacedTextWarning(UserWarning):
    """`unit="word"` was asked for on a script without spaces, so whole phrases count as words."""


def warn_if_unsegmented(references: _core.Texts | list[object] | str) -> None:
    """Warns if a sample of the references is mostly an unspaced script not cut into words."""
    references = [references] if isinstance(references, str) else references
    rows = range(0, len(references), len(references) // _SAMPLE + 1)
    sample = " ".join(str(references[row])[:_SAMPLE_LENGTH] for row in rows)
    runs = re.findall(f"{unspaced_class()}+", sample)
    unspaced = sum(map(len, runs))
    if 2 * unspaced <= len(sample) - sample.count(" "):
        return
    if unspaced > sum(
        _LONGEST_ALPHABETIC_WORDS if run < _FIRST_IDEOGRAPHIC else _LONGEST_IDEOGRAPHIC_WORDS
        for run in runs
    ):
        warnings.warn(
            "the references are mostly in a script that has no spaces between words, so whole "
            'phrases count as one word: leave the unit out, or use unit="mixed" or unit="char"',
            UnspacedTextWarning,
            stacklevel=_first_outside_frame(),
        )


def _first_outside_frame() -> int:
    """Returns the stack level of the user's call, counted from the caller of this function."""
    level, frame = 1, sys._getframe(1)  # noqa: SLF001
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("werdict."):
        level, frame = level + 1, frame.f_back
    return level
