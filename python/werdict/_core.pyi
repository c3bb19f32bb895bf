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

def dismiss_helpers() -> None:
    """Ends the threads that the current one keeps for its next large call."""

def simd_level() -> str:
    """The vector instructions in use: the fastest, unless `WERDICT_SIMD` names others."""

def simd_levels() -> list[str]:
    """The levels that this CPU can run, fastest first."""

def primary_language(tag: str) -> str:
    """The usual code of a tag's language. An unknown one is a `ValueError`."""

def unspaced_ranges() -> list[_Span]:
    """The first and last code point of each run of the scripts written without spaces."""

def count_accents(
    texts: _Texts, threads: int | None = None, counts_all: bool = False
) -> tuple[_Accents, _Accents | None]:
    """The counts of all texts, and those of the first that is not English even by itself."""

def apply_step(name: str, text: str, argument: str = "") -> str:
    """One step of the built-in stages."""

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
        """`joins` is which tokens that touched get no space: `"all"` or `"unspaced"`."""

    @staticmethod
    def fair(language: str, joins: bool) -> Normalizer: ...
    @staticmethod
    def whisper(language: str, spellings: Spellings | None) -> Normalizer:
        """With `spellings`, the English rules."""

    @staticmethod
    def standardizer() -> Normalizer:
        """The first stage of `basic` alone. It keeps the white space."""

    @staticmethod
    def tokenizer(language: str, name: str) -> Normalizer:
        """The second stage alone, or a variant of it."""

    @staticmethod
    def folding(language: str, lowers: bool) -> Normalizer:
        """The third stage alone, for which the whole text is one token."""

    def replacing(self, phrases: _Texts, substitutes: _Texts) -> Normalizer:
        """The same, followed by replacements that have been through it already."""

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
        """One that tidies only as it is told to, and by default counts every space.

        `separators` is the white space that is read as a space. `collapse` makes one space of two
        or more white-space characters of any kind, and `strip` drops them from the ends.
        """

    def reconciling(self, rules: NumberRules, joins_words: bool) -> Pipeline:
        """Returns the same pipeline, except that it reconciles the hypothesis of each pair."""

    def reconcile(
        self, references: Tokens, hypotheses: Tokens, threads: int | None = None
    ) -> Tokens:
        """Reconciles hypotheses that have been cut into words already."""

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
        """Each text as it is just before it is cut."""

    def encode(
        self, texts: _Texts, side: _Side = "reference", threads: int | None = None
    ) -> Tokens: ...
    def encode_pair(
        self, references: _Texts, hypotheses: _Texts, threads: int | None = None
    ) -> tuple[Tokens, Tokens, bytes]:
        """Both sides in one lexicon, and the fingerprints of `pair_counts`, little-endian."""

@final
class Texts:
    """One side's transcripts, checked, and safe from later edits to their source."""

    def __new__(cls, values: str | Iterable[object], side: _Side) -> Texts: ...
    @staticmethod
    def from_arrow(column: object, side: _Side) -> Texts: ...
    def __len__(self) -> int: ...
    def __getitem__(self, row: int, /) -> str: ...
    def to_list(self) -> list[str]: ...
    def take(self, rows: _Rows) -> Texts:
        """Those rows, in that order, without a copy of their text."""

