"""Patterns that find tokens, and how tokens are joined up again."""

from __future__ import annotations

import re
from typing import Any

import regex

from werdict._support.scripts import unspaced_class

# The built-in tokenizers run these rules in the core. A test holds the two equal.
_UNSPACED = unspaced_class()
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]"
_LETTERS = rf"{_LETTER}(?:[a-z]++|[{_LETTER}\p{{M}}]|[\u200c\u200d]\p{{M}})*+"

_SYMBOLS = r"\p{Sm}\p{Sc}°%％٪‰‱"
# Punctuation to Unicode, but read aloud. Inside a word, as in `R&D`, it is part of the word.
_SPOKEN = "&＆@#§"
# What ends a clause or brackets one parts words even where the space after it was left out.
_CLAUSE = r"[[\p{Terminal_Punctuation}\p{Ps}\p{Pe}…¿¡\u200b]--[.]]"

# A hyphen or a point begins a number unless it follows a word, or a unit as in `5%-10%`.
_MAY_OPEN_NUMBER = (
    r"""(?<![^\s\p{Ps}\p{Pi}\p{Sm}\p{Sc}"',:;，：、""" + _UNSPACED + "])"
    r"""(?<!\p{N}["'\p{Sc}""" + _UNSPACED + "])"
)
_NUMBER_OPENING = rf"(?=[\-−.]\.?\d){_MAY_OPEN_NUMBER}(?:[\-−]\.?|(?<!{_UNSPACED})\.)"
_SIGN_OF_AMOUNT = rf"(?=-\p{{Sc}}\d){_MAY_OPEN_NUMBER}-"

_CONTROL_TOKEN = r"<\|[^\s|<>]*+\|>(*SKIP)(*FAIL)"
_TAG = r"</?[\p{L}_][\p{L}\p{N}\p{M}_\-]*+/?>"


def whitespace_pattern() -> regex.Pattern[str]:
    """Returns a pattern for whatever lies between white space."""
    return regex.compile(r"\S+")


def strip_punctuation_pattern(
    split_on_escaped: str | None = None, split_on_pattern: str | None = None
) -> regex.Pattern[str]:
    """Returns a pattern for words, which also end at the characters of a string or a class."""
    return _pattern(splitters=_escape(split_on_escaped or "") + (split_on_pattern or ""))


def strip_punctuation_keep_symbols_pattern(
    split_on_escaped: str | None = None, *, inner_colon: bool = False
) -> regex.Pattern[str]:
    """Returns a pattern for words, tags and spoken symbols. `inner_colon` keeps `EU:n` whole."""
    return _pattern(
        splitters=_escape(split_on_escaped or ""), solos=_SYMBOLS, inner_colon=inner_colon
    )


def keep_symbols_and_punctuation_pattern(
    punct_chars: str, keep_newlines: bool = True
) -> regex.Pattern[str]:
    """Returns a pattern for words, tags, symbols, and `punct_chars` outside numbers."""
    return _pattern(solos=_SYMBOLS + _escape(punct_chars + "\n" * keep_newlines))


def _escape(characters: str) -> str:
    """Escapes characters for use inside a regex character class."""
    return "".join(f"\\U{ord(character):08x}" for character in characters)


def _pattern(splitters: str = "", solos: str = "", inner_colon: bool = False) -> regex.Pattern[str]:
    """Builds a token regex. Words end at `splitters`, and each of `solos` is a token alone."""
    inner = rf"[[\p{{S}}\p{{P}}\p{{M}}\p{{Cf}}]--[{_CLAUSE}{splitters}{solos}]]"
    if inner_colon:
        inner = f"[{inner}:]"
    in_number = rf"[[.,:．٫]--[{splitters}]]" if splitters else "[.,:．٫]"
    link = rf"(?:(?:(?!\.\.){inner})++|(?<=\d){in_number}(?=\d))"
    choices = [
        # The same as the next choice, for the commonest kind of word, and quicker.
        r"[a-zA-Z0-9]++(?=[.,]? )",
        rf"(?:{_NUMBER_OPENING})?{_LETTERS}(?:{link}{_LETTERS})*+",
        rf"(?=[{_UNSPACED}&&[\p{{L}}\p{{N}}--[ำຳ]]])\X",
    ]
    if solos:
        choices += [_CONTROL_TOKEN, _TAG, f"[{solos}{_SPOKEN}]", _SIGN_OF_AMOUNT]
    return regex.compile("|".join(choices), flags=regex.V1)


class Tokenizer:
    """Each match of `pattern`, in the syntax of the `regex` package, is a token.

    `stops_at_spaces` promises that no match holds a space or depends on what lies beyond one.
    Each distinct word is then tokenized once, which is far quicker.
    """

    def __init__(
        self,
        pattern: str | regex.Pattern[str] | re.Pattern[str],
        name: str = "unnamed",
        *,
        stops_at_spaces: bool = False,
    ) -> None:
        self._pattern = regex.compile(pattern) if isinstance(pattern, str) else pattern
        self._name = name
        self._stops_at_spaces = stops_at_spaces

    @property
    def pattern(self) -> regex.Pattern[str] | re.Pattern[str]:
        """The compiled pattern."""
        return self._pattern

    @property
    def stops_at_spaces(self) -> bool:
        """Whether each distinct word may be tokenized once, by itself."""
        return self._stops_at_spaces

    def __call__(self, text: str) -> list[Any]:
        return list(self.pattern.finditer(text))

    def __repr__(self) -> str:
        return f"Tokenizer({self._name})"
