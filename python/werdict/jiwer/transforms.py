"""Steps that prepare text for scoring. Each takes a string or a list of strings."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from werdict.jiwer._substitution import word_substituter

__all__ = [
    "AbstractTransform",
    "Compose",
    "ExpandCommonEnglishContractions",
    "ReduceToListOfListOfChars",
    "ReduceToListOfListOfWords",
    "ReduceToSingleSentence",
    "RemoveEmptyStrings",
    "RemoveKaldiNonWords",
    "RemoveMultipleSpaces",
    "RemovePunctuation",
    "RemoveSpecificWords",
    "RemoveWhiteSpace",
    "Strip",
    "SubstituteRegexes",
    "SubstituteWords",
    "ToLowerCase",
    "ToUpperCase",
]

# The whole words must come before the endings that they contain.
_CONTRACTIONS = {
    "won't": "will not",
    "can't": "can not",
    "let's": "let us",
    "n't": " not",
    "'re": " are",
    "'s": " is",
    "'d": " would",
    "'ll": " will",
    "'t": " not",
    "'ve": " have",
    "'m": " am",
}
_CONTRACTIONS_BY_LETTER = {
    letter: [entry for entry in _CONTRACTIONS.items() if f"'{letter}" in entry[0]]
    for letter in "trsdlvm"
}
ASCII_SPACES = " \t\n\r\v\f"
_ASCII_WORD = re.compile(f"[^{ASCII_SPACES}]+")
_WHITE_SPACE_RUN = re.compile(r"\s{2,}")
_BRACKETED = re.compile(r"[\[<][^\]>]*[\]>]")


class AbstractTransform:
    """The base of every transform. Call an instance with a string or a list of them.

    A subclass defines `process_string`, and `process_list` too if texts are not independent.
    """

    def __call__(self, sentences: str | list[str]) -> Any:
        if isinstance(sentences, str):
            return self.process_string(sentences)
        if isinstance(sentences, list):
            return self.process_list(sentences)
        raise ValueError(f"input {sentences} was expected to be a string or list of strings")

    def process_string(self, s: str) -> Any:
        """Transforms one text."""
        raise NotImplementedError

    def process_list(self, inp: list[str]) -> Any:
        """Transforms a list of texts."""
        process = self.process_string
        if shortcut := _LIST_SHORTCUTS.get(getattr(process, "__func__", None)):
            return shortcut(process, inp)
        return [process(s) for s in inp]


class Compose:
    """Applies `transforms` in order. Any callable will do as one."""

    def __init__(self, transforms: Sequence[Callable[[Any], Any]]) -> None:
        self.transforms: Any = transforms

    def __call__(self, text: Any) -> Any:
        for transform in self.transforms:
            text = transform(text)
        return text

    def __repr__(self) -> str:
        names = (getattr(step, "__name__", type(step).__name__) for step in self.transforms)
        return f"<Compose: {', '.join(names)}>"


class AnyAsciiSpace(str):
    """The default delimiter: equal to a space, but standing for tabs and line breaks too."""


_DEFAULT_DELIMITER = AnyAsciiSpace(" ")


def _token_lists(transform: AbstractTransform, texts: list[str]) -> list[list[str]]:
    """Splits each text into tokens. No texts give one empty list, as in jiwer."""
    return [transform.process_string(text)[0] for text in texts] or [[]]


class ReduceToListOfListOfWords(AbstractTransform):
    """Splits at `word_delimiter`; with none given, at spaces, tabs and line breaks."""

    def __init__(self, word_delimiter: str = _DEFAULT_DELIMITER) -> None:
        self.word_delimiter = word_delimiter

    def process_string(self, s: str) -> list[list[str]]:
        if isinstance(self.word_delimiter, AnyAsciiSpace):
            return [s.split() if s.isprintable() else _ASCII_WORD.findall(s)]
        return [[word for word in s.split(self.word_delimiter) if word]]

    def process_list(self, inp: list[str]) -> list[list[str]]:
        return _token_lists(self, inp)


class ReduceToListOfListOfChars(AbstractTransform):
    """Splits into code points, spaces included."""

    def process_string(self, s: str) -> list[list[str]]:
        return [list(s)]

    def process_list(self, inp: list[str]) -> list[list[str]]:
        return _token_lists(self, inp)


class ReduceToSingleSentence(AbstractTransform):
    """Joins a list's texts into one, so that the two sides need not be cut alike."""

    def __init__(self, word_delimiter: str = " ") -> None:
        self.word_delimiter = word_delimiter

    def process_string(self, s: str) -> str:
        return s

    def process_list(self, inp: list[str]) -> list[str]:
        texts = [text for text in inp if len(text)]
        return [str(self.word_delimiter).join(texts)] if texts else []


class BaseRemoveTransform(AbstractTransform):
    """Replaces each of `tokens_to_remove` in turn, wherever it occurs."""

    def __init__(self, tokens_to_remove: Iterable[str], replace_token: str = "") -> None:
        self.tokens_to_remove = tokens_to_remove
        self.replace_token = replace_token

    def process_string(self, s: str) -> str:
        for token in self.tokens_to_remove:
            s = s.replace(token, self.replace_token)
        return s


