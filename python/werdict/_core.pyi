"""The Rust engine. Private: it changes freely."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeAlias, TypeVar, final

import numpy as np
from numpy.typing import NDArray

_Chunk = TypeVar("_Chunk")
_Side: TypeAlias = Literal["reference", "hypothesis"]
_Unit: TypeAlias = Literal["word", "char", "grapheme", "mixed"]
_Spaces: TypeAlias = Literal["count", "ignore"] | None
_Costs: TypeAlias = Literal["unit", "sclite"]
_Texts: TypeAlias = str | Iterable[str] | Texts
# Texts when a `Pipeline` is given, and `Tokens` when not.
_Column: TypeAlias = _Texts | Tokens
_Rows: TypeAlias = Sequence[int] | NDArray[np.int64]
# The words that English would change, but for names; all words; and the first, by row.
_Accents: TypeAlias = tuple[int, int, tuple[int, str] | None]
_Span: TypeAlias = tuple[int, int]
_FormOf: TypeAlias = Callable[[str], str] | None
# As `scoring.alternatives` lays them out, with the pieces as tokens.
_Choices: TypeAlias = tuple[_Texts, Tokens, list[list[int]], list[int]]
_Numbers: TypeAlias = NDArray[np.int64]
_Counts: TypeAlias = tuple[int, int, int, int]
# The fields of `RecordingAlignments`, but for the names.
_RecordingFields: TypeAlias = tuple[Alignments, list[list[NDArray[np.float64]]], list[_Numbers]]

VERSION: str
MAX_SECONDS: float
MEETING_LIMITS: tuple[int, int, int]
"""For one recording: pairs of speakers, states of the timed search, and cells of the untimed."""
CHOICE_MARKS: tuple[int, int, int]
"""The ids that open a choice, part its options and close it, for `Alignments.of_choices`."""
PUNCTUATION: str
"""The marks that are tokens where punctuation is scored."""

def map_side_by_side(
    function: Callable[[Any], Any], items: Sequence[Any], at_once: int
) -> list[Any]:
    """Returns `function` of each item. So many are under way `at_once`, and share the threads."""

@final
class ThreadLimit:
    """Limits the threads of every call that the current thread makes inside a `with` block."""

    def __new__(cls, threads: object) -> ThreadLimit: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *_error: object) -> None: ...

def stop_helpers() -> None:
    """Stops the worker threads that the current thread keeps for its next large call."""

def simd_level() -> str:
    """Returns the vector instructions in use: the fastest, unless `WERDICT_SIMD` names others."""

def simd_levels() -> list[str]:
    """Returns the levels that this CPU can run, fastest first."""

def primary_language(tag: str) -> str:
    """Returns the usual code of a tag's language. An unknown one is a `ValueError`."""

def unspaced_ranges() -> list[_Span]:
    """Returns the first and last code point of each run of the scripts written without spaces."""

def count_accents(
    texts: _Texts, threads: int | None = None, counts_all: bool = False
) -> tuple[_Accents, _Accents | None]:
    """Counts the accented words of all texts, and of the first that alone is not English."""

def apply_step(name: str, text: str, argument: str = "") -> str:
    """Applies one named step of the built-in stages to a text."""

@final
class Spellings:
    """Whisper's British spellings, each with its American one."""

    def __new__(cls, pairs: list[tuple[str, str]]) -> Spellings: ...

@final
class Normalizer:
    """Rewrites a text as words with single spaces. A plain one only tidies it."""

    def __new__(cls) -> Normalizer: ...
    @staticmethod
    def basic(language: str, joins: str | None) -> Normalizer:
        """Returns the `basic` preset.

        `joins` is which tokens that touched get no space: `"all"` or `"unspaced"`.
        """

    @staticmethod
    def fair(language: str, joins: bool) -> Normalizer:
        """Returns the `fair` preset. With `joins`, tokens that touched get no space."""
    @staticmethod
    def whisper(language: str, spellings: Spellings | None) -> Normalizer:
        """Returns the `whisper` preset, which has the English rules if given `spellings`."""

    @staticmethod
    def standardizer() -> Normalizer:
        """Returns the first stage of `basic` alone. It keeps the white space."""

    @staticmethod
    def tokenizer(language: str, name: str) -> Normalizer:
        """Returns the second stage of `basic` alone, or a named variant of it."""

    @staticmethod
    def folding(language: str, lowers: bool) -> Normalizer:
        """Returns the third stage of `basic` alone, for which the whole text is one token."""

    def replacing(self, phrases: _Texts, substitutes: _Texts) -> Normalizer:
        """Returns this normalizer followed by replacements, which must be normalized already."""

