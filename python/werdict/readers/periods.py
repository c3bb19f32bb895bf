"""A segment's start and end, as the formats for meetings write them."""

from __future__ import annotations

import math
from typing import Any

from werdict.readers.messages import quoted
from werdict.readers.times import seconds


class TimeError(Exception):
    """The caller adds the file and the line."""


def read_span(start: Any, end: Any) -> tuple[Any, Any]:
    """Two times in seconds, or `None` for one that is missing. Each is a number or its text."""
    first, last = _read_time(start, "start"), _read_time(end, "end")
    if first is not None and last is not None and last < first:
        raise TimeError(f"the end, {end}, is before the start, {start}")
    return first, last


def _read_time(value: Any, name: str) -> float | None:
    if value is None or value == "" or value != value:
        return None
    # Through its text, a single float is read as the decimal that it was made from.
    text = str(value)
    try:
        time = None if "_" in text else float(text)
    except ValueError:
        time = seconds(text)
    if time is None or not math.isfinite(time):
        raise TimeError(f"the {name} is {quoted(text)}, not a number of seconds")
    return time
