"""CSV and TSV: finding the header, and what is no row."""

from __future__ import annotations

import csv
import re
from typing import NamedTuple

from werdict._core import ReadFault, first_difference
from werdict.readers.column import Column
from werdict.readers.formats import Parsed
from werdict.readers.formats.per_pair import as_scored
from werdict.readers.messages import InputError, counted
from werdict.readers.names import ID, expected_names, fold, names_of
from werdict.readers.source import Source
from werdict.readers.table import Table

_DELIMITERS = ",\t;|"
_MOST_TITLE_LINES = 50
# Python's `csv` refuses longer cells, and a header has none.
_LONGEST_HEADER = 100_000
_TOTALS = r"(?i)((grand )?totals?|sum|average|avg\.?|mean|median|overall)( [wc]er)?:?"
_NUMBER = r"-?[\d.,]*\d ?%?|#\S+"


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    text: str


def read_delimited(source: Source) -> Parsed:
    """Reads CSV or TSV as a table, without title lines, repeated headers and rows of totals."""
    header, left_out = _find_header(source)
    # Whisper writes its segments under this header, with times in milliseconds, and never quotes.
    is_whispers = header.names in (["start", "end", "text"], ["start", "end", "speaker", "text"])
    try:
        cells, lines, repeated = source.content.delimited(
            header.delimiter,
            header.names,
            header.line,
            is_padded=f"{header.delimiter} " in header.text,
            is_literal=is_whispers and header.text == "start\tend\ttext",
        )
    except ReadFault as fault:
        raise _explained(source, header, *fault.args) from None
    if repeated:
        more = f" and {counted(len(repeated) - 1, 'other')}" if len(repeated) > 1 else ""
        left_out.append(f"the header, which is repeated on line {repeated[0]}{more}")
    rows = len(lines)
    while rows > 1 and _is_totals(source, header, [column[rows - 1] for column in cells]):
        rows -= 1
        left_out.append(f"the row of totals on line {lines[rows]}")
    columns = cells if rows == len(lines) else [column.take(range(rows)) for column in cells]
    named = [
        (name or f"Unnamed: {place}", column)  # As pandas names it.
        for place, (name, column) in enumerate(zip(header.names, columns, strict=True))
        if name or first_difference(column, [""] * rows) is not None
    ]
    table = Table.of(
        source,
        named,
        line=Column(lines[:rows]),
        continuous=is_whispers and (len(header.names) == 3 or not rows),
        time_places=3 if is_whispers and all(map(str.isdecimal, columns[1].to_list())) else 0,
    )
    return Parsed(as_scored(table, is_delimited=True), left_out)


def _is_totals(source: Source, header: _Header, row: list[str]) -> bool:
    """Returns whether this is a spreadsheet's last row: a label, and no other words."""
    cells = [(fold(name), cell.strip()) for name, cell in zip(header.names, row, strict=True)]
    filled = [(name, cell) for name, cell in cells if cell]
    labels = [(name, cell) for name, cell in filled if not re.fullmatch(_NUMBER, cell)]
    if len(labels) != 1 or not re.fullmatch(_TOTALS, labels[0][1]):
        return False
    ids = names_of(ID) | {fold(source.options.id_col or "id")}
    sides = expected_names(source.options) - ids
    texts = [cell for name, cell in cells if name in sides]
    if labels[0][0] not in sides:
        return bool(texts) and not any(texts)
    # Somebody may have said "total". That row would have an id, or no figures beside it.
    if own_ids := [cell for name, cell in cells if name in ids]:
        return not any(own_ids)
    return len(texts) > 1 and any(name not in sides for name, _ in filled)


def _find_header(source: Source) -> tuple[_Header, list[str]]:
    """Finds the first line with two known column names, or else with one, and notes any above."""
    expected = expected_names(source.options) | {"session_id", "words"}
    candidates = [
        _Header(number, delimiter, _names(line[:_LONGEST_HEADER], delimiter), line)
        for number, line in enumerate(source.content.first_lines(_MOST_TITLE_LINES), 1)
        if line.strip(_DELIMITERS + '" ')
        for delimiter in source.options.delimiter or _DELIMITERS
    ]
    if not candidates:
        raise source.error("there is no header")

    def rank(header: _Header) -> tuple[int, int, int]:
        """Ranks a candidate header by its known names, then its earliness, then its width."""
        known = len(expected.intersection(map(fold, header.names)))
        return min(known, 2), -header.line, len(header.names)

    header = max(candidates, key=rank)
    above = [other for other in candidates if other.line < header.line]
    titles = [other for other in above if other.delimiter == header.delimiter]
    width = _filled(header) + (not header.names[0])  # pandas leaves its index without a name.
    if rank(header)[0] < 2 and any(_filled(title) >= width for title in titles):
        # One known word under lines that look like rows is a transcript, not a header.
        return max(above, key=lambda other: rank(other)[1:]), []
    if len(header.names) == 1 and source.suffix == ".tsv":
        header = header._replace(delimiter="\t")
    return header, [f"the lines at the top, as the header is line {header.line}"] if titles else []


def _names(line: str, delimiter: str) -> list[str]:
    """Splits a header line into its column names."""
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != " "))
    return [cell.strip() for cell in cells]


def _filled(header: _Header) -> int:
    """Counts the cells of a header that are not empty."""
    return sum(map(bool, header.names))


def _explained(
    source: Source, header: _Header, kind: str, line: int, found: int, above: int
) -> InputError:
    """Converts the core's fault in a row to an error that says how to fix it."""
    if kind == "quotation":
        return source.error(
            "a cell opens with a quotation mark and does not close with one, or in TSV holds both "
            'a tab and a line break; quote the whole cell, and write each mark inside it as ""',
            line,
        )
    width, delimiter = len(header.names), header.delimiter
    if found == width:
        expected = f"the rows above have {above}"
    elif found > width:
        expected = f"the header has {width}; a cell with {delimiter!r} must be in quotation marks"
    else:
        expected = f"the header has {width}; even an empty cell needs its {delimiter!r}"
    return source.error(f"this row has {counted(found, 'cell')}, but {expected}", line)
