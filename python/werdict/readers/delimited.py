"""CSV and TSV."""

from __future__ import annotations

import csv
import io
import re
from array import array
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from werdict.readers.headers import ID, expected_names, fold, names_of
from werdict.readers.source import Source, counted, note
from werdict.readers.table import Table

_DELIMITERS = ",\t;|"
_MOST_TITLE_LINES = 50
_PIECE = 1 << 20
_LONGEST_CELL = 2**31 - 1
_TOTALS = re.compile(r"(?:(?:grand )?totals?|sum|average|mean):? *", re.IGNORECASE)
_QUOTED_CELL = re.compile(r' *"([^"]*(?:""[^"]*)*)" *')


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


def read_delimited(source: Source) -> Table:
    # The limit belongs to the process, and other threads may be reading, so it is never lowered.
    csv.field_size_limit(_LONGEST_CELL)
    header = _find_header(source)
    width = len(header.names)
    if header.delimiter == "\t" and _has_a_row_per_line(source, header):
        cells, lines = _read_cells(source, header, csv.QUOTE_NONE)
        if '"' in source.text:
            cells = _unquoted(cells)
    else:
        cells, lines = _read_cells(source, header, csv.QUOTE_MINIMAL)
    if _ends_with_totals(source, header, cells):
        note(f"{source.name}, line {lines[-1]}: the row of totals is not scored")
        del cells[-width:]
    columns = ((name, cells[place::width]) for place, name in enumerate(header.names))
    named = ((name, values) for name, values in columns if name or any(values))
    return Table(source, named, lambda row: f"line {lines[row]}")


def _ends_with_totals(source: Source, header: _Header, cells: list[str]) -> bool:
    """A spreadsheet's last row, with no transcript on either side."""
    last = cells[-len(header.names) :]
    if not last or not _TOTALS.fullmatch(last[0]):
        return False
    sides = expected_names(source.options) - names_of(ID)
    texts = [cell for name, cell in zip(header.names, last, strict=True) if fold(name) in sides]
    return len(texts) > 1 and not any(texts)


def _lines(text: str) -> Iterator[str]:
    """In pieces, because a `StringIO` takes four bytes a character."""

    def pieces() -> Iterator[io.StringIO]:
        start = 0
        while start < len(text):
            end = text.find("\n", start + _PIECE) + 1 or len(text)
            yield io.StringIO(text[start:end])
            start = end

    return chain.from_iterable(pieces())


def _find_header(source: Source) -> _Header:
    """The first line with two known column names, or else with one, and what divides it."""
    expected = expected_names(source.options)
    top = list(islice(_lines(source.text), _MOST_TITLE_LINES))
    candidates = [
        _Header(number, delimiter, [name.strip() for name in _split(line, delimiter)])
        for number, line in enumerate(top, 1)
        if line.strip(_DELIMITERS + '" \n')
        for delimiter in source.options.delimiter or _DELIMITERS
    ]
    if not candidates:
        raise source.error("there is no header")

    def merit(header: _Header) -> tuple[int, int, int]:
        known = len(expected.intersection(map(fold, header.names)))
        return min(known, 2), -header.line, len(header.names)

    header = max(candidates, key=merit)
    above = [other for other in candidates if other.line < header.line]
    titles = [other for other in above if other.delimiter == header.delimiter]
    if merit(header)[0] < 2 and any(_filled(title) >= _filled(header) for title in titles):
        # One known word under lines that look like rows is a transcript, not a header.
        return max(above, key=lambda other: merit(other)[1:])
    if titles:
        note(f"{source.name}: the header is line {header.line}; what is above it is not scored")
    if len(header.names) == 1 and source.suffix == ".tsv":
        return header._replace(delimiter="\t")
    return header


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != " "))


def _filled(header: _Header) -> int:
    return sum(map(bool, header.names))


def _has_a_row_per_line(source: Source, header: _Header) -> bool:
    """Most TSV files have no quoting, and there a quotation mark must not join two rows."""
    tabs = len(header.names) - 1
    body = islice(_lines(source.text), header.line, None)
    return all(line.count("\t") == tabs or line.isspace() for line in body)


def _unquoted(cells: list[str]) -> list[str]:
    """Takes quotation marks for CSV's quoting only if every one of them fits it."""
    plain = cells.copy()
    for place, cell in enumerate(cells):
        if '"' in cell:
            if not (match := _QUOTED_CELL.fullmatch(cell)):
                return cells
            plain[place] = match[1].replace('""', '"')
    return plain


def _is_padded(source: Source, header: _Header) -> bool:
    """Whether a space after the delimiter is padding, as in `a, "b"`, and not part of the text."""
    header_line = next(islice(_lines(source.text), header.line - 1, None))
    padding = f"{header.delimiter} "
    return header.delimiter != " " and (padding in header_line or f'{padding}"' in source.text)


def _read_cells(source: Source, header: _Header, quoting: int) -> tuple[list[str], array[int]]:
    """The cells of all rows in one list, and the line on which each row starts."""
    reader = csv.reader(
        islice(_lines(source.text), header.line, None),
        delimiter=header.delimiter,
        quoting=quoting,  # type: ignore[arg-type]
        skipinitialspace=_is_padded(source, header),
        strict=True,
    )
    names, width, first_line = header.names, len(header.names), header.line + 1
    may_merge = header.delimiter == "\t" and quoting != csv.QUOTE_NONE
    cells: list[str] = []
    lines = array("q")
    line, row_width = first_line, 0
    try:
        for row in reader:
            if row == names:
                note(f"{source.name}, line {line}: the header is repeated, and is not scored")
            elif width == 1 or (row and row[0].strip()) or "".join(row).strip():
                row_width = row_width or max(len(row), width)
                if len(row) != width or row_width != width:
                    row = _fitted(source, header, row or [""], row_width, line)
                if may_merge and any("\t" in cell and "\n" in cell for cell in row):
                    raise csv.Error
                cells += row
                lines.append(line)
            line = first_line + reader.line_num
    except csv.Error:
        raise source.error(
            "a cell opens with a quotation mark and does not close with one; "
            'put the whole cell in quotation marks, and write each one inside it as ""',
            line,
        ) from None
    return cells, lines


def _fitted(
    source: Source, header: _Header, row: list[str], row_width: int, line: int
) -> list[str]:
    """Allows empty cells past the last column, provided that every row has them."""
    width = len(header.names)
    if len(row) == row_width and not any(row[width:]):
        return row[:width]
    cause = (
        f"a cell that holds {header.delimiter!r} must be in quotation marks"
        if len(row) > width
        else f"even an empty cell needs its {header.delimiter!r}"
    )
    if len(row) == width:
        expected = f"the rows above have {row_width}"
    else:
        expected = f"the header has {width}; {cause}"
    raise source.error(f"this row has {counted(len(row), 'cell')}, but {expected}", line)
