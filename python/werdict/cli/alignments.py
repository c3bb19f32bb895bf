"""`-a`: jiwer's view, of the alignment that was scored."""

from __future__ import annotations

from itertools import groupby

from werdict.jiwer import AlignmentChunk, CharacterOutput, WordOutput, visualize_alignment
from werdict.reporting.escaping import escape_controls
from werdict.scoring import AlignedPairs

_HIT, _INSERTION, _DELETION, _SUBSTITUTION, _JOIN_REFERENCE, _JOIN_HYPOTHESIS = range(6)
_CHUNK_TYPES = ("equal", "insert", "delete", "substitute")


def alignment_text(aligned: AlignedPairs) -> str:
    scores = aligned.scores
    tokens = list(map(escape_controls, aligned.tokens))
    references, hypotheses, alignments = [], [], []
    for row in range(len(scores)):
        said = [tokens[token] for token in aligned.references.row(row)]
        heard = [tokens[token] for token in aligned.hypotheses.row(row)]
        ops = aligned.ops.row(row)
        if scores.options.merge_compounds:
            said, heard, ops = _with_compounds_as_tokens(said, heard, ops)
        references.append(said)
        hypotheses.append(heard)
        alignments.append(_chunks(ops))
    counts = scores.hits, scores.substitutions, scores.insertions, scores.deletions
    if scores.options.unit in ("char", "grapheme"):
        return visualize_alignment(
            CharacterOutput(references, hypotheses, alignments, scores.rate, *counts)
        )
    rates = scores.rate, scores.mer, scores.wil, scores.wip
    return visualize_alignment(WordOutput(references, hypotheses, alignments, *rates, *counts))


def _with_compounds_as_tokens(
    said: list[str], heard: list[str], ops: bytes
) -> tuple[list[str], list[str], bytes]:
    def merged(words: list[str], join: int, absent: tuple[int, int]) -> list[str]:
        tokens, compound = [], []
        for word, op in zip(words, (op for op in ops if op not in absent), strict=True):
            compound.append(word)
            if op != join:
                tokens.append(" ".join(compound))
                compound = []
        return tokens

    return (
        merged(said, _JOIN_REFERENCE, (_INSERTION, _JOIN_HYPOTHESIS)),
        merged(heard, _JOIN_HYPOTHESIS, (_DELETION, _JOIN_REFERENCE)),
        bytes(op for op in ops if op < _JOIN_REFERENCE),
    )


def _chunks(ops: bytes) -> list[AlignmentChunk]:
    chunks = []
    said = heard = 0
    for op, run in groupby(ops):
        length = len(list(run))
        said_end = said + length * (op != _INSERTION)
        heard_end = heard + length * (op != _DELETION)
        chunks.append(AlignmentChunk(_CHUNK_TYPES[op], said, said_end, heard, heard_end))
        said, heard = said_end, heard_end
    return chunks
