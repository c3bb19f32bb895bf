"""The command's summary."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from werdict.reporting import summary
from werdict.reporting.escaping import escape_controls
from werdict.reporting.evaluation import SystemResult
from werdict.reporting.summary import Table

_GAP = "  "
_VERDICT_STYLES = {"better": "green", "worse": "red"}


def print_summary(systems: Sequence[SystemResult], notes: Sequence[str] = ()) -> None:
    """Prints the rates, the tests, the groups, the notes, and last the settings."""
    console = Console(soft_wrap=True)
    # Another program reads a pipe, and wants each row on one line.
    width = console.width if console.is_terminal else sys.maxsize
    for table in summary.tables(systems):
        for block in _draw(table, width):
            console.print(block, end="\n\n")
    for note in notes:
        console.print(Text(escape_controls(note)))
    for settings in summary.settings_lines(systems):
        console.print(Text(escape_controls(settings), "dim"))


def _draw(table: Table, width: int) -> Iterator[Text]:
    """A figure is never cut: columns that do not fit go on in another block, below."""
    names, *columns = (
        _padded(cells, align_left=index == 0 or cells[0] == "Verdict")
        for index, cells in enumerate(zip(table.header, *table.rows, strict=True))
    )
    block = [names]
    for column in columns:
        if (
            len(block) > 1
            and sum(len(_GAP) + c[0].cell_len for c in block) + column[0].cell_len > width
        ):
            yield _join(block)
            block = [names]
        block.append(column)
    yield _join(block)


def _padded(cells: Sequence[str], align_left: bool) -> list[Text]:
    texts = [escape_controls(cell) for cell in cells]
    width = max(map(cell_len, texts))
    styles = _VERDICT_STYLES if cells[0] == "Verdict" else {}
    padded = []
    for text in texts:
        padding = " " * (width - cell_len(text))
        padded.append(Text(text + padding if align_left else padding + text, styles.get(text, "")))
    padded[0].stylize("bold")
    return padded


def _join(columns: list[list[Text]]) -> Text:
    lines = [Text(_GAP).join(cells) for cells in zip(*columns, strict=True)]
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)
