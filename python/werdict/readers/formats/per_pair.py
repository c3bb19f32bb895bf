"""How the table that `--per-pair` writes is read back as it was scored."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from werdict.readers.column import Column
from werdict.readers.formats.choices import list_in, with_braces
from werdict.readers.names import PER_PAIR_HEADER, is_per_pair_table
from werdict.readers.segments import Segments
from werdict.readers.table import Table

CHOICES = "choices"
"""The column after the usual ones, if there is a choice of wordings. It says how they are spelt."""
BRACES, LISTS = "in braces", "in lists"
# A spreadsheet runs a cell that starts like this, unless the cell is a negative number.
# The core's `quote_plain` relies on no match starting with a letter or a digit.
_FORMULA = re.compile(r"'*(?!-\d+(?:\.\d+)?\Z)(?:\s*[-=+@＝＋－＠]|[\t\r\n])")


def escaped(cell: str) -> str:
    """Puts a quote before a cell that a spreadsheet would run, or that looks escaped already."""
    return f"'{cell}" if not cell[:1].isalnum() and _FORMULA.match(cell) else cell


def _unescaped(cell: str) -> str:
    """Removes the quote that `escaped` added."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def as_scored(table: Table, *, is_delimited: bool) -> Table:
    """Undoes what the writer did to a table of ours. Under `best_of`, reads any table's lists."""
    names, columns, choices = table.names, dict(table.columns), None
    if is_per_pair_table(names):
        if is_delimited:
            names = list(map(_unescaped, names))
            columns = {_unescaped(name): _mapped(_unescaped, it) for name, it in columns.items()}
        if CHOICES in names[len(PER_PAIR_HEADER) :][:1] and len(table):
            choices = columns[CHOICES][0]
    written = dict(table.as_written)
    if is_delimited and (choices == LISTS or table.source.options.best_of):
        written = {
            name: _mapped(lambda it: list_in(it) or it, own) for name, own in columns.items()
        }
    if choices == BRACES:
        rows = Segments(table.source.name, Column(columns["ref"].strings), line=table.line)
        written["ref"] = with_braces(rows, range(len(rows))).text
    if choices in (BRACES, LISTS):
        names = [name for name in names if name != CHOICES]
        del columns[CHOICES]
    return replace(table, names=names, columns=columns, as_written=written)


def _mapped(function: Callable[[str], Any], cells: Column[str]) -> Column[Any]:
    """Returns a lazy column of `function` applied to each cell."""
    return Column.lazy(len(cells), lambda: list(map(function, cells)))
