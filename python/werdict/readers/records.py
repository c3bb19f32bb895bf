"""A table's rows as a `Dataset` takes them: in order, with nothing to pair."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from werdict.readers.column import Column
from werdict.readers.detect.columns import ChosenColumns, find_column, find_id, side_columns
from werdict.readers.inputs import read_table
from werdict.readers.messages import Reading, quoted
from werdict.readers.names import ID
from werdict.readers.sides import read_ids
from werdict.readers.source import Source
from werdict.readers.table import Table


class Records(NamedTuple):
    """A table's references, hypotheses, ids and other columns.

    Ids may repeat, as they do when a table holds several systems.
    """

    references: Any
    hypotheses: Any
    ids: Any
    columns: dict[str, Any]
    """The other columns."""


def choose_sides(source: Source, names: Sequence[str]) -> list[str]:
    """Returns the reference and hypothesis columns.

    `ref` and `hyp` are bewer's defaults, so they win over any other.
    """
    return side_columns(source, names, prefers_short_names=True)


def read_records(source: Source) -> tuple[Records, list[str]]:
    """Reads a file that has both sides. Returns its rows, and notes on what was left out."""
    parsed = read_table(source)
    table = parsed.content
    if not (isinstance(table, Table) and len(table)):
        raise source.error("there are no rows")
    names = choose_sides(source, table.names)
    sides = list(map(table.texts, names))
    for name, texts in zip(names, sides, strict=True):
        if texts.has_missing:
            problem = f'{quoted(name)} is null or absent; an empty transcript is ""'
            raise table.error(texts.index(None), problem)
    references, hypotheses = (list(Column(texts.strings)) for texts in sides)
    # Nothing is paired by id here, so a column with gaps is no fault: it stays an ordinary one.
    chosen = ChosenColumns(names[:1], names[1:], *find_id(table, names, may_have_gaps=True))
    ids = read_ids(table, chosen)
    used = (*names, None if chosen.id_is_path else chosen.id)
    others = {name: list(values) for name, values in table.columns.items() if name not in used}
    notes = Reading(source.name, "", left_out=parsed.left_out, notes=parsed.notes).messages()
    return Records(references, hypotheses, ids and list(ids), others), notes


def records_of(source: Source, names: list[str], columns: dict[str, Any]) -> Records:
    """Returns the rows of another library's table, whose values keep their types."""
    reference, hypothesis = choose_sides(source, names)
    # A data frame's other columns may be grouped by, so none but `id` is taken for the ids unasked.
    role = ID._replace(tiers=ID.tiers[:1])
    given = source.options.id_col
    id_column = find_column(source, names, role, "id" if given is None and "id" in names else given)
    used = (reference, hypothesis, id_column)
    others = {name: values for name, values in columns.items() if name not in used}
    ids = None if id_column is None else columns[id_column]
    return Records(columns[reference], columns[hypothesis], ids, others)
