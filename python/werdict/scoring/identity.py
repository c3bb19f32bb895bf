"""Tells one normalizer from another, so that results of different ones do not add up.

A function is known by its name, its code, and the values that it captures or reads. Those are
taken when it is first used, since a counter or a cache among them changes while its effect does
not. All this is the same in every process, but for the code, which depends on Python's version.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import partial
from hashlib import sha256
from operator import methodcaller
from pathlib import PurePath
from types import BuiltinMethodType, CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple
from weakref import finalize

from werdict.jiwer.transforms import AbstractTransform, Compose

_LONGEST_NAME = 120
_DEEPEST = 8
# A normalizer may hold a whole model, which is not worth reading to its end.
_MOST_OBJECTS = 2_000
_UNSET = CellType()
_PLAIN = (str, bytes, int, float, complex, slice, range, Enum, PurePath, type(None), type(...))


class Identity(NamedTuple):
    name: str
    """For the settings' one line."""
    digests: tuple[str, str, str]
    """That of the values, then Python's version, and that of the code."""


@dataclass(frozen=True)
class IdentifiedFunction:
    """A function that takes its identity along to another process."""

    function: Callable[[str], str]
    identity: Identity

    def __call__(self, text: str) -> str:
        return self.function(text)


_first_seen: dict[int, Identity] = {}


def identify(function: Any) -> Identity:
    if isinstance(function, IdentifiedFunction):
        return function.identity
    if (identity := _first_seen.get(id(function))) is not None:
        return identity
    if _is_assembled(function):
        parts: list[Identity] = []
        name = _describe(function, parts, _DEEPEST)
        values, code = ([part.digests[at] for part in parts] for at in (0, 2))
        return _identity(name, digest(name + "".join(values)), code)
    reader = _Reader(function)
    spelled = digest(reader.spell(function, _DEEPEST))
    name = getattr(function, "__qualname__", None) or f"<{type(function).__name__}"
    if "<" in name or getattr(function, "__closure__", None):
        # Many functions share this name.
        name = f"{name.rpartition('.')[2].strip('<>')}#{spelled}"
    identity = _identity(name, spelled, reader.code)
    with suppress(TypeError):  # Not every callable can be weakly referred to.
        finalize(function, _first_seen.pop, id(function), None)
        _first_seen[id(function)] = identity
    return identity


def digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:8]


def _identity(name: str, values: str, code: list[str]) -> Identity:
    if len(name) > _LONGEST_NAME:
        name = f"{name[: _LONGEST_NAME - 12]}...#{digest(name)}"
    return Identity(name, (values, sys.implementation.cache_tag, digest("".join(code))))


def _is_assembled(value: object) -> bool:
    """Whether it only puts other things together. Users make or edit those between calls."""
    kinds = (kind for kind in type(value).__mro__ if kind is not AbstractTransform)
    is_transform = any(kind.__module__ == Compose.__module__ for kind in kinds)
    return is_transform or isinstance(value, (partial, MethodType, methodcaller))


def _describe(value: Any, parts: list[Identity], depth: int) -> str:
    """A readable name. `parts` gains the identity of each function or object inside."""

    def each(items: Iterable[object]) -> list[str]:
        return [_describe(item, parts, depth - 1) for item in items] if depth else []

    match value:
        case _ if isinstance(value, _PLAIN):
            return repr(value)
        case list() | tuple():
            return f"[{','.join(each(value))}]"
        case set() | frozenset():
            return f"[{','.join(sorted(each(value)))}]"
        case dict():
            return _describe(list(value.items()), parts, depth)
        case re.Pattern():
            return _describe((value.pattern, value.flags), parts, depth)
        case methodcaller():
            return _describe(value.__reduce__(), parts, depth)
        case partial():
            return f"partial({','.join(each([value.func, value.args, value.keywords]))})"
        case MethodType():
            parts.append(identify(value.__func__))
            return ".".join([*each([value.__self__]), value.__name__])
        case _ if _is_assembled(value):
            public = {key: item for key, item in vars(value).items() if key[:1] != "_"}
            fields = map("{}={}".format, public, each(public.values()))
            return f"{type(value).__name__}({','.join(fields)})"
    parts.append(identify(value))
    return parts[-1].name


class _Reader:
    """Spells out everything that a function's effect may depend on."""

    def __init__(self, root: object) -> None:
        self.code: list[str] = []
        self._package = _package(root)
        self._seen: dict[int, object] = {}

    def spell(self, value: Any, depth: int) -> str:
        def each(items: Iterable[object]) -> list[str]:
            return [self.spell(item, depth - 1) for item in items]

        if isinstance(value, _PLAIN):
            return repr(value)
        if isinstance(value, (ModuleType, type)):
            return value.__name__
        if not depth or id(value) in self._seen:
            return type(value).__name__
        match value:
            case list() | tuple():
                return f"[{','.join(each(value))}]"
            case set() | frozenset():
                return f"[{','.join(sorted(each(value)))}]"
            case dict():
                return f"{{{','.join(each(value))}:{','.join(each(value.values()))}}}"
        if len(self._seen) > _MOST_OBJECTS:
            return type(value).__name__
        self._seen[id(value)] = value
        return f"{type(value).__name__}({','.join(each(self._parts(value)))})"

    def _parts(self, value: Any) -> Iterator[object]:
        yield getattr(value, "__qualname__", None)
        match value:
            case FunctionType():
                yield [cell.cell_contents for cell in value.__closure__ or () if cell != _UNSET]
                yield value.__defaults__, value.__kwdefaults__
                # A library's globals hold its caches and loggers, and its name says enough.
                if _package(value) == self._package:
                    yield from self._read(value.__code__, value.__globals__)
            case MethodType():
                yield value.__self__, value.__func__
            case BuiltinMethodType():
                yield value.__self__
            case partial():
                yield value.func, value.args, value.keywords
            case methodcaller():
                yield value.__reduce__()
            case _ if hasattr(value, "pattern") and hasattr(value, "flags"):
                yield value.pattern, value.flags
            case _ if hasattr(value, "tobytes") and getattr(value, "dtype", None) != "O":
                yield sha256(value.tobytes()).digest()
            case _:
                slots = [name for kind in type(value).__mro__ for name in _slots(kind)]
                yield getattr(value, "__dict__", None), [getattr(value, n, None) for n in slots]
                yield vars(type(value)).get("__call__")

    def _read(self, code: CodeType, namespace: dict[str, object]) -> Iterator[object]:
        """Gives the constants and globals of some code, and notes its instructions."""
        self.code.append(code.co_code.hex())
        for name in code.co_names:
            yield name, namespace.get(name)
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from self._read(constant, namespace)
            elif constant is not None:
                yield constant


def _package(value: object) -> str:
    return (getattr(value, "__module__", None) or "").partition(".")[0]


def _slots(kind: type) -> list[str]:
    slots = vars(kind).get("__slots__", ())
    return [name for name in ([slots] if isinstance(slots, str) else slots) if name[:2] != "__"]
