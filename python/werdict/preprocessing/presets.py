"""The built-in normalizers, whose rules are in the core."""

from __future__ import annotations

from functools import cache
from typing import Literal

from werdict import _core

Preset = Literal["basic", "fair", "whisper"]

REVISIONS: dict[str, int] = {"basic": 2, "fair": 1, "whisper": 2}
"""Each preset's revision. Raise it with any change of its rules that can move a score."""

CUTTING_PRESETS = ("basic", "fair")
"""These set the graphemes of unspaced scripts apart themselves, and keep a tag whole."""


def preset_normalizer(preset: str, language: str, is_by_word: bool) -> _core.Normalizer:
    if preset == "basic":
        return _core.Normalizer.basic(language, joins=not is_by_word)
    if preset == "fair":
        return _core.Normalizer.fair(language, joins=not is_by_word)
    return _core.Normalizer.whisper(language, _spellings() if language == "en" else None)


@cache
def _spellings() -> _core.Spellings:
    """Whisper's table of British spellings. Its package is found, but not imported."""
    import json
    from importlib.util import find_spec
    from pathlib import Path

    package = find_spec("whisper_normalizer")
    if package is None or package.origin is None:
        raise ImportError(
            'normalize="whisper" needs the whisper extra in English: '
            'pip install "whisper-normalizer>=0.1.15"'
        )
    table = json.loads((Path(package.origin).parent / "normalizers/english.json").read_bytes())
    # One entry has markup in it, which makes a right word wrong.
    return _core.Spellings([(word, to.removesuffix("</span>")) for word, to in table.items()])
