"""Whole-word replacement whose time does not grow with the number of entries."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from itertools import chain

_WORD = re.compile(r"\w+")
_WORD_TO_WORD = re.compile(r"\w(.*\w)?", re.DOTALL)


class _Index:
    """Phrases indexed by their rarest word, since one matches only a text with all its words."""

    def __init__(self, phrases: tuple[str, ...]) -> None:
        self.phrases = phrases
        self._patterns: dict[int, re.Pattern[str]] = {}
        self._by_word: dict[str, list[int]] = {}
        words = list(map(_WORD.findall, phrases))
        uses = Counter(chain.from_iterable(words))
        for number, own in enumerate(words):
            self._by_word.setdefault(min(own, key=uses.__getitem__, default=""), []).append(number)
        self.wordless = self._by_word.pop("", [])

    def candidates(self, text: str) -> list[int]:
        """Returns the numbers of the phrases whose rarest word is in `text`."""
        words = self._by_word.keys() & _WORD.findall(text)
        return [number for word in words for number in self._by_word[word]]

    def pattern(self, number: int) -> re.Pattern[str]:
        """Returns the regex that matches one phrase as whole words."""
        if number not in self._patterns:
            # The text comes first and its left boundary after, so that `re` can search for it fast.
            phrase = re.escape(self.phrases[number])
            self._patterns[number] = re.compile(rf"{phrase}(?<=\b{phrase})\b")
        return self._patterns[number]


_index = lru_cache(maxsize=32)(_Index)


def word_substituter(substitutions: Mapping[str, str]) -> Callable[[str], str]:
    """Returns a function that applies the substitutions to a text, each to the last's result."""
    index = _index(tuple(substitutions))

    def substitute(text: str) -> str:
        pending = sorted(index.candidates(text) + index.wordless)
        done = -1
        while pending:
            if (number := heappop(pending)) <= done:
                continue
            done, phrase = number, index.phrases[number]
            value = substitutions[phrase]
            replacement = value if callable(value) else value.replace("\\", r"\\")
            text, count = index.pattern(number).subn(replacement, text)
            if count:
                # Only a phrase with a mark at one end can glue its replacement to a neighbour.
                is_contained = isinstance(value, str) and _WORD_TO_WORD.fullmatch(phrase)
                for candidate in index.candidates(value if is_contained else text):
                    heappush(pending, candidate)
        return text

    return substitute
