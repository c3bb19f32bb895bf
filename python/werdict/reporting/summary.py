"""The headline figures of each system, worded once for the terminal, notebooks and the report."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from werdict.reporting.evaluation import SystemResult
    from werdict.scoring import Comparison, Interval, Settings
    from werdict.scoring.measures import SummedMeasures

_MOST_MISSED_NUMBERS = 10
_TOKEN_NAMES = {"word": "word", "char": "character", "grapheme": "grapheme", "mixed": "token"}


class Table(NamedTuple):
    """The first cell of each row names it."""

    header: list[str]
    rows: list[list[str]]


def format_rate(rate: float) -> str:
    return "n/a" if math.isnan(rate) else f"{rate:.2%}"


def format_label(label: object) -> str:
    return ("" if label is None else str(label).strip()) or "(none)"


def format_interval(interval: Interval | None) -> str:
    return "" if interval is None else f"{interval.low:.2%} to {interval.high:.2%}"


def token_name(scores: SummedMeasures) -> str:
    return _TOKEN_NAMES[scores.options.unit]


def count_cells(scores: SummedMeasures) -> dict[str, str]:
    counts = {
        "Sub": scores.substitutions,
        "Del": scores.deletions,
        "Ins": scores.insertions,
        f"{token_name(scores).capitalize()}s": scores.reference_length,
        "Recordings" if scores.options.metric else "Pairs": len(scores),
    }
    return {label: f"{count:,}" for label, count in counts.items()}


def comparison_cells(comparison: Comparison) -> dict[str, str]:
    """Differences of rates are in percentage points."""
    low, high, p_value = 100 * comparison.low, 100 * comparison.high, comparison.p_value
    return {
        "Difference": f"{100 * comparison.difference:+.2f} points",
        f"{100 * comparison.level:g}% interval": f"{low:+.2f} to {high:+.2f}",
        "p-value": "<0.001" if p_value < 0.001 else f"{p_value:.3f}",
        "Verdict": comparison.verdict,
    }


def rates_table(systems: Sequence[SystemResult]) -> Table:
    def cells(system: SystemResult) -> dict[str, str]:
        return {
            system.scores.options.rate_name: format_rate(system.scores.rate),
            "95% interval": format_interval(system.interval),
            **count_cells(system.scores),
        }

    return _table("System", [(system.name, cells(system)) for system in systems])


def tables(systems: Sequence[SystemResult], with_group_intervals: bool = False) -> list[Table]:
    """Returns the whole summary."""
    columns = dict.fromkeys(column for system in systems for column in system.groups)
    every = [
        rates_table(systems),
        _other_rates_table(systems),
        *_comparison_tables(systems),
        figures_table(systems),
        _failures_table(systems),
        *(_missed_numbers_table(system, len(systems) > 1) for system in systems),
        *(_group_table(systems, column, with_group_intervals) for column in columns),
        group_means_table(systems),
    ]
    return [table for table in every if table.rows]


def settings_lines(systems: Sequence[SystemResult]) -> list[str]:
    """Returns each distinct line of settings, with the main rate's last."""
    others = (scores.settings for system in systems for scores in system.also)
    return list(dict.fromkeys([*others, *(system.scores.settings for system in systems)]))


def other_rates(system: SystemResult) -> dict[str, str]:
    """Returns the rates under the other units and normalizers, by label."""

    def label(options: Settings) -> str:
        unit = "default" if options.unit_is_default else options.unit
        return f"{options.rate_name} (unit={unit}, normalize={options.normalize or 'none'})"

    return {label(scores.options): format_rate(scores.rate) for scores in system.also}


def _other_rates_table(systems: Sequence[SystemResult]) -> Table:
    return _table("System", [(each.name, other_rates(each)) for each in systems if each.also])


def _comparison_tables(systems: Sequence[SystemResult]) -> list[Table]:
    against = next(filter(None, (system.against for system in systems)), "")
    tests = {
        f"Against {against}": [(each.name, each.comparison) for each in systems],
        f"Term recall against {against}": [(each.name, each.term_comparison) for each in systems],
    }
    return [
        _table(corner, [(name, comparison_cells(test)) for name, test in rows if test])
        for corner, rows in tests.items()
    ]


def figures_table(systems: Sequence[SystemResult], with_other_rates: bool = False) -> Table:
    def cells(system: SystemResult) -> dict[str, str]:
        figures = {**(other_rates(system) if with_other_rates else {}), **system.figures}
        if system.numbers is not None:
            figures["Number recall"] = format_rate(system.numbers.value)
            figures["Numbers said"] = f"{system.numbers.occurrences:,}"
        return figures

    return _table("System", [(each.name, own) for each in systems if (own := cells(each))])


def _failures_table(systems: Sequence[SystemResult]) -> Table:
    def cells(system: SystemResult) -> dict[str, str]:
        return {name.capitalize(): f"{count:,}" for name, count in system.failure_counts().items()}

    return _table("Failures", [(each.name, cells(each)) for each in systems if each.shows_failures])


def _missed_numbers_table(system: SystemResult, is_named: bool) -> Table:
    missed = system.numbers.missed[:_MOST_MISSED_NUMBERS] if system.numbers else ()
    header = [f"Numbers missed{f' by {system.name}' * is_named}", "Heard", "Times"]
    return Table(
        header, [[own, other or "(nothing)", f"{count:,}"] for own, other, count in missed]
    )


def _group_table(systems: Sequence[SystemResult], column: str, with_intervals: bool) -> Table:
    """Returns one system's counts for each label, or the rates of several side by side."""

    def interval(system: SystemResult, label: object) -> str:
        known = system.group_intervals.get(column, {}) if with_intervals else {}
        return format_interval(known.get(label))

    def rate(system: SystemResult, label: object) -> str:
        scores, within = system.groups.get(column, {}).get(label), interval(system, label)
        return "" if scores is None else format_rate(scores.rate) + f" ({within})" * bool(within)

    if len(systems) == 1:
        [system], rate_name = systems, systems[0].scores.options.rate_name
        rows = [
            (
                format_label(label),
                {rate_name: format_rate(scores.rate), "95% interval": interval(system, label)}
                | count_cells(scores),
            )
            for label, scores in system.groups[column].items()
        ]
        return _table(column, rows)
    labels = dict.fromkeys(label for system in systems for label in system.groups.get(column, {}))
    return Table(
        [column, *(system.name for system in systems)],
        [[format_label(label), *(rate(system, label) for system in systems)] for label in labels],
    )


def group_means_table(systems: Sequence[SystemResult]) -> Table:
    def cells(system: SystemResult) -> dict[str, str]:
        means = system.group_means.items()
        return {f"Mean over {column}": format_rate(mean) for column, mean in means}

    return _table("System", [(each.name, cells(each)) for each in systems if each.groups])


def _table(corner: str, rows: Sequence[tuple[str, Mapping[str, str]]]) -> Table:
    """Leaves out a column that is empty in every row."""
    labels = dict.fromkeys(label for _, cells in rows for label in cells)
    filled = [label for label in labels if any(cells.get(label) for _, cells in rows)]
    return Table(
        [corner, *filled],
        [[name, *(cells.get(label, "") for label in filled)] for name, cells in rows],
    )
