"""What every reader returns."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from werdict._core import Texts

if TYPE_CHECKING:
    from werdict._support.alternatives import Alternatives

Text: TypeAlias = "str | Alternatives"
# A list, the engine's `Texts` or a `LazyColumn`. Each has a length, and can be indexed by a row
# and iterated.
Column: TypeAlias = Any

KNOWN_COLUMNS = ("id", "recording", "channel", "speaker", "start", "end", "line", "pieces")


@dataclass(slots=True)
class Segments:
    """Stretches of speech, as columns. A column that the file does not have is `None`.

    Times are seconds, as floats whose shortest decimal is the value in the file. A time that
    had to be worked out, as from a duration, is worked out exactly and rounded once.
    """

    origin: str
    """The file, for messages."""
    text: Column
    """Strings. A reference may have `Alternatives`, and a table's null is `None`."""
    id: Column = None
    recording: Column = None
    channel: Column = None
    speaker: Column = None
    start: Column = None
    end: Column = None
    line: Column = None
    """Where each row starts in the file, from 1. In a folder, a string that names the file."""
    columns: Mapping[str, Column] = field(default_factory=dict)
    """The file's other columns."""
    continuous: bool = False
    """Whether the rows are pieces of recordings, which another file may cut differently."""
    words: Segments | None = None
    """The rows' words, where they have times of their own. Their column `segment` is the row."""
    transcript: str | None = None
    """The whole text, where a file of one recording gives that beside its pieces."""
    pieces: Column = None
    """For rows that were made by joining others, the `Segments` that each was made from."""

    def __len__(self) -> int:
        return len(self.text)

    def locate(self, row: int) -> str:
        """Where a row is in its file."""
        line = None if self.line is None else self.line[row]
        if line is None:
            return f"row {row + 1}"
        return line if isinstance(line, str) else f"line {line}"

    def place(self, row: int) -> str:
        """The file and the line of a row, for a message."""
        return f"{self.origin}, {self.locate(row)}"

    def take(self, rows: Sequence[int | None]) -> Segments:
        """Those rows, in that order. `None` gives a row with `None` in every column."""
        known = {name: getattr(self, name) for name in KNOWN_COLUMNS}
        known = {name: column for name, column in known.items() if column is not None}
        return replace(
            self,
            text=take(self.text, rows),
            columns={name: take_later(column, rows) for name, column in self.columns.items()},
            words=self.words and _words_of(self.words, rows),
            transcript=None,
            **{name: take_later(column, rows) for name, column in known.items()},
        )


def _words_of(words: Segments, rows: Sequence[int | None]) -> Segments:
    places = {row: place for place, row in enumerate(rows)}
    owners = words.columns["segment"]
    kept = sorted((places[row], word) for word, row in enumerate(owners) if row in places)
    taken = words.take([word for _, word in kept])
    return replace(taken, columns={**taken.columns, "segment": [place for place, _ in kept]})


class LazyColumn:
    """A column whose values are made on first use, since most columns are never looked at."""

    def __init__(self, length: int, make: Callable[[], list[Any]]) -> None:
        self._length = length
        self._make = make

    @cached_property
    def values(self) -> list[Any]:
        return self._make()

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, row: Any) -> Any:
        return self.values[row]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values)


def as_list(column: Column) -> list[Any]:
    """The values of any column. The list may be the column's own, so it must not be changed."""
    if isinstance(column, Texts):
        return column.to_list()
    if isinstance(column, LazyColumn):
        return column.values
    return column if isinstance(column, list) else list(column)


def has_none(column: Column) -> bool:
    return not isinstance(column, (Texts, range, memoryview)) and None in column


def take(column: Column, rows: Sequence[Any]) -> Column:
    """Those rows of a column, with `None` for `None`."""
    if isinstance(column, Texts) and not has_none(rows):
        return column.take(rows)
    return [None if row is None else column[row] for row in rows]


def take_later(column: Column, rows: Sequence[int | None]) -> Column:
    """As `take`, for a column that may never be looked at."""
    return LazyColumn(len(rows), lambda: as_list(take(column, rows)))


def for_core(column: Column) -> Column:
    """A column as strings that the core can read, with an empty one for `None`."""
    if isinstance(column, Texts):
        return column
    values = as_list(column)
    if set(map(type, values)) <= {str}:
        return values
    return ["" if value is None else str(value) for value in values]


def has_choices(texts: Column) -> bool:
    """Whether any of the texts is an `Alternatives`."""
    return not isinstance(texts, Texts) and not set(map(type, texts)) <= {str, list, type(None)}


def is_blank(text: Text | None) -> bool:
    return isinstance(text, str) and not text.strip()
