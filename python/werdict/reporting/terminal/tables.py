"""The command's summary."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from werdict.evaluation.job import Job
from werdict.evaluation.systems import System
from werdict.reporting import summary
from werdict.reporting.escaping import escape_controls
from werdict.reporting.summary import SummaryTable

_GAP = "  "
_VERDICT_STYLES = {"better": "green", "worse": "red"}


def print_summary(job: Job, systems: Sequence[System], preface: str = "") -> None:
    """Prints `preface` and then the summary, fitted to the terminal's width."""
    console = Console(soft_wrap=True)
    sys.stdout.write(preface)
    # Another program reads a pipe, and wants each row on one line.
    console.print(summary_text(job, systems, console.width if console.is_terminal else sys.maxsize))


def summary_text(job: Job, systems: Sequence[System], width: int = sys.maxsize) -> Text:
    """Returns the rates, the tests, the groups, the notes, and last the settings."""
    blocks = [block for table in summary.tables(systems) for block in _draw(table, width)]
    notes = [Text(escape_controls(note)) for note in summary.notes(job, systems)]
    settings = [Text(escape_controls(line), "dim") for line in summary.settings_lines(systems)]
    return Text("\n\n").join([*blocks, Text("\n").join([*notes, *settings])])


def _draw(table: SummaryTable, width: int) -> Iterator[Text]:
    """Draws a table. Columns that do not fit go on in another block, so no figure is cut."""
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
    """Pads a column's cells to one width, and styles its header and any verdicts."""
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
    """Joins padded columns into the lines of one block."""
    lines = [Text(_GAP).join(cells) for cells in zip(*columns, strict=True)]
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)
