"""From the files that people have to transcripts, ids and other columns."""

from werdict.readers.source import InputError, ReadOptions, read_lines
from werdict.readers.tables import Records, read_records

__all__ = ["InputError", "ReadOptions", "Records", "read_lines", "read_records"]
