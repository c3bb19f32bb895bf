"""Rows and columns, from whichever kind of file, and the `Segments` in them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from werdict import _core
from werdict.readers.columns import AUDIO_NAMES, ID, SYSTEM, find_column, fold, matching
from werdict.readers.messages import InputError, quoted
from werdict.readers.segments import Column, LazyColumn, Segments, as_list, for_core
from werdict.readers.source import Source
from werdict.readers.times import seconds

# The folded names of the columns that `Segments` knows, in order of preference.
_KNOWN_NAMES = {
    "recording": ("recording", "recording_id", "session_id", *AUDIO_NAMES),
    "channel": ("channel",),
    "speaker": ("speaker", "speaker_id", "spk_id"),
    "start": ("start", "start_time"),
    "end": ("end", "end_time"),
}


class Table:
    """A file's columns, before any is chosen."""

    def __init__(
        self,
        source: Source,
        columns: Iterable[tuple[str, Column]],
        line: Column | None = None,
        as_written: Callable[[str], Column] | None = None,
    ) -> None:
        """`line` says where each row starts. `as_written` gives a column with numbers as text."""
        self.source = source
        self.line = line
        self._as_written = as_written
        self.continuous = False
        """Whether the rows are known to be pieces of one recording."""
        self.per_second = 1
        """The unit of the times."""
        # A name that occurs twice is listed twice, so that choosing it is an error.
        self.names: list[str] = []
        self.columns: dict[str, Column] = {}
        for position, (name, values) in enumerate(columns, 1):
            self.names.append(name)
            self.columns[f"{name} (column {position})" if name in self.columns else name] = values

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def texts(self, name: str) -> Column:
        """A column as text, with `None` where a row has no value."""
        values = self._as_written(name) if self._as_written else self.columns[name]
        if isinstance(values, _core.Texts):
            return values
        if set(map(type, values := as_list(values))) <= {str, type(None)}:
            return values
        return [self._text(value, name, row) for row, value in enumerate(values)]

    def _text(self, value: object, name: str, row: int) -> Any:
        if isinstance(value, list):
            return wordings(self.source, value, f"{self.place(row)}: {quoted(name)}")
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, (dict, bytes)):
            raise self.error(row, f"{quoted(name)} holds a {type(value).__name__}, not text")
        return None if value is None or value != value else str(value)

    def labels(self, name: str) -> Column:
        """A column of ids or system names, which no row may lack."""
        labels = for_core(self.texts(name))
        if _core.first_untidy(labels) is None:
            return labels
        labels = [label.strip() for label in as_list(labels)]
        if not all(labels):
            raise self.error(labels.index(""), f"{quoted(name)} is empty")
        return labels

    def has_gaps(self, name: str) -> bool:
        values = self.columns[name]
        if isinstance(values, _core.Texts) and _core.first_untidy(values) is None:
            return False
        return any(
            value is None or isinstance(value, (list, dict)) or not str(value).strip()
            for value in as_list(values)
        )

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.place(row)}: {problem}")

    def place(self, row: int) -> str:
        return Segments(self.source.name, (), line=self.line).place(row)

    def ids(self, taken: Sequence[str]) -> tuple[str | None, Column | None]:
        """The id column's name and its ids. Audio paths can stand in, with any offset."""
        given = self.source.options.id_col
        name = find_column(self.source, self.names, ID, given, taken)
        is_audio = not given and fold(name) in AUDIO_NAMES
        if name is None or (is_audio and self.has_gaps(name)):
            return None, None
        if not (is_audio and "offset" in self.columns):
            return name, self.labels(name)
        # One writer's 1.0 is another's 1, and a CSV file's is text.
        zeros = re.compile(r"(\.\d*[1-9])0+$|\.0*$")
        offsets = [zeros.sub(r"\1", at or "0") for at in as_list(self.texts("offset"))]
        both = zip(as_list(self.labels(name)), offsets, strict=True)
        return name, [path if at == "0" else f"{path}@{at}" for path, at in both]

    def systems(self, text_columns: Sequence[str]) -> list[dict[str | None, Segments]]:
        """For each of the text columns, the rows of each system by its name."""
        source = self.source
        if not len(self) and not self.continuous:
            raise source.error("there are no rows")
        system = find_column(source, self.names, SYSTEM, source.options.system_col, text_columns)
        id_column, ids = self.ids(text_columns)
        chosen = {id_column: "id", system: "system"}
        source.reading.columns |= {name: role for name, role in chosen.items() if name is not None}
        # A path says more than which row this is, so it stays a column too.
        is_kept = not source.options.id_col and fold(id_column) in AUDIO_NAMES
        used = [*text_columns, None if is_kept else id_column]
        shared = Segments(
            source.name,
            (),
            ids,
            line=self.line,
            columns={name: values for name, values in self.columns.items() if name not in used},
            continuous=self.continuous,
            **self._known_columns(text_columns),
        )
        wholes = [replace(shared, text=self.texts(name)) for name in text_columns]
        if system is None:
            return [{None: whole} for whole in wholes]
        names = self.labels(system)
        groups = {names[rows[0]]: rows for rows in _core.rows_by_label([names])}
        return [{name: whole.take(rows) for name, rows in groups.items()} for whole in wholes]

    def _known_columns(self, taken: Sequence[str]) -> dict[str, Any]:
        def lazily(name: str, convert: Callable[[Any], Any]) -> LazyColumn:
            return LazyColumn(len(self), lambda: list(map(convert, as_list(self.columns[name]))))

        free = [name for name in self.names if name not in taken]
        known = {}
        for field, usual in _KNOWN_NAMES.items():
            if found := [name for wanted in usual for name in matching(free, wanted)]:
                is_time = field in ("start", "end")
                known[field] = lazily(found[0], self._seconds if is_time else _label)
        return known

    def _seconds(self, value: Any) -> float | None:
        return seconds(value, self.per_second)


def wordings(source: Source, values: list[Any], place: str) -> list[str] | None:
    """Checks a cell that is a list. An empty one is a missing transcript."""
    if not source.options.best_of:
        raise InputError(
            f"{place} holds a list, not text: give {source.spell('best_of')} if each item is a "
            "whole wording, or join the items if they are words"
        )
    if not all(isinstance(value, str) for value in values):
        raise InputError(f"{place} holds a list of something other than strings")
    return values or None


def _label(value: Any) -> str | None:
    return None if value is None or value != value else str(value).strip() or None
