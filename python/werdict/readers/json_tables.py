"""JSON and JSON Lines, which are told apart by content: NeMo names its manifests `.json`."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import chain
from typing import Any

from werdict._core import Texts
from werdict.readers.columns import HYPOTHESIS, ID, REFERENCE, expected_names, fold, names_of
from werdict.readers.formats import FORMATS, format_by_keys
from werdict.readers.json_paths import text_at
from werdict.readers.messages import InputError, listed, quoted
from werdict.readers.segments import Column, LazyColumn, Segments, as_list
from werdict.readers.source import Source
from werdict.readers.table import Table

# The core's codes for what a cell holds.
_STRING, _NULL, _SCALAR, _NESTED = range(4)
# Rows that each bring keys of their own would take memory in the square of their number.
_MOST_COLUMNS = 2000

_Columns = tuple[dict[str, list[Any]], list[int] | None]


def read_json(source: Source) -> Table | Segments:
    """One recording's result if the file is one, and otherwise rows."""
    return _read(source, may_be_document=True)


def read_json_rows(source: Source) -> Table | Segments:
    """Rows, which are a table unless their keys show another format."""
    return _read(source, may_be_document=False)


def _read(source: Source, may_be_document: bool) -> Table | Segments:
    table = _lines_table(source)
    if table is None:
        values, lines = json_values(source)
        if may_be_document and (document := _document(source, values)) is not None:
            return document
        table = _values_table(source, values, lines)
    if format := format_by_keys(table.names):
        source.reading.format = format
        return FORMATS[format].read(source)  # type: ignore[no-any-return]
    for path in source.options.text_cols:
        head = re.split(r"[.\[]", path)[0]
        if path not in table.columns and head in table.columns:
            rows = as_list(table.columns[head])
            table.names.append(path)
            table.columns[path] = [text_at({head: value}, path) for value in rows]
    table.continuous = sorted(table.names) == ["end", "start", "text"]
    return table


def _lines_table(source: Source) -> Table | None:
    """The core's reading of an object on each of several lines, with the texts left in place."""
    read = source.content.json_lines()
    if read is None or len(read[1]) < 2:
        return None
    cells = {name: (texts, kinds) for name, texts, kinds in read[0]}

    def as_written(name: str) -> Column:
        if name not in cells or _NESTED in cells[name][1]:
            return table.columns[name]
        texts, kinds = cells[name]
        if _NULL not in kinds:
            return texts
        return [
            None if kind == _NULL else text
            for text, kind in zip(texts.to_list(), kinds, strict=True)
        ]

    columns = {
        name: texts
        if kinds.count(_STRING) == len(kinds)
        else LazyColumn(len(kinds), partial(_typed, source, texts, kinds))
        for name, (texts, kinds) in cells.items()
    }
    table = Table(source, columns.items(), read[1], as_written)
    return table


def _typed(source: Source, texts: Texts, kinds: bytes) -> list[Any]:
    try:
        return [
            text if kind == _STRING else None if kind == _NULL else json.loads(text)
            for text, kind in zip(texts.to_list(), kinds, strict=True)
        ]
    except ValueError:
        raise source.error("a number is too long") from None


def json_values(
    source: Source, parse_float: Callable[[str], object] = float
) -> tuple[list[Any], list[int]]:
    """The values that follow one another in the file, and the line on which each starts."""
    text = source.text

    def checked(members: list[tuple[str, Any]]) -> dict[str, Any]:
        # Two rows that ran together would otherwise be read as the second alone.
        if len(found := dict(members)) < len(members):
            ((key, _),) = Counter(key for key, _ in members).most_common(1)
            raise source.error(f"an object has the key {quoted(key)} twice", line)
        return found

    decoder = json.JSONDecoder(parse_float=parse_float, strict=False, object_pairs_hook=checked)
    values, lines, line, counted, end = [], [], 1, 0, 0
    next_value = re.compile(r"\S").search
    try:
        while match := next_value(text, end):
            line, counted = line + text.count("\n", counted, match.start()), match.start()
            value, end = decoder.raw_decode(text, match.start())
            values.append(value)
            lines.append(line)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, " * (error.lineno != line) + f"column {error.colno}"
        raise source.error(f"this is not valid JSON ({error.msg}: {where})", line) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        problem = "a JSON value is nested too deeply, or a number is too long"
        raise source.error(problem, line) from None
    return values, lines


