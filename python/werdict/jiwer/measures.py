"""One measure for a batch or a pair."""

from __future__ import annotations

from werdict._core import total_counts, total_distance
from werdict._support.columns import Values
from werdict.jiwer import _formulas
from werdict.jiwer._pipeline import DEFAULTS, Transform, prepare
from werdict.jiwer.transformations import cer_default, wer_default

__all__ = ["cer", "mer", "wer", "wil", "wip"]

_default_distance = DEFAULTS.distance


def wer(
    reference: str | list[str] | Values | None = None,
    hypothesis: str | list[str] | Values | None = None,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> float:
    """Returns the word error rate (WER), as jiwer computes it.

    Args:
        reference: What was said: one string, or a list or column of them.
        hypothesis: What the recognizer wrote, in the same order.
        reference_transform: Turns the references into lists of words. The default, `wer_default`,
            splits at white space, so case and punctuation count.
        hypothesis_transform: Does the same for the hypotheses.

    Returns:
        The substitutions, deletions and insertions of all the pairs, divided by their reference
        words. With no reference word, it is the number of insertions.

    Example:
        >>> wer("open the gate now", "open a gate now")
        0.25
    """
    errors, length = _default_distance(
        reference, hypothesis, reference_transform, hypothesis_transform
    ) or total_distance(*prepare(reference, hypothesis, reference_transform, hypothesis_transform))
    return errors / length if length else errors


def cer(
    reference: str | list[str] | Values | None = None,
    hypothesis: str | list[str] | Values | None = None,
    reference_transform: Transform = cer_default,
    hypothesis_transform: Transform = cer_default,
) -> float:
    """Returns the character error rate (CER), as jiwer computes it.

    Args:
        reference: What was said: one string, or a list or column of them.
        hypothesis: What the recognizer wrote, in the same order.
        reference_transform: Turns the references into lists of characters. The default,
            `cer_default`, trims the ends and counts spaces, so case and punctuation count.
        hypothesis_transform: Does the same for the hypotheses.

    Returns:
        The errors of all the pairs, divided by their reference characters.

    Example:
        >>> cer("gate", "late")
        0.25
    """
    return wer(reference, hypothesis, reference_transform, hypothesis_transform)


def mer(
    reference: str | list[str] | Values | None = None,
    hypothesis: str | list[str] | Values | None = None,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> float:
    """Returns the match error rate (MER), which unlike the WER cannot exceed 1.

    Args:
        reference: What was said: one string, or a list or column of them.
        hypothesis: What the recognizer wrote, in the same order.
        reference_transform: Turns the references into lists of words. The default, `wer_default`,
            splits at white space, so case and punctuation count.
        hypothesis_transform: Does the same for the hypotheses.

    Returns:
        The errors, divided by the errors and the hits together.

    Example:
        >>> mer("open gate", "open the old gate")
        0.5
    """
    prepared = prepare(reference, hypothesis, reference_transform, hypothesis_transform)
    return _formulas.match_error_rate(*total_counts(*prepared))


def wil(
    reference: str | list[str] | Values | None = None,
    hypothesis: str | list[str] | Values | None = None,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> float:
    """Returns the word information lost (WIL).

    Args:
        reference: What was said: one string, or a list or column of them.
        hypothesis: What the recognizer wrote, in the same order.
        reference_transform: Turns the references into lists of words. The default, `wer_default`,
            splits at white space, so case and punctuation count.
        hypothesis_transform: Does the same for the hypotheses.

    Returns:
        1 less `wip`.

    Example:
        >>> wil("open the gate now", "open a gate now")
        0.4375
    """
    prepared = prepare(reference, hypothesis, reference_transform, hypothesis_transform)
    return _formulas.information_lost(*total_counts(*prepared))


def wip(
    reference: str | list[str] | Values | None = None,
    hypothesis: str | list[str] | Values | None = None,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> float:
    """Returns the word information preserved (WIP).

    Args:
        reference: What was said: one string, or a list or column of them.
        hypothesis: What the recognizer wrote, in the same order.
        reference_transform: Turns the references into lists of words. The default, `wer_default`,
            splits at white space, so case and punctuation count.
        hypothesis_transform: Does the same for the hypotheses.

    Returns:
        The hits' share of the reference words, times their share of the hypothesis words.

    Example:
        >>> wip("open the gate now", "open a gate now")
        0.5625
    """
    prepared = prepare(reference, hypothesis, reference_transform, hypothesis_transform)
    return _formulas.information_preserved(*total_counts(*prepared))
