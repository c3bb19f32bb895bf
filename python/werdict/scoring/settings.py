"""The choices that make a number what it is."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, get_args

from werdict._core import VERSION
from werdict._support.language_tags import primary_language

Unit = Literal["word", "char", "grapheme", "mixed"]
Costs = Literal["unit", "sclite"]

_STORED_FORMAT = 1

_RATE_NAMES = {"word": "WER", "char": "CER", "grapheme": "Grapheme ER", "mixed": "Mixed ER"}


@dataclass(frozen=True)
class Settings:
    unit: Unit = "word"
    normalize: str | None = None
    """A built-in normalizer's name, or a description of the user's own."""
    language: str | None = None
    costs: Costs = "unit"
    merge_compounds: bool = False
    best_of: bool = False
    """Whether each row's texts were picked from several, which can only lower the rate."""
    alternatives: bool = False
    """Whether some references allowed several wordings."""
    version: str = VERSION

    def __post_init__(self) -> None:
        for name, choices in (("unit", get_args(Unit)), ("costs", get_args(Costs))):
            if getattr(self, name) not in choices:
                allowed = ", ".join(map(repr, choices))
                raise ValueError(f"{name} must be one of {allowed}, not {getattr(self, name)!r}")
        primary_language(self.language)
        if self.merge_compounds and self.unit not in ("word", "mixed"):
            raise ValueError(
                f"merge_compounds joins words, so it cannot go with unit={self.unit!r}"
            )

    def matches(self, other: Settings) -> bool:
        """Whether the same choices were made, whatever the data and the release."""
        return replace(other, alternatives=self.alternatives, version=self.version) == self

    @property
    def rate_name(self) -> str:
        return _RATE_NAMES[self.unit]

    def __str__(self) -> str:
        parts = [
            f"werdict {self.version}",
            f"unit={self.unit}",
            f"normalize={self.normalize or 'none'}",
        ]
        if self.language is not None:
            parts.append(f"language={self.language}")
        parts += [
            f"costs={self.costs}",
            f"merge_compounds={'yes' if self.merge_compounds else 'no'}",
        ]
        parts += [f"{flag}=yes" for flag in ("best_of", "alternatives") if getattr(self, flag)]
        return " ".join(parts)


def stored(options: Settings, **data: object) -> dict[str, Any]:
    """A result's pickled state: built-in types only, so that it outlives our layout and NumPy's."""
    return {"format": _STORED_FORMAT, **data, "settings": asdict(options)}


def stored_settings(state: dict[str, Any]) -> Settings:
    if state["format"] != _STORED_FORMAT:
        raise ValueError("these scores were stored by a later version of werdict")
    return Settings(**state["settings"])