@final
class NumberRules:
    """How a language says its numbers, from the XML of its files of CLDR."""

    def __new__(cls, language: str, files: Sequence[str]) -> NumberRules: ...

@final
class Pipeline:
    """How texts become tokens: they are normalized, put in NFC with single spaces, and cut."""

    def __new__(
        cls, unit: _Unit, normalizer: Normalizer | None = None, *, spaces: _Spaces = None
    ) -> Pipeline: ...
    @staticmethod
    def exact(
        unit: _Unit,
        normalizer: Normalizer | None = None,
        *,
        separators: Literal["space", "ascii"] = "space",
        collapse: bool = False,
        strip: bool = False,
        spaces: _Spaces = ...,
    ) -> Pipeline:
        """Returns a pipeline that tidies only as told, and by default counts every space.

        `separators` is the white space that is read as a space. `collapse` makes one space of two
        or more white-space characters of any kind, and `strip` drops them from the ends.
        """

    def reconciling(self, rules: NumberRules, joins_words: bool) -> Pipeline:
        """Returns the same pipeline, except that it reconciles the hypothesis of each pair."""

    def reconcile(
        self, references: Tokens, hypotheses: Tokens, threads: int | None = None
    ) -> Tokens:
        """Reconciles hypotheses with their references, when both are words already."""

    def best_wordings(
        self,
        choices: _Choices,
        hypotheses: Tokens,
        costs: _Costs,
        compounds: str | None,
        threads: int | None,
    ) -> Texts:
        """Returns each reference with spaces in place of all but its best wording."""

    def rewrite(
        self, texts: _Texts, side: _Side = "reference", threads: int | None = None
    ) -> Texts:
        """Returns each text normalized and tidied, as it is just before it is split."""

    def encode(
        self, texts: _Texts, side: _Side = "reference", threads: int | None = None
    ) -> Tokens:
        """Normalizes and splits one side's texts."""
    def encode_among(
        self, texts: Texts, references: _Rows, hypotheses: _Rows, threads: int | None
    ) -> tuple[Tokens, Tokens]:
        """Reconciles and tokenizes pairs of rows of one column, normalizing each row once."""

    def encode_pair(
        self, references: _Texts, hypotheses: _Texts, threads: int | None = None
    ) -> tuple[Tokens, Tokens, bytes]:
        """Tokenizes both sides into one lexicon.

        Also returns the references' fingerprints, little-endian, as `pair_counts` does.
        """

@final
class Texts:
    """One side's transcripts, checked, and safe from later edits to their source."""

    def __new__(cls, values: str | Iterable[object], side: _Side) -> Texts: ...
    @staticmethod
    def from_arrow(column: object, side: _Side) -> Texts:
        """Reads an Arrow column of strings in place."""

    @staticmethod
    def from_lists(rows: list[Any], side: _Side) -> tuple[Texts, _Numbers]:
        """Returns the texts of rows that are lists, tuples or arrays, and each row's count."""

    def pick(self, rows: _Rows) -> list[str]:
        """Returns those rows as strings."""

    def __len__(self) -> int: ...
    def __getitem__(self, row: int, /) -> str: ...
    def to_list(self) -> list[str]: ...
    def lengths(self) -> _Numbers:
        """Returns each text's length as it is stored, which is at least its characters."""

    def take(self, rows: _Rows) -> Texts:
        """Returns those rows, in that order, without a copy of their text."""

