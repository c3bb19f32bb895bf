"""The choices that make a number what it is, and the form in which results are stored."""

from __future__ import annotations

import warnings
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, get_args

from werdict._core import VERSION
from werdict._support.meeting_metrics import traits_of
from werdict.preprocessing.languages import PER_ROW, is_per_row, primary_language
from werdict.preprocessing.options import Costs, Options, Spaces, Unit
from werdict.preprocessing.presets import REVISIONS

_STORED_FORMAT = 2

_RATE_NAMES = {"word": "WER", "char": "CER", "grapheme": "Grapheme ER", "mixed": "Mixed ER"}


def _may_differ(default: Any) -> Any:
    """Declares a field that need not be equal for results to add up, or that has its own rule."""
    return field(default=default, metadata={"must_equal": False})


@dataclass(frozen=True)
class Settings:
    """How a result was made, field by field. `str()` gives it as one line."""

    unit: Unit = _may_differ("word")
    """The unit that took effect."""
    normalize: str | None = _may_differ(None)
    """A preset's name, or a description of the user's own function."""
    language: str | None = _may_differ(None)
    """The language, or `per-row` where each row had its own."""
    costs: Costs = "unit"
    merge_compounds: bool = False
    best_of: bool = False
    """Whether each row's texts were picked from several, which can only lower the rate."""
    alternatives: bool = _may_differ(False)
    """Whether some references allowed several wordings."""
    version: str = _may_differ(VERSION)
    spaces: Spaces | None = None
    replacements: str | None = None
    """How many replacements there were, and a digest of them."""
    stages: str | None = None
    """The stages of a `Dataset`'s pipeline, where they are not those of a preset."""
    skip_empty: bool = False
    """Whether pairs with an empty reference were left out."""
    revision: int | None = _may_differ(None)
    """The revision of the preset's rules. It rises when a change of them can move a score."""
    unit_is_default: bool = field(default=False, compare=False, metadata={"must_equal": False})
    """Whether the unit was left to the text: `mixed` if it has an unspaced script, else `word`."""
    function: tuple[str, str, str] | None = _may_differ(None)
    """Digests of the user's function: of its values, and a Python version with that of its code."""
    metric: str | None = None
    """The function of `werdict.meetings`, whose further arguments follow."""
    collar: float | None = None
    uem: bool = False
    speaker_map: bool = False
    optional_words: bool = False
    fragments: bool = False
    upper_bound: bool = _may_differ(False)
    """Whether a search was greedy, so that the true errors may be fewer."""

    def __post_init__(self) -> None:
        choices = {
            "unit": get_args(Unit),
            "costs": get_args(Costs),
            "spaces": (None, *get_args(Spaces)),
        }
        for name, allowed in choices.items():
            if (value := getattr(self, name)) not in allowed:
                raise ValueError(
                    f"{name} must be one of {', '.join(map(repr, allowed))}, not {value!r}"
                )
        if self.merge_compounds and not self.is_by_word:
            raise ValueError(
                f"merge_compounds joins words, so it cannot go with unit={self.unit!r}"
            )

    @property
    def is_by_word(self) -> bool:
        """Whether spaces part tokens, and are not tokens themselves."""
        return self.unit in ("word", "mixed")

    @property
    def _has_varying_references(self) -> bool:
        """Whether the reference tokens that are counted depend on the hypothesis."""
        return (
            self.best_of
            or self.alternatives
            or self.optional_words
            or not traits_of(self.metric).judges_words
        )

    @property
    def rate_name(self) -> str:
        """What the rate is called, such as `WER`."""
        name = traits_of(self.metric).rate_name
        if name is None:
            return _RATE_NAMES[self.unit]
        return name if self.is_by_word else name.replace("WER", "CER")

    def _merged(self, other: Settings, action: str) -> Settings:
        """Returns the settings of two results combined.

        If they differ, raises a `ValueError` that names `action`.
        """
        if other is self:
            return self
        is_alike = self._has_unit_of(other) and self._has_normalizer_of(other)
        if not (is_alike and self._primary_language == other._primary_language) or any(
            getattr(self, name) != getattr(other, name) for name in _MUST_EQUAL
        ):
            both = f"{self}; {other}"
            if str(self) == str(other):
                both = f"the two normalizers named {self.normalize} differ in code or in values"
            raise ValueError(f"cannot {action} scores made differently: {both}")
        if self.revision != other.revision:
            warnings.warn(
                f"one of these results is from werdict 0.1, whose {self.normalize!r} rules differ "
                "on some text; score it again to be sure",
                stacklevel=3,
            )
        changes = {
            "unit": self.unit if self.unit == other.unit else "mixed",
            "language": self.language
            if self.language == other.language
            else self._primary_language,
            "unit_is_default": self.unit_is_default and other.unit_is_default,
            "alternatives": self.alternatives or other.alternatives,
            "upper_bound": self.upper_bound or other.upper_bound,
        }
        is_same = all(getattr(self, name) == value for name, value in changes.items())
        return self if is_same else replace(self, **changes)  # type: ignore[arg-type]

    @property
    def _primary_language(self) -> str | None:
        """The language whose rules took effect. With none given, a preset's are English."""
        if self.language == PER_ROW or (self.language is None and self.normalize not in REVISIONS):
            return self.language
        return primary_language(self.language)

    def _has_unit_of(self, other: Settings) -> bool:
        """Returns whether both results count the same tokens."""
        # Where the default gave words, mixed tokens would have been the same words.
        units = {"mixed" if each.unit_is_default else each.unit for each in (self, other)}
        return self.unit == other.unit or units == {"mixed"}

    def _has_normalizer_of(self, other: Settings) -> bool:
        """Returns whether both results were made with the same normalizer."""
        # Format 1 has neither a revision nor a function's digests.
        if self.normalize != other.normalize or len({self.revision, other.revision} - {None}) > 1:
            return False
        if self.function is None or other.function is None:
            return True
        # Code is compared only where the same version of Python compiled it.
        end = 3 if self.function[1] == other.function[1] else 1
        return self.function[:end] == other.function[:end]

    def __str__(self) -> str:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        values["normalize"] = self.normalize or "none"
        values["merge_compounds"] = self.merge_compounds or "no"
        values["collar"] = self.collar is not None and f"{self.collar:.15g}"
        shown = (
            f"{name}={'yes' if value is True else value}"
            for name, value in values.items()
            if value and name not in ("version", "unit_is_default", "function")
        )
        return " ".join([f"werdict {self.version}", *shown])


