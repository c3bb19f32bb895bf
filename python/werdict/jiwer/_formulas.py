"""jiwer's measures from the four counts. It gives an `int` where there is nothing to divide by."""

from __future__ import annotations

from werdict._support import rates


def error_rate(hits: int, substitutions: int, deletions: int, insertions: int) -> float:
    """Returns the WER or CER or, with no reference tokens, the number of insertions."""
    length = hits + substitutions + deletions
    return (
        rates.error_rate(substitutions + deletions + insertions, length) if length else insertions
    )


def match_error_rate(hits: int, substitutions: int, deletions: int, insertions: int) -> float:
    """Returns the MER: the errors divided by the errors and hits together."""
    rate: float = rates.match_error_rate(substitutions + deletions + insertions, hits)
    return rate if hits + substitutions + deletions else int(rate)


def information_preserved(hits: int, substitutions: int, deletions: int, insertions: int) -> float:
    """Returns the WIP: the hits' share of the reference times their share of the hypothesis."""
    lengths = hits + substitutions + deletions, hits + substitutions + insertions
    preserved: float = rates.information_preserved(hits, *lengths)
    return preserved if all(lengths) else int(preserved)


def information_lost(hits: int, substitutions: int, deletions: int, insertions: int) -> float:
    """Returns the WIL, which is 1 minus the WIP."""
    return 1 - information_preserved(hits, substitutions, deletions, insertions)