@final
class Tokens:
    """A row of tokens for each text. Their spans, in code points, are found on request."""

    @staticmethod
    def from_lists(token_lists: Iterable[Iterable[str]]) -> Tokens:
        """Makes tokens from lists of strings. They have no texts, so their spans are empty."""

    @staticmethod
    def cut(texts: _Texts, spans: Sequence[Sequence[_Span]] | None = None) -> Tokens:
        """Returns the tokens at `spans` of each text or, with no spans, each text as one token."""

    @staticmethod
    def concat(groups: tuple[list[Tokens], list[Tokens]]) -> tuple[Tokens, Tokens]:
        """Joins the rows of each group, in one lexicon."""

    def __len__(self) -> int: ...
    def lexicon(self) -> Texts:
        """Returns the distinct tokens by id. Other `Tokens` may share it."""

    def has_unspaced(self) -> bool:
        """Returns whether the lexicon has a script that is written without spaces."""

    def texts(self) -> Texts:
        """Returns the texts that the spans refer to."""
    def ids(self) -> NDArray[np.uint32]:
        """Returns every token's index in the lexicon, row after row."""
    def lengths(self) -> NDArray[np.int64]:
        """Returns the number of tokens in each row."""
    def to_lists(self) -> list[list[str]]:
        """Returns each row's tokens as strings."""
    def spans(self, row: int) -> list[_Span]:
        """Returns the start and end of each token of a row.

        They never go backwards, but tokens that were made of one word share its span.
        """

    def joined(self) -> Texts:
        """Returns each row's tokens as one text, with a space wherever two did not touch."""

    def reconciled_rows(self) -> NDArray[np.int64]:
        """Returns the rows that reconciling may have changed."""

    def replacing(self, rows: NDArray[np.int64], others: Tokens) -> Tokens:
        """Returns these tokens, with `others` in place of those rows."""
    def spelled(self) -> Texts:
        """Returns each row's tokens, with a space between each two."""

    def shown_in(self, texts: _Texts) -> Tokens:
        """Returns the same tokens in other texts, whose characters have the same places."""

    def respaced(self, terms: Tokens) -> Tokens:
        """Replaces each run of tokens that has the letters of a term with the term's tokens."""

    def expanded(self, table: Tokens) -> Tokens:
        """Replaces each token with the row of `table` that has its id, and was cut from it."""

    def respelled(self, table: Tokens) -> Tokens:
        """Replaces each token with the one token in its row of `table`. The spans stay."""

    def placed_in(self, originals: _Texts, pipeline: Pipeline | None = None) -> Tokens:
        """Moves the spans to `originals`, which `pipeline` or a user's function rewrote."""

    def take(self, rows: _Rows) -> Tokens:
        """Returns those rows, in that order."""

def count_marks(
    references: Tokens, hypotheses: Tokens, forms: Tokens, is_mark: list[bool]
) -> NDArray[np.int64]:
    """Counts punctuation marks: on each side, paired, and correct. The shape is (4, pairs)."""