@final
class Tokens:
    """A row of tokens for each text. Their spans, in code points, are found on request."""

    @staticmethod
    def from_lists(token_lists: Iterable[Iterable[str]]) -> Tokens:
        """Tokens with no texts, whose spans are empty."""

    @staticmethod
    def cut(texts: _Texts, spans: Sequence[Sequence[_Span]] | None = None) -> Tokens:
        """The tokens at `spans` of each text or, with no spans, each text as one token."""

    @staticmethod
    def concat(groups: tuple[list[Tokens], list[Tokens]]) -> tuple[Tokens, Tokens]:
        """Joins the rows of each group, in one lexicon."""

    def __len__(self) -> int: ...
    def lexicon(self) -> Texts:
        """The distinct tokens by id. Other `Tokens` may share it."""

    def has_unspaced(self) -> bool:
        """Whether the lexicon has a script that is written without spaces."""

    def texts(self) -> Texts: ...
    def ids(self) -> NDArray[np.uint32]: ...
    def lengths(self) -> NDArray[np.int64]: ...
    def to_lists(self) -> list[list[str]]: ...
    def spans(self, row: int) -> list[_Span]:
        """They never go backwards, but tokens that were made of one word share its span."""

    def joined(self) -> Texts:
        """Each row's tokens, with a space wherever two did not touch."""

    def reconciled_rows(self) -> NDArray[np.int64]:
        """The rows that reconciling may have changed."""

    def replacing(self, rows: NDArray[np.int64], others: Tokens) -> Tokens: ...
    def spelled(self) -> Texts:
        """Returns each row's tokens, with a space between each two."""

    def shown_in(self, texts: _Texts) -> Tokens:
        """Returns the same tokens in other texts, whose characters have the same places."""

    def respaced(self, terms: Tokens) -> Tokens:
        """Replaces each run of tokens that has the letters of a term with the term's tokens."""

    def expanded(self, table: Tokens) -> Tokens:
        """Replaces each token with the row of `table` that has its id, and was cut from it."""

    def respelled(self, table: Tokens) -> Tokens:
        """The same where each row of `table` is one token. The spans stay."""

    def placed_in(self, originals: _Texts, pipeline: Pipeline | None = None) -> Tokens:
        """Moves the spans to `originals`, which `pipeline` or a user's function rewrote."""

    def take(self, rows: _Rows) -> Tokens: ...

def count_marks(
    references: Tokens, hypotheses: Tokens, forms: Tokens, is_mark: list[bool]
) -> NDArray[np.int64]:
    """Shape (4, pairs): punctuation marks on each side, those paired, and those that are right."""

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
    def of_choices(
        choices: _Choices,
        hypotheses: Tokens,
        costs: _Costs,
        compounds: str | None,
        threads: int | None,
        marks: tuple[bool, bool] = ...,
    ) -> Alignments:
        """For references with alternatives. `marks` heeds optional words, and fragments."""

    @staticmethod
    def favouring_terms(
        references: Tokens,
        hypotheses: Tokens,
        in_references: TermMatches,
        in_hypotheses: TermMatches,
    ) -> Alignments:
        """Among each pair's cheapest alignments, one that matches the most term tokens."""

    @staticmethod
    def concat(parts: Sequence[Alignments]) -> Alignments: ...
    @staticmethod
    def restored(state: dict[str, Any]) -> Alignments: ...
    def stored(self) -> dict[str, Any]:
        """Built-in types only, for a pickle."""

    def __len__(self) -> int: ...
    @property
    def references(self) -> Tokens: ...
    @property
    def hypotheses(self) -> Tokens: ...
    def with_sides(self, references: Tokens, hypotheses: Tokens) -> Alignments:
        """The same operations on the same tokens, respelled or placed elsewhere."""

    def take(self, rows: _Rows) -> Alignments: ...
    def by_error(self, wanted: NDArray[np.bool_]) -> Alignments:
        """The error alignments of the `wanted` rows, anchored at these hits."""

    def counts(self, threads: int | None = None) -> NDArray[np.int64]:
        """Shape (4, pairs): hits, substitutions, deletions and insertions."""

    def packed_counts(self, threads: int | None) -> tuple[bytes, tuple[int, int, int, int]]:
        """The counts and their sums, as `pair_counts` gives them."""

    def has_unspaced(self) -> bool: ...
    def total_counts(self) -> tuple[int, int, int, int]: ...
    def insertions_in_runs(self, shortest: int) -> NDArray[np.int64]: ...
    def failures(self, is_by_word: bool) -> dict[str, NDArray[np.bool_]]: ...
    def stand_ins(self, matches: TermMatches) -> Texts:
        """What the hypotheses have in the places of the references' `matches`."""

    def values(self, is_english: NDArray[np.bool_]) -> list[TermMatches]:
        """Under `fair`, the references' values, and the hypotheses' where an error is near one."""

    def value_outcomes(
        self, said: TermMatches, heard: TermMatches
    ) -> tuple[list[bool], list[Texts], list[int], tuple[list[int], Texts]]:
        """Whether each of `said` is right; both sides of the rest; the rows of the wrong ones among
        `heard`; and the rows and texts of the invented ones."""

    @staticmethod
    def suspects(systems: Sequence[Alignments]) -> list[tuple[int, _Span, _Span, list[int]]]:
        """Errors that all share: the row, the reference tokens, the first's steps, ids heard."""

    def term_outcomes(
        self, side: _Side, matches: TermMatches
    ) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
        """The fields of `dataset.key_terms.Outcomes`: the first, and then the rest."""

    def closeness(
        self, matches: TermMatches, form_of: _FormOf
    ) -> tuple[Texts, Texts, Texts, list[int]]:
        """For each term: itself, what stands for it, the whole tokens of that, and its cut ends."""

    def ops(
        self, row: int, op_class: type, types: tuple[int, ...], container: type[_Chunk]
    ) -> _Chunk:
        """A tuple of class `container`, whose operations have a `type`, a `src` and `_fields`."""

    def op_fields(self, row: int, form_of: _FormOf = None) -> list[tuple[Any, ...]]:
        """The arguments of each `Op` between its type and its `src`."""

    def step_columns(self, form_of: _FormOf = None) -> dict[str, Any]:
        """The fields of `scoring.step_columns.StepColumns`."""

    def confusions(self, most: int) -> list[tuple[list[str], list[str], int]]:
        """The commonest runs of errors: each side's words, and the count."""

    def word_lists(self) -> list[list[list[str]]]:
        """Each side's rows of words, as `chunk_lists` counts them."""

    def chunk_lists(self, chunk_class: type[_Chunk]) -> list[list[_Chunk]]:
        """Each run of one operation as an `AlignmentChunk`."""

