"""One input: a file, a folder or texts in memory, and what the user said about it."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import IO, Any, NamedTuple

from werdict._core import Content, ReadFault
from werdict.readers.messages import InputError

File = str | os.PathLike[str] | IO[Any]
# An option's value, or its value for some of the inputs by their names.
Setting = str | Mapping[str, str] | None
Spell = Callable[[str, Setting], str]

# A piece of this size stays in the cache while the core checks and copies it.
_PIECE = 1 << 17
SAMPLED_LINES = 2000
# A packed file is refused once it is past both of these. Text packs to about a quarter.
_MOST_UNPACKED, _MOST_PACKING = 256_000_000, 200


def as_keyword(option: str, value: Setting) -> str:
    """Writes an option as a Python caller would type it."""
    if option == "best_of":
        return "best_of=True to evaluate()"
    value = next(iter(value.values())) if isinstance(value, Mapping) else value
    return f"{option}=" if value is None else f"{option}={value!r}"


class ReadOptions(NamedTuple):
    """How to read an input.

    What is `None` is found from the file, and an empty column name means that there is none.
    """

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
    is_reference: bool = False
    best_of: bool = False
    """Whether a cell may be a list of wordings."""

    @property
    def text_cols(self) -> tuple[str, ...]:
        """The columns of text that the user named."""
        return (self.ref_col, *self.hyp_cols) if self.ref_col else self.hyp_cols


class _Undecodable(NamedTuple):
    """Why and where a file could not be decoded."""

    problem: str
    line: int
    likely_encoding: str = "cp1252"


class Source:
    """A path, an open file or `-` for standard input, read once."""

    def __init__(self, file: File, options: ReadOptions, folder: Source | None = None) -> None:
        self.file, self.options, self.folder = file, options, folder
        self.path: str | None = None
        if not isinstance(file, (str, os.PathLike)):
            self.name = str(getattr(file, "name", "the file"))
        elif file == "-":
            self.name = "standard input"
        else:
            self.name = name = os.fspath(file)
            self.path = os.path.expanduser(name) if name.startswith("~/") else name  # noqa: PTH111
        self.suffix = split_name(self.name)[1]

    def with_options(self, **changes: Any) -> Source:
        """Returns the same input under other options."""
        source = copy(self)
        source.options = self.options._replace(**changes)
        return source

    @property
    def is_folder(self) -> bool:
        return self.path is not None and os.path.isdir(self.path)  # noqa: PTH112

    @property
    def is_gzipped(self) -> bool:
        """Whether the file is compressed with gzip."""
        return self.path is not None and self.path.lower().endswith(".gz")

    def chunks(self) -> Iterator[Any]:
        """Yields the bytes, unpacked and cut at line ends. Only a caller's file may give a str."""
        if self.path is None:
            stdin = sys.stdin.buffer if sys.stdin else io.BytesIO()
            yield from _cut(stdin) if isinstance(self.file, str) else [self.file.read()]  # type: ignore[union-attr]
        elif self.is_gzipped:
            yield from self._unpacked(self.path)
        else:
            with open(self.path, "rb", _PIECE // 2) as file:  # noqa: PTH123
                yield from _cut(file)

    def _unpacked(self, path: str) -> Iterator[bytes]:
        """Yields a gzip file's bytes, cut at line ends, and refuses one that unpacks too far."""
        import gzip
        import zlib

        room = max(_MOST_UNPACKED, _MOST_PACKING * os.path.getsize(path))  # noqa: PTH202
        try:
            with gzip.open(path) as file:
                while chunk := file.read(_PIECE):
                    chunk += file.readline(room + 1)
                    if (room := room - len(chunk)) < 0:
                        raise self.error(
                            f"this unpacks to over {_MOST_UNPACKED // 10**6} MB, at over "
                            f"{_MOST_PACKING} times its size; if that is right, unpack it first"
                        )
                    yield chunk
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise self.error(f"this is not a whole gzip file ({error})") from None

    @property
    def content(self) -> Content:
        """The text, for the core's parsers."""
        load([self])
        return self.decoded  # type: ignore[return-value]

    @cached_property
    def decoded(self) -> Content | _Undecodable:
        """The text, or why it cannot be decoded."""
        encoding = self.options.encoding
        try:
            return Content(self._utf8())
        except OSError as error:
            error.filename = self.name
            raise
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            return _Undecodable(f"this is not valid {encoding or 'text'}", line)
        except (LookupError, UnicodeError):
            raise self.error(f"{encoding!r} is not an encoding that can read this") from None
        except ReadFault as fault:
            kind, line, *_ = fault.args
            if kind == "encoding":
                return _Undecodable("this is not valid UTF-8", line)
            return _Undecodable("this has a NUL, which no text has", line, "utf-16")

    def _utf8(self) -> Iterator[bytes]:
        """Yields the content as UTF-8, converted from any encoding that was given."""
        chunks: Iterable[Any] = self.chunks()
        if (encoding := self.options.encoding) not in (None, "utf-8"):
            chunks = list(chunks)
            if chunks and isinstance(chunks[0], bytes):
                chunks = [b"".join(chunks).decode(str(encoding))]
        for chunk in chunks:
            yield chunk.encode("utf-8", "surrogatepass") if isinstance(chunk, str) else chunk

    @property
    def text(self) -> str:
        """The content, with LF for every line end. Each use makes a new string."""
        return self.content.text()

    def lines(self) -> list[str]:
        return self.content.first_lines(sys.maxsize)

    @cached_property
    def sample(self) -> list[str]:
        """The first lines that are neither blank nor sclite's comments, stripped."""
        lines = map(str.strip, self.content.first_lines(SAMPLED_LINES))
        return [line for line in lines if line and not line.startswith(";;")]

    def error(self, problem: str, line: int | None = None) -> InputError:
        """Returns an `InputError` that names this input, and the line if one is given."""
        place = self.name if line is None else f"{self.name}, line {line}"
        return InputError(f"{place}: {problem}")

    def spell(self, option: str, value: Setting = None) -> str:
        """Formats an option and its value as the user would type them."""
        return self.options.spell(option, value)

    def advise(self, option: str, value: str, others: Sequence[Source] = ()) -> str:
        """Writes the option that sets `value` for this input and `others`, and for no other."""
        return self.spell(option, {(each.folder or each).name: value for each in (self, *others)})


class InMemory(Source):
    """A list or a column of texts or of records, a dict from id to either, or a data frame."""

    def __init__(self, values: Any, name: str, options: ReadOptions) -> None:
        super().__init__(io.StringIO(), options)
        self.values, self.name = values, name


def _cut(file: IO[bytes]) -> Iterator[bytes]:
    """Yields a file's bytes in pieces that end at line ends."""
    while chunk := file.read(_PIECE):
        yield chunk + file.readline()


def load(sources: Sequence[Source]) -> None:
    """Reads the files, so that one message can give the encodings for all that need one."""
    failed = [(each, each.decoded) for each in sources if isinstance(each.decoded, _Undecodable)]
    if failed:
        source, (problem, line, likely) = failed[0]
        encodings = {(each.folder or each).name: its.likely_encoding for each, its in failed}
        subject = "it" if source.folder is None else "every file in the folder"
        raise source.error(
            f"{problem}; save it as UTF-8, or name the encoding: if {subject} is {likely}, "
            f"give {source.spell('encoding', encodings)}",
            line,
        )


def read_lines(file: File, *, encoding: str | None = None) -> list[str]:
    """Returns a file's lines, blank ones included. They end only at LF, CRLF or CR."""
    return Source(file, ReadOptions(encoding)).lines()


def split_name(name: str) -> tuple[str, str]:
    """Returns the stem and the lower-case suffix of a name that may end in `.gz` as well."""
    stem, suffix = os.path.splitext(name)  # noqa: PTH122
    return split_name(stem) if suffix.lower() == ".gz" else (stem, suffix.lower())
