"""A system's results as plain values, for JSON."""

from __future__ import annotations

import math
from typing import Any

from werdict.reporting.evaluation import SystemResult
from werdict.scoring import Comparison, Interval

_OF_MEETINGS = ("is_exact", "scored_speakers", "missed_speakers", "false_alarm_speakers")


def system_values(result: SystemResult) -> dict[str, Any]:
    scores = result.scores
    values = {"name": result.name, **scores.to_row(), "interval": _interval(result.interval)}
    if result.comparison is not None:
        values["comparison"] = _comparison(result.comparison, result.against)
    if scores.options.metric:
        values |= {name: getattr(scores, name) for name in _OF_MEETINGS}
    if result.also:
        values["also"] = [{"settings": each.settings, **each.to_row()} for each in result.also]
    if result.groups:
        values["groups"] = {column: _groups(result, column) for column in result.groups}
        values["group_means"] = result.group_means
    if result.terms is not None:
        values["terms"] = {name: _number(each) for name, each in result.terms.to_dict().items()}
        if result.term_comparison is not None:
            values["terms"]["comparison"] = _comparison(result.term_comparison, result.against)
    if result.shows_failures:
        values["failures"] = result.failure_counts()
    if result.numbers is not None:
        values["numbers"] = {
            "recall": _number(result.numbers.value),
            "occurrences": result.numbers.occurrences,
            "missed": [each._asdict() for each in result.numbers.missed],
        }
    return values


def _groups(result: SystemResult, column: str) -> dict[str, Any]:
    intervals = result.group_intervals.get(column, {})
    return {
        label or "": scores.to_row() | {"interval": _interval(intervals.get(label))}
        for label, scores in result.groups[column].items()
    }


def _interval(interval: Interval | None) -> dict[str, float] | None:
    return interval and interval._asdict()


def _comparison(comparison: Comparison, against: str | None) -> dict[str, Any]:
    fields = ("difference", "low", "high", "p_value")
    return {"against": against} | {name: getattr(comparison, name) for name in fields}


def _number(value: float) -> float | None:
    return None if math.isnan(value) else value
