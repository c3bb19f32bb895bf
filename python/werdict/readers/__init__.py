"""From the files that people have to paired transcripts, with their ids, times and other columns.

There are three stages, and each returns new values:

- `detect` decides what a file is, which column holds what, and which words are labels.
- `formats` parses a file into `Segments` or a `Table`. `inputs` runs these two, and gives `Side`s.
- `pairing` joins the sides into `Paired`.

A reader knows, or it refuses with an `InputError`.
"""

from werdict.readers.column import Column
from werdict.readers.inputs import read_both_sides, read_sides
from werdict.readers.messages import InputError
from werdict.readers.pairing import Paired, pair_up
from werdict.readers.segments import Segments
from werdict.readers.sides import Side
from werdict.readers.source import InMemory, ReadOptions, Source, read_lines

__all__ = [
    "Column",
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
    "read_sides",
]
