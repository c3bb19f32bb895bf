"""From the paths and flags to paired transcripts, and from a reader's advice back to flags."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from werdict._support.columns import is_missing
from werdict.readers import Paired, ReadOptions, Source, pair_up, read_both_sides, read_sides
from werdict.readers.columns import columns_found, matching
from werdict.readers.messages import InputError, listed, quoted
from werdict.readers.segments import Column, as_list
from werdict.readers.source import Setting

if TYPE_CHECKING:
    from werdict.cli.request import Request

FOUND_FORMAT = "auto"

_FLAGS = {"whole": "-g", "reference": "-r", "hypothesis": "-h"}
# What to give for a file that needs no value, where another does.
_DEFAULTS = {"format": FOUND_FORMAT, "encoding": "utf-8"}


def read_paired(request: Request) -> Paired:
    """Reads the command's inputs, and pairs their rows."""
    read = read_both_sides if request.tables else read_sides
    return pair_up(*read(sources(request)), request.missing, request.whole)


def sources(request: Request) -> list[Source]:
    """The files of transcripts, the reference first."""
    return [_source(request, path, place) for place, path in enumerate(request.paths)]


def side_file(request: Request, path: str) -> Source:
    """A file such as that of the terms. Its encoding is the last that was given."""
    return _source(request, path, len(request.paths))


def _source(request: Request, path: str, place: int) -> Source:
    format = _for_file(request.formats, place)
    options = ReadOptions(
        encoding=_for_file(request.encodings, place),
        format=None if format == FOUND_FORMAT else format,
        ref_col=request.ref_col,
        hyp_cols=request.hyp_cols,
        id_col=_for_file(request.id_cols, place),
        system_col=request.system_col,
        spell=partial(_spell, request),
    )
    return Source(path, options)


def _for_file(values: Sequence[str], place: int) -> str | None:
    """The last value also serves the files after it."""
    return values[min(place, len(values) - 1)] if values else None


def _spell(request: Request, option: str, value: Setting) -> str:
    flag = _FLAGS.get(option, f"--{option.replace('_', '-')}")
    if not isinstance(value, Mapping):
        return flag if value is None else f"{flag} {shlex.quote(value)}"
    given = {"format": request.formats, "encoding": request.encodings}.get(option, ())
    default = _DEFAULTS.get(option, [*value.values()][-1])
    names = [Source(path, ReadOptions()).name for path in request.paths]
    if option == "encoding":
        names += [*(name for name in value if name not in names), *request.side_files][:1]
    values = [value.get(name, _for_file(given, at) or default) for at, name in enumerate(names)]
    while len(values) > 1 and values[-1] == values[-2]:
        values.pop()
    flags = " ".join(f"{flag} {shlex.quote(each)}" for each in values)
    return f"{flags} (in place of the {flag} given)" if given else flags


def column_labels(
    columns: Mapping[str, Column], wanted: str, flag: str
) -> tuple[str, list[str | None]]:
    """Returns a column's own name, and its values as they would be in a CSV file."""
    names = list(columns)
    found = matching(names, wanted)
    if not found:
        others = columns_found(names).replace("columns", "other columns", 1)
        raise InputError(f"{flag}: there is no column {quoted(wanted)} to group by; {others}")
    if len(found) > 1:
        raise InputError(f"{flag}: {quoted(wanted)} could be any of {listed(found)}")
    values = as_list(columns[found[0]])
    return found[0], [None if is_missing(each) else str(each).strip() or None for each in values]
