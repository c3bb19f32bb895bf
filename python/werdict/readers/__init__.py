"""From the files that people have to transcripts, ids, times and other columns.

A file becomes a `Source`, a row of `formats.FORMATS` reads it into `Segments`, and `pair_up`
makes `Paired` of the sides. A reader knows, or it refuses with an `InputError`.
"""

from werdict.readers.messages import InputError
from werdict.readers.pairing import Paired, pair_up
from werdict.readers.segments import Segments
from werdict.readers.sides import Side, read_both_sides, read_segments, read_sides
from werdict.readers.source import InMemory, ReadOptions, Source, read_lines

__all__ = [
    "InMemory",
    "InputError",
    "Paired",
    "ReadOptions",
    "Segments",
    "Side",
    "Source",
    "pair_up",
    "read_both_sides",
    "read_lines",
    "read_segments",
    "read_sides",
]
