"""Parquet, through the optional pyarrow."""

from __future__ import annotations

from werdict.readers.source import Source
from werdict.readers.table import Table


def read_parquet(source: Source) -> Table:
    """Leaves out nested and binary columns, which is where data sets keep their audio."""
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError:
        raise source.error("reading Parquet needs pyarrow: pip install pyarrow") from None

    def is_plain(kind: pa.DataType) -> bool:
        return not (pa.types.is_nested(kind) or "binary" in str(kind))

    with source.open() as stream:
        try:
            file = pq.ParquetFile(stream if stream.seekable() else pa.BufferReader(stream.read()))
            names = [field.name for field in file.schema_arrow if is_plain(field.type)]
            table = file.read(names)
            columns = [column.to_pylist() for column in table.columns]
        except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
            raise source.error(f"this cannot be read as Parquet ({error})") from None
    named = zip(table.column_names, columns, strict=True)
    return Table(source, named, lambda row: f"row {row + 1}")
