"""How texts become tokens under some `Options`, for every way of scoring."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import overload

from werdict import _core
from werdict._support.columns import SIDES, Side, Values, read_texts
from werdict._support.reprs import cut
from werdict.preprocessing import languages
from werdict.preprocessing.languages import Language
from werdict.preprocessing.options import Normalize, Options, Replacements, Spaces, Unit
from werdict.preprocessing.presets import CUTTING_PRESETS, number_rules, preset_normalizer


class Preprocessor:
    """Turns texts of one language into tokens. With no unit, unspaced scripts go by grapheme."""

    def __init__(self, options: Options) -> None:
        unit, normalize, language = options.unit, options.normalize, options.language
        replacements, spaces, self._threads = options.replacements, options.spaces, options.threads
        code = languages.primary_language(language)
        self.function = normalize if callable(normalize) else None
        preset = normalize if isinstance(normalize, str) else None
        self.assumes_english = preset is not None and language is None
        is_by_word = unit in (None, "word", "mixed")
        self.normalizer = preset_normalizer(preset, code, unit) if preset else None
        if replacements:
            self.normalizer = self._replacing(replacements)
        unit = "word" if preset in CUTTING_PRESETS and is_by_word else unit or "mixed"
        self.reconciles = preset == "fair"
        self.reads_across_cuts = preset in CUTTING_PRESETS or (bool(replacements) and not normalize)
        """Whether a speaker's segments are one text, and not only those of a word each."""
        self.words = _core.Pipeline(unit if is_by_word else "mixed", self.normalizer)
        """What makes the words that are reconciled."""
        self._code, self._split = code, _core.Pipeline(unit, self.normalizer, spaces=spaces)
        self.pipeline = self._reconciling(joins_words=True)
        """What the core does to a pair, after the user's function if there is one."""
        self.rewriter = _core.Pipeline("char", self.normalizer, spaces="count")
        """What gives one normalized text."""
        self._ignores_spaces = spaces == "ignore"

    def _reconciling(self, joins_words: bool) -> _core.Pipeline:
        """Returns the core's pipeline, with reconciling added if the preset has it."""
        split = self._split
        return (
            split.reconciling(number_rules(self._code), joins_words) if self.reconciles else split
        )

    @cached_property
    def for_terms(self) -> Preprocessor:
        """The variant for key terms, in which `metform in` is not `metformin` if spaces count."""
        other = copy(self)
        other.pipeline = self._reconciling(joins_words=self._ignores_spaces)
        return other if self.reconciles else self

    def prepared(
        self, references: _core.Texts, hypotheses: _core.Texts
    ) -> tuple[_core.Texts, _core.Texts]:
        """Checks the language and applies any user's function, so that `pipeline` can run."""
        if self.assumes_english:
            languages.check_english(references, self._threads)
        if self.function is None:
            return references, hypotheses
        results: dict[str, str] = {}
        return (
            self._through_function(references, "reference", results),
            self._through_function(hypotheses, "hypothesis", results),
        )

    def encode(
        self,
        references: _core.Texts,
        hypotheses: _core.Texts,
        threads: int | None = None,
        pipeline: _core.Pipeline | None = None,
    ) -> tuple[_core.Tokens, _core.Tokens, bytes]:
        """Returns both sides' tokens, placed in the texts given, and the references' hashes."""
        prepared = self.prepared(references, hypotheses)
        first, second, fingerprints = (pipeline or self.pipeline).encode_pair(*prepared, threads)
        if self.function is not None:
            first, second = first.placed_in(references), second.placed_in(hypotheses)
        return first, second, fingerprints

    def compounds(self, merges: bool) -> str | None:
        """Returns the core's name for what `merge_compounds` joins."""
        return ("not_digits" if self.reconciles else "any") if merges else None

    def rewrite(self, texts: _core.Texts, side: Side = SIDES[0]) -> _core.Texts:
        """Returns the normalized texts."""
        return self.rewriter.rewrite(self._through_function(texts, side, {}), side)

    def _through_function(
        self, texts: _core.Texts, side: Side, results: dict[str, str]
    ) -> _core.Texts:
        """Applies any user's function to each text.

        `results` holds those so far, so that it runs once per distinct text.
        """
        if self.function is None:
            return texts
        given = texts.to_list()
        for text in given:
            if text not in results:
                result = results[text] = self.function(unicodedata.normalize("NFC", text))
                if not isinstance(result, str):
                    raise TypeError(
                        f"normalize must return a string, but gave {type(result).__name__} "
                        f"for the {side} in row {given.index(text)}"
                    )
        return _core.Texts([results[text] for text in given], side)

    def _replacing(self, replacements: Replacements) -> _core.Normalizer:
        """Returns the normalizer followed by the replacements, which are normalized and checked."""
        self.rewriter = _core.Pipeline("char", self.normalizer, spaces="count")
        keys, values = (
            self.rewrite(_core.Texts(side, "reference")).to_list()
            for side in zip(*replacements, strict=True)
        )
        first_of: dict[str, int] = {}
        for row, (key, value) in enumerate(zip(keys, values, strict=True)):
            first, phrase = first_of.setdefault(key, row), cut(replacements[row][0])
            if value and not key:
                raise ValueError(f"{phrase!r} cannot be replaced: normalizing leaves nothing of it")
            if value != values[first]:
                raise ValueError(
                    f"{cut(replacements[first][0])!r} and {phrase!r} are one phrase once "
                    "normalized, but have different replacements"
                )
        return (self.normalizer or _core.Normalizer()).replacing(keys, values)


