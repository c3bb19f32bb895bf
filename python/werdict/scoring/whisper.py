"""Whisper's text normalizers, which the Open ASR Leaderboard and many papers score with."""

from __future__ import annotations

from collections.abc import Callable

from werdict._support.language_tags import primary_language


def whisper_normalizer(language: str | None) -> Callable[[str], str]:
    """The English one for English or no language; otherwise the basic one."""
    try:
        from whisper_normalizer.basic import BasicTextNormalizer
        from whisper_normalizer.english import EnglishTextNormalizer
    except ImportError as error:
        raise ImportError(
            'normalize="whisper" needs the whisper extra: pip install "whisper-normalizer>=0.1.15"'
        ) from error

    normalizer: Callable[[str], str]
    if primary_language(language) == "en":
        normalizer = english = EnglishTextNormalizer()
        # One entry of the spelling table has markup in it, which makes a right word wrong.
        spellings = english.standardize_spellings
        spellings.mapping = {
            word: to.removesuffix("</span>") for word, to in spellings.mapping.items()
        }
    else:
        # By default it drops the vowel signs of Indic scripts and Thai, and so equates words.
        normalizer = BasicTextNormalizer(preserve_marks=True)
    return normalizer
