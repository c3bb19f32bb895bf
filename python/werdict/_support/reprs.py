"""Reprs that stay short however long the data is."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

_MOST_ITEMS = 60


def cut(text: str, length: int = 46) -> str:
    """Truncates a text to `length` characters, followed by `...`."""
    return text if len(text) <= length else f"{text[:length]}..."


def listed(name: str, items: Sequence[Any], show: Callable[[Any], str] = repr) -> str:
    """Returns `name([...])` with an item on each line, truncated if there are many."""
    lines = [f" {show(item)}" for item in items[:_MOST_ITEMS]]
    if len(items) > _MOST_ITEMS:
        lines.append(" ...")
    return "{}([\n{}]\n)".format(name, ",\n".join(lines))
