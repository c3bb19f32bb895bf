"""A table with a row for each utterance of each system."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

import numpy as np

from werdict._core import Texts, delimited_lines, quoted_cells
from werdict._support.columns import is_missing
from werdict.readers import Column, Paired
from werdict.readers.formats.per_pair import BRACES, CHOICES, LISTS, escaped
from werdict.readers.names import PER_PAIR_HEADER, fold
from werdict.scoring import Scores

_NUMBERS = PER_PAIR_HEADER[PER_PAIR_HEADER.index("rate") :]
# So many rows are spelt at a time, a column at a time.
_BATCH_ROWS = 4096


def _as_text(value: Any) -> str | None:
    """Returns a value as a string, or `None` if it is missing, as pandas' NA is."""
    return None if is_missing(value) is True else str(value)


_encode_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_as_text).encode


def per_pair_table(paired: Paired, scores: Sequence[Scores], name: str) -> Iterator[str | bytes]:
    """Yields the table as JSON Lines, TSV or CSV in pieces, by the suffix of the file `name`.

    `scores` are by system.
    """
    suffix, names = PurePath(name).suffix.lower(), column_names(paired)
    spell = _json_cells if suffix == ".jsonl" else _spreadsheet_cells
    join: Callable[[Any], str | bytes] = partial(_json_lines, names)
    if suffix != ".jsonl":
        join = partial(delimited_lines, delimiter="\t" if suffix == ".tsv" else ",")
        yield join(list(map(_cell, names)))
    for columns in _tables(paired, scores):
        for start in range(0, len(paired.references), _BATCH_ROWS):
            rows = range(start, min(start + _BATCH_ROWS, len(paired.references)))
            yield join([_cells(column, rows, spell) for column in columns])


def column_names(paired: Paired) -> list[str]:
    """Returns the header of the table."""
    names = [*PER_PAIR_HEADER, *_choices(paired)]
    for name in _other_columns(paired):
        while fold(name) in names or name in names:
            name = f"input_{name}"
        names.append(name)
    return names


def _choices(paired: Paired) -> dict[str, str]:
    """Returns the column that says how choices of wording are spelt, if there are any."""
    sides = [paired.reference, *(system.segments for system in paired.systems)]
    if any(list in side.text.types for side in sides):
        return {CHOICES: LISTS}
    return {CHOICES: BRACES} if paired.reference.text.has_choices else {}


def _other_columns(paired: Paired) -> dict[str, None]:
    """Returns the names of the input's other columns, except one that only names the system."""
    return dict.fromkeys(
        name
        for system in paired.systems
        for name, values in system.columns.items()
        if any(not isinstance(value, str) or value != system.name for value in values)
    )


def _tables(paired: Paired, scores: Sequence[Scores]) -> Iterator[list[Any]]:
    """Yields each system's columns. One that is the same in every row is given as that value."""
    choices, others = _choices(paired), _other_columns(paired)
    for system, own in zip(paired.systems, scores, strict=True):
        yield [
            Column(range(1, len(own) + 1)) if paired.ids is None else paired.ids,
            system.name,
            paired.reference.text,
            system.segments.text,
            *(getattr(own.per_pair, name) for name in _NUMBERS),
            *choices.values(),
            *map(system.columns.get, others),
        ]


def _cells(column: Any, rows: range, spell: Callable[[Column[Any]], Any]) -> Any:
    """Formats those rows of one column, using `spell` for anything but numbers."""
    if isinstance(column, np.ndarray):
        distinct, places = np.unique(column[rows.start : rows.stop], return_inverse=True)
        return np.array(list(map(str, distinct.tolist())), object)[places].tolist()
    if isinstance(column, Column):
        values = column.take(rows)
        return list(map(str, values)) if isinstance(column.stored, range) else spell(values)
    # A constant is spelt once, and repeated.
    return Column(spell(Column([column]))).take([0] * len(rows)).stored


def _json_lines(names: list[str], cells: list[list[str]]) -> str:
    """Joins columns of formatted values into an object for each row."""
    fields = ", ".join(f"{_encode_json(name).replace('%', '%%')}: %s" for name in names)
    return "".join(map(f"{{{fields}}}\n".__mod__, zip(*cells, strict=True)))


def _json_cells(values: Column[Any]) -> list[str]:
    """Formats values as JSON."""
    return [_encode_json(it) if type(it) is str else _json(it) for it in values]


def _spreadsheet_cells(values: Column[Any]) -> Texts:
    """Formats values as CSV cells, with text quoted and formulas escaped."""
    return quoted_cells(values.stored, _cell)


def _cell(value: Any) -> str:
    """Formats any value as a CSV cell: nothing if it is missing, JSON for a list or a dict."""
    if isinstance(value, (int, float)):
        return str(value)
    text = _json(value) if isinstance(value, (list, dict)) else _as_text(value) or ""
    # Text is always quoted: a spreadsheet set to divide at `;` would start a cell there.
    return '"' + escaped(text).replace('"', '""') + '"'


def _json(value: Any) -> str:
    """Formats one value as JSON, with `null` for NaN and infinity."""
    try:
        return _encode_json(value)
    except ValueError:
        # JSON has no NaN or infinity, though Python writes and reads them.
        lenient = json.dumps(value, default=_as_text)
        return _encode_json(json.loads(lenient, parse_constant=lambda _: None))
