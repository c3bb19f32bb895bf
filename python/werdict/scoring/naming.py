"""Names a user's normalizer, so that shards made by different ones can be told apart."""

from __future__ import annotations

import re
from functools import partial
from hashlib import sha256
from operator import methodcaller
from types import CellType, CodeType, FunctionType, MethodType

from werdict.jiwer.transforms import AbstractTransform, Compose

_LONGEST = 120
_DEEPEST = 8
_UNSET = CellType()

# A user's other values may be counters and caches, which change while its effect does not.
_FIXED = (str, bool, tuple, frozenset, re.Pattern)


def describe(value: object) -> str:
    """One line that is the same in every process, and that reflects how `value` was set up."""
    text = _spell(value, _DEEPEST)
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 12]}...#{_digest(text)}"


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]


def _spell(value: object, depth: int) -> str:
    def each(*values: object) -> list[str]:
        return [_spell(item, depth - 1) for item in values] if depth else []

    match value:
        case str() | bytes() | int() | float() | slice() | None:
            return repr(value)
        case list() | tuple():
            return f"[{','.join(each(*value))}]"
        case set() | frozenset():
            return f"[{','.join(sorted(each(*value)))}]"
        case dict():
            return _spell(list(value.items()), depth)
        case re.Pattern():
            return _spell((value.pattern, value.flags), depth)
        case methodcaller():
            return _spell(value.__reduce__(), depth)
        case partial():
            return f"partial({','.join(each(value.func, value.args, value.keywords))})"
        case MethodType():
            return ".".join([*each(value.__self__), value.__name__])
        case CodeType():
            return "".join(each(value.co_code, value.co_consts, value.co_names))
        case FunctionType() if "<" in value.__qualname__:
            # A lambda or an inner function has no name to be known by, only its code.
            closure = [cell.cell_contents for cell in value.__closure__ or () if cell != _UNSET]
            fixed: list[object] = [item for item in closure if isinstance(item, _FIXED)]
            fixed += [
                item for item in value.__defaults__ or () if isinstance(item, (*_FIXED, int, float))
            ]
            code = _spell([value.__code__, *fixed], _DEEPEST)
            return f"{value.__name__.strip('<>')}#{_digest(code)}"
    if isinstance(name := getattr(value, "__qualname__", None), str):
        return name
    is_ours = any(
        kind.__module__ == Compose.__module__
        for kind in type(value).__mro__
        if kind is not AbstractTransform
    )
    public = {
        key: item
        for key, item in getattr(value, "__dict__", {}).items()
        if key[:1] != "_" and (is_ours or isinstance(item, _FIXED))
    }
    fields = map("{}={}".format, public, each(*public.values()))
    return f"{type(value).__name__}({','.join(fields)})"
