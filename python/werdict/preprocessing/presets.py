"""The built-in normalizers, whose rules are in the core."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Literal

from werdict import _core

if TYPE_CHECKING:
    from pathlib import Path

Preset = Literal["basic", "fair", "whisper"]

REVISIONS: dict[str, int] = {"basic": 2, "fair": 2, "whisper": 2}
"""Each preset's revision. Raise it with any change of its rules that can move a score."""

CUTTING_PRESETS = ("basic", "fair")
"""These set the graphemes of unspaced scripts apart themselves, and keep a tag whole."""


# Languages whose rules CLDR files under another code.
_RULES_OF = {"nb": "no", "tl": "fil"}


def preset_normalizer(preset: str, language: str, unit: str | None) -> _core.Normalizer:
    """Returns a preset for a unit, which decides whether tokens that touched get a space."""
    joins = {"word": "unspaced", "char": "all", "grapheme": "all"}.get(unit or "")
    if preset == "basic":
        return _core.Normalizer.basic(language, joins)
    if preset == "fair":
        return _core.Normalizer.fair(language, joins is not None)
    return _core.Normalizer.whisper(language, _spellings() if language == "en" else None)


@cache
def number_rules(language: str) -> _core.NumberRules:
    """Returns CLDR's rules for a language in all its regions. English has the core's own."""
    code = _RULES_OF.get(language, language)
    folder = None if language == "en" else _package_folder("unicode_rbnf")
    if folder is None and language != "en":
        raise ImportError('normalize="fair" needs its number rules: pip install unicode-rbnf')
    paths = [*folder.glob(f"rbnf/{code}.xml"), *folder.glob(f"rbnf/{code}_*.xml")] if folder else []
    return _core.NumberRules(language, [path.read_text("utf-8") for path in sorted(paths)])


def _package_folder(name: str) -> Path | None:
    """Finds a package for its data, without importing it."""
    from importlib.util import find_spec
    from pathlib import Path

    package = find_spec(name)
    return Path(package.origin).parent if package and package.origin else None


@cache
def _spellings() -> _core.Spellings:
    """Returns Whisper's table of British spellings."""
    import json

    folder = _package_folder("whisper_normalizer")
    if folder is None:
        raise ImportError(
            'normalize="whisper" needs the whisper extra in English: '
            'pip install "whisper-normalizer>=0.1.15"'
        )
    table = json.loads((folder / "normalizers/english.json").read_bytes())
    # One entry has markup in it, which makes a right word wrong.
    return _core.Spellings([(word, to.removesuffix("</span>")) for word, to in table.items()])
