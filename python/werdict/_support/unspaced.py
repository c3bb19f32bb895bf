"""Notices text that is scored by word although it is written without spaces between words."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence

from werdict._core import Texts

_SAMPLE = 32
_SAMPLE_LENGTH = 200

# Thai, kana and Han.
_UNSPACED_RUN = re.compile(
    "[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+"
)

# In text that a word segmenter has been through, runs are shorter than this on average.
_LONGEST_WORDS = {"thai": 8, "other": 3}


class UnspacedTextWarning(UserWarning):
    """Word error rate was asked for on Chinese, Japanese or Thai."""


def has_unspaced_script(text: str) -> bool:
    return _UNSPACED_RUN.search(text) is not None


def warn_if_unspaced(references: Texts | Sequence[str]) -> None:
    rows = range(0, len(references), len(references) // _SAMPLE + 1)
    sample = " ".join(references[row][:_SAMPLE_LENGTH] for row in rows)
    if sample.isascii():
        return
    runs = _UNSPACED_RUN.findall(sample)
    unspaced = sum(map(len, runs))
    if 2 * unspaced <= len(sample) - sample.count(" "):
        return
    if unspaced > sum(_LONGEST_WORDS["thai" if run < "\u0e80" else "other"] for run in runs):
        warnings.warn(
            "the references are mostly Chinese, Japanese or Thai, which has no spaces between "
            'words, so whole phrases count as one word: use unit="mixed" or unit="char"',
            UnspacedTextWarning,
            stacklevel=4,
        )
