"""`-a`: jiwer's view, of the alignment that was scored."""

from __future__ import annotations

from itertools import groupby

from werdict._core import chunk_lists
from werdict.jiwer import AlignmentChunk, CharacterOutput, WordOutput, visualize_alignment
from werdict.reporting.escaping import escape_controls
from werdict.reporting.steps import JOINS_HYPOTHESIS, JOINS_REFERENCE, Kind
from werdict.scoring import AlignedPairs


def alignment_text(aligned: AlignedPairs) -> str:
    scores = aligned.scores
    tokens = list(map(escape_controls, aligned.tokens))
    references, hypotheses = (
        [[tokens[token] for token in side.row(row)] for row in range(len(scores))]
        for side in (aligned.references, aligned.hypotheses)
    )
    alignments = chunk_lists(aligned.ops, AlignmentChunk)
    if scores.options.merge_compounds:
        for row, chunks in enumerate(alignments):
            ops = aligned.ops.row(row)
            references[row] = _with_compounds(references[row], ops, JOINS_REFERENCE, Kind.INSERTION)
            hypotheses[row] = _with_compounds(hypotheses[row], ops, JOINS_HYPOTHESIS, Kind.DELETION)
            runs = zip(chunks, groupby(ops), strict=True)
            shown = [chunk for chunk, (op, _) in runs if op < JOINS_REFERENCE]
            # A pair without errors is left out, and jiwer knows one by its single chunk.
            alignments[row] = shown if any(chunk.type != "equal" for chunk in shown) else []
    counts = scores.hits, scores.substitutions, scores.insertions, scores.deletions
    if scores.options.unit in ("char", "grapheme"):
        return visualize_alignment(
            CharacterOutput(references, hypotheses, alignments, scores.rate, *counts)
        )
    rates = scores.rate, scores.mer, scores.wil, scores.wip
    return visualize_alignment(WordOutput(references, hypotheses, alignments, *rates, *counts))


def _with_compounds(words: list[str], ops: bytes, own_join: int, absent: int) -> list[str]:
    """Each compound as one token. Chunks count a join as a token, so it keeps a place."""
    remaining = iter(words)
    tokens, compound = [], []
    for op in ops:
        if op >= JOINS_REFERENCE:
            tokens.append("")
            compound += [next(remaining)] if op == own_join else []
        elif op != absent:
            tokens.append(" ".join([*compound, next(remaining)]))
            compound = []
    return tokens