@final
class DefaultPipelines:
    """Pipelines, each with its split and the lists and dicts that hold its state."""

    def __new__(
        cls, pipelines: list[tuple[object, Pipeline | None, list[object]]]
    ) -> DefaultPipelines: ...
    def split(self, reference_transform: object, hypothesis_transform: object) -> Pipeline | None:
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

    def __new__(cls, terms: Tokens, texts: Tokens, keep_nested: bool) -> TermMatches: ...
    @staticmethod
    def concat(parts: list[TermMatches]) -> TermMatches: ...
    def take(self, rows: _Rows) -> TermMatches: ...
    def filtered(self, is_kept: NDArray[np.bool_]) -> TermMatches: ...
    def columns(self) -> NDArray[np.int64]:
        """Shape (3, matches): the first token, the token after the last, and the term."""

    def counts(self) -> NDArray[np.int64]:
        """The number of matches in each row."""

    def spans(self, texts: Tokens) -> NDArray[np.int64]:
        """Shape (2, matches): where each starts and ends in its text."""

def total_distance(
    references: _Column,
    hypotheses: _Column,
    pipeline: Pipeline | None = None,
    threads: int | None = None,
) -> tuple[int, int]:
    """Errors and reference length."""

def total_counts(
    references: _Column,
    hypotheses: _Column,
    pipeline: Pipeline | None = None,
    threads: int | None = None,
) -> tuple[int, int, int, int]:
    """Hits, substitutions, deletions and insertions."""

def pair_distances(
    references: _Column,
    hypotheses: _Column,
    pipeline: Pipeline | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]:
    """As `total_distance`, with shape (2, pairs)."""

