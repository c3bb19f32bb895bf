"""Dataclass fields that cost nothing until they are read.

Most callers of `process_words` read a rate and no list, and building the lists takes several times
as long as scoring. But jiwer's outputs are plain dataclasses, which users copy, pickle and pass to
`vars`. All of those go through `__dict__`, so it is a property that first fills in what is missing.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from typing import Any, cast


class _WithDict:
    """Provides the real instance dictionary, which `LazyFields` puts a property in front of."""


_INSTANCE_DICT = vars(_WithDict)["__dict__"]


class LazyFields(_WithDict):
    """A dataclass base that computes each missing field from `_source`, if made by `__new__`."""

    __slots__ = ("_source",)
    _source: Any

    @property
    def __dict__(self) -> dict[str, Any]:
        """All the fields in order, so that `vars`, copying and pickling see a plain dataclass."""
        if getattr(self, "_source", None) is not None:
            complete = {field.name: getattr(self, field.name) for field in fields(cast(Any, self))}
            self.__dict__ = complete | _INSTANCE_DICT.__get__(self)
        stored: dict[str, Any] = _INSTANCE_DICT.__get__(self)
        return stored

    @__dict__.setter
    def __dict__(self, stored: dict[str, Any]) -> None:
        _INSTANCE_DICT.__set__(self, stored)
        self._source = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__


class _LazyField:
    """A descriptor that computes a field from the instance's `_source` on first read."""

    def __init__(self, name: str, compute: Callable[[Any], Any]) -> None:
        self._name = name
        self._compute = compute

    def __get__(self, instance: LazyFields | None, owner: type) -> Any:
        source = getattr(instance, "_source", None)
        stored = {} if instance is None else _INSTANCE_DICT.__get__(instance)
        if self._name in stored:
            return stored[self._name]
        if source is None:
            raise AttributeError(f"{owner.__name__!r} object has no attribute {self._name!r}")
        return stored.setdefault(self._name, self._compute(source))

    def __set__(self, instance: LazyFields, value: Any) -> None:
        _INSTANCE_DICT.__get__(instance)[self._name] = value

    def __delete__(self, instance: LazyFields) -> None:
        self.__get__(instance, type(instance))
        del vars(instance)[self._name]


def make_lazy(cls: type[LazyFields], **computations: Callable[[Any], Any]) -> None:
    """Makes the named fields of `cls` lazy, each computed by its function of `_source`."""
    for name, compute in computations.items():
        setattr(cls, name, _LazyField(name, compute))
