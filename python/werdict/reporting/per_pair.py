"""A table with a row for each utterance of each system."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from werdict.readers.columns import fold
from werdict.readers.segments import as_list

if TYPE_CHECKING:
    from werdict.readers import Paired
    from werdict.scoring import Scores

_COUNTS = ("errors", "reference_length", "hits", "substitutions", "deletions", "insertions")
_NUMBERS = ("rate", *_COUNTS)
HEADER = ("id", "system", "ref", "hyp", *_NUMBERS)
# A spreadsheet runs a cell that starts like this, unless the cell is a negative number.
_FORMULA = re.compile(r"(?!-\d+(?:\.\d+)?\Z)(?:\s*[-=+@＝＋－＠]|[\t\r])")
_encode_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str).encode


def per_pair_table(paired: Paired, scores: Sequence[Scores], name: str) -> str:
    """JSON Lines, TSV or CSV, as the file's name says. `scores` has one item for each system."""
    suffix = PurePath(name).suffix.lower()
    text = io.StringIO(newline="")
    # Text is always quoted: a spreadsheet set to divide at `;` would start a cell there.
    delimiter = "\t" if suffix == ".tsv" else ","
    writer = csv.writer(
        text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
    )
    for number, table in enumerate(_tables(paired, scores)):
        if suffix == ".jsonl":
            rows = zip(*table.values(), strict=True)
            text.writelines(_json(dict(zip(table, row, strict=True))) + "\n" for row in rows)
            continue
        if number == 0:
            writer.writerow(map(_spreadsheet_cell, table))
        cells = (
            it if name in _NUMBERS else map(_spreadsheet_cell, it) for name, it in table.items()
        )
        writer.writerows(zip(*cells, strict=True))
    return text.getvalue()


def column_names(paired: Paired) -> list[str]:
    """Returns the header of the table."""
    names = dict.fromkeys(HEADER)
    for name in _other_columns(paired):
        names[_unused(name, names)] = None
    return list(names)


def _other_columns(paired: Paired) -> dict[str, None]:
    return dict.fromkeys(
        name
        for system in paired.systems
        for name, values in system.columns.items()
        if any(value != system.name for value in values)
    )


def _tables(paired: Paired, scores: Sequence[Scores]) -> Iterator[dict[str, Sequence[Any]]]:
    rows = len(paired.references)
    references = list(map(str, as_list(paired.references)))
    others = _other_columns(paired)
    for system, own in zip(paired.systems, scores, strict=True):
        table: dict[str, Sequence[Any]] = {
            "id": range(1, rows + 1) if paired.ids is None else as_list(paired.ids),
            "system": [system.name] * rows,
            "ref": references,
            "hyp": as_list(system.hypotheses),
            **{name: getattr(own.per_pair, name).tolist() for name in _NUMBERS},
        }
        for name in others:
            table[_unused(name, table)] = as_list(system.columns.get(name, [None] * rows))
        yield table


def _unused(name: str, table: dict[str, Any]) -> str:
    while fold(name) in table or name in table:
        name = f"input_{name}"
    return name


def _json(value: Any) -> str:
    try:
        return _encode_json(value)
    except ValueError:
        # JSON has no NaN or infinity, though Python writes and reads them.
        lenient = json.dumps(value, default=str)
        return _encode_json(json.loads(lenient, parse_constant=lambda _: None))


def _spreadsheet_cell(value: Any) -> Any:
    if not isinstance(value, str):
        if value is None or isinstance(value, (int, float)):
            return value
        value = _json(value) if isinstance(value, (list, dict)) else str(value)
    return f"'{value}" if not value[:1].isalnum() and _FORMULA.match(value) else value
