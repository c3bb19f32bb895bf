"""Steps from text to text, and `Normalizer`, which chains them into a stage."""

from __future__ import annotations

import inspect
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import regex

from werdict import _core

_Step = Callable[..., str]

_ANY_SYMBOL = regex.compile(r"[\p{S}\p{P}\p{M}]")
_EDGE_PUNCTUATION = regex.compile(r"[\p{P}--[&%]]*", flags=regex.V1)


def nfc(text: str) -> str:
    """Returns the text in Unicode's composed form."""
    return unicodedata.normalize("NFC", text)


def normalize_apostrophe_variants(text: str) -> str:
    """Turns curly apostrophes, primes and the like into `'`."""
    return _core.apply_step("apostrophes", text)


def normalize_hyphen_variants(text: str) -> str:
    """Turns dashes into `-`. The minus sign is left alone."""
    return _core.apply_step("hyphens", text)


def normalize_slash_variants(text: str) -> str:
    """Turns the wide slash into `/`."""
    return _core.apply_step("slashes", text)


def normalize_letter_variants(text: str) -> str:
    """Gives each letter one encoding, and gives back a mark that a space has cut off.

    This covers widths, presentation forms and letters that can be typed as a sequence.
    """
    return _core.apply_step("letter_variants", text)


def lowercase(text: str) -> str:
    """Returns the text in lower case."""
    return text.lower()


def turkish_lowercase(text: str) -> str:
    """Returns the text in a lower case in which `I` gives `ı` and `İ` gives `i`."""
    return text.replace("İ", "i").replace("I", "ı").lower()


def remove_invisibles(text: str) -> str:
    """Drops soft hyphens, joiners, direction marks and variation selectors."""
    return _core.apply_step("invisibles", text)


def expand_ligatures(text: str) -> str:
    """Spells out Latin ligatures, so that `ﬁ` becomes `fi`."""
    return _core.apply_step("ligatures", text)


def mend_mistyped_letters(text: str, language: str) -> str:
    """Replaces look-alike letters from another language's keyboard with the language's own."""
    return _core.apply_step("mistyped_letters", text, language)


def transliterate_latin_letters(text: str, preserve: str = "") -> str:
    """Spells Latin letters in ASCII, without their marks, except for those in `preserve`."""
    return _core.apply_step("latin_letters", text, "".join(preserve))


def transliterate_symbols(text: str) -> str:
    """Spells punctuation and symbols in ASCII, where it has the same sign. Others stay."""
    return _core.apply_step("symbols", text)


def strip_punctuation(text: str) -> str:
    """Trims punctuation from both ends, except `&` and `%`."""
    head, tail = (_EDGE_PUNCTUATION.match(side) for side in (text, text[::-1]))
    assert head is not None
    assert tail is not None
    return text[head.end() : len(text) - tail.end()]


def remove_symbols(text: str) -> str:
    """Deletes all marks, symbols and punctuation."""
    return _ANY_SYMBOL.sub("", text)


class Normalizer:
    """Steps applied in order. Each is a function, or a pair of one and its keyword arguments."""

    def __init__(
        self,
        pipeline: Iterable[_Step | tuple[_Step, Mapping[str, Any] | None]],
        name: str = "unnamed",
    ) -> None:
        pairs = [(step, None) if callable(step) else step for step in pipeline]
        self._name = name
        self._functions = tuple(function for function, _ in pairs)
        self._steps = tuple(_bind(function, arguments) for function, arguments in pairs)

    def __call__(self, text: str) -> str:
        for step in self._steps:
            text = step(text)
        return text

    def __repr__(self) -> str:
        names = (getattr(function, "__name__", repr(function)) for function in self._functions)
        return f"Normalizer({self._name}: {' -> '.join(names)})"


def _bind(function: _Step, arguments: Mapping[str, Any] | None) -> Callable[[str], str]:
    """Returns a step with its keyword arguments applied, after checking that it takes them."""
    if inspect.isfunction(function):
        try:
            inspect.signature(function).bind("", **arguments or {})
        except TypeError as error:
            raise ValueError(f"the step {function.__name__} cannot be called: {error}") from None
    return partial(function, **arguments) if arguments else function