def pair_counts(
    references: _Column,
    hypotheses: _Column,
    pipeline: Pipeline | None = None,
    threads: int | None = None,
) -> tuple[bytes, tuple[int, int, int, int], bytes, bool]:
    """Each pair's four counts as little-endian 32-bit numbers, and then their sums.

    Of texts, it also gives a hash of each reference, and whether any has an unspaced script.
    """

def distances_to_others(
    texts: Texts, counts: _Numbers, pipeline: Pipeline, threads: int | None
) -> _Numbers:
    """Shape (2, texts): the summed distance to the others of its clip of `counts`; the length."""

def resampled_sums(
    columns: NDArray[np.float64], draws: list[int], seed: int
) -> NDArray[np.float64]:
    """Bootstrap sums, of so many rows each: shape (columns, rows) to (columns, resamples)."""

class MeetingRefusal(ValueError):
    """The arguments are a recording's number and its limit: `SpeakerPairs`, `States` or `Cells`."""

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
    def order(self) -> _Numbers: ...
    def cut(self, heard: Turns, words: Tokens, spares: _Rows) -> tuple[Texts, DealtWords]:
        """What each segment here takes of the words of `heard`, whose recordings are the same.

        Where one has no segment here, the words of each row go to its segment in `spares`.
        """

    def recording_alignments(self, alignments: Alignments, dealt: DealtWords) -> _RecordingFields:
        """Of an alignment for each segment here with the words that it was dealt."""

@final
class DealtWords:
    """The speaker and the time of each word that `Turns.cut` dealt."""

@final
class Runs:
    """Each speaker's consecutive segments, or only those of `single_words`, as one text."""

    def __new__(cls, turns: Turns, texts: _Texts, single_words: bool) -> Runs: ...
    def texts(self) -> Texts: ...
    def deal(self, tokens: Tokens, threads: int | None) -> TimedTokens:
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

    def counts(self) -> _Numbers: ...
    def summaries(
        self,
    ) -> list[
        tuple[list[tuple[int | None, list[int]]], list[tuple[int, int | None]], list[int], bool]
    ]:
        """Counts by speaker, each hypothesis speaker's partner, numbers of speakers, exactness."""

    def targets(self, side: int) -> _Numbers:
        """For each segment of one side, the speaker of the other side that it went to, or -1."""

    def recording_alignments(self) -> _RecordingFields: ...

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
# The transcript, the pieces, and the audio events and copied channels that were left out.
_Recording: TypeAlias = tuple[str, _Pieces, list[str], list[str]]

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

    def stm(self) -> tuple[list[Texts], Sequence[int], list[int], list[int]]:
        """The five fields, labels and words; lines; the rows with marks; and the ignored rows."""

    def nlp(self) -> tuple[_Pieces, Sequence[int]]:
        """A row for each word with times and each run of words without, and each row's line."""

    def subtitles(self, is_vtt: bool) -> tuple[_Pieces, Sequence[int], int | None, bool, bool]:
        """A row for each line of each cue; each one's line of times; the first with odd settings.

        Last are whether highlighted copies, and rolled-up lines, were left out.
        """

    def service_result(
        self,
    ) -> tuple[list[str], str | None, tuple[str, str] | None, _Recording | None] | None:
        """The keys; the service, or `""` for a bare text; the kind and detail of any refusal.

        `None` unless the file is one valid JSON object.
        """

    def json_rows(self) -> tuple[list[tuple[str, Texts, bytes]], Sequence[int]] | None:
        """Each column's name, cells and kinds of cell, and unless in an array, each row's line.

        `None` unless the file is an array of valid objects, or has one on each line.
        """

def strings_at(json: str, path: str) -> list[str] | None:
    """The strings at a dotted path. `None` if there are none, or there is anything else."""

def seconds(values: Texts | Iterable[object], places: int = 0) -> _Times:
    """Each number or clock's time, in units of `10**-places` seconds, or else `None`."""

def first_reversed(starts: _Times, ends: _Times) -> int | None:
    """The first row that ends before it starts."""

