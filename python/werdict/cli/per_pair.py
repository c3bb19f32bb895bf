"""`--per-pair`: a row for each utterance of each system."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from werdict.cli.evaluation import Result
from werdict.readers.headers import fold
from werdict.readers.pairing import Pairs

_COUNTS = ("errors", "reference_length", "hits", "substitutions", "deletions", "insertions")
_NUMBERS = ("rate", *_COUNTS)
_BATCH = 1 << 14
# A spreadsheet runs a cell that starts like this, unless the cell is a negative number.
_FORMULA = re.compile(r"(?!-\d+(?:\.\d+)?\Z)(?:\s*[-=+@＝＋－＠]|[\t\r])")
_encode_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str).encode


def per_pair_table(pairs: Pairs, results: list[Result], name: str) -> str:
    """JSON Lines, TSV or CSV, as the file's name says."""
    suffix = Path(name).suffix.lower()
    tables = list(_tables(pairs, results))
    names = list(tables[0])
    if suffix == ".jsonl":
        keys = (_encode_json(name).replace("%", "%%") for name in names)
        template = "{" + ", ".join(f"{key}: %s" for key in keys) + "}\n"
        return "".join(_rows(tables, _json_cell, template))
    template = ("\t" if suffix == ".tsv" else ",").join(["%s"] * len(names)) + "\n"
    header = template % tuple(map(_spreadsheet_cell, names))
    return "".join([header, *_rows(tables, _spreadsheet_cell, template)])


def _tables(pairs: Pairs, results: list[Result]) -> Iterator[dict[str, Sequence[Any]]]:
    rows = len(pairs.references)
    references = list(map(str, pairs.references))
    others = dict.fromkeys(
        name
        for system in pairs.systems
        for name, values in system.columns.items()
        if values[0] != system.name or values.count(system.name) < rows
    )
    for result in results:
        per_pair = result.summary.scores.per_pair
        table: dict[str, Sequence[Any]] = {
            "id": pairs.ids or range(1, rows + 1),
            "system": [result.summary.name] * rows,
            "ref": references,
            "hyp": result.system.hypotheses,
            **{name: getattr(per_pair, name).tolist() for name in _NUMBERS},
        }
        for name in others:
            table[_unused(name, table)] = result.system.columns.get(name, [None] * rows)
        yield table


def _unused(name: str, table: dict[str, Sequence[Any]]) -> str:
    while fold(name) in table or name in table:
        name = f"input_{name}"
    return name


def _rows(
    tables: list[dict[str, Sequence[Any]]], cell: Callable[[Any], str], template: str
) -> Iterator[str]:
    for table in tables:
        for start in range(0, len(table["id"]), _BATCH):
            pieces = {name: values[start : start + _BATCH] for name, values in table.items()}
            columns = (v if name in _NUMBERS else map(cell, v) for name, v in pieces.items())
            yield "".join(map(template.__mod__, zip(*columns, strict=True)))


def _json_cell(value: Any) -> str:
    try:
        return _encode_json(value)
    except ValueError:
        # JSON has no NaN or infinity, though Python writes and reads them.
        lenient = json.dumps(value, default=str)
        return _encode_json(json.loads(lenient, parse_constant=lambda _: None))


def _spreadsheet_cell(value: Any) -> str:
    """Text is always quoted: a spreadsheet set to divide at `;` would start a cell there."""
    if not isinstance(value, str):
        if value is None or isinstance(value, (int, float)):
            return "" if value is None else str(value)
        value = _json_cell(value) if isinstance(value, (list, dict)) else str(value)
    opening = "\"'" if not value[:1].isalnum() and _FORMULA.match(value) else '"'
    return opening + str(value.replace('"', '""')) + '"'
