"""Reads and pairs the transcripts, and reads the columns and side files that options name."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from werdict.evaluation.request import FOUND_FORMAT, Input, Request
from werdict.preprocessing.languages import primary_language
from werdict.readers import (
    Column,
    InMemory,
    Paired,
    ReadOptions,
    Side,
    Source,
    pair_up,
    read_both_sides,
    read_sides,
)
from werdict.readers.messages import InputError, listed, quoted
from werdict.readers.names import columns_found, matching
from werdict.readers.sides import as_label
from werdict.readers.source import Setting

# What to give for a file that needs no value, where another does.
_DEFAULTS = {"format": FOUND_FORMAT, "encoding": "utf-8"}


def read_inputs(request: Request) -> tuple[list[Side], list[Side]]:
    """Returns the references and the hypotheses of each system."""
    inputs = request.inputs
    if request.tables and all(isinstance(each.value, Mapping) for each in inputs):
        inputs = [Input("table", [each.value for each in inputs])]  # These are its rows.
    sources = [_source(request, each, place) for place, each in enumerate(inputs)]
    return (read_both_sides if request.tables else read_sides)(sources)


def read_pairs(
    request: Request,
    sides: tuple[list[Side], list[Side]],
    normalized: Callable[[list[str]], list[Any]],
) -> Paired:
    """Joins the sides. Copies of a reference are equal if `normalized` makes them so."""
    return pair_up(*sides, request.missing, request.whole, normalized)


def named(pairs: Paired, request: Request) -> Paired:
    """Returns the pairs with their systems renamed as `name` asks."""
    if not request.name:
        return pairs
    found = [system.name for system in pairs.systems]
    if len(request.name) != len(found):
        option = request.caller.spell("name")
        raise InputError(f"give {option} once for each system, in order: {listed(found)}")
    both = zip(pairs.systems, request.name, strict=True)
    return pairs._replace(systems=[system._replace(name=name) for system, name in both])


def without_rows(pairs: Paired, kept: list[int], dropped: list[int]) -> Paired:
    """Returns the pairs of the rows that are kept."""
    return pairs._replace(
        reference=pairs.reference.take(kept),
        # The rows keep the numbers that they have in the files.
        ids=Column([row + 1 for row in kept]) if pairs.ids is None else pairs.ids.take(kept),
        systems=[each._replace(segments=each.segments.take(kept)) for each in pairs.systems],
        left_out=[*pairs.left_out, pairs.systems[0].segments.take(dropped).columns],
    )


def read_terms(request: Request) -> list[str]:
    """Returns the distinct key terms, of a file or a list."""
    given: Any = request.terms
    source = side_file(request, given) if isinstance(given, str) else None
    terms = sorted({term.strip() for term in (source.lines() if source else given)} - {""})
    if not terms:
        raise (source.error if source else InputError)("there are no terms")
    return terms


def read_replacements(request: Request, path: str) -> Mapping[str, str]:
    """Reads a file of phrases and their replacements."""
    from werdict.readers.formats.replacements import read_replacements

    return read_replacements(side_file(request, path))


def side_file(request: Request, path: str) -> Source:
    """Opens a file of terms, replacements or UEM spans, in the last encoding that was given."""
    return _source(request, Input(path, path), len(request.inputs))


def _source(request: Request, given: Input, place: int) -> Source:
    """Makes the `Source` of the input at `place`, with the options that apply to it."""
    format = _for_file(request.format, place)
    options = ReadOptions(
        encoding=_for_file(request.encoding, place),
        format=None if format == FOUND_FORMAT else format,
        ref_col=request.ref_col,
        hyp_cols=request.hyp_col,
        id_col=_for_file(request.id_col, place),
        system_col=request.system_col,
        spell=partial(_spell, request),
        best_of=request.best_of,
        wants_segments=request.metric is not None,
    )
    if isinstance(given.value, str):
        return Source(given.value, options)
    return InMemory(given.value, given.name, options)


def _for_file(values: Sequence[str], place: int) -> str | None:
    """Returns an option's value for one input. The last value also serves those after it."""
    return values[min(place, len(values) - 1)] if values else None


def _spell(request: Request, option: str, value: Setting) -> str:
    """Formats a reader's advice as the caller would type it, with a value per file."""
    spell = request.caller.spell
    if not isinstance(value, Mapping):
        return spell(option) if value is None else spell(option, value)
    given = {"format": request.format, "encoding": request.encoding}.get(option, ())
    default = _DEFAULTS.get(option, [*value.values()][-1])
    names = [Source(each.name, ReadOptions()).name for each in request.inputs]
    if option == "encoding":
        names += [*(name for name in value if name not in names), *request.side_files][:1]
    values = [value.get(name, _for_file(given, at) or default) for at, name in enumerate(names)]
    while len(values) > 1 and values[-1] == values[-2]:
        values.pop()
    advice = spell(option, *values)
    return f"{advice} (in place of the {spell(option)} given)" if given else advice


def column_labels(
    columns: Mapping[str, Column[Any]], wanted: str, option: str
) -> tuple[str, list[str | None]]:
    """Returns a column's own name, and its values as they would be in a CSV file."""
    names = list(columns)
    found = matching(names, wanted)
    if not found:
        others = columns_found(names).replace("columns", "other columns", 1)
        raise InputError(f"{option}: there is no column {quoted(wanted)} to group by; {others}")
    if len(found) > 1:
        raise InputError(f"{option}: {quoted(wanted)} could be any of {listed(found)}")
    return found[0], list(map(as_label, columns[found[0]]))


def read_languages(pairs: Paired, request: Request, column: str) -> list[str | None]:
    """Returns each row's language, checked."""
    option = request.caller.spell("language_col")
    name, languages = column_labels(pairs.systems[0].columns, column, option)
    for language in dict.fromkeys(languages):
        try:
            primary_language(language)
        except ValueError as error:
            place = pairs.reference.place(languages.index(language))
            raise InputError(f"{place}, in {quoted(name)}: {error}") from None
    return languages


def read_blocks(pairs: Paired, request: Request) -> list[str | None] | None:
    """Returns each row's block, if blocks were asked for."""
    if request.blocks is None:
        return None
    option = request.caller.spell("blocks")
    name, labels = column_labels(pairs.systems[0].columns, request.blocks, option)
    if None in labels:
        place = pairs.reference.place(labels.index(None))
        raise InputError(f"{place}: {quoted(name)} is blank, and {option} needs it in every row")
    if len(set(labels)) < 2:
        raise InputError(f"{option} needs at least two different values in {quoted(name)}")
    return labels


def notes_on_lost_groups(pairs: Paired, request: Request) -> list[str]:
    """Returns notes on the groups of `by` whose every row was left out."""
    notes = []
    for wanted in request.by if pairs.left_out else ():
        kept = _labels_among([system.columns for system in pairs.systems], wanted)
        if lost := [label for label in _labels_among(pairs.left_out, wanted) if label not in kept]:
            groups = "group" if len(lost) == 1 else "groups"
            notes.append(f"nothing is left of the {groups} {listed(lost)} of {quoted(wanted)}")
    return notes


def _labels_among(tables: Sequence[Mapping[str, Column[Any]]], wanted: str) -> dict[str, None]:
    """Returns the distinct labels of the column `wanted`, across the tables that have it."""
    having = (each for each in tables if len(matching(list(each), wanted)) == 1)
    return dict.fromkeys(it for each in having for it in column_labels(each, wanted, "")[1] if it)
