"""The options of a call, checked, and the core's work under them. It needs no NumPy."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from werdict import _core
from werdict._support.alternatives import Alternatives
from werdict._support.columns import read_texts
from werdict.preprocessing.preprocessor import (
    Normalize,
    Replacements,
    Spaces,
    Unit,
    check_normalize,
    preprocessor,
    read_replacements,
)
from werdict.preprocessing.presets import REVISIONS
from werdict.scoring.alternatives import lay_out
from werdict.scoring.settings import Costs, Settings
from werdict.scoring.unsegmented import warn_if_unsegmented

References = _core.Texts | list[object]
"""A list where some are `Alternatives`."""


class Options(NamedTuple):
    """The keywords of `score()`."""

    unit: Unit | None = None
    normalize: Normalize = None
    language: str | None = None
    replacements: Replacements = ()
    spaces: Spaces | None = None
    costs: Costs = "unit"
    merge_compounds: bool = False
    threads: int | None = None

    @classmethod
    def of(cls, keywords: dict[str, Any]) -> Options:
        """Returns the options for keywords in the form that `score()` takes."""
        phrases: Any = read_replacements(keywords["replacements"])
        return cls(**keywords | {"replacements": phrases})

    def settings(self) -> Settings:
        """Returns the settings of a result. With no unit, they say `word`."""
        fields: dict[str, Any] = {}
        if isinstance(self.normalize, str):
            fields = {"normalize": self.normalize, "revision": REVISIONS[self.normalize]}
        if callable(self.normalize) or self.replacements:
            from werdict.scoring.identity import digest, identify

            if callable(self.normalize):
                fields["normalize"], fields["function"] = identify(self.normalize)
            if self.replacements:
                pairs = sorted(self.replacements)
                fields["replacements"] = f"{len(pairs)}#{digest(ascii(pairs))}"
        return Settings(
            "word" if self.unit is None else self.unit,
            language=self.language,
            costs=self.costs,
            merge_compounds=bool(self.merge_compounds),
            spaces=self.spaces,
            unit_is_default=self.unit is None,
            **fields,
        )


class Aligned(NamedTuple):
    alignments: _core.Alignments
    fingerprints: bytes | None
    settings: Settings


class Scorer:
    """Scores texts of one language."""

    def __init__(self, options: Options) -> None:
        if options.threads is not None and operator.index(options.threads) < 1:
            raise ValueError(
                f"threads must be at least 1, or None for all cores, not {options.threads}"
            )
        self.options = options
        check_normalize(options.normalize)
        self._settings = options.settings()
        self.preprocessor = preprocessor(*options[:5])
        self.is_plain = options.costs == "unit" and not options.merge_compounds
        """Whether counts can be found without keeping the tokens."""

    def settings(self, has_unspaced: bool, references: References) -> Settings:
        """Returns the settings that took effect on texts that have an unspaced script, or not."""
        if has_unspaced and self.options.unit is None:
            return self._mixed_settings
        # A function may be the word segmenter.
        if has_unspaced and self.options.unit == "word" and not callable(self.options.normalize):
            warn_if_unsegmented(references)
        return self._settings

    @cached_property
    def _mixed_settings(self) -> Settings:
        return replace(self._settings, unit="mixed")

    def distance(self, references: References, hypotheses: _core.Texts) -> tuple[int, int]:
        """Returns the errors and the reference length of all pairs."""
        if isinstance(references, list) or not self.is_plain:
            hits, *errors = self.align(references, hypotheses).alignments.total_counts()
            return sum(errors), hits + errors[0] + errors[1]
        sides = self.preprocessor.prepared(references, hypotheses, self.options.threads)
        self.settings(has_unspaced=True, references=references)
        return _core.total_distance(*sides, self.preprocessor.pipeline, self.options.threads)

    def align(self, references: References, hypotheses: _core.Texts) -> Aligned:
        *_, costs, merge_compounds, threads = self.options
        rules = costs, self.preprocessor.compounds(merge_compounds), threads
        fingerprints = None
        if isinstance(references, _core.Texts):
            *sides, fingerprints = self.preprocessor.encode(references, hypotheses, threads)
            alignments = _core.Alignments(sides[0], sides[1], *rules)
        else:
            alignments = self._choose(references, hypotheses, rules)
        is_by_word = self.options.unit in (None, "word")
        settings = self.settings(is_by_word and alignments.references.has_unspaced(), references)
        if fingerprints is None:
            settings = replace(settings, alternatives=True)
        return Aligned(alignments, fingerprints, settings)

    def _choose(
        self, references: Sequence[object], hypotheses: _core.Texts, rules: tuple[Any, ...]
    ) -> _core.Alignments:
        texts, pieces, layout, starts = lay_out(references)
        how, is_by_word = self.preprocessor, self._settings.is_by_word
        if how.reconciles:
            *words, _ = how.encode(
                _core.Texts(pieces, "reference"), hypotheses, rules[2], how.words
            )
            best = how.pipeline.best_wordings((texts, words[0], layout, starts), words[1], *rules)
            first, second, _ = how.pipeline.encode_pair(best, hypotheses, rules[2])
            return _core.Alignments(first.shown_in(texts), second, *rules)
        # Options are words, so they are chosen as words even where characters are counted.
        by_word = None if is_by_word else _core.Pipeline("word", how.normalizer)
        tokens = how.encode(_core.Texts(pieces, "reference"), hypotheses, rules[2], by_word)
        chosen = _core.Alignments.of_choices((texts, tokens[0], layout, starts), tokens[1], *rules)
        if is_by_word:
            return chosen
        if chosen.references.has_unspaced():
            raise ValueError(
                "alternatives are chosen by word, so in a script without spaces they cannot be "
                'scored by character: use unit="mixed"'
            )
        characters = _core.Pipeline(self._settings.unit, spaces=self.options.spaces)
        wordings = [map(" ".join, side.to_lists()) for side in (chosen.references, tokens[1])]
        first, second, _ = characters.encode_pair(wordings[0], wordings[1])
        return _core.Alignments(first.placed_in(texts), second.placed_in(hypotheses), *rules)


_shared_scorer = lru_cache(64)(Scorer)


def scorer(options: Options) -> Scorer:
    """Returns a `Scorer`. Those without a function are kept, so that a one-pair call is quick."""
    if options.normalize is None or isinstance(options.normalize, str):
        try:
            return _shared_scorer(options)
        except TypeError:
            pass  # An option that cannot be hashed gets its own message below.
    return Scorer(options)


def read_sides(references: object, hypotheses: object) -> tuple[References, _core.Texts]:
    """Returns both sides, checked."""
    if isinstance(references, Alternatives):
        references = [references]
    first: References
    try:
        first = read_texts(references, "reference")
    except TypeError:
        if not (isinstance(references, (list, tuple)) and Alternatives in map(type, references)):
            raise
        first = list(references)
    second = read_texts(hypotheses, "hypothesis")
    if len(first) != len(second):
        _core.check_lengths(len(first), len(second))
    return first, second