class RemoveWhiteSpace(BaseRemoveTransform):
    """Removes ASCII white space, or makes each such character a space."""

    def __init__(self, replace_by_space: bool = False) -> None:
        super().__init__(list(ASCII_SPACES), " " if replace_by_space else "")


@cache
def _punctuation(below: int = 0x20000) -> frozenset[str]:
    """Returns the punctuation characters below a code point.

    There are none from 0x20000 on, which is set aside for ideographs, tags and private use.
    """
    return frozenset(c for c in map(chr, range(below)) if unicodedata.category(c)[0] == "P")


_ASCII_PUNCTUATION = "".join(_punctuation(below=128)).encode()


class RemovePunctuation(BaseRemoveTransform):
    """Removes every character whose Unicode category is punctuation."""

    def __init__(self) -> None:
        self.replace_token = ""

    @cached_property
    def tokens_to_remove(self) -> set[str]:  # type: ignore[override]
        """The characters to remove. Editing this set changes the transform."""
        return set(_punctuation())

    def process_string(self, s: str) -> str:
        # Until the set has been handed out, nobody can have changed it.
        is_stock = type(self) is RemovePunctuation and "tokens_to_remove" not in self.__dict__
        if not is_stock or self.replace_token:
            return super().process_string(s)
        if s.isascii():
            return s.encode().translate(None, _ASCII_PUNCTUATION).decode()
        for mark in _punctuation().intersection(s):
            s = s.replace(mark, "")
        return s


class RemoveMultipleSpaces(AbstractTransform):
    """Makes one space of two or more white-space characters."""

    def process_string(self, s: str) -> str:
        # The space is the only white space that is printable.
        if isinstance(s, str) and "  " not in s and s.isprintable():
            return s
        return _WHITE_SPACE_RUN.sub(" ", s)


class Strip(AbstractTransform):
    """Removes white space from both ends."""

    def process_string(self, s: str) -> str:
        return s.strip()


class RemoveEmptyStrings(AbstractTransform):
    """Drops a list's blank texts."""

    def process_string(self, s: str) -> str:
        return s.strip()

    def process_list(self, inp: list[str]) -> list[str]:
        return [s for s in inp if self.process_string(s) != ""]


class ExpandCommonEnglishContractions(AbstractTransform):
    """Spells out `won't`, `'re` and the like. Every `'s` becomes `is`."""

    def process_string(self, s: str) -> str:
        # The letter after a lone apostrophe rules out most of the list.
        rest = s.partition("'")[2]
        possible = (
            _CONTRACTIONS.items() if "'" in rest else _CONTRACTIONS_BY_LETTER.get(rest[:1], ())
        )
        for contraction, expansion in possible:
            s = s.replace(contraction, expansion)
            if "'" not in s:
                break
        return s


class SubstituteWords(AbstractTransform):
    """Replaces whole words or phrases with literal text, one entry after another."""

    def __init__(self, substitutions: Mapping[str, str]) -> None:
        self.substitutions = substitutions

    def process_string(self, s: str) -> str:
        return word_substituter(self.substitutions)(s)


class RemoveSpecificWords(SubstituteWords):
    """Replaces each of the words with a space."""

    def __init__(self, words_to_remove: Iterable[str]) -> None:
        super().__init__(dict.fromkeys(words_to_remove, " "))


class SubstituteRegexes(AbstractTransform):
    """Applies `re.sub` with each pattern and replacement in turn."""

    def __init__(self, substitutions: Mapping[str, str]) -> None:
        self.substitutions = substitutions

    def process_string(self, s: str) -> str:
        for pattern, replacement in self.substitutions.items():
            s = re.sub(pattern, replacement, s)
        return s


class ToLowerCase(AbstractTransform):
    """Makes every letter lower case."""

    def process_string(self, s: str) -> str:
        return s.lower()


class ToUpperCase(AbstractTransform):
    """Makes every letter upper case."""

    def process_string(self, s: str) -> str:
        return s.upper()


class RemoveKaldiNonWords(AbstractTransform):
    """Removes whatever stands in square or angle brackets, such as `[laugh]` and `<unk>`."""

    def process_string(self, s: str) -> str:
        # Past the last closing bracket, the search would rescan the tail from every opening one.
        end = max(s.rfind("]"), s.rfind(">")) + 1
        return _BRACKETED.sub("", s[:end]) + s[end:]


# Quicker ways to apply a built-in `process_string` to a list. They are found by that very
# function, so anything that replaces it is called for each text as usual.
_LIST_SHORTCUTS: dict[object, Callable[[Any, list[str]], list[str]]] = {
    ToLowerCase.process_string: lambda _, texts: [s.lower() for s in texts],
    ExpandCommonEnglishContractions.process_string: lambda process, texts: [
        process(s) if "'" in s else s for s in texts
    ],
    RemoveKaldiNonWords.process_string: lambda process, texts: [
        process(s) if "]" in s or ">" in s else s for s in texts
    ],
    SubstituteWords.process_string: lambda process, texts: list(
        map(word_substituter(process.__self__.substitutions), texts)
    ),
}
