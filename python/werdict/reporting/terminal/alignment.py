"""An alignment as rows of text, wrapped to the window."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from rich.cells import cell_len, chop_cells
from rich.console import Console
from rich.text import Text

from werdict.alignment import Op, OpType
from werdict.reporting.escaping import escape_controls
from werdict.reporting.steps import Step, to_steps
from werdict.reporting.terminal.colors import ColorScheme, DefaultColorScheme

_MARGIN = len("   1  Ref.  ")
_NARROWEST_ROW = 8


class _InheritingScheme(DefaultColorScheme):
    MATCH = "none"


def display_basic_aligned(
    alignment: Iterable[Op],
    max_line_length: int | float = 0.5,
    title: str | None = None,
    color_scheme: type[ColorScheme] | None = DefaultColorScheme,
) -> None:
    """Prints the reference above the hypothesis, with S, D or I under each error.

    An int `max_line_length` is a number of columns; a float is a share of the terminal's width.
    """
    console = Console(soft_wrap=True)
    if console.is_jupyter and color_scheme in (None, DefaultColorScheme):
        # Rich would draw the plain words in black, even in a dark notebook.
        color_scheme = _InheritingScheme
    width = max(_columns(max_line_length, console.width) - _MARGIN, _NARROWEST_ROW)
    if title is not None:
        console.print(Text(f"   {escape_controls(title)}\n", "bold"))
    for number, line in enumerate(_wrap(to_steps(alignment), width), 1):
        console.print(_draw(line, number, color_scheme or DefaultColorScheme))


def _columns(max_line_length: int | float, terminal_width: int) -> int:
    """Converts `max_line_length` to a number of terminal columns."""
    if isinstance(max_line_length, float):
        if 0 < max_line_length <= 1:
            return int(max_line_length * terminal_width)
    elif not isinstance(max_line_length, int):
        raise TypeError(f"max_line_length must be a number, not {type(max_line_length).__name__}")
    elif max_line_length > 0:
        return max_line_length
    raise ValueError(
        "max_line_length must be a number of columns, or a share of the terminal above 0.0 and "
        f"up to 1.0, not {max_line_length!r}"
    )


def _width(step: Step) -> int:
    """Returns the number of terminal columns that a step takes."""
    return max(cell_len(step.reference), cell_len(step.hypothesis), 1)


def _wrap(steps: list[Step], width: int) -> Iterator[list[Step]]:
    """Splits steps into lines of at most `width` columns."""
    line: list[Step] = []
    used = 0
    for step in _fitted(steps, width):
        if used + _width(step) > width and line:
            yield line
            line, used = [], 0
        line.append(step)
        used += _width(step) + 1
    yield line


def _fitted(steps: list[Step], width: int) -> Iterator[Step]:
    """Yields the steps with controls escaped, splitting any that is wider than a row."""
    for kind, *sides in steps:
        pieces = [chop_cells(escape_controls(side), width) or [""] for side in sides]
        for reference, hypothesis in zip_longest(*pieces, fillvalue=""):
            yield Step(kind, reference, hypothesis)


def _draw(line: list[Step], number: int, colors: type[ColorScheme]) -> Text:
    """Draws one line as its reference row, its hypothesis row and its row of letters."""
    styles = {
        OpType.MATCH: colors.MATCH,
        OpType.INSERT: colors.INS,
        OpType.DELETE: colors.DEL,
        OpType.SUBSTITUTE: colors.SUB,
    }
    margins = f"{number:>4}  Ref. ", "Hyp. ", ""
    rows = [Text.assemble((margin.rjust(len(margins[0])), "dim")) for margin in margins]
    for step in line:
        width = _width(step)
        for row, text in zip(rows, (step.reference, step.hypothesis, step.letter), strict=True):
            row.append(" ")
            row.append(text, styles[step.kind])
            row.append(" " * (width - cell_len(text)), None if text else f"on {colors.PAD}")
    # A gap at the end of a row stays, for its background.
    last = line[-1] if line else Step(OpType.MATCH, " ", " ")
    for row, text in zip(rows, (last.reference, last.hypothesis, last.letter), strict=True):
        if text:
            row.rstrip()
    return Text("\n").join([*filter(None, rows), Text()])