_MUST_EQUAL = [each.name for each in fields(Settings) if each.metadata.get("must_equal", True)]


def settings_of(options: Options) -> Settings:
    """Returns the settings of a result. With no unit, they say `word`."""
    normalize, found = options.normalize, dict[str, Any]()
    if isinstance(normalize, str):
        found = {"normalize": normalize, "revision": REVISIONS[normalize]}
    if callable(normalize) or options.replacements:
        from werdict.scoring.identity import digest, identify

        if callable(normalize):
            found["normalize"], found["function"] = identify(normalize)
        if pairs := sorted(options.replacements):
            found["replacements"] = f"{len(pairs)}#{digest(ascii(pairs))}"
    return Settings(
        "word" if options.unit is None else options.unit,
        language=PER_ROW if is_per_row(options.language) else options.language,
        costs=options.costs,
        merge_compounds=bool(options.merge_compounds),
        spaces=options.spaces,
        unit_is_default=options.unit is None,
        **found,
    )


def stored(options: Settings, **data: object) -> dict[str, Any]:
    """Returns a result's pickled state in built-in types, which outlive our layout and NumPy's."""
    return {"format": _STORED_FORMAT, **data, "settings": asdict(options)}


def stored_settings(state: dict[str, Any]) -> Settings:
    """Reads the settings from a pickled state, refusing one of a later format."""
    if state["format"] > _STORED_FORMAT:
        raise ValueError("these scores were stored by a later version of werdict")
    return Settings(**state["settings"])