def median_word_seconds(texts: _Texts, starts: _Times, ends: _Times) -> tuple[float, int]:
    """How long the median word lasts, and how many timed words there are."""

def blank_rows(texts: _Texts) -> list[int]: ...
def join_texts(texts: _Texts) -> str:
    """The texts with spaces between, except at a cut in a script that is written without them."""

def join_rows(texts: Texts, groups: Sequence[Sequence[int]]) -> Texts:
    """The texts in each of the groups that `group_rows` gave, with spaces between."""

def read_braces(texts: Sequence[str], alternatives: Callable[[Any], object]) -> list[Any]:
    """Each text as a string or as `alternatives`. A `ReadFault` has a row in place of a line."""

def ctm_choices(
    words: _Texts, tracks: Sequence[int], starts: _Times, alternatives: Callable[[Any], object]
) -> tuple[list[int], list[Any]]:
    """For each word or set of alternatives, its earliest row and its text, as above."""

# A problem with `{}` for each example, the examples, the formats that could read the lines, and
# whether it counts only if every file shows it.
_Finding: TypeAlias = tuple[str, list[str], list[str], bool]

def examine_lines(lines: Sequence[str]) -> tuple[str | None, _Finding | None]:
    """The format of lines that surely have ids, or else any doubt that they are only speech."""

def examine_beside_ids(lines: Sequence[str], format: str) -> _Finding | None:
    """What lines in that format hold that is neither their ids nor speech."""

def examine_together(files: Sequence[Sequence[str]]) -> _Finding | None:
    """Ids that look like any word, but that occur once each in every file."""

def find_unspoken(lines: Sequence[str], others: Sequence[Sequence[str]]) -> _Finding | None:
    """Figures at one end of the lines, where one of the `others` has nothing in their place."""

def are_fields_spoken(
    lines: Sequence[str], others: Sequence[Sequence[str]], speech: Sequence[_Texts]
) -> bool:
    """Whether `speech` has the fields in doubt, or `others` have other words in their place."""

def without_labels(
    inputs: Sequence[Sequence[tuple[_Texts, bool, bool, Sequence[int] | None, _Texts | None]]],
) -> list[tuple[Texts, Any, Sequence[int], list[str]] | None]:
    """Takes the speakers' labels out of each input's files, and joins the lines of each cue.

    A file is its lines, whether it may have labels, whether it is timed, and any cues and voices.
    For each that changes it gives the texts, any speakers, each row's first line, and the labels.
    """

def find_misfit(references: _Texts, hypotheses: _Texts) -> tuple[int, int, bool] | None:
    """A row, the other row that it matches, and whether by a shift, if the order is wrong."""

def first_untidy(ids: _Texts) -> int | None:
    """The first row that is empty, or that has white space at an end."""

def first_difference(first: _Texts, second: _Texts) -> int | None:
    """The first row in which two columns differ, or that only one of them has."""

def first_repeat(ids: _Texts, ignore_case: bool = False) -> tuple[int, int] | None:
    """The first two rows of the id that is the first to occur again."""

def find_rows(wanted: _Texts, ids: _Texts, ignore_case: bool = False) -> list[int | None]:
    """For each of `wanted`, its row in `ids`, which are distinct."""

def number_rows(rows: int, labels: Sequence[_Texts]) -> tuple[Sequence[int], Sequence[int]]:
    """A number for each row, shared by those that agree in all `labels`, and each one's first."""

def group_rows(
    rows: int, labels: Sequence[_Texts], starts: _Times | None = None
) -> list[Sequence[int]]:
    """The rows that agree in all of `labels`, each group in the order of `starts`."""

def likeness(first: _Texts, second: _Texts) -> list[float]:
    """How alike each row's two texts are, from 0 to 1."""

def count_copied(samples: _Texts, texts: _Texts) -> int:
    """How many of the samples are among the texts, apart from case and punctuation."""
