"""An evaluation as plain values, for JSON."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from werdict.evaluation.job import Job
from werdict.evaluation.systems import System
from werdict.scoring import Comparison, Interval
from werdict.scoring.measures import SummedMeasures
from werdict.scoring.statistics import METHOD

_OF_MEETINGS = ("is_exact", "scored_speakers", "missed_speakers", "false_alarm_speakers")


def evaluation_values(job: Job, systems: Sequence[System]) -> dict[str, Any]:
    """Returns an evaluation as the dict that `--json` prints."""
    request, keys = job.request, ("id", "reference", "heard", "context")
    suspects = [dict(zip(keys, each, strict=False)) for each in systems[0].suspects or ()]
    return {
        "settings": systems[0].scores.settings,
        "global": request.whole,
        "blocks": request.blocks,
        "interval_method": METHOD,
        **({"skipped_empty": job.skipped} if request.skip_empty else {}),
        "missing": {"policy": request.missing, "utterances": job.pairs.incomplete},
        "inputs": [reading.to_json() for reading in job.pairs.inputs],
        "systems": list(map(_system, systems)),
        **({"suspects": suspects} if request.suspects else {}),
    }


def _system(system: System) -> dict[str, Any]:
    """Returns one system's entry in the JSON."""
    scores = system.scores
    means = {"mean_rate": system.mean_rate, "sentence_error_rate": system.sentence_error_rate}
    values = {"name": system.name, **_measures(scores), **_numbers(means)}
    values |= {"interval": _interval(system.interval), **_comparison(system, system.comparison)}
    if scores.options.metric:
        values |= {name: getattr(scores, name) for name in _OF_MEETINGS}
    if system.also:
        values["also"] = [{"settings": each.settings, **_measures(each)} for each in system.also]
    if system.groups:
        values["groups"] = {column: _groups(system, column) for column in system.groups}
        values["group_means"] = _numbers(system.group_means)
    for metric in system.secondary:
        values[metric.key] = own = _numbers(metric.values)
        for name in metric.lists:
            keys = "reference", "hypothesis", "count"
            own[name] = [dict(zip(keys, each, strict=True)) for each in metric.commonest(name)]
        if metric.key == "failures":
            # Those are all counts by name, which a program may add up.
            own = values["failed_pairs"] = {"count": metric.faults}
        own |= _comparison(system, system.secondary_comparisons.get(metric.key))
    return values


def _measures(scores: SummedMeasures) -> dict[str, Any]:
    """Returns the counts and the rates. With no reference words there are no rates."""
    undefined = () if scores.reference_length else ("rate", "mer", "wil", "wip")
    return scores.to_row() | dict.fromkeys(undefined)


def _groups(system: System, column: str) -> dict[str, Any]:
    """Returns the measures and the interval of each label of a column."""
    return {
        label or "": _measures(scores)
        | {"interval": _interval(system.group_interval(column, label))}
        for label, scores in system.groups[column].items()
    }


def _interval(interval: Interval | None) -> dict[str, float] | None:
    """Returns an interval as a dict, or `None`."""
    return interval and interval._asdict()


def _comparison(system: System, test: Comparison | None) -> dict[str, Any]:
    """Returns the `comparison` entry for a test against the baseline, or `{}` without one."""
    if test is None or system.baseline is None:
        return {}
    values = {name: getattr(test, name) for name in ("difference", "low", "high", "p_value")}
    return {"comparison": {"against": system.baseline.name, **values}}


def _numbers(values: Mapping[str, float]) -> dict[str, Any]:
    """Returns the values with `None` for NaN, which JSON lacks."""
    return {name: None if math.isnan(value) else value for name, value in values.items()}