@final
class Alignments:
    """An alignment of each pair. Operations are numbered as `OpType`, and a compound is one hit.

    `form_of` says what a text is compared as, which only an error alignment asks.
    """

    def __new__(
        cls,
        references: Tokens,
        hypotheses: Tokens,
        costs: _Costs = "unit",
        compounds: str | None = None,
        threads: int | None = None,
    ) -> Alignments: ...
    @staticmethod
    def of_texts(
        references: str, hypotheses: str, pipeline: Pipeline, rules: tuple[Any, ...]
    ) -> tuple[Alignments, _Numbers | bytes, _Counts, bytes, bool]:
        """Returns the alignments of two texts, and then what `pair_counts` returns for them.

        `rules` are the constructor's arguments after its two sides.
        """

    @staticmethod
    def of_choices(
        choices: _Choices,
        hypotheses: Tokens,
        costs: _Costs,
        compounds: str | None,
        threads: int | None,
        marks: tuple[bool, bool] = ...,
    ) -> Alignments:
        """Aligns references with alternatives. `marks` enables optional words, and fragments."""

    @staticmethod
    def favouring_terms(
        references: Tokens,
        hypotheses: Tokens,
        in_references: TermMatches,
        in_hypotheses: TermMatches,
    ) -> Alignments:
        """Finds, among each pair's cheapest alignments, one that matches the most term tokens."""

    @staticmethod
    def concat(parts: Sequence[Alignments]) -> Alignments:
        """Returns the rows of all `parts`, in order."""
    @staticmethod
    def restored(state: dict[str, Any]) -> Alignments:
        """Rebuilds alignments from what `stored` returned."""
    def stored(self) -> dict[str, Any]:
        """Returns the alignments as built-in types, for a pickle."""

    def __len__(self) -> int: ...
    @property
    def references(self) -> Tokens: ...
    @property
    def hypotheses(self) -> Tokens: ...
    def with_sides(self, references: Tokens, hypotheses: Tokens) -> Alignments:
        """Returns the same operations on the same tokens, respelled or placed elsewhere."""

    def take(self, rows: _Rows) -> Alignments:
        """Returns those rows, in that order."""
    def by_error(self, wanted: NDArray[np.bool_]) -> Alignments:
        """Returns the error alignments of the `wanted` rows, anchored at these hits."""

    def counts(self, threads: int | None = None) -> NDArray[np.int64]:
        """Returns hits, substitutions, deletions and insertions, with shape (4, pairs)."""

    def packed_counts(self, threads: int | None) -> tuple[_Numbers | bytes, _Counts]:
        """Returns the counts and their sums, as `pair_counts` gives them."""

    def has_unspaced(self) -> bool:
        """Returns whether any token is in a script that is written without spaces."""
    def total_counts(self) -> _Counts:
        """Returns the hits, substitutions, deletions and insertions of all pairs."""
    def insertions_in_runs(self, shortest: int) -> NDArray[np.int64]:
        """Counts each pair's insertions that are in runs of at least `shortest`."""
    def failures(self, is_by_word: bool) -> dict[str, NDArray[np.bool_]]:
        """Returns a boolean per pair for each kind of failure in `AlignedScores.failures`."""
    def written_instead(self, matches: TermMatches) -> Texts:
        """Returns what the hypotheses have in the places of the references' `matches`."""

    def values(
        self, languages: list[str], of_rows: NDArray[np.uintp]
    ) -> tuple[list[TermMatches], NDArray[np.int64]]:
        """Finds `fair`'s values that must be judged, on each side.

        Also returns the row of each other value of the references. Those are right.
        """

    def value_outcomes(
        self, said: TermMatches, heard: TermMatches
    ) -> tuple[list[bool], list[Texts], list[int], tuple[list[int], Texts]]:
        """Judges the values of the references, `said`, and of the hypotheses, `heard`.

        Returns whether each of `said` is right; both sides of the rest; the rows of the wrong ones
        among `heard`; and the rows and texts of the invented ones.
        """

    @staticmethod
    def suspects(systems: Sequence[Alignments]) -> list[tuple[int, _Span, _Span, list[int]]]:
        """Finds the errors that all systems share.

        Each is its row, its reference tokens, its steps in the first system, and the ids that were
        heard.
        """

    def term_outcomes(
        self, side: _Side, matches: TermMatches
    ) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
        """Returns whether each match is intact, and the other fields of `occurrences.Outcomes`."""

    def closeness(
        self, matches: TermMatches, form_of: _FormOf
    ) -> tuple[Texts, Texts, Texts, list[int]]:
        """Returns each term, the text aligned with it, that text's whole tokens, and its cuts."""

    def ops(
        self,
        row: int,
        op_class: type,
        types: tuple[int, ...],
        container: type[_Chunk],
        form_of: _FormOf,
    ) -> _Chunk:
        """Builds a row's operations in a `container`, each with its `type` and `src`.

        The first one's `_row` is these alignments, the row and `form_of`, for `describe_ops`.
        """

    def describe_ops(self, ops: tuple[Any, ...], row: int, form_of: _FormOf) -> None:
        """Sets the `_fields` of each `Op` of a row to its arguments between `type` and `src`."""

    def step_columns(self, form_of: _FormOf = None) -> dict[str, Any]:
        """Returns the fields of `scoring.step_columns.StepColumns`."""

    def confusions(self, most: int) -> list[tuple[list[str], list[str], int]]:
        """Returns the commonest runs of errors: each side's words, and the count."""

    def word_lists(self) -> list[list[list[str]]]:
        """Returns each side's rows of words, as `chunk_lists` counts them."""

    def chunk_lists(self, chunk_class: type[_Chunk]) -> list[list[_Chunk]]:
        """Returns each run of one operation as an `AlignmentChunk`."""

