"""Tells one normalizer from another, so that results of different ones do not add up.

A function is known by its name, its code, and the values that it holds or reads when scoring
begins. All this is the same in every process, but for the code, which depends on Python's version.
"""

from __future__ import annotations

import copyreg
import dis
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from hashlib import sha256
from operator import methodcaller
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

# A normalizer may hold a whole model, which is not worth reading to its end.
_DEEPEST = 40
_MOST_OBJECTS = 2_000
_PLAIN = {str, int, bool, float, type(None)}
_INNER_FUNCTIONS = ("__func__", "__wrapped__", "fget")
_INSTALLED = tuple(map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))


class Identity(NamedTuple):
    """What identifies a user's normalizer in the settings of a result."""

    name: str
    """For the settings' one line."""
    digests: tuple[str, str, str] | None
    """That of the values, then Python's version, and that of the code. A built-in has none."""


@dataclass(frozen=True)
class IdentifiedFunction:
    """A function that takes its identity along to another process."""

    function: Callable[[str], str]
    identity: Identity

    def __call__(self, text: str) -> str:
        return self.function(text)


# For a function that changed its own state: what it then looked like, and what it was before.
_self_changed: dict[int, dict[Identity, Identity]] = {}


def identify(function: Any) -> Identity:
    """Returns a function's identity, ignoring the state that it changed itself while scoring."""
    found = _read(function)
    return _self_changed.get(id(function), {}).get(found, found)


def record_use(function: Any, identity: Identity) -> None:
    """Records that a function keeps `identity`, if it filled a cache or a counter in scoring."""
    if (found := _read(function)) != identity:
        _self_changed[id(function)] = {found: identity}


def digest(text: str) -> str:
    """Returns the first eight hexadecimal digits of a text's SHA-256."""
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:8]


def _read(function: Any) -> Identity:
    """Computes a function's identity from its present code and values."""
    if isinstance(function, IdentifiedFunction):
        return function.identity
    name = getattr(function, "__qualname__", None) or f"<{type(function).__name__}"
    if hasattr(function, "__objclass__"):
        return Identity(name, None)
    reader = _Reader(_package(function))
    values = digest(reader.spell(function, _DEEPEST))
    if "<" in name or getattr(function, "__closure__", None) or hasattr(function, "__self__"):
        # Many functions share this name.
        name = f"{name.rpartition('.')[2].strip('<>')}#{values}"
    return Identity(name, (values, sys.implementation.cache_tag, digest(reader.code)))


class _Reader:
    """Spells out everything that a function's effect may depend on."""

    def __init__(self, package: str) -> None:
        self.code = ""
        self._package, self._objects = package, 0
        self._seen: dict[int, tuple[object, str]] = {}

    def spell(self, value: Any, depth: int) -> str:
        """Returns a string that stands for a value and what it holds, `depth` levels deep."""
        if type(value) in _PLAIN:
            return repr(value)
        if id(value) not in self._seen and depth and self._objects < _MOST_OBJECTS:
            # The value is kept, so that no other takes its address.
            self._seen[id(value)] = value, "..."
            parts = list(self._parts(value))
            is_plain = set(map(type, parts)) <= _PLAIN
            spelled = list(map(repr if is_plain else partial(self.spell, depth=depth - 1), parts))
            spelled = sorted(spelled) if isinstance(value, (set, frozenset)) else spelled
            self._seen[id(value)] = value, f"{type(value).__name__}#{digest(','.join(spelled))}"
        return self._seen.get(id(value), (value, "..."))[1]

    def _parts(self, value: Any) -> Iterable[object]:
        """Returns the values that a container, a function, a class or an object is made of."""
        if isinstance(value, (list, tuple, set, frozenset, dict)):
            return [*value, *value.values()] if isinstance(value, dict) else value
        if isinstance(value, bytes):
            return [sha256(value).hexdigest()]
        self._objects += 1
        if isinstance(value, FunctionType):
            cells = [cell.cell_contents for cell in value.__closure__ or () if cell != CellType()]
            read = self._code(value.__code__, value.__globals__) if self._is_own(value) else ()
            return [value.__qualname__, cells, value.__defaults__, value.__kwdefaults__, *read]
        if isinstance(value, type) and self._is_own(value):
            own = {k: v for k, v in vars(value).items() if k[:2] != "__" or callable(v)}
            return value.__name__, own, value.__bases__
        if isinstance(value, (type, ModuleType)):
            return [value.__name__]
        kind: Any = type(value)
        if kind.__reduce__ is not object.__reduce__ or not hasattr(value, "__dict__"):
            # A pattern, an array, a method or a logger is known by what it gives to pickle.
            with suppress(Exception):
                reduce = copyreg.dispatch_table.get(kind, methodcaller("__reduce_ex__", 2))
                return reduce(value), *(getattr(value, name, None) for name in _INNER_FUNCTIONS)
        state = getattr(value, "__dict__", {}).items()
        kept = {k: v for k, v in state if not isinstance(getattr(kind, k, None), cached_property)}
        return kind, kept, *(getattr(value, name, None) for name in _INNER_FUNCTIONS)

    def _code(self, code: CodeType, namespace: dict[str, Any]) -> Iterator[object]:
        """Yields the constants and globals of a code object, and records its instructions."""
        self.code += code.co_code.hex()
        yield code.co_names
        for value in map(namespace.get, _globals_read(code)):
            is_module = isinstance(value, ModuleType) and self._is_own(value)
            yield list(map(vars(value).get, code.co_names)) if is_module else value
        for each in code.co_consts:
            yield from self._code(each, namespace) if isinstance(each, CodeType) else [each]

    def _is_own(self, value: Any) -> bool:
        """Returns whether a value is the user's code.

        A library's name says enough, and it holds caches.
        """
        package = _package(value)
        file = getattr(sys.modules.get(package), "__file__", None) or ""
        is_library = package in sys.stdlib_module_names or package == "werdict"
        return not is_library and (package == self._package or not file.startswith(_INSTALLED))


@lru_cache(256)
def _globals_read(code: CodeType) -> list[str]:
    """Returns the names of the globals that a code object loads."""
    return [each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"]


def _package(value: Any) -> str:
    """Returns the name of the top-level package that defines a value."""
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return (name or "").partition(".")[0]
