"""A table with a row for each utterance of each system."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from werdict.readers.formats.per_pair import BRACES, CHOICES, LISTS, escaped
from werdict.readers.names import PER_PAIR_HEADER, fold

if TYPE_CHECKING:
    from werdict.readers import Paired
    from werdict.scoring import Scores

HEADER = PER_PAIR_HEADER
_NUMBERS = HEADER[HEADER.index("rate") :]
_encode_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str).encode


def per_pair_table(paired: Paired, scores: Sequence[Scores], name: str) -> str:
    """Returns JSON Lines, TSV or CSV, as the file's name says. `scores` has each system's."""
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
    names = dict.fromkeys([*HEADER, *_choices(paired)])
    for name in _other_columns(paired):
        names[_unused(name, names)] = None
    return list(names)


def _choices(paired: Paired) -> dict[str, str]:
    """Returns the column that says how choices of wording are spelt, if there are any."""
    sides = [paired.reference, *(system.segments for system in paired.systems)]
    if any(list in side.text.types for side in sides):
        return {CHOICES: LISTS}
    return {CHOICES: BRACES} if paired.reference.text.has_choices else {}


def _other_columns(paired: Paired) -> dict[str, None]:
    return dict.fromkeys(
        name
        for system in paired.systems
        for name, values in system.columns.items()
        if any(value != system.name for value in values)
    )


def _tables(paired: Paired, scores: Sequence[Scores]) -> Iterator[dict[str, Sequence[Any]]]:
    rows = len(paired.references)
    references = [it if isinstance(it, list) else str(it) for it in paired.reference.text]
    others = _other_columns(paired)
    for system, own in zip(paired.systems, scores, strict=True):
        table: dict[str, Sequence[Any]] = {
            "id": range(1, rows + 1) if paired.ids is None else list(paired.ids),
            "system": [system.name] * rows,
            "ref": references,
            "hyp": list(system.segments.text),
            **{name: getattr(own.per_pair, name).tolist() for name in _NUMBERS},
            **{name: [value] * rows for name, value in _choices(paired).items()},
        }
        for name in others:
            table[_unused(name, table)] = list(system.columns.get(name, [None] * rows))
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
    return escaped(value)