@final
class DefaultPipelines:
    """Pipelines, each with its split and the lists and dicts that hold its state."""

    def __new__(
        cls, pipelines: list[tuple[object, Pipeline | None, list[object]]]
    ) -> DefaultPipelines: ...
    def split(self, reference_transform: object, hypothesis_transform: object) -> Pipeline | None:
        """Returns the core's pipeline if both transforms are the same default one, unmodified."""

    def distance(
        self,
        reference: object,
        hypothesis: object,
        reference_transform: object,
        hypothesis_transform: object,
    ) -> tuple[int, int] | None:
        """Returns `total_distance` if `split` gives a pipeline and each side is a str or list."""

def check_lengths(references: int, hypotheses: int) -> None:
    """Raises `ValueError` unless the two sides have equally many texts."""

@final
class TermMatches:
    """Where `terms` occur in `texts`. Of equal terms, the first is the one found."""

    def __new__(cls, terms: Tokens, texts: Tokens, keep_nested: bool) -> TermMatches: ...
    @staticmethod
    def concat(parts: list[TermMatches]) -> TermMatches:
        """Returns the rows of all `parts`, in order."""
    def take(self, rows: _Rows) -> TermMatches:
        """Returns those rows, in that order."""
    def filtered(self, is_kept: NDArray[np.bool_]) -> TermMatches:
        """Returns the matches for which `is_kept` is true."""
    def columns(self) -> NDArray[np.int64]:
        """Returns each match's first token, end token and term, with shape (3, matches)."""

    def counts(self) -> NDArray[np.int64]:
        """Returns the number of matches in each row."""

    def spans(self, texts: Tokens) -> NDArray[np.int64]:
        """Returns where each match starts and ends in its text, with shape (2, matches)."""

def total_distance(
    references: _Column,
    hypotheses: _Column,
    pipeline: Pipeline | None = None,
    threads: int | None = None,
) -> tuple[int, int]:
    """Returns the errors and the reference length of all pairs."""

def total_counts(
    references: _Column,
    hypotheses: _Column,
    pipeline: Pipeline | None = None,
    threads: int | None = None,
) -> _Counts:
    """Returns the hits, substitutions, deletions and insertions of all pairs."""

def pair_distances(
    references: _Column,
    hypotheses: _Column,
    pipeline: Pipeline | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]:
    """Returns each pair's errors and reference length, with shape (2, pairs)."""

def pair_counts(
    references: _Column,
    hypotheses: _Column,
    pipeline: Pipeline | None = None,
    threads: int | None = None,
) -> tuple[_Numbers | bytes, _Counts, bytes, bool]:
    """Returns the counts as an array of shape (4, pairs), or its bytes if few, and their sums.

    Of texts, it also gives a hash of each reference, and whether any has an unspaced script.
    """

def closest_by_errors(errors: _Numbers, lengths: _Numbers, counts: _Numbers) -> _Numbers:
    """Returns each clip's first text with the fewest errors, its errors, and the others' length.

    `counts` has the number of texts in each clip. The shape is (3, clips).
    """

def closest_by_distance(
    texts: Texts, counts: _Numbers, pipeline: Pipeline, threads: int | None
) -> _Numbers:
    """Picks each clip's text as `closest_by_errors` does, by its summed distance to the others."""

