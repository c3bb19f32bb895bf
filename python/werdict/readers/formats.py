"""The table of formats. A new format is a row here and a function from `Source` to `Segments`."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from werdict.readers.source import Source


class Format(NamedTuple):
    """A kind of file, and how a file of that kind is known when the user does not say."""

    reader: str
    """`module:function` in this package. It is imported on first use."""
    suffixes: tuple[str, ...] = ()
    opening: str | None = None
    """A pattern that the start of the content matches, whatever the file is called."""
    keys: tuple[str, ...] = ()
    """JSON whose rows have all of these keys is in this format."""

    def read(self, source: Source) -> Any:
        """The file's `Segments`, or a `Table` whose columns are yet to be chosen."""
        module, function = self.reader.split(":")
        return getattr(import_module(f"werdict.readers.{module}"), function)(source)


FORMATS: dict[str, Format] = {}
