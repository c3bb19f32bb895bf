"""A table's rows as a `Dataset` takes them: in order, with nothing to pair."""

from __future__ import annotations

from typing import Any, NamedTuple

from werdict.readers.columns import AUDIO_NAMES, ID, find_column, fold, side_columns
from werdict.readers.messages import quoted
from werdict.readers.segments import Column, as_list, has_none
from werdict.readers.sides import read_table
from werdict.readers.source import Source


class Records(NamedTuple):
    """Ids may repeat, as they do when a table holds several systems."""

    references: Column
    hypotheses: Column
    ids: Column | None
    columns: dict[str, Any]
    """The other columns."""


def choose_sides(source: Source, names: list[str]) -> tuple[str, str]:
    """The two columns. `ref` and `hyp` are bewer's defaults, so they win over any other."""
    options = source.options
    source.options = options._replace(
        ref_col="ref" if options.ref_col is None and "ref" in names else options.ref_col,
        hyp_cols=options.hyp_cols or (("hyp",) if "hyp" in names else ()),
    )
    reference, hypothesis = side_columns(source, names)
    return reference, hypothesis


def read_records(source: Source) -> Records:
    """Reads a file that has both sides. What is not given is found from the file."""
    table = read_table(source)
    if not len(table):
        raise source.error("there are no rows")
    chosen = choose_sides(source, table.names)
    sides = list(map(table.texts, chosen))
    for name, texts in zip(chosen, sides, strict=True):
        if has_none(texts):
            problem = f'{quoted(name)} is null or absent; an empty transcript is ""'
            raise table.error(texts.index(None), problem)
    # Nothing is paired by id here, so a column with gaps is no fault: it stays an ordinary one.
    given = source.options.id_col
    named = find_column(source, table.names, ID, given, chosen)
    id_column, ids = (
        (None, None) if named and not given and table.has_gaps(named) else table.ids(chosen)
    )
    used = (*chosen, id_column if given or fold(id_column) not in AUDIO_NAMES else None)
    others = {name: as_list(values) for name, values in table.columns.items() if name not in used}
    return Records(as_list(sides[0]), as_list(sides[1]), ids and as_list(ids), others)


def records_of(source: Source, names: list[str], columns: dict[str, Any]) -> Records:
    """The rows of another library's table, whose values keep their types."""
    reference, hypothesis = choose_sides(source, names)
    # A data frame's other columns may be grouped by, so none but `id` is taken for the ids unasked.
    role = ID._replace(tiers=ID.tiers[:1])
    given = source.options.id_col
    id_column = find_column(source, names, role, "id" if given is None and "id" in names else given)
    used = (reference, hypothesis, id_column)
    others = {name: values for name, values in columns.items() if name not in used}
    ids = None if id_column is None else columns[id_column]
    return Records(columns[reference], columns[hypothesis], ids, others)