_shared_preprocessor = lru_cache(64)(Preprocessor)


def preprocessor(options: Options) -> Preprocessor:
    """Returns a `Preprocessor`. A preset's is kept, so that a short call builds no tables."""
    return (_shared_preprocessor if options.is_shareable else Preprocessor)(options)


@overload
def normalize(
    texts: str,
    normalize: Normalize = ...,
    *,
    language: Language = ...,
    replacements: Mapping[str, str] | None = ...,
    unit: Unit | None = ...,
    spaces: Spaces | None = ...,
) -> str: ...
@overload
def normalize(
    texts: Values,
    normalize: Normalize = ...,
    *,
    language: Language = ...,
    replacements: Mapping[str, str] | None = ...,
    unit: Unit | None = ...,
    spaces: Spaces | None = ...,
) -> list[str]: ...
def normalize(
    texts: str | Values,
    normalize: Normalize = "basic",
    *,
    language: Language = None,
    replacements: Mapping[str, str] | None = None,
    unit: Unit | None = None,
    spaces: Spaces | None = None,
) -> str | list[str]:
    """Returns texts as `score()` sees them under the same options.

    Args:
        texts: A string, for which the result is a string, or a column of them, for a list.
        normalize: A preset's name, a function from text to text, or `None`.
        language: A code for all the texts, or a column with one for each.
        replacements: Phrases to replace after normalizing.
        unit: By `"char"` or `"grapheme"`, the result has only the spaces that are counted.
        spaces: Which spaces those are.
    """
    options, column = Options.of(locals()), read_texts(texts, "reference")

    def rewrite(part: _core.Texts, language: str | None) -> list[str]:
        how = preprocessor(replace(options, language=language))
        if how.assumes_english:
            languages.check_english(part)
        rewritten = how.rewrite(part)
        if unit in ("char", "grapheme"):
            rewritten = _core.Pipeline(unit, spaces=spaces).rewrite(rewritten)
        return rewritten.to_list()

    if languages.is_per_row(language):
        groups = languages.rows_by_language(language, len(column))
        joined = [
            text for code, rows in groups.items() for text in rewrite(column.take(rows), code)
        ]
        results = [joined[place] for place in languages.original_order(list(groups.values()))]
    else:
        results = rewrite(column, language)  # type: ignore[arg-type]
    return results[0] if isinstance(texts, str) else results