def resampled_sums(
    columns: NDArray[np.float64], draws: list[int], seed: int
) -> NDArray[np.float64]:
    """Sums bootstrap resamples of `draws` rows each: (columns, rows) to (columns, resamples)."""

class MeetingRefusal(ValueError):
    """A recording is too large to score.

    The arguments are its number and the limit: `SpeakerPairs`, `States` or `Cells`.
    """

@final
class Turns:
    """One side's segments, by recording and in order of time. A recording of -1 is left out."""

    def __new__(
        cls,
        count: int,
        recordings: _Numbers,
        speakers: _Numbers,
        starts: NDArray[np.float64],
        ends: NDArray[np.float64],
    ) -> Turns: ...
    def order(self) -> _Numbers:
        """Returns the segments' row numbers, sorted by recording and time."""
    def cut(self, heard: Turns, words: Tokens, spares: _Rows) -> tuple[Texts, AssignedWords]:
        """Assigns the words of `heard`, whose recordings are the same, to these segments by time.

        Where one has no segment here, the words of each row go to its segment in `spares`.
        """

    def recording_alignments(
        self, alignments: Alignments, assigned: AssignedWords
    ) -> _RecordingFields:
        """Regroups the alignment of each segment with its assigned words into one per recording."""

@final
class AssignedWords:
    """The speaker and the time of each word that `Turns.cut` assigned."""

@final
class Runs:
    """Each speaker's consecutive segments, or only those of `single_words`, as one text."""

    def __new__(cls, turns: Turns, texts: _Texts, single_words: bool) -> Runs: ...
    def texts(self) -> Texts:
        """Returns the joined text of each run."""
    def distribute(self, tokens: Tokens, threads: int | None) -> TimedTokens:
        """Gives each token of `texts()` to the segment in which it begins."""

@final
class TimedTokens:
    """A row of tokens for each segment, and the times of those that came from several."""

    def __new__(cls, tokens: Tokens) -> TimedTokens: ...

@final
class Meetings:
    """A metric, and the segments to score with it."""

    def __new__(
        cls,
        turns: Sequence[Turns],
        method: str,
        collar: float | None,
        exact: bool | None,
        speaker_maps: Sequence[list[tuple[int, int]] | None],
        threads: int | None,
    ) -> Meetings: ...
    def choose(self, choices: _Choices, hypotheses: TimedTokens) -> tuple[Tokens, Texts]:
        """Returns one wording of each reference: its tokens, and its text with the rest blank."""

    def heard_by_segment(self, references: TimedTokens, hypotheses: TimedTokens) -> Texts:
        """Returns the written words that are aligned with each segment of the reference."""

    def score(
        self, references: TimedTokens, hypotheses: TimedTokens, pipeline: Pipeline
    ) -> Outcomes:
        """Scores each recording. If `pipeline` reconciles, the tokens must be words."""

@final
class Outcomes:
    """What a metric found in each recording."""

    def counts(self) -> _Numbers:
        """Returns each recording's hits, substitutions, deletions and insertions."""
    def summaries(
        self,
    ) -> list[
        tuple[list[tuple[int | None, list[int]]], list[tuple[int, int | None]], list[int], bool]
    ]:
        """Returns each recording's counts by speaker, speaker map, speaker counts and exactness."""

    def targets(self, side: int) -> _Numbers:
        """Returns the other side's speaker that each segment of one side was assigned to, or -1."""

    def recording_alignments(self) -> _RecordingFields:
        """Returns one alignment for each recording, with each step's times and speakers."""

class ReadFault(ValueError):
    """A file does not fit its format.

    The arguments are the kind of fault, the line, and for `width` the row's number of cells and
    that of the rows above it.
    """

