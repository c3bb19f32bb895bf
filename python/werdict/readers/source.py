"""A file's bytes and text, and how readers say what is wrong with them."""

from __future__ import annotations

import io
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import IO, Any, NamedTuple

File = str | os.PathLike[str] | IO[Any]

_MOST_LISTED = 10
_LONGEST_QUOTED = 60


class InputError(ValueError):
    """A file cannot be read without guessing. The message says where and why."""


class ReadOptions(NamedTuple):
    """What is `None` is found from the file. An empty column name means that there is none."""

    encoding: str | None = None
    delimiter: str | None = None
    ref_col: str | None = None
    hyp_cols: tuple[str, ...] = ()
    id_col: str | None = None
    system_col: str | None = None
    from_command: bool = False

    def spell(self, option: str) -> str:
        """An option's name, as the user would type it."""
        return f"--{option.replace('_', '-')}" if self.from_command else f"{option}="


class Source:
    """A path, an open file or `-` for standard input, read once."""

    def __init__(self, file: File, options: ReadOptions) -> None:
        self.options = options
        self._file = file
        if isinstance(file, (str, os.PathLike)):
            self.name = "standard input" if file == "-" else os.fspath(file)
        else:
            self.name = str(getattr(file, "name", "the file"))

    @property
    def suffix(self) -> str:
        return split_name(self.name)[1]

    def open(self) -> AbstractContextManager[IO[Any]]:
        """The content, unpacked if the name ends in `.gz`. Only a caller's file may give a str."""
        if not isinstance(self._file, (str, os.PathLike)):
            return nullcontext(self._file)
        if self._file == "-":
            return nullcontext(sys.stdin.buffer if sys.stdin else io.BytesIO())
        path = Path(self._file).expanduser() if self.name.startswith("~/") else Path(self._file)
        return self._unpack(path) if path.suffix.lower() == ".gz" else path.open("rb")

    def _unpack(self, path: Path) -> io.BytesIO:
        import gzip
        import shutil
        import zlib

        unpacked = io.BytesIO()
        try:
            with gzip.open(path) as packed:
                shutil.copyfileobj(packed, unpacked)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise self.error(f"this is not a whole gzip file ({error})") from None
        return io.BytesIO(unpacked.getvalue())

    @cached_property
    def text(self) -> str:
        """The content, with LF for every line end."""
        try:
            with self.open() as file:
                content = file.read()
        except OSError as error:
            error.filename = self.name
            raise
        encoding = self.options.encoding or "utf-8-sig"
        hint = f"if it is text, name its encoding with {self.options.spell('encoding')}"
        try:
            text = content if isinstance(content, str) else content.decode(encoding)
        except UnicodeDecodeError as error:
            problem = f"this is not valid {self.options.encoding or 'UTF-8'}; {hint}"
            raise self.error(problem, error.object.count(b"\n", 0, error.start) + 1) from None
        except (LookupError, UnicodeError):
            raise self.error(f"{encoding!r} is not an encoding that can read this") from None
        if "\0" in text:
            line = line_at(text, text.index("\0"))
            raise self.error(f"there is a NUL here, which no text file has; {hint}", line)
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        # Files that were joined with `cat` each bring their byte-order mark.
        return text.removeprefix("\ufeff").replace("\n\ufeff", "\n")

    def lines(self) -> list[str]:
        lines = self.text.split("\n")
        if not lines[-1]:
            lines.pop()
        return lines

    def error(self, problem: str, line: int | None = None) -> InputError:
        place = self.name if line is None else f"{self.name}, line {line}"
        return InputError(f"{place}: {problem}")


def read_lines(file: File, *, encoding: str | None = None) -> list[str]:
    """A file's lines, blank ones included. They end only at LF, CRLF or CR."""
    return Source(file, ReadOptions(encoding)).lines()


def split_name(name: str) -> tuple[str, str]:
    """The stem, and the suffix in lower case, of a name that may end in `.gz` as well."""
    stem, suffix = os.path.splitext(name)  # noqa: PTH122
    return split_name(stem) if suffix.lower() == ".gz" else (stem, suffix.lower())


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def note(message: str) -> None:
    """Tells the user how a file was understood. The command prints it on standard error."""
    warnings.warn(message, stacklevel=2)


def quoted(text: str) -> str:
    return repr(text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "...")


def listed(names: Sequence[str], most: int = _MOST_LISTED) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + rest


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
