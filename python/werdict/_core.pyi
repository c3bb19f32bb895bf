"""The Rust engine. Private: it changes freely."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, TypeVar, final

import numpy as np
from numpy.typing import NDArray

_Chunk = TypeVar("_Chunk")
_Side: TypeAlias = Literal["reference", "hypothesis"]
_Texts: TypeAlias = str | Iterable[str] | Texts
# Texts when a `Split` is given, and `TokenRows` from one `Lexicon` when not.
_Column: TypeAlias = _Texts | TokenRows

VERSION: str
CHOICE_MARKS: tuple[int, int, int]
"""The ids that open a choice, part its options and close it, for `align_general`."""

def dismiss_helpers() -> None:
    """Ends the threads that the current one keeps for its next large call."""

def simd_level() -> str:
    """The vector instructions in use: the fastest, unless `WERDICT_SIMD` names others."""

def simd_levels() -> list[str]:
    """The levels that this CPU can run, fastest first."""

@final
class Split:
    """How a text is cut into tokens. The defaults are those of `score()`.

    `separators` is the white space that is read as a space. `collapse` makes one space of two or
    more white-space characters of any kind, and `strip` drops them from the ends.
    """

    def __new__(
        cls,
        unit: Literal["word", "char", "grapheme", "mixed"],
        *,
        separators: Literal["space", "ascii", "unicode"] = "unicode",
        collapse: bool = True,
        strip: bool = True,
        nfc: bool = True,
    ) -> Split: ...

@final
class Texts:
    """One side's transcripts, checked, and safe from later edits to their source."""

    def __new__(cls, values: str | Iterable[object], side: _Side) -> Texts: ...
    @staticmethod
    def from_arrow(column: object, side: _Side) -> Texts: ...
    def __len__(self) -> int: ...
    def __getitem__(self, row: int, /) -> str: ...
    def to_list(self) -> list[str]: ...
    def take(self, rows: Sequence[int] | NDArray[np.int64]) -> Texts:
        """Those rows, in that order, without a copy of their text."""

@final
class TokenRows:
    """Row `r` is `ids[offsets[r]:offsets[r + 1]]`. Arrays are copied in and out."""

    def __new__(cls, ids: NDArray[np.uint32], offsets: NDArray[np.int64]) -> TokenRows: ...
    def __len__(self) -> int: ...
    def row(self, row: int) -> list[int]: ...
    def ids(self) -> NDArray[np.uint32]: ...
    def offsets(self) -> NDArray[np.int64]: ...

@final
class Lexicon:
    """Numbers distinct tokens from 0, in order of first appearance. For one thread at a time."""

    def __new__(cls) -> Lexicon: ...
    def __len__(self) -> int: ...
    def encode(self, texts: _Texts, split: Split, side: _Side) -> TokenRows: ...
    def encode_lists(self, token_lists: Iterable[Iterable[str]]) -> TokenRows: ...
    def tokens(self) -> list[str]:
        """The tokens by id."""

@final
class OpRows:
    """An alignment per pair, one byte per operation.

    0 is a hit, 1 an insertion, 2 a deletion and 3 a substitution. Where compounds are merged, 4
    takes a reference token and 5 a hypothesis token into the compound that the next hit ends.
    """

    def __len__(self) -> int: ...
    def row(self, row: int) -> bytes: ...
    def ops(self) -> NDArray[np.uint8]: ...
    def offsets(self) -> NDArray[np.int64]: ...
    def counts(self) -> NDArray[np.int64]:
        """As `pair_counts`."""

@final
class DefaultPipelines:
    """Pipelines, each with its split and the lists and dicts that hold its state."""

    def __new__(
        cls, pipelines: list[tuple[object, Split | None, list[object]]]
    ) -> DefaultPipelines: ...
    def split(self, reference_transform: object, hypothesis_transform: object) -> Split | None:
        """The split, if both are the same one of the pipelines and its state has not changed."""

    def distance(
        self,
        reference: object,
        hypothesis: object,
        reference_transform: object,
        hypothesis_transform: object,
    ) -> tuple[int, int] | None:
        """`total_distance`, if there is such a split and each side is a `str` or a list of some."""

def check_lengths(references: int, hypotheses: int) -> None: ...

@final
class TermMatches:
    """Where `terms` occur in `texts`. Of equal terms, the first is the one found."""

    def __new__(cls, terms: TokenRows, texts: TokenRows, keep_nested: bool) -> TermMatches: ...
    def columns(self) -> NDArray[np.int64]:
        """Shape (3, matches): the first token, the token after the last, and the term."""

    def offsets(self) -> NDArray[np.int64]: ...

@final
class HeardRows:
    """What each operation of an error alignment took from the hypothesis."""

    def row(self, row: int) -> list[list[int]]:
        """First token and offset in it, last token and end in it, and whether each end is cut."""

def expand(rows: TokenRows, table: TokenRows) -> TokenRows:
    """`rows`, with each id replaced by the row of `table` that has that number."""

