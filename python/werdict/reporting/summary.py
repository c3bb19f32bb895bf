"""The headline figures of each system, worded once for the terminal, notebooks and the report."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from werdict.reporting.evaluation import SystemResult
    from werdict.scoring import Comparison, Interval, Scores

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


def token_name(scores: Scores) -> str:
    return _TOKEN_NAMES[scores.options.unit]


def count_cells(scores: Scores) -> dict[str, str]:
    counts = {
        "Sub": scores.substitutions,
        "Del": scores.deletions,
        "Ins": scores.insertions,
        f"{token_name(scores).capitalize()}s": scores.reference_length,
        "Pairs": len(scores),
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


def comparisons_table(systems: Sequence[SystemResult]) -> Table:
    rows = [(each.name, comparison_cells(each.comparison)) for each in systems if each.comparison]
    return _table(f"Against {systems[0].name}", rows)


def figures_table(systems: Sequence[SystemResult]) -> Table:
    return _table("System", [(each.name, each.figures) for each in systems if each.figures])


def group_table(systems: Sequence[SystemResult], column: str) -> Table:
    """One system's counts for each label, or the rates of several side by side."""
    groups = [system.groups.get(column, {}) for system in systems]
    if len(systems) == 1:
        rate_name = systems[0].scores.options.rate_name
        rows = [
            (format_label(label), {rate_name: format_rate(scores.rate), **count_cells(scores)})
            for label, scores in groups[0].items()
        ]
        return _table(column, rows)
    labels = dict.fromkeys(label for group in groups for label in group)
    return Table(
        [column, *(system.name for system in systems)],
        [
            [
                format_label(label),
                *(format_rate(g[label].rate) if label in g else "" for g in groups),
            ]
            for label in labels
        ],
    )


def _table(corner: str, rows: Sequence[tuple[str, Mapping[str, str]]]) -> Table:
    """Leaves out a column that is empty in every row."""
    labels = dict.fromkeys(label for _, cells in rows for label in cells)
    filled = [label for label in labels if any(cells.get(label) for _, cells in rows)]
    return Table(
        [corner, *filled],
        [[name, *(cells.get(label, "") for label in filled)] for name, cells in rows],
    )