_Keyed: TypeAlias = tuple[Texts, Texts, Sequence[int], list[int]]
# A `memoryview`, or a list if some are missing.
_Times: TypeAlias = Sequence[float | None]
# The columns of a recording's rows and of their words, by name, and each row's number of words.
_Pieces: TypeAlias = tuple[dict[str, Any], dict[str, Any], Sequence[int]]
# The transcript, the pieces, the audio events and copied channels that were left out, and the
# text's path if the order of its channels is not known.
_Recording: TypeAlias = tuple[str, _Pieces, list[str], list[str], str | None]

@final
class Content:
    """A file's text, with LF for every line end. Each parser gives columns that point into it.

    It is made from pieces of UTF-8 that end at line ends. Lines are numbered from 1.
    """

    def __new__(cls, pieces: Iterable[bytes]) -> Content: ...
    def text(self, most: int = ...) -> str:
        """Returns the text, or at most so many bytes of it."""

    def first_lines(self, count: int) -> list[str]:
        """Returns the first `count` lines."""
    def lines(self) -> Texts:
        """Returns every line."""
    def kaldi(self) -> _Keyed:
        """Parses Kaldi's format into ids, texts and line numbers."""

    def trn(self) -> _Keyed:
        """Parses `trn` into ids, texts, line numbers, and the rows with one of sclite's marks."""

    def ctm(self) -> tuple[list[Texts], Texts | None, list[Sequence[float]], Sequence[int], bool]:
        """Parses CTM into recordings, channels and words; speakers; times; and line numbers.

        The times are starts, durations and ends. Last is whether there are marks of alternatives,
        whose times are infinite.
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
        """Parses CSV or TSV into columns, each row's line, and the lines that repeat the header."""

    def stm(self) -> tuple[list[Texts], Sequence[int], list[int], list[int]]:
        """Parses STM into its seven fields, line numbers, rows with marks, and ignored rows."""

    def nlp(self) -> tuple[_Pieces, Sequence[int]]:
        """Parses Rev's `.nlp` into rows and their lines.

        A row is a word with times, or a run of words without.
        """

    def subtitles(self, is_vtt: bool) -> tuple[_Pieces, Sequence[int], int | None, bool, bool]:
        """Parses SRT or WebVTT into a row for each line of each cue.

        Also returns each row's line of times, the first such line with odd settings, and whether
        highlighted copies, and rolled-up lines, were left out.
        """

    def service_result(
        self,
    ) -> tuple[list[str], str | None, tuple[str, str] | None, _Recording | None] | None:
        """Parses a speech service's JSON into its keys, service, any refusal, and recording.

        The service is `""` for a bare text, and a refusal is a kind and a detail. Returns `None`
        unless the file is one valid JSON object.
        """

    def json_rows(self) -> tuple[list[tuple[str, Texts, bytes]], Sequence[int]] | None:
        """Parses JSON rows into each column's name, cells and kinds of cell, and line numbers.

        An array's rows have no line numbers. Returns `None` unless the file is an array of valid
        objects, or has one on each line.
        """

def strings_at(json: str, path: str) -> list[str] | None:
    """Returns the strings at a dotted path. `None` if there are none, or there is anything else."""

def seconds(values: Texts | Iterable[object], places: int = 0) -> _Times:
    """Converts numbers or clock times in units of `10**-places` seconds to seconds, or `None`."""

def first_reversed(starts: _Times, ends: _Times) -> int | None:
    """Returns the first row that ends before it starts."""

def unlikely_word_seconds(
    texts: _Texts,
    starts: _Times,
    ends: _Times,
    unit_is_assumed: bool,
    are_words: bool,
    fewest_words: int,
) -> float | None:
    """Returns how long the median word lasts, if that shows the times not to be seconds."""

def blank_rows(texts: _Texts) -> list[int]:
    """Returns the rows that are empty or only white space."""

def plain_integers(ids: _Texts) -> Texts:
    """Returns the ids with `2` for `2.0` or `2E+00`, if all are whole numbers and stay distinct."""

def join_texts(texts: _Texts) -> str:
    """Joins texts with spaces, except at a cut in a script that is written without them."""

def join_rows(texts: Texts, groups: Sequence[Sequence[int]]) -> Texts:
    """Joins, with spaces, the texts of each group that `group_rows` gave."""

