"""Whole-word replacement whose time does not grow with the number of entries."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

_WORD = re.compile(r"\w+")


class _Index:
    """An entry can match only a text that has the entry's first word as a word of its own."""

    def __init__(self, phrases: tuple[str, ...]) -> None:
        self.phrases = phrases
        self._patterns: dict[int, re.Pattern[str]] = {}
        self._by_word: dict[str, list[int]] = {}
        for number, phrase in enumerate(phrases):
            first_word = _WORD.search(phrase)
            self._by_word.setdefault(first_word[0] if first_word else "", []).append(number)
        self._wordless = self._by_word.pop("", [])

    def candidates(self, text: str, after: int) -> list[int]:
        """The later entries that may match, last first."""
        words = self._by_word.keys() & _WORD.findall(text)
        numbers = [number for word in words for number in self._by_word[word]] + self._wordless
        return sorted([number for number in numbers if number > after], reverse=True)

    def pattern(self, number: int) -> re.Pattern[str]:
        if number not in self._patterns:
            # The text comes first and its left boundary after, so that `re` can search for it fast.
            phrase = re.escape(self.phrases[number])
            self._patterns[number] = re.compile(rf"{phrase}(?<=\b{phrase})\b")
        return self._patterns[number]


_index = lru_cache(maxsize=32)(_Index)


def word_substituter(substitutions: Mapping[str, str]) -> Callable[[str], str]:
    """Applies the entries in order, so that a later one sees what an earlier one wrote."""
    index = _index(tuple(substitutions))

    def substitute(text: str) -> str:
        pending = index.candidates(text, after=-1)
        while pending:
            number = pending.pop()
            value = substitutions[index.phrases[number]]
            replacement = value if callable(value) else value.replace("\\", r"\\")
            text, count = index.pattern(number).subn(replacement, text)
            if count:
                pending = index.candidates(text, after=number)
        return text

    return substitute
