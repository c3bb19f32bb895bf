"""Dotted paths into JSON, such as `results[].alternatives[0].transcript`."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

# A value, with the objects that enclose it, the outermost first.
Found = tuple[Any, tuple[Any, ...]]


@cache
def _steps(path: str) -> list[str]:
    return re.findall(r"\[\]|[^.\[\]]+", path.replace("[*]", "[]"))


def walk(root: Any, path: str) -> list[Found]:
    """All that is at `path`. `[]` is every item, as is a key where there is a list."""
    found: list[Found] = [(root, ())]
    for step in _steps(path):
        found = [inner for value, outer in found for inner in _step(value, outer, step)]
    return found


def _step(value: Any, outer: tuple[Any, ...], step: str) -> list[Found]:
    if isinstance(value, dict):
        inner = value.values() if step == "*" else [value[step]] if step in value else []
        return [(item, (*outer, value)) for item in inner]
    if not isinstance(value, list):
        return []
    if step == "[]":
        return [(item, outer) for item in value]
    if step.isdecimal() and len(step) < 10:
        return [(item, outer) for item in value[int(step) : int(step) + 1]]
    return [found for item in value if isinstance(item, dict) for found in _step(item, outer, step)]


def every(root: Any, paths: str) -> list[Found]:
    """All that is at the first of the paths, which `|` divides, that leads anywhere."""
    return next(filter(None, (walk(root, path) for path in paths.split("|") if path)), [])


def first(root: Any, paths: str) -> Any:
    """The first value that is not null at any of the paths, which have no `[]`."""
    for path in paths.split("|") if paths else ():
        value = root
        for step in _steps(path):
            if isinstance(value, dict):
                value = value.get(step)
            else:
                is_item = isinstance(value, list) and step.isdecimal() and int(step) < len(value)
                value = value[int(step)] if is_item else None
        if value is not None:
            return value
    return None


def text_at(root: Any, path: str) -> str | None:
    """The strings at `path` as one text. `None` if there are none, or there is anything else."""
    from werdict.readers.joining import joined_as_cut

    values = [value for value, _ in walk(root, path)]
    items = [item for value in values for item in (value if isinstance(value, list) else [value])]
    if not values or not all(isinstance(item, str) for item in items):
        return None
    return str(joined_as_cut(items))
