"""Steps from text to text, and `Normalizer`, which chains them into a stage."""

from __future__ import annotations

import inspect
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import regex
from anyascii import anyascii

Step = Callable[..., str]

_APOSTROPHE = regex.compile("[`\u00b4\u02bc\u2018\u2019\u201b\u2032\uff07]")
_HYPHEN = regex.compile("[\u2010-\u2015\u2e1a\u2e3a\u2e3b\ufe31\ufe32\ufe58\ufe63\uff0d]")
_INVISIBLE = regex.compile(
    r"[[\p{Cf}\p{M}]&&\p{Default_Ignorable_Code_Point}]|\p{Me}", flags=regex.V1
)
_LATIN_LETTER = regex.compile(r"([\p{Latin}--[a-zA-Z]])\p{M}*|([a-zA-Z])\p{M}+", flags=regex.V1)
_LIGATURE = regex.compile("[\u0132\u0133\ufb00-\ufb06]")
_SYMBOL = regex.compile(r"[[\p{S}\p{P}]--\p{ASCII}]", flags=regex.V1)
_ANY_SYMBOL = regex.compile(r"[\p{S}\p{P}\p{M}]")
_ASCII_SYMBOLS = regex.compile(r"[!-/:-@\[-`{-~]+")
_EDGE_PUNCTUATION = regex.compile(r"[\p{P}--[&%]]*", flags=regex.V1)

# Only where ASCII has a spelling of the same meaning: `≠` must not become `=`.
_SYMBOL_SPELLINGS = {
    **dict(zip("−→÷⁄∕∗¿¡‚。٪", "--///*?!,.%", strict=True)),
    "±": "+-",
    "≤": "<=",
    "≥": ">=",
    "„": ",,",
}


def nfc(text: str) -> str:
    """Unicode's composed form."""
    return unicodedata.normalize("NFC", text)


def normalize_apostrophe_variants(text: str) -> str:
    return text.replace("`", "'") if text.isascii() else _APOSTROPHE.sub("'", text)


def normalize_hyphen_variants(text: str) -> str:
    """Dashes become `-`. The minus sign is left alone."""
    return text if text.isascii() else _HYPHEN.sub("-", text)


def normalize_slash_variants(text: str) -> str:
    return text.replace("\uff0f", "/")


def lowercase(text: str) -> str:
    return text.lower()


def turkish_lowercase(text: str) -> str:
    """Lower case in which `I` gives `ı` and `İ` gives `i`."""
    return text.replace("İ", "i").replace("I", "ı").lower()


def remove_invisibles(text: str) -> str:
    """Drops soft hyphens, joiners, direction marks and variation selectors."""
    return text if text.isascii() else _INVISIBLE.sub("", text) or text


def expand_ligatures(text: str) -> str:
    """`ﬁ` becomes `fi`."""
    if text.isascii():
        return text
    return _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def transliterate_latin_letters(text: str, preserve: str = "") -> str:
    """Spells Latin letters in ASCII, without their marks, except for those in `preserve`."""
    if text.isascii():
        return text

    def spell(match: regex.Match[str]) -> str:
        letter = match[0][0]
        if letter in preserve or not unicodedata.name(letter, "").startswith("LATIN"):
            return letter
        # Schwa is a letter of its own, not an `e` with a mark.
        return "@" if letter in "əƏ" else anyascii(letter) or letter

    return _LATIN_LETTER.sub(spell, text)


def transliterate_symbols(text: str) -> str:
    """Spells punctuation and symbols in ASCII, where it has the same sign. Others stay."""
    return text if text.isascii() else _SYMBOL.sub(_spell_symbol, text)


def _spell_symbol(match: regex.Match[str]) -> str:
    symbol = match[0]
    if symbol in _SYMBOL_SPELLINGS:
        return _SYMBOL_SPELLINGS[symbol]
    is_quote_or_dash = unicodedata.category(symbol) in ("Pi", "Pf", "Pd")
    spelling = anyascii(symbol) if is_quote_or_dash else unicodedata.normalize("NFKC", symbol)
    return spelling if _ASCII_SYMBOLS.fullmatch(spelling) else symbol


def strip_punctuation(text: str) -> str:
    """Trims punctuation from both ends, except `&` and `%`."""
    head, tail = (_EDGE_PUNCTUATION.match(side) for side in (text, text[::-1]))
    assert head is not None
    assert tail is not None
    return text[head.end() : len(text) - tail.end()]


def remove_symbols(text: str) -> str:
    """Deletes all marks, symbols and punctuation."""
    return _ANY_SYMBOL.sub("", text)


# These treat what lies between two spaces alone, never empty it, and add no space.
_STEPS_THAT_STOP_AT_SPACES = (
    nfc,
    normalize_apostrophe_variants,
    normalize_hyphen_variants,
    normalize_slash_variants,
    lowercase,
    turkish_lowercase,
    expand_ligatures,
    transliterate_latin_letters,
    transliterate_symbols,
)


class Normalizer:
    """Steps applied in order. Each is a function, or a pair of one and its keyword arguments."""

    def __init__(
        self,
        pipeline: Iterable[Step | tuple[Step, Mapping[str, Any] | None]],
        name: str = "unnamed",
    ) -> None:
        pairs = [(step, None) if callable(step) else step for step in pipeline]
        self._name = name
        self._functions = tuple(function for function, _ in pairs)
        self._steps = tuple(_bind(function, arguments) for function, arguments in pairs)

    @property
    def stops_at_spaces(self) -> bool:
        return all(function in _STEPS_THAT_STOP_AT_SPACES for function in self._functions)

    def __call__(self, text: str) -> str:
        for step in self._steps:
            text = step(text)
        return text

    def map(self, texts: Iterable[str]) -> list[str]:
        # The built-in `map` would take a step's `StopIteration` for the end of the texts.
        for step in self._steps:
            texts = [step(text) for text in texts]
        return list(texts)

    def __repr__(self) -> str:
        names = (getattr(function, "__name__", repr(function)) for function in self._functions)
        return f"Normalizer({self._name}: {' -> '.join(names)})"


def _bind(function: Step, arguments: Mapping[str, Any] | None) -> Callable[[str], str]:
    if inspect.isfunction(function):
        try:
            inspect.signature(function).bind("", **arguments or {})
        except TypeError as error:
            raise ValueError(f"the step {function.__name__} cannot be called: {error}") from None
    return partial(function, **arguments) if arguments else function
