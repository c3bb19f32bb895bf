"""Reprs that stay short however long the data is."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

_MOST_ITEMS = 60


def cut(text: str, length: int = 46) -> str:
    return text if len(text) <= length else f"{text[:length]}..."


def listed(name: str, items: Sequence[Any], show: Callable[[Any], str] = repr) -> str:
    lines = [f" {show(item)}" for item in items[:_MOST_ITEMS]]
    if len(items) > _MOST_ITEMS:
        lines.append(" ...")
    return "{}([\n{}]\n)".format(name, ",\n".join(lines))
