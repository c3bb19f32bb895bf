"""The options of scoring. Every way in makes one `Options`, and passes it whole."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

from werdict.preprocessing.presets import REVISIONS, Preset

Unit = Literal["word", "char", "grapheme", "mixed"]
Spaces = Literal["count", "ignore"]
Costs = Literal["unit", "sclite"]
Normalize = Preset | Callable[[str], str] | None
Replacements = tuple[tuple[str, str], ...]


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keywords of `score()`, checked."""

    unit: Unit | None = None
    normalize: Normalize = None
    language: Any = None
    """A code, or a column with one for each row."""
    replacements: Replacements = ()
    spaces: Spaces | None = None
    costs: Costs = "unit"
    merge_compounds: bool = False
    threads: int | None = None

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Options:
        """Returns the options among a function's `locals()`, which are as `score()` takes them."""
        try:
            values = _all_values(keywords)
        except KeyError:
            values = tuple(map(keywords.get, NAMES, _DEFAULTS))
        # A loop of short calls repeats its options, and would spend half its time on them.
        if not callable(keywords.get("normalize")):
            try:
                return _shared(*values)
            except TypeError:
                pass  # A dict of replacements or a column of languages cannot be hashed.
        return _made(*values)

    def __post_init__(self) -> None:
        normalize = self.normalize
        is_preset = isinstance(normalize, str) and normalize in REVISIONS
        if not (normalize is None or is_preset or callable(normalize)):
            presets = ", ".join(map(repr, REVISIONS))
            raise ValueError(f"normalize must be None, {presets} or a function, not {normalize!r}")
        if self.threads is not None and operator.index(self.threads) < 1:
            raise ValueError(
                f"threads must be at least 1, or None for all cores, not {self.threads}"
            )

    @cached_property
    def is_shareable(self) -> bool:
        """Whether these options hold only plain values, so that they can be a cache's key."""
        return all(type(getattr(self, name)) in _PLAIN for name in NAMES if name != "replacements")


NAMES = tuple(Options.__dataclass_fields__)
_DEFAULTS = [None if name == "replacements" else getattr(Options, name) for name in NAMES]
_all_values = operator.itemgetter(*NAMES)
_PLAIN = {type(None), str, bool, int}


def _made(*values: Any) -> Options:
    """Makes `Options` from the values of all its fields, in order."""
    given = dict(zip(NAMES, values, strict=True))
    given["replacements"] = _read_replacements(given["replacements"])
    return Options(**given)


_shared = lru_cache(64, typed=True)(_made)


def read_options(keywords: Mapping[str, Any]) -> Options:
    """Checks the names in a `**options` dict, and returns it as `Options`."""
    if unknown := [name for name in keywords if name not in NAMES]:
        raise TypeError(f"there is no option {unknown[0]!r}; choose from {', '.join(NAMES)}")
    return Options.of(keywords)


def _read_replacements(replacements: Mapping[str, str] | None) -> Replacements:
    """Returns a checked copy that can be hashed."""
    if replacements is None:
        return ()
    if not isinstance(replacements, Mapping):
        kind = type(replacements).__name__
        raise TypeError(f"replacements must be a dict from phrases to phrases, not {kind}")
    pairs = tuple(replacements.items())
    for phrase, substitute in pairs:
        if not (isinstance(phrase, str) and isinstance(substitute, str)):
            raise TypeError(
                f'replacements must be strings, with "" to drop a phrase, not {phrase!r}: '
                f"{substitute!r}"
            )
        if not phrase.strip():
            raise ValueError("replacements has an empty phrase")
    return pairs
