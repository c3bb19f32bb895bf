"""All measures, the tokens and the alignments, from one call."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from werdict import _core
from werdict._support.columns import Side
from werdict.jiwer import _formulas
from werdict.jiwer._lazy import LazyFields, make_lazy
from werdict.jiwer._pipeline import Prepared, Transform, prepare
from werdict.jiwer.transformations import cer_default, wer_default

__all__ = ["AlignmentChunk", "CharacterOutput", "WordOutput", "process_characters", "process_words"]


@dataclass
class AlignmentChunk:
    """A run of one operation: `equal`, `substitute`, `insert` or `delete`. Ends are exclusive."""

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
    reference: Any,
    hypothesis: Any,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> WordOutput:
    """Scores by word. The token lists and alignments are built when they are first read."""
    return _count(
        WordOutput, prepare(reference, hypothesis, reference_transform, hypothesis_transform)
    )


def process_characters(
    reference: Any,
    hypothesis: Any,
    reference_transform: Transform = cer_default,
    hypothesis_transform: Transform = cer_default,
) -> CharacterOutput:
    """As `process_words`, with transforms that split into characters."""
    return _count(
        CharacterOutput, prepare(reference, hypothesis, reference_transform, hypothesis_transform)
    )


def _count(kind: type[_Output], prepared: Prepared) -> _Output:
    counts = _core.total_counts(*prepared)
    output = object.__new__(kind)
    output._source = prepared, counts
    output.hits, output.substitutions, output.deletions, output.insertions = counts
    return output


def _tokens(source: _Source, side: Side) -> list[list[str]]:
    references, hypotheses, split = source[0]
    rows = references if side == "reference" else hypotheses
    tokens: _core.Tokens = rows if split is None else split.encode(rows, side)
    return tokens.to_lists()


def _chunks(source: _Source) -> list[list[AlignmentChunk]]:
    references, hypotheses, split = source[0]
    if split is not None:
        references, hypotheses, _ = split.encode_pair(references, hypotheses)
    return _core.Alignments(references, hypotheses).chunk_lists(AlignmentChunk)


def _of_counts(formula: Callable[[int, int, int, int], float]) -> Callable[[_Source], float]:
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
