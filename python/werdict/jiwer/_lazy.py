"""Dataclass fields that cost nothing until they are read."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from typing import Any


class _WithDict:
    """Provides the real instance dictionary, which `LazyFields` puts a property in front of."""


class LazyFields(_WithDict):
    """An instance made with `__new__` computes each missing field from its `_source`."""

    __slots__ = ("_source",)
    _source: Any

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """Complete and in order, so that `vars`, copying and pickling see an ordinary dataclass."""
        stored: dict[str, Any] = vars(_WithDict)["__dict__"].__get__(self)
        if hasattr(self, "_source"):
            self_as_dataclass: Any = self
            complete = {
                field.name: getattr(self, field.name) for field in fields(self_as_dataclass)
            } | stored
            stored.clear()
            stored.update(complete)
        return stored

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__


class _LazyField:
    def __init__(self, name: str, compute: Callable[[Any], Any]) -> None:
        self._name = name
        self._compute = compute

    def __get__(self, instance: LazyFields | None, owner: type) -> Any:
        if instance is None:
            return self
        value = self._compute(instance._source)
        setattr(instance, self._name, value)
        return value


def make_lazy(cls: type[LazyFields], **computations: Callable[[Any], Any]) -> None:
    """Called after `dataclass`, which would take these class attributes for defaults."""
    for name, compute in computations.items():
        setattr(cls, name, _LazyField(name, compute))
