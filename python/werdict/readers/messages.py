"""How readers say what is wrong with a file, and how they read it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

_MOST_LISTED = 10
_LONGEST_QUOTED = 60


class InputError(ValueError):
    """A file cannot be read without guessing. The message says where and why."""


class Reading(NamedTuple):
    """How one file or folder was read."""

    path: str
    format: str
    columns: Mapping[str, str] = {}
    """What each chosen column was taken for, by its name."""
    paired_by: str = ""
    left_out: Sequence[str] = ()
    """What was not scored, apart from the ids, times and markup of the format."""
    notes: Sequence[str] = ()
    """Any other warnings for the user."""

    def to_json(self) -> dict[str, Any]:
        """Returns the fields as plain values."""
        lists = {"left_out": list(self.left_out), "notes": list(self.notes)}
        return self._asdict() | {"columns": dict(self.columns)} | lists

    def messages(self) -> list[str]:
        """Returns the warnings to show even if the user asked for nothing but the result."""
        return [*(f"{self.path}: not scored: {item}" for item in self.left_out), *self.notes]

    def describe(self) -> str:
        """Returns a line for a summary, without the file's folders, since reports get sent on."""
        columns = ", ".join(f"{role} {quoted(name)}" for name, role in self.columns.items())
        layout = f"{self.format} ({columns})" if columns else self.format
        left_out = f"; left out: {'; '.join(self.left_out)}" if self.left_out else ""
        name = PurePath(self.path).name or self.path
        return f"Read {name} as {layout}, paired by {self.paired_by}{left_out}"


def quoted(text: str) -> str:
    """Returns a text in quotation marks for a message, truncated if it is long."""
    return repr(text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "...")


def listed(names: Sequence[str], most: int = _MOST_LISTED) -> str:
    """Returns the first `most` names, quoted, and how many more there are."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(quoted(str(names[row])) for row in range(min(most, len(names)))) + rest


def counted(count: int, noun: str) -> str:
    """Returns a count with its noun, such as `1 row` or `2 rows`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
