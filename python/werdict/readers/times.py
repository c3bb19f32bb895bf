"""Times as files write them, to seconds, with one rounding."""

from __future__ import annotations

import math
import re
from typing import Any

CLOCK = r"(?:\d{1,9}:){0,2}\d{1,9}(?:[.,]\d{1,20})?"


def seconds(value: Any, per_second: int = 1) -> float | None:
    """From a number, `"1.5"`, `"1.5s"`, `"01:02.5"` or seconds and nanos. `None` if it is none."""
    if isinstance(value, dict):
        nanoseconds = seconds(value.get("nanos", 0), 10**9)
        return later(seconds(value.get("seconds", 0)), nanoseconds)
    if isinstance(value, str):
        text = value.strip().removesuffix("s")
        if not re.fullmatch(CLOCK, text):
            return None
        whole, _, fraction = text.replace(",", ".").partition(".")
        total = 0
        for part in whole.split(":"):
            total = 60 * total + int(part)
        return int(f"{total}{fraction}") / (10 ** len(fraction) * per_second)  # type: ignore[no-any-return]
    if type(value) not in (int, float) or not -1e18 < value < 1e18:
        return None
    if per_second == 1 or value == int(value):
        return float(value / per_second)
    from decimal import Decimal

    return float(Decimal(repr(value)) / per_second)


def later(start: float | None, duration: float | None) -> float | None:
    """The sum of two times as decimals: 0.1 and 0.2 make 0.3."""
    if start is None or duration is None or not math.isfinite(start + duration):
        return None
    from decimal import Decimal

    return float(Decimal(repr(start)) + Decimal(repr(duration)))
