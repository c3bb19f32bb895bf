"""What `_repr_html_` returns: short, with inline styles that suit light and dark notebooks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING
from unicodedata import bidirectional

from werdict.reporting import summary
from werdict.reporting.escaping import escape_controls
from werdict.reporting.steps import Kind, Step, describe

if TYPE_CHECKING:
    from werdict.alignment import Op
    from werdict.scoring import Comparison, Scores

_MOST_STEPS = 300
_TINTS = {
    Kind.HIT: "none",
    Kind.INSERTION: "rgba(40,140,240,.25)",
    Kind.DELETION: "rgba(235,60,120,.25)",
    Kind.SUBSTITUTION: "rgba(240,170,0,.3)",
}


def scores_html(scores: Scores) -> str:
    rate = {scores.options.rate_name: summary.format_rate(scores.rate)} if len(scores) else {}
    return _table({**rate, **summary.count_cells(scores)}, scores.settings)


def comparison_html(comparison: Comparison) -> str:
    return _table(summary.comparison_cells(comparison), "The second system against the first")


def alignment_html(ops: Sequence[Op]) -> str:
    steps = describe(ops[:_MOST_STEPS])
    cells = [_cell("opacity:.65", "Ref.", "Hyp.", ""), *map(_step, steps)]
    if len(ops) > len(steps):
        cells.append(_text(f"... and {len(ops) - len(steps):,} more"))
    return f'<div dir="{_direction(steps)}">{"".join(cells)}</div>'


def _direction(steps: list[Step]) -> str:
    """That of most words, so that a sentence can open with a foreign name."""
    classes = [bidirectional((step.said or step.heard or " ")[0]) for step in steps]
    return "rtl" if classes.count("R") + classes.count("AL") > classes.count("L") else "ltr"


def _step(step: Step) -> str:
    return _cell(f"background:{_TINTS[step.kind]}", step.said, step.heard, step.kind.letter)


def _cell(style: str, said: str, heard: str, letter: str) -> str:
    return (
        '<span style="display:inline-grid;grid-template-rows:auto auto 1.1em;vertical-align:top;'
        f'margin:0 1px 4px;padding:0 3px;border-radius:3px;{style}">'
        f"<bdi>{_text(said) or '&nbsp;'}</bdi><bdi>{_text(heard) or '&nbsp;'}</bdi>"
        f'<b style="font-size:.7em">{letter}</b></span>'
    )


def _table(cells: Mapping[str, str], footnote: str) -> str:
    header = "".join(f"<th>{_text(label)}</th>" for label in cells)
    row = "".join(f"<td>{_text(cell)}</td>" for cell in cells.values())
    return (
        f"<table><thead><tr>{header}</tr></thead><tbody><tr>{row}</tr></tbody></table>"
        f'<small style="opacity:.7">{_text(footnote)}</small>'
    )


def _text(text: str) -> str:
    # Notebooks read what is between two dollar signs as TeX, unless an element comes between.
    return escape(escape_controls(text)).replace("$", "<span>$</span>")
