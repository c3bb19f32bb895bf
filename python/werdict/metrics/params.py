"""A metric's own parameters."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from numbers import Integral, Real
from types import UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin, get_type_hints

if TYPE_CHECKING:
    from werdict.metrics.base import Metric


@dataclass
class MetricParams:
    """Derive a dataclass from this. Annotations are enforced, and it cannot change once in use."""

    @property
    def metric(self) -> Metric:
        """The metric that has these parameters."""
        metric: Metric = vars(self)["_metric"]
        return metric

    src = metric

    def validate(self) -> None:
        """Does nothing. Override it to raise `ValueError` for a bad value; `self.metric` is set."""

    def __setattr__(self, name: str, value: object) -> None:
        if "_is_sealed" in vars(self):
            raise AttributeError("a metric's parameters cannot change; ask for another metric")
        super().__setattr__(name, value)


def _declared_types(schema: type[MetricParams] | None) -> dict[str, Any]:
    """Returns the type of each parameter, in order."""
    if schema is None:
        return {}

    def resolved(annotation: object) -> Any:
        """Evaluates one annotation in the schema's module, or gives `Any` if it cannot."""
        holder = type("Holder", (), {"__annotations__": {"it": annotation}})
        try:
            return get_type_hints(holder, vars(sys.modules[schema.__module__]))["it"]
        except (NameError, KeyError):
            return Any  # It names something local, or imported only for type checkers.

    return {each.name: resolved(each.type) for each in fields(schema) if each.init}


declared_types: Callable[[Any], dict[str, Any]] = cache(_declared_types)


def defaults(schema: type[MetricParams] | None) -> dict[str, Any]:
    """Returns the default of each parameter that has one."""
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in (fields(schema) if schema else ())
        if each.init and not (each.default is MISSING and each.default_factory is MISSING)
    }


def unlisted(default: Any) -> Any:
    """Declares a parameter that is omitted from a metric's label while it has its default."""
    return field(default=default, metadata={"unlisted": True})


def unlisted_defaults(schema: type[MetricParams] | None) -> dict[str, Any]:
    """Returns the default of each parameter that was declared with `unlisted`."""
    declared = fields(schema) if schema else ()
    return {each.name: each.default for each in declared if each.metadata.get("unlisted")}


def checked(
    schema: type[MetricParams] | None, given: Mapping[str, Any], metric: str
) -> dict[str, Any]:
    """Returns every parameter, checked, in the schema's order."""
    types, values = declared_types(schema), {**defaults(schema), **given}
    if unknown := [name for name in values if name not in types]:
        known = f"its parameters are {', '.join(types)}" if types else "it has none"
        raise ValueError(f"{metric} has no parameter {', '.join(unknown)}; {known}")
    if missing := [name for name in types if name not in values]:
        raise ValueError(f"{metric} needs {', '.join(f'{name}=...' for name in missing)}")
    for name, value in values.items():
        if not _fits(value, types[name]):
            wanted = getattr(types[name], "__name__", types[name])
            raise TypeError(f"{name} of {metric} must be {wanted}, not {value!r}")
        try:
            hash(value)
        except TypeError:
            raise TypeError(f"{name} of {metric} must be hashable, such as a tuple") from None
    return {name: values[name] for name in types}


def _fits(value: object, annotation: Any) -> bool:
    """Returns whether a value has the type that an annotation names."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return any(_fits(value, choice) for choice in arguments)
    if origin is Literal:
        return value in arguments
    if origin is tuple and arguments[1:] == (...,):
        return isinstance(value, tuple) and all(_fits(item, arguments[0]) for item in value)
    if annotation in (int, float):
        numbers = Integral if annotation is int else Real
        return isinstance(value, numbers) and not isinstance(value, bool)
    kind = origin or annotation
    return kind is Any or not isinstance(kind, type) or isinstance(value, kind)
