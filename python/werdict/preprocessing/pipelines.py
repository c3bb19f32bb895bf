"""The stages that a user gives to a `Dataset`, by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from werdict.preprocessing.context import STAGES

TextStage = Callable[[str], str]
TokenStage = Callable[[str], Iterable[Any]]

_NONE: Mapping[str, Any] = MappingProxyType({})


class Pipelines(NamedTuple):
    """Stages by name. Given to `Dataset`, they add to the built-in ones or replace them.

    A standardizer or a normalizer is any function from text to text. A tokenizer gives a regex
    match or a (start, end) pair for each token.
    """

    standardizers: Mapping[str, TextStage] = _NONE
    tokenizers: Mapping[str, TokenStage] = _NONE
    normalizers: Mapping[str, TextStage] = _NONE

    def __reduce__(self) -> tuple[Any, ...]:
        return Pipelines, tuple(dict(stages) for stages in self)

    def __repr__(self) -> str:
        lines = (
            f"    {kind + ':':<15}{', '.join(stages)}\n"
            for kind, stages in zip(self._fields, self, strict=True)
        )
        return f"Pipelines(\n{''.join(lines)})"


def read_only(config: Pipelines) -> Pipelines:
    """Returns a checked copy of a user's stages."""
    if not isinstance(config, Pipelines):
        raise TypeError(
            f"config must be a werdict.Pipelines, not {type(config).__name__}: pipelines are "
            "defined in Python, as in Pipelines(normalizers={'default': str.lower})"
        )
    for kind, stages in zip(STAGES, config, strict=True):
        if not isinstance(stages, Mapping):
            raise TypeError(f"{kind}s must be a dict from names to functions")
        for name, stage in stages.items():
            if not callable(stage):
                raise TypeError(f"the {kind} {name!r} must be callable, not {type(stage).__name__}")
    return Pipelines._make(MappingProxyType(dict(stages)) for stages in config)
