"""`-a`: jiwer's view, of the alignment that was scored."""

from __future__ import annotations

from werdict import _core
from werdict._support import rates
from werdict.jiwer import AlignmentChunk, CharacterOutput, WordOutput, visualize_alignment
from werdict.reporting.escaping import escape_controls
from werdict.scoring.settings import Settings


def alignment_text(alignments: _core.Alignments, settings: Settings) -> str:
    sides = alignments.references, alignments.hypotheses
    printable = _core.Tokens.cut(map(escape_controls, sides[0].lexicon().to_list()))
    alignments = alignments.with_sides(*(side.respelled(printable) for side in sides))
    references, hypotheses = alignments.word_lists()
    rows = references, hypotheses, alignments.chunk_lists(AlignmentChunk)
    hits, substitutions, deletions, insertions = alignments.total_counts()
    errors, paired = substitutions + deletions + insertions, hits + substitutions
    rate = rates.error_rate(errors, paired + deletions)
    counts = hits, substitutions, insertions, deletions
    if not settings.is_by_word:
        return visualize_alignment(CharacterOutput(*rows, rate, *counts))
    preserved = rates.information_preserved(hits, paired + deletions, paired + insertions)
    match_rate = rates.match_error_rate(errors, hits)
    return visualize_alignment(
        WordOutput(*rows, rate, match_rate, 1 - preserved, preserved, *counts)
    )
