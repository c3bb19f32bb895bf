"""A dataset's options, and the stages that each three names mean under them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from werdict import _core
from werdict.preprocessing.built_in import BuiltInTokenizer, built_in_stages
from werdict.preprocessing.context import ACTIVE, STAGES, StageNames
from werdict.preprocessing.languages import primary_language
from werdict.preprocessing.options import Options
from werdict.preprocessing.pipelines import Pipelines
from werdict.preprocessing.preprocessor import Preprocessor, preprocessor
from werdict.preprocessing.presets import CUTTING_PRESETS
from werdict.preprocessing.stages import Stages

# A preset leaves no case or punctuation, so the pipelines that score those keep their own stages.
_OF_PRESET = (("default", "default", "default"), ("default", "key_term", "default"))


class Catalog:
    """The stages of one language."""

    def __init__(self, config: Pipelines | None, options: Options) -> None:
        self._code = primary_language(options.language)
        self._options = replace(options, normalize=options.normalize or "basic")
        self._named: dict[tuple[StageNames, bool], Stages] = {}
        layers = zip(built_in_stages(self._code), config or Pipelines(), strict=True)
        self.pipelines = Pipelines._make(MappingProxyType(ours | dict(own)) for ours, own in layers)
        """The built-in stages, and over them the user's, which the language does not touch."""
        self.characters = _core.Pipeline.exact("char", strip=True, spaces=options.spaces)
        """What cuts joined tokens into the characters that are counted."""
        self._preset = None
        if self._options.normalize != "basic" or options.replacements:
            own = config or Pipelines()
            if any("default" in stages for stages in own) or "key_term" in own.tokenizers:
                raise ValueError(
                    "normalize and replacements take the place of the default and key_term "
                    "stages, so config cannot replace those too"
                )
            self._preset = self.preset()

    def preset(self, **changes: Any) -> Preprocessor:
        """Returns the `Preprocessor` for the dataset's options, with any `changes` to them."""
        return preprocessor(replace(self._options, **changes))

    def named(self, names: StageNames, normalized: bool = True) -> Stages:
        """Returns the stages with these names, without the normalizer unless `normalized`."""
        if (names, normalized) not in self._named:
            is_preset = self._preset is not None and normalized and names in _OF_PRESET
            stages = self._of_preset(names) if is_preset else self._of_names(names, normalized)
            self._named.setdefault((names, normalized), stages)
        return self._named[names, normalized]

    def active(self) -> Stages:
        """Returns the stages that `set_pipeline` has selected."""
        return self.named(ACTIVE.get())

    def _of_names(self, names: StageNames, normalized: bool) -> Stages:
        """Looks up each stage by its name, or raises `ValueError`."""
        chosen: list[Any] = []
        kinds: tuple[Mapping[str, Any], ...] = self.pipelines
        for kind, stages, name in zip(STAGES, kinds, names, strict=True):
            if name not in stages:
                raise ValueError(f"there is no {kind} {name!r}; choose from {', '.join(stages)}")
            chosen.append(stages[name])
        normalizer = chosen[2] if normalized else None
        is_assumed = (
            self._options.language is None and normalizer in built_in_stages(self._code)[2].values()
        )
        return Stages(names, chosen[0], chosen[1], normalizer, is_assumed)

    def _of_preset(self, names: StageNames) -> Stages:
        """Builds the stages in which the dataset's preset replaces the default ones."""
        assert self._preset is not None
        parting = _core.Normalizer.tokenizer(self._code, "key_term_after_preset")
        core = _core.Pipeline(
            "word" if self._options.normalize in CUTTING_PRESETS else "mixed",
            parting if names[1] == "key_term" else None,
        )
        tokenizer = BuiltInTokenizer(names[1], self._code, core)
        preset = self._preset.for_terms if names[1] == "key_term" else self._preset
        return Stages(names, preset, tokenizer, None, preset.assumes_english)
