"""A file's content, and what the user said about it."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from typing import IO, Any, NamedTuple

from werdict._core import Content, ReadFault
from werdict.readers.messages import InputError, Reading

File = str | os.PathLike[str] | IO[Any]
# An option's value, or its value for some of the inputs by their names.
Setting = str | Mapping[str, str] | None
Spell = Callable[[str, Setting], str]

# A piece of this size stays in the cache while the core checks and copies it.
_PIECE = 1 << 17
_SAMPLED_LINES = 2000


def as_keyword(option: str, value: Setting) -> str:
    """An option as a Python caller would type it."""
    value = next(iter(value.values())) if isinstance(value, Mapping) else value
    return f"{option}=" if value is None else f"{option}={value!r}"


class ReadOptions(NamedTuple):
    """What is `None` is found from the file. An empty column name means that there is none."""

    encoding: str | None = None
    format: str | None = None
    delimiter: str | None = None
    ref_col: str | None = None
    hyp_cols: tuple[str, ...] = ()
    id_col: str | None = None
    system_col: str | None = None
    spell: Spell = as_keyword
    """Writes an option and its value as the user would type them, for a message."""
    wants_segments: bool = False
    """Whether the file is read for a meeting metric."""
    best_of: bool = False
    """Whether a cell may be a list of wordings."""

    @property
    def text_cols(self) -> tuple[str, ...]:
        return (self.ref_col, *self.hyp_cols) if self.ref_col else self.hyp_cols


class _EncodingError(InputError):
    """Its message lacks a remedy, which depends on the other files."""

    example = "cp1252"


class Source:
    """A path, an open file or `-` for standard input, read once."""

    def __init__(self, file: File, options: ReadOptions, folder: Source | None = None) -> None:
        self.options = options
        self.folder = folder
        self._file = file
        if isinstance(file, (str, os.PathLike)):
            self.name = "standard input" if file == "-" else os.fspath(file)
        else:
            self.name = str(getattr(file, "name", "the file"))
        self.suffix = split_name(self.name)[1]
        self.reading = Reading(self.name)

    @property
    def is_folder(self) -> bool:
        return self.path is not None and os.path.isdir(self.path)  # noqa: PTH112

    @property
    def path(self) -> str | None:
        if not isinstance(self._file, (str, os.PathLike)) or self._file == "-":
            return None
        return os.path.expanduser(self.name) if self.name.startswith("~/") else self.name  # noqa: PTH111

    def open(self) -> AbstractContextManager[IO[Any]]:
        """The content, unpacked if the name ends in `.gz`. Only a caller's file may give a str."""
        if self._file == "-":
            return nullcontext(sys.stdin.buffer if sys.stdin else io.BytesIO())
        if (path := self.path) is None:
            return nullcontext(self._file)  # type: ignore[arg-type]
        if not path.lower().endswith(".gz"):
            return open(path, "rb")  # noqa: PTH123
        import gzip

        return gzip.open(path)  # type: ignore[return-value]

    @cached_property
    def content(self) -> Content:
        """The text, for the core's parsers."""
        load([self])
        return self.content

    def read(self) -> None:
        encoding = self.options.encoding
        try:
            self.content = Content(self._pieces())
        except OSError as error:
            error.filename = self.name
            raise
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise self._unreadable(f"this is not valid {encoding or 'text'}", line) from None
        except (LookupError, UnicodeError):
            raise self.error(f"{encoding!r} is not an encoding that can read this") from None
        except ReadFault as fault:
            kind, line, *_ = fault.args
            if kind == "encoding":
                raise self._unreadable("this is not valid UTF-8", line) from None
            problem = "this has a NUL, which no text has"
            raise self._unreadable(problem, line, "utf-16") from None

    def _unreadable(self, problem: str, line: int, example: str = "cp1252") -> _EncodingError:
        error = _EncodingError(self.error(problem, line))
        error.example = example
        return error

    def _pieces(self) -> Iterator[bytes]:
        """UTF-8, cut at line ends."""
        with self.open() as file:
            try:
                if self.options.encoding not in (None, "utf-8") or self._file is file:
                    text = file.read()
                    if not isinstance(text, str):
                        text = text.decode(self.options.encoding or "utf-8")
                    yield text.encode("utf-8", "surrogatepass")
                    return
                while piece := file.read(_PIECE):
                    yield piece + file.readline()
            except Exception as error:
                # Naming the classes of these errors would import their modules for every file.
                if type(error).__module__ in ("gzip", "zlib") or isinstance(error, EOFError):
                    raise self.error(f"this is not a whole gzip file ({error})") from None
                raise

    @property
    def text(self) -> str:
        """The content, with LF for every line end. Each use makes a new string."""
        return self.content.text()

    def lines(self) -> list[str]:
        return self.content.first_lines(sys.maxsize)

    @cached_property
    def sample(self) -> list[str]:
        """The first lines that are neither blank nor sclite's comments, stripped."""
        lines = map(str.strip, self.content.first_lines(_SAMPLED_LINES))
        return [line for line in lines if line and not line.startswith(";;")]

    def error(self, problem: str, line: int | None = None) -> InputError:
        place = self.name if line is None else f"{self.name}, line {line}"
        return InputError(f"{place}: {problem}")

    def spell(self, option: str, value: Setting = None) -> str:
        return self.options.spell(option, value)

    def advise(self, option: str, value: str, others: Sequence[Source] = ()) -> str:
        """The option that sets `value` for this input and `others`, and for no other input."""
        return self.spell(option, {(each.folder or each).name: value for each in (self, *others)})


class InMemory(Source):
    """A list or a column of texts, or a dict from id to text."""

    def __init__(self, values: object, name: str, options: ReadOptions) -> None:
        super().__init__(io.StringIO(), options)
        self.values, self.name, self.reading = values, name, Reading(name)


def load(sources: Sequence[Source]) -> None:
    """Reads the files, so that one message can give the encodings for all that need one."""
    failed: list[tuple[Source, _EncodingError]] = []
    for source in sources:
        try:
            if "content" not in vars(source):
                source.read()
        except _EncodingError as error:
            failed.append((source, error))
    if failed:
        source, first = failed[0]
        examples = {(each.folder or each).name: its.example for each, its in failed}
        subject = "it" if source.folder is None else "every file in the folder"
        raise InputError(
            f"{first}; save it as UTF-8, or name the encoding: if {subject} is {first.example}, "
            f"give {source.spell('encoding', examples)}"
        )


def read_lines(file: File, *, encoding: str | None = None) -> list[str]:
    """A file's lines, blank ones included. They end only at LF, CRLF or CR."""
    return Source(file, ReadOptions(encoding)).lines()


def split_name(name: str) -> tuple[str, str]:
    """The stem, and the suffix in lower case, of a name that may end in `.gz` as well."""
    stem, suffix = os.path.splitext(name)  # noqa: PTH122
    return split_name(stem) if suffix.lower() == ".gz" else (stem, suffix.lower())
