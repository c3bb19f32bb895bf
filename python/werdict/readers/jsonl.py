"""JSON Lines and JSON, which are told apart by content: NeMo names its manifests `.json`."""

from __future__ import annotations

import json
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from werdict.readers.headers import HYPOTHESIS, REFERENCE, fold, names_of
from werdict.readers.source import InputError, Source, line_at, quoted
from werdict.readers.table import Table

_BATCH = 512
# Rows that each bring keys of their own would take memory in the square of their number.
_MOST_COLUMNS = 2000
_SPACE = re.compile(r"\s*")
_BETWEEN_ITEMS = re.compile(r"\s*(?:,\s*(\])?|(\]))")


def read_json(source: Source) -> Table:
    """Rows are objects: one after another, in an array, or in the one array of an object."""
    columns, locate = _read_columns(source, float)
    return Table(source, columns.items(), locate, lambda name: _read_columns(source, str)[0][name])


def lone_object(source: Source) -> dict[str, Any] | None:
    """The file's content, if that is one object and nothing else."""
    if not re.match(r"\s*\{", source.text):
        return None
    values = list(islice(_values(source, float, array("q")), 2))
    return values[0] if len(values) == 1 else None


def _read_columns(
    source: Source, parse_float: Callable[[str], object]
) -> tuple[dict[str, list[Any]], Callable[[int], str]]:
    offsets = array("q")

    def line(row: int) -> str:
        return f"line {line_at(source.text, offsets[row])}"

    def item(row: int) -> str:
        return f"row {row + 1}"

    columns = _gather(source, _values(source, parse_float, offsets), line)
    if len(offsets) == 1:
        lists = {name: values[0] for name, values in columns.items() if type(values[0]) is list}
        if len(lists) == len(columns) > 1 and len(set(map(len, lists.values()))) == 1:
            return lists, item
        nested = [rows for rows in lists.values() if rows and type(rows[0]) is dict]
        if len(nested) == 1 and not names_of(REFERENCE, HYPOTHESIS) & set(map(fold, columns)):
            return _gather(source, iter(nested[0]), item), item
    return columns, line


def _values(
    source: Source, parse_float: Callable[[str], object], offsets: array[int]
) -> Iterator[Any]:
    """Each value at the top level or in an array there, adding where it starts to `offsets`."""
    text = source.text

    def checked(members: list[tuple[str, Any]]) -> dict[str, Any]:
        # Two rows that ran together would otherwise be read as the second alone.
        if len(found := dict(members)) < len(members):
            ((key, _),) = Counter(key for key, _ in members).most_common(1)
            raise source.error(f"an object has the key {quoted(key)} twice", line_at(text, at))
        return found

    decoder = json.JSONDecoder(parse_float=parse_float, strict=False, object_pairs_hook=checked)
    decode = decoder.raw_decode

    def after_space(at: int) -> int:
        return match.end() if (match := _SPACE.match(text, at)) else at

    at = after_space(0)
    try:
        while at < len(text):
            if text[at] != "[":
                offsets.append(at)
                value, at = decode(text, at)
                yield value
                at = at + 1 if text.startswith("\n{", at) else after_space(at)
                continue
            at = after_space(at + 1)
            closed = text.startswith("]", at)
            at += closed
            while not closed:
                offsets.append(at)
                value, at = decode(text, at)
                yield value
                if not (gap := _BETWEEN_ITEMS.match(text, at)):
                    raise json.JSONDecodeError("Expecting ',' or ']'", text, after_space(at))
                at, closed = gap.end(), gap.lastindex is not None
            at = after_space(at)
    except json.JSONDecodeError as error:
        start = line_at(text, at)
        where = f"column {error.colno}"
        if error.lineno != start:
            where = f"line {error.lineno}, {where}"
        raise source.error(f"this is not valid JSON ({error.msg}: {where})", start) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        problem = "a JSON value is nested too deeply, or a number is too long"
        raise source.error(problem, line_at(text, at)) from None


def _gather(
    source: Source, rows: Iterator[Any], locate: Callable[[int], str]
) -> dict[str, list[Any]]:
    columns: dict[str, list[Any]] = {}
    done = 0
    while batch := list(islice(rows, _BATCH)):
        if set(map(type, batch)) != {dict}:
            row = done + [type(row) is dict for row in batch].index(False)
            raise InputError(f"{source.name}, {locate(row)}: a row must be a JSON object")
        for name in dict.fromkeys(chain.from_iterable(batch)):
            if name not in columns:
                columns[name] = [None] * done
            if len(columns) > _MOST_COLUMNS:
                raise source.error(f"the rows have more than {_MOST_COLUMNS:,} different keys")
        for name, values in columns.items():
            values += [row.get(name) for row in batch]
        done += len(batch)
    return columns
