"""`-a`: jiwer's view, of the alignment that was scored."""

from __future__ import annotations

from collections.abc import Sequence

from werdict import _core
from werdict._support import rates
from werdict.evaluation.totals import Total
from werdict.jiwer import AlignmentChunk, CharacterOutput, WordOutput, visualize_alignment
from werdict.reporting.escaping import escape_controls


def alignments_text(totals: Sequence[Total]) -> str:
    """Returns each system's alignments, under its name if there are several."""
    return "\n".join(
        f"=== SYSTEM {escape_controls(each.name)} ===\n\n" * (len(totals) > 1)
        + _alignment_text(each.alignments, each.is_by_word)
        for each in totals
        if each.alignments is not None
    )


def _alignment_text(alignments: _core.Alignments, is_by_word: bool) -> str:
    """Formats one system's alignments as `visualize_alignment` does."""
    sides = alignments.references, alignments.hypotheses
    printable = _core.Tokens.cut(map(escape_controls, sides[0].lexicon().to_list()))
    alignments = alignments.with_sides(*(side.respelled(printable) for side in sides))
    references, hypotheses = alignments.word_lists()
    rows = references, hypotheses, alignments.chunk_lists(AlignmentChunk)
    hits, substitutions, deletions, insertions = alignments.total_counts()
    errors, paired = substitutions + deletions + insertions, hits + substitutions
    rate = rates.error_rate(errors, paired + deletions)
    counts = hits, substitutions, insertions, deletions
    if not is_by_word:
        return visualize_alignment(CharacterOutput(*rows, rate, *counts))
    preserved = rates.information_preserved(hits, paired + deletions, paired + insertions)
    match_rate = rates.match_error_rate(errors, hits)
    return visualize_alignment(
        WordOutput(*rows, rate, match_rate, 1 - preserved, preserved, *counts)
    )
