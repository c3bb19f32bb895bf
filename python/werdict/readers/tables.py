"""A table of any format, and the transcripts in it."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from werdict.readers.headers import (
    AUDIO_NAMES,
    HYPOTHESIS,
    ID,
    REFERENCE,
    find_column,
    fold,
    require_column,
)
from werdict.readers.recognition import format_by_name, starts_as_json
from werdict.readers.source import File, ReadOptions, Source, quoted
from werdict.readers.table import Table

TABLE_FORMATS = ("csv", "tsv", "jsonl", "json", "parquet")


class Records(NamedTuple):
    """A table's rows, in order. Ids may repeat, as they do when it holds several systems."""

    references: list[str]
    hypotheses: list[str]
    ids: list[str] | None
    columns: dict[str, list[Any]]
    """The other columns."""


def read_records(
    file: File,
    format: str | None = None,
    *,
    ref_col: str | None = None,
    hyp_col: str | None = None,
    id_col: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
) -> Records:
    """Reads a table that has both sides. What is not given is found from the file."""
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise ValueError(f"the delimiter must be one character, not {delimiter!r}")
    hyp_cols = () if hyp_col is None else (hyp_col,)
    options = ReadOptions(encoding, delimiter, ref_col, hyp_cols, id_col)
    table = read_table(Source(file, options), format)
    # These two names are bewer's defaults, so they win over any other candidate.
    table.source.options = options._replace(
        ref_col="ref" if ref_col is None and "ref" in table.names else ref_col,
        hyp_cols=hyp_cols or (("hyp",) if "hyp" in table.names else ()),
    )
    reference, (hypothesis,) = side_columns(table)
    sides = table.texts(reference), table.texts(hypothesis)
    for name, texts in zip((reference, hypothesis), sides, strict=True):
        if None in texts:
            problem = f'{quoted(name)} is null or absent; an empty transcript is ""'
            raise table.error(texts.index(None), problem)
    # Nothing is paired by id here, so a column with gaps is no fault: it stays an ordinary one.
    named = find_column(table.source, table.names, ID, id_col, (reference, hypothesis))
    has_gaps = id_col is None and named and any(cell in (None, "") for cell in table.columns[named])
    id_name, ids = (None, None) if has_gaps else read_ids(table, (reference, hypothesis))
    return Records(*sides, ids, other_columns(table, reference, hypothesis, id_name))


def read_table(source: Source, format: str | None) -> Table:
    format = format or format_by_name(source)
    if format == "parquet":
        from werdict.readers.parquet import read_parquet

        return read_parquet(source)
    if format in ("json", "jsonl") or (format is None and starts_as_json(source)):
        from werdict.readers.jsonl import read_json

        return read_json(source)
    from werdict.readers.delimited import read_delimited

    return read_delimited(source)


def side_columns(table: Table) -> tuple[str, list[str]]:
    """The reference column and the hypothesis columns of a table that has both."""
    source, options = table.source, table.source.options
    chosen = [require_column(source, table.names, HYPOTHESIS, name) for name in options.hyp_cols]
    reference = require_column(source, table.names, REFERENCE, options.ref_col, chosen)
    return reference, chosen or [require_column(source, table.names, HYPOTHESIS, None, [reference])]


def read_ids(table: Table, taken: tuple[str, ...]) -> tuple[str | None, list[str] | None]:
    """The id column's name and its ids. Audio paths can stand in, and remain a column too."""
    given = table.source.options.id_col
    name = find_column(table.source, table.names, ID, given, taken)
    if name is None:
        return None, None
    if given or fold(name) not in AUDIO_NAMES:
        return name, table.labels(name)
    if not all(isinstance(path, str) and path.strip() for path in table.columns[name]):
        return None, None
    paths = table.labels(name)
    if "offset" not in table.columns:
        return None, paths
    # One writer's 1.0 is another's 1, and a CSV file's is text.
    offsets = [re.sub(r"(\.\d*[1-9])0+$|\.0*$", r"\1", at or "0") for at in table.texts("offset")]
    both = zip(paths, offsets, strict=True)
    return None, [path if at == "0" else f"{path}@{at}" for path, at in both]


def other_columns(table: Table, *used: str | None) -> dict[str, list[Any]]:
    return {name: values for name, values in table.columns.items() if name not in used}
