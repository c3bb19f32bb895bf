"""From the paths and flags to paired transcripts, and from a reader's advice back to flags."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from werdict._support.columns import is_missing
from werdict.readers import Paired, ReadOptions, Side, Source, read_both_sides, read_sides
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


def read_inputs(request: Request) -> tuple[list[Side], list[Side]]:
    """Returns the references and the hypotheses of each system."""
    return (read_both_sides if request.tables else read_sides)(sources(request))


def named(pairs: Paired, request: Request) -> Paired:
    """Gives the systems the names of `--name`."""
    if not request.names:
        return pairs
    found = [system.name for system in pairs.systems]
    if len(request.names) != len(found):
        raise InputError(f"give --name once for each system, in order: {listed(found)}")
    both = zip(pairs.systems, request.names, strict=True)
    return pairs._replace(systems=[system._replace(name=name) for system, name in both])


def baseline_of(pairs: Paired, request: Request) -> int:
    """Returns the place of the system that the others are tested against."""
    names = [system.name for system in pairs.systems]
    if request.fail_if_worse and min(len(names), len(pairs.references)) < 2:
        lacking = "systems" if len(names) < 2 else "utterances or recordings"
        raise InputError(f"--fail-if-worse needs two or more {lacking} to compare")
    if request.baseline is None:
        return 0
    if request.baseline not in names and len(request.hypotheses) == len(names):
        names = list(request.hypotheses) if request.baseline in request.hypotheses else names
    if request.baseline not in names:
        raise InputError(
            f"--baseline: there is no system {quoted(request.baseline)}; "
            f"choose from {listed(names)}"
        )
    return names.index(request.baseline)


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
        wants_segments=request.metric is not None,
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


def notes_on_lost_groups(pairs: Paired, request: Request) -> list[str]:
    """Names each group of `--by` whose every row was left out."""
    notes = []
    for wanted in request.by if pairs.left_out else ():

        def labels(
            tables: Sequence[Mapping[str, Column]], wanted: str = wanted
        ) -> list[str | None]:
            having = (each for each in tables if len(matching(list(each), wanted)) == 1)
            return [label for each in having for label in column_labels(each, wanted, "--by")[1]]

        kept = {None, *labels([system.columns for system in pairs.systems])}
        lost = [
            label for label in dict.fromkeys(labels(pairs.left_out)) if label and label not in kept
        ]
        if lost:
            groups = "group" if len(lost) == 1 else "groups"
            notes.append(f"nothing is left of the {groups} {listed(lost)} of {quoted(wanted)}")
    return notes