def quoted_cells(values: Texts | Sequence[Any], spell: Callable[[Any], str]) -> Texts:
    """Quotes each text that surely needs no escaping, and gives any other value to `spell`."""

def delimited_lines(columns: Sequence[_Texts], delimiter: str) -> bytes | str:
    """Joins each row's cells into a line. Returns UTF-8, or a `str` if there is a surrogate."""

def read_braces(texts: Sequence[str], alternatives: Callable[[Any], object]) -> list[Any]:
    """Parses sclite's braces in each text, giving a string or an `alternatives`.

    A `ReadFault` has a row in place of a line.
    """

def ctm_choices(
    words: _Texts, tracks: Sequence[int], starts: _Times, alternatives: Callable[[Any], object]
) -> tuple[list[int], list[Any]]:
    """Parses a CTM's alternatives. Returns the earliest row and the text of each word or set."""

# A problem with `{}` for each example, the examples, the formats that could read the lines, and
# whether it counts only if every file shows it.
_Finding: TypeAlias = tuple[str, list[str], list[str], bool]

def examine_lines(lines: Sequence[str]) -> tuple[str | None, _Finding | None]:
    """Returns the format of lines that surely have ids, or any doubt that they are all speech."""

def examine_beside_ids(lines: Sequence[str], format: str) -> _Finding | None:
    """Finds anything in lines of that format that is neither an id nor speech."""

def examine_together(files: Sequence[Sequence[str]]) -> _Finding | None:
    """Finds ids that look like any word, but that occur once each in every file."""

def find_unspoken(lines: Sequence[str], others: Sequence[Sequence[str]]) -> _Finding | None:
    """Finds figures at one end of the lines, where one of `others` has nothing in their place."""

def are_fields_spoken(
    lines: Sequence[str], others: Sequence[Sequence[str]], speech: Sequence[_Texts]
) -> bool:
    """Returns whether `speech` has the doubted fields, or `others` have words in their place."""

def without_labels(
    inputs: Sequence[Sequence[tuple[_Texts, bool, bool, Sequence[int] | None, _Texts | None]]],
) -> list[tuple[Texts, Any, Sequence[int], list[str]] | None]:
    """Takes the speakers' labels out of each input's files, and joins the lines of each cue.

    A file is its lines, whether it may have labels, whether it is timed, and any cues and voices.
    For each that changes it gives the texts, any speakers, each row's first line, and the labels.
    """

def find_misfit(references: _Texts, hypotheses: _Texts) -> tuple[int, int, bool] | None:
    """Detects rows in the wrong order.

    Returns a row, the other side's row that it matches, and whether the sides are shifted.
    """

def first_untidy(ids: _Texts) -> int | None:
    """Returns the first row that is empty, or that has white space at an end."""

def first_difference(first: _Texts, second: _Texts) -> int | None:
    """Returns the first row in which two columns differ, or that only one of them has."""

def first_repeat(ids: _Texts, ignore_case: bool = False) -> tuple[int, int] | None:
    """Returns the first two rows of the id that is the first to occur again."""

def find_rows(wanted: _Texts, ids: _Texts, ignore_case: bool = False) -> list[int | None]:
    """Returns the row of each of `wanted` in `ids`, which are distinct, or `None`."""

def number_rows(rows: int, labels: Sequence[_Texts]) -> tuple[Sequence[int], Sequence[int]]:
    """Numbers the rows by their values in all `labels`. Also returns each number's first row."""

def group_rows(
    rows: int, labels: Sequence[_Texts], starts: _Times | None = None
) -> list[Sequence[int]]:
    """Groups the rows that agree in all of `labels`, each group in the order of `starts`."""

def likeness(first: _Texts, second: _Texts) -> list[float]:
    """Returns how alike each row's two texts are, from 0 to 1."""

def count_copied(samples: _Texts, texts: _Texts) -> int:
    """Returns how many of the samples are among the texts, apart from case and punctuation."""