def _document(source: Source, values: list[Any]) -> Table | Segments | None:
    from werdict.readers.services import read_result, refuse_failed_job

    content = values[0] if len(values) == 1 else None
    if not isinstance(content, dict):
        return None
    keys = set(map(fold, content))
    if keys & names_of(HYPOTHESIS) or format_by_keys(content):
        return None
    refuse_failed_job(source, content)
    paths = source.options.text_cols
    texts = {path: [text_at(content, path)] for path in paths}
    if paths and [None] not in texts.values() and _as_columns(content) is None:
        table = Table(source, texts.items())
        table.continuous = True
        return None if keys & names_of(ID) and set(paths) <= set(content) else table
    result = read_result(source, content)
    if result is not None and paths:
        absent = next(path for path in paths if texts[path] == [None])
        raise source.error(
            f"there is no text at {quoted(absent)}; the keys are {listed([*content])}"
        )
    return result


def _values_table(source: Source, values: list[Any], lines: list[int]) -> Table:
    columns, own_lines = _columns(source, values, lines)
    again = cache(lambda: _columns(source, *json_values(source, str))[0])

    def as_written(name: str) -> Column:
        return again()[name] if float in map(type, table.columns[name]) else table.columns[name]

    table = Table(source, columns.items(), own_lines, as_written)
    return table


def _columns(source: Source, values: list[Any], lines: list[int]) -> _Columns:
    """Rows are objects: one after another, in an array, or in the one array of an object."""
    if any(isinstance(value, list) for value in values):
        rows = [row for value in values for row in (value if isinstance(value, list) else [value])]
        return _gather(source, rows, None)
    if len(values) != 1 or not isinstance(content := values[0], dict) or not content:
        return _gather(source, values, lines)
    if (columns := _as_columns(content)) is not None:
        return columns, None
    keys = set(map(fold, content))
    nested = [it for it in content.values() if isinstance(it, list) and it and type(it[0]) is dict]
    if len(nested) == 1 and not (keys & names_of(REFERENCE, HYPOTHESIS) or format_by_keys(content)):
        return _gather(source, nested[0], None)
    kinds = set(map(type, content.values())) - {type(None)}
    if keys & expected_names(source.options) or kinds not in ({str}, {dict}):
        return _gather(source, values, lines)
    if source.folder is not None and not any(map(str.isdigit, "".join(content))):
        # These keys are more likely the fields of a layout that is not known than they are ids.
        return _gather(source, values, lines)
    records = [it if isinstance(it, dict) else {"text": it} for it in content.values()]
    columns = {**_gather(source, records, None)[0], "id": list(content)}
    # This is SpeechBrain's name for the text. In other tables it may be a count or a list.
    if not names_of(REFERENCE) & set(map(fold, columns)) and "words" in columns:
        columns.setdefault("text", columns["words"])
    return columns, None


def _as_columns(content: dict[str, Any]) -> dict[str, list[Any]] | None:
    """An object of equally long arrays, or of objects from row to value, as pandas writes."""
    first, *others = content.values()
    if not others or any(type(column) is not type(first) for column in others):
        return None
    if isinstance(first, list) and all(len(column) == len(first) for column in others):
        return content
    has_side = names_of(REFERENCE, HYPOTHESIS) & set(map(fold, content))
    if isinstance(first, dict) and has_side and all(it.keys() == first.keys() for it in others):
        return {name: [column[row] for row in first] for name, column in content.items()}
    return None


def _gather(source: Source, rows: list[Any], lines: list[int] | None) -> _Columns:
    for row, value in enumerate(rows):
        if not isinstance(value, dict):
            raise Table(source, (), lines).error(row, "a row must be a JSON object")
    names = dict.fromkeys(chain.from_iterable(rows))
    if len(names) > _MOST_COLUMNS:
        raise source.error(f"the rows have more than {_MOST_COLUMNS:,} different keys")
    return {name: [row.get(name) for row in rows] for name in names}, lines
