"""All measures, the tokens and the alignments, from one call."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from werdict import _core
from werdict._support.columns import Side, Values
from werdict.jiwer import _formulas
from werdict.jiwer._lazy import LazyFields, make_lazy
from werdict.jiwer._pipeline import Prepared, Transform, prepare
from werdict.jiwer.transformations import cer_default, wer_default

__all__ = ["AlignmentChunk", "CharacterOutput", "WordOutput", "process_characters", "process_words"]


@dataclass
class AlignmentChunk:
    """A run of one operation in an alignment.

    Its `type` is `equal`, `substitute`, `insert` or `delete`. The indices count tokens, and the
    ends are exclusive.
    """

    type: str
    ref_start_idx: int
    ref_end_idx: int
    hyp_start_idx: int
    hyp_end_idx: int

    def __post_init__(self) -> None:
        if self.type == "replace":
            self.type = "substitute"
        if self.type not in ("equal", "substitute", "insert", "delete"):
            raise ValueError(f"type must be equal, substitute, insert or delete, not {self.type!r}")
        for side in ("ref", "hyp"):
            start, end = getattr(self, f"{side}_start_idx"), getattr(self, f"{side}_end_idx")
            if start > end:
                raise ValueError(f"{side}_start_idx={start} is larger than {side}_end_idx={end}")


@dataclass
class WordOutput(LazyFields):
    """The measures, tokens and alignments that `process_words` found.

    The lists are built when they are first read.

    Attributes:
        references: The words of each reference, after its transform.
        hypotheses: The words of each hypothesis, after its transform.
        alignments: For each pair, the runs of operations from the reference to the hypothesis.
        wer: The word error rate.
        mer: The match error rate.
        wil: The word information lost.
        wip: The word information preserved.
        hits: The number of words that are right.
        substitutions: The number of words that were replaced by another.
        insertions: The number of words that only a hypothesis has.
        deletions: The number of words that only a reference has.
    """

    references: list[list[str]]
    hypotheses: list[list[str]]
    alignments: list[list[AlignmentChunk]]
    wer: float
    mer: float
    wil: float
    wip: float
    hits: int
    substitutions: int
    insertions: int
    deletions: int


@dataclass
class CharacterOutput(LazyFields):
    """The measures, tokens and alignments that `process_characters` found.

    The lists are built when they are first read.

    Attributes:
        references: The characters of each reference, after its transform.
        hypotheses: The characters of each hypothesis, after its transform.
        alignments: For each pair, the runs of operations from the reference to the hypothesis.
        cer: The character error rate.
        hits: The number of characters that are right.
        substitutions: The number of characters that were replaced by another.
        insertions: The number of characters that only a hypothesis has.
        deletions: The number of characters that only a reference has.
    """

    references: list[list[str]]
    hypotheses: list[list[str]]
    alignments: list[list[AlignmentChunk]]
    cer: float
    hits: int
    substitutions: int
    insertions: int
    deletions: int


_Output = TypeVar("_Output", WordOutput, CharacterOutput)
_Source = tuple[Prepared, tuple[int, int, int, int]]


def process_words(
    reference: str | list[str] | Values,
    hypothesis: str | list[str] | Values,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> WordOutput:
    """Scores by word, and keeps the words and their alignments.

    Args:
        reference: What was said: one string, or a list or column of them.
        hypothesis: What the recognizer wrote, in the same order.
        reference_transform: Turns the references into lists of words. The default, `wer_default`,
            splits at white space, so case and punctuation count.
        hypothesis_transform: Does the same for the hypotheses.

    Returns:
        All four rates, the counts, and what `visualize_alignment` needs.

    Example:
        >>> process_words("open the gate now", "open a gate now").substitutions
        1
    """
    return _count(
        WordOutput, prepare(reference, hypothesis, reference_transform, hypothesis_transform)
    )


def process_characters(
    reference: str | list[str] | Values,
    hypothesis: str | list[str] | Values,
    reference_transform: Transform = cer_default,
    hypothesis_transform: Transform = cer_default,
) -> CharacterOutput:
    """Scores by character, and keeps the characters and their alignments.

    Args:
        reference: What was said: one string, or a list or column of them.
        hypothesis: What the recognizer wrote, in the same order.
        reference_transform: Turns the references into lists of characters. The default,
            `cer_default`, trims the ends and counts spaces, so case and punctuation count.
        hypothesis_transform: Does the same for the hypotheses.

    Returns:
        The rate, the counts, and what `visualize_alignment` needs.

    Example:
        >>> process_characters("gate", "late").hits
        3
    """
    return _count(
        CharacterOutput, prepare(reference, hypothesis, reference_transform, hypothesis_transform)
    )


def _count(kind: type[_Output], prepared: Prepared) -> _Output:
    """Counts the edits, and returns an output of `kind` whose other fields are lazy."""
    counts = _core.total_counts(*prepared)
    output = object.__new__(kind)
    output._source = prepared, counts
    output.hits, output.substitutions, output.deletions, output.insertions = counts
    return output


def _tokens(source: _Source, side: Side) -> list[list[str]]:
    """Returns one side's tokens, as a list for each text."""
    references, hypotheses, split = source[0]
    rows = references if side == "reference" else hypotheses
    tokens: _core.Tokens = rows if split is None else split.encode(rows, side)
    return tokens.to_lists()


def _chunks(source: _Source) -> list[list[AlignmentChunk]]:
    """Aligns each pair, and returns its runs of operations."""
    references, hypotheses, split = source[0]
    if split is not None:
        references, hypotheses, _ = split.encode_pair(references, hypotheses)
    return _core.Alignments(references, hypotheses).chunk_lists(AlignmentChunk)


def _of_counts(formula: Callable[[int, int, int, int], float]) -> Callable[[_Source], float]:
    """Adapts a formula over the four counts to take an output's `_source`."""
    return lambda source: formula(*source[1])


for _kind in (WordOutput, CharacterOutput):
    make_lazy(
        _kind,
        references=lambda source: _tokens(source, "reference"),
        hypotheses=lambda source: _tokens(source, "hypothesis"),
        alignments=_chunks,
    )
make_lazy(
    WordOutput,
    wer=_of_counts(_formulas.error_rate),
    mer=_of_counts(_formulas.match_error_rate),
    wil=_of_counts(_formulas.information_lost),
    wip=_of_counts(_formulas.information_preserved),
)
make_lazy(CharacterOutput, cer=_of_counts(_formulas.error_rate))