def align_favouring_terms(
    references: TokenRows, hypotheses: TokenRows, said: TermMatches, heard: TermMatches
) -> OpRows:
    """Among each pair's cheapest alignments, one that matches the most term tokens."""

def error_align(
    references: TokenRows,
    hypotheses: TokenRows,
    anchors: OpRows,
    wanted: NDArray[np.bool_],
    letters: TokenRows,
    sounds: bytes,
) -> tuple[OpRows, HeardRows]:
    """Aligns the `wanted` rows. `letters` spells each token, and `sounds` has `c` for each
    letter that is a consonant and `v` for each vowel."""

def total_distance(
    references: _Column, hypotheses: _Column, split: Split | None = None, threads: int | None = None
) -> tuple[int, int]:
    """Errors and reference length."""

def total_counts(
    references: _Column, hypotheses: _Column, split: Split | None = None, threads: int | None = None
) -> tuple[int, int, int, int]:
    """Hits, substitutions, deletions and insertions."""

def pair_distances(
    references: _Column, hypotheses: _Column, split: Split | None = None, threads: int | None = None
) -> NDArray[np.int64]:
    """As `total_distance`, with shape (2, pairs)."""

def pair_counts(
    references: _Column, hypotheses: _Column, split: Split | None = None, threads: int | None = None
) -> NDArray[np.int64]:
    """As `total_counts`, with shape (4, pairs)."""

def align(
    references: _Column, hypotheses: _Column, split: Split | None = None, threads: int | None = None
) -> OpRows: ...
def align_general(
    references: TokenRows,
    hypotheses: TokenRows,
    lexicon: Lexicon,
    costs: Literal["unit", "sclite"],
    merge_compounds: bool,
    threads: int | None,
) -> tuple[TokenRows, OpRows]:
    """The references with their choices made, and the operations."""

def token_lists(rows: TokenRows, lexicon: Lexicon) -> list[list[str]]: ...
def chunk_lists(ops: OpRows, chunk_class: type[_Chunk]) -> list[list[_Chunk]]:
    """Each run of one operation as an `AlignmentChunk`."""

def resampled_sums(columns: NDArray[np.int64], draws: list[int], seed: int) -> NDArray[np.int64]:
    """Bootstrap sums, of so many rows each: shape (columns, rows) to (columns, resamples)."""

class ReadFault(ValueError):
    """A file does not fit its format.

    The arguments are the kind (`encoding`, `nul`, `quotation`, `width` or `fields`), the line, and
    for `width` the row's number of cells and that of the rows above it.
    """

_Keyed: TypeAlias = tuple[Texts, Texts, Sequence[int], list[int]]

@final
class Content:
    """A file's text, with LF for every line end. Each parser gives columns that point into it.

    It is made from pieces of UTF-8 that end at line ends. Lines are numbered from 1.
    """

    def __new__(cls, pieces: Iterable[bytes]) -> Content: ...
    def text(self, most: int = ...) -> str:
        """The text, or at most so many bytes of it."""

    def first_lines(self, count: int) -> list[str]: ...
    def lines(self) -> Texts: ...
    def kaldi(self) -> _Keyed:
        """The ids, the texts and their lines."""

    def trn(self) -> _Keyed:
        """As `kaldi`, and last the rows whose text has one of sclite's marks."""

    def ctm(self) -> tuple[list[Texts], Texts | None, list[Sequence[float]], Sequence[int], bool]:
        """Recordings, channels and words; speakers; starts, durations and ends; and lines.

        Last is whether there are marks of alternatives, whose times are infinite.
        """

    def delimited(
        self,
        delimiter: str,
        header: list[str],
        header_line: int,
        *,
        is_padded: bool,
        is_literal: bool,
    ) -> tuple[list[Texts], Sequence[int], list[int]]:
        """The columns, each row's line, and the lines that repeat the header."""

    def json_lines(self) -> tuple[list[tuple[str, Texts, bytes]], Sequence[int]] | None:
        """Each column's name, cells and kinds of cell, and each row's line.

        `None` unless every line is blank or one valid object.
        """

def first_untidy(ids: _Texts) -> int | None:
    """The first row that is empty, or that has white space at an end."""

def first_difference(first: _Texts, second: _Texts) -> int | None:
    """The first row in which two columns differ, or that only one of them has."""

def first_repeat(ids: _Texts, ignore_case: bool = False) -> tuple[int, int] | None:
    """The first two rows of the id that is the first to occur again."""

def find_rows(wanted: _Texts, ids: _Texts, ignore_case: bool = False) -> list[int | None]:
    """For each of `wanted`, its row in `ids`, which are distinct."""

def rows_by_label(
    labels: Sequence[_Texts], starts: Sequence[float] | None = None
) -> list[Sequence[int]]:
    """The rows that agree in all of `labels`, each group in the order of `starts`."""

def likeness(first: _Texts, second: _Texts) -> list[tuple[float, int]]:
    """Each row's likeness, from 0 to 1, and how many pairs of words its two texts share."""

def nearest(samples: _Texts, texts: _Texts) -> list[tuple[int, float, float, int]]:
    """For each sample: the row most like it, how alike, the best likeness below 1, and the 1s."""
