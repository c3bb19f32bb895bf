"""Named sets of key terms."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any

from werdict.dataset.text import KeyTermMatch, Text, TextType
from werdict.preprocessing.context import ACTIVE

if TYPE_CHECKING:
    from werdict.dataset.dataset import Dataset

ExtractorFn = Callable[["Dataset"], Iterable[str] | None]


class VocabularyFrozenError(RuntimeError):
    """A vocabulary was changed after it had been attached to a dataset."""


class VocabularyExtractorError(RuntimeError):
    """An extractor raised the exception that is this one's cause."""


class Vocabulary:
    """A named set of key terms that applies to every example. It can serve many datasets."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a vocabulary's name must be a string, not {type(name).__name__}")
        self._name = name
        self._terms: set[str] = set()
        self._extractors: list[ExtractorFn] = []
        self._is_frozen = False

    @property
    def name(self) -> str:
        """The name that a metric takes as its `vocab`."""
        return self._name

    @property
    def has_sources(self) -> bool:
        """Whether any term or extractor has been added."""
        return bool(self._terms or self._extractors)

    def add_terms(self, terms: Iterable[str]) -> Vocabulary:
        """Adds terms, each of one word or several, and returns this vocabulary."""
        self._check_not_frozen()
        self._terms.update(_checked(terms, "terms"))
        return self

    def add_file(self, path: str | PathLike[str], encoding: str | None = None) -> Vocabulary:
        """Adds a term per line. The file is UTF-8 unless `encoding` says otherwise."""
        from werdict.readers import read_lines

        self._check_not_frozen()
        return self.add_terms(filter(None, map(str.strip, read_lines(path, encoding=encoding))))

    def add_extractor(self, fn: ExtractorFn) -> Vocabulary:
        """Adds a function that finds terms in a dataset, and returns this vocabulary.

        `fn(dataset)` runs when first needed, once per dataset and pipeline. If `fn` has a method
        `in_hypotheses(dataset)`, that gives further terms which are looked for in hypotheses only,
        where they can be false positives.
        """
        self._check_not_frozen()
        if not callable(fn):
            raise TypeError(f"an extractor must be callable, not {type(fn).__name__}")
        self._extractors.append(fn)
        return self

    def find_matches(
        self,
        text: Text,
        *,
        normalized: bool = True,
        add_capitalized: bool = False,
        allow_subset_matches: bool = False,
    ) -> list[KeyTermMatch]:
        """Returns the terms in a reference or a hypothesis, under the active pipeline."""
        if not isinstance(text, Text) or text.text_type is TextType.KEY_TERM:
            raise TypeError("text must be the ref or the hyp of an example")
        tokens = text._tokens_under(text._catalog.named(ACTIVE.get(), normalized))
        corpus = text.src.src._corpus.tokenization(ACTIVE.get(), normalized)
        terms = corpus.key_terms(self, allow_subset_matches, add_capitalized and not normalized)
        side, row = int(text.text_type is TextType.HYP), text.src.index
        # Matches are placed by their characters, since ignoring spaces can cut tokens otherwise.
        spans, starts = terms.sides[side].spans(row), [token.start for token in tokens]
        matches = []
        for first, end, term in (terms.in_references, terms.in_hypotheses)[side].in_row(row):
            start, stop = (bisect_left(starts, at) for at in (spans[first][0], spans[end - 1][1]))
            matches.append(
                KeyTermMatch(start, stop, text, terms.key_term(term), tokens[start:stop])
            )
        return matches

    @property
    def _state(self) -> tuple[Vocabulary, int, int]:
        """A cache key for the vocabulary, which changes when a term or an extractor is added."""
        return self, len(self._terms), len(self._extractors)

    def _resolve(self, dataset: Dataset) -> tuple[list[str], list[str]]:
        """Runs the extractors.

        Returns all the terms, and those for hypotheses only, each sorted.
        """
        terms = self._terms.union(*(self._extract(fn, dataset) for fn in self._extractors))
        extra = [fn.in_hypotheses for fn in self._extractors if hasattr(fn, "in_hypotheses")]
        others = set[str]().union(*(self._extract(fn, dataset) for fn in extra))
        return sorted(terms), sorted(others - terms)

    def _capitals_only(self, terms: list[str]) -> list[bool]:
        """Returns, for each term, whether it was extracted only because of its capitals."""
        tests = [
            fn.is_owed_to_capitals for fn in self._extractors if hasattr(fn, "is_owed_to_capitals")
        ]
        return (
            [term not in self._terms and any(test(term) for test in tests) for term in terms]
            if tests
            else []
        )

    def _extract(self, fn: ExtractorFn, dataset: Dataset) -> list[str]:
        """Runs one extractor, and returns its terms as a checked list."""
        source = f"the extractor {getattr(fn, '__name__', type(fn).__name__)} of {self!r}"
        try:
            terms = fn(dataset)
            # A generator does its work only now.
            if isinstance(terms, Iterable) and not isinstance(terms, (str, bytes)):
                terms = list(terms)
        except Exception as error:
            problem = f"{source} raised {type(error).__name__}: {error}"
            raise VocabularyExtractorError(problem) from error
        return [] if terms is None else _checked(terms, f"the result of {source}")

    def _check_not_frozen(self) -> None:
        if self._is_frozen:
            raise VocabularyFrozenError(f"{self!r} is attached to a dataset, so it cannot change")

    def __getstate__(self) -> dict[str, Any]:
        return {
            "name": self._name,
            "terms": sorted(self._terms),
            "extractors": list(self._extractors),
            "is_frozen": self._is_frozen,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._name, self._terms = state["name"], set(state["terms"])
        self._extractors, self._is_frozen = state["extractors"], state["is_frozen"]

    def __repr__(self) -> str:
        return f"Vocabulary({self._name!r})"


def _checked(terms: Iterable[str], what: str) -> list[str]:
    """Returns `terms` as a list, or raises `TypeError` unless they are all strings."""
    if isinstance(terms, (str, bytes)) or not isinstance(terms, Iterable):
        raise TypeError(f"{what} must be a collection of strings, not {type(terms).__name__}")
    listed = list(terms)
    for term in listed:
        if not isinstance(term, str):
            raise TypeError(f"{what} must be strings, but one is {term!r}")
    return listed
