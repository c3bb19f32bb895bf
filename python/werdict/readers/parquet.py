"""Parquet, through the optional pyarrow."""

from __future__ import annotations

from typing import Any

from werdict._core import Texts
from werdict.readers.segments import Column, LazyColumn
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
        return _is_uuid(kind) or not (pa.types.is_nested(kind) or "binary" in str(kind))

    with source.open() as stream:
        try:
            file = pq.ParquetFile(stream if stream.seekable() else pa.BufferReader(stream.read()))
            names = [field.name for field in file.schema_arrow if is_plain(field.type)]
            table = file.read(names)
        except (pa.ArrowException, OSError, EOFError, ValueError, OverflowError) as error:
            raise source.error(f"this cannot be read as Parquet ({error})") from None
    return Table(source, zip(table.column_names, map(_column, table.columns), strict=True))


def _is_uuid(kind: Any) -> bool:
    return str(getattr(kind, "storage_type", kind)) == "fixed_size_binary[16]"


def _column(values: Any) -> Column:
    if str(values.type) in ("string", "large_string") and not values.null_count:
        return Texts.from_arrow(values, "reference")
    return LazyColumn(len(values), lambda: _python_values(values))


def _python_values(values: Any) -> list[Any]:
    if _is_uuid(values.type):
        from uuid import UUID

        ids = values.to_pylist()
        return [it and str(UUID(bytes=it) if isinstance(it, bytes) else it) for it in ids]
    try:
        return list(values.to_pylist())
    except (ValueError, OverflowError):
        # Python's own times hold neither nanoseconds nor every year.
        return list(values.cast("string").to_pylist())
