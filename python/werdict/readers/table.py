"""Rows and columns, from whichever kind of file."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from werdict.readers.source import InputError, Source, quoted


class Table:
    def __init__(
        self,
        source: Source,
        columns: Iterable[tuple[str, list[Any]]],
        locate: Callable[[int], str],
        as_written: Callable[[str], list[Any]] | None = None,
    ) -> None:
        """`locate` says where a row is. `as_written` gives a column with its floats as text."""
        self.source = source
        self.locate = locate
        self._as_written = as_written
        # A name that occurs twice is listed twice, so that choosing it is an error.
        self.names: list[str] = []
        self.columns: dict[str, list[Any]] = {}
        for position, (name, values) in enumerate(columns, 1):
            self.names.append(name)
            self.columns[f"{name} (column {position})" if name in self.columns else name] = values
        if not any(self.columns.values()):
            raise source.error("there are no rows")

    def texts(self, name: str) -> list[Any]:
        """A column as text, with `None` where a row has no value."""
        values = self.columns[name]
        kinds = set(map(type, values))
        if kinds <= {str, type(None)}:
            return values
        if float in kinds and self._as_written:
            values = self._as_written(name)
        return [self._text(value, name, row) for row, value in enumerate(values)]

    def _text(self, value: object, name: str, row: int) -> str | None:
        if isinstance(value, bool):
            return "true" if value else "false"
        if not isinstance(value, (str, int, float, type(None))):
            raise self.error(row, f"{quoted(name)} holds a {type(value).__name__}, not text")
        return None if value is None or value != value else str(value)

    def labels(self, name: str) -> list[str]:
        """A column of ids or system names, which no row may lack."""
        labels = [text.strip() if text else "" for text in self.texts(name)]
        if not all(labels):
            raise self.error(labels.index(""), f"{quoted(name)} is empty")
        return labels

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.source.name}, {self.locate(row)}: {problem}")
