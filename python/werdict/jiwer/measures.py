"""One measure for a batch or a pair."""

from __future__ import annotations

from typing import Any

from werdict._core import total_distance
from werdict.jiwer._pipeline import NotAStringError, Transform, default_split, prepare
from werdict.jiwer.process import process_words
from werdict.jiwer.transformations import cer_default, wer_default

__all__ = ["cer", "mer", "wer", "wil", "wip"]


def wer(
    reference: Any = None,
    hypothesis: Any = None,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> float:
    """Word error rate: errors per reference word, or the insertions if there is no such word."""
    # One pair is scored in less time than `prepare` takes, and a rate needs no copy of its input.
    split = reference_transform is hypothesis_transform and default_split(reference_transform)
    kind = type(reference)
    if (
        split
        and kind is type(hypothesis)
        and (kind is str or (kind is list and reference and hypothesis))
    ):
        try:
            errors, length = total_distance(reference, hypothesis, split)
        except TypeError as error:
            raise NotAStringError(*error.args) from None
    else:
        errors, length = total_distance(
            *prepare(reference, hypothesis, reference_transform, hypothesis_transform)[:3]
        )
    return errors / length if length else errors


def cer(
    reference: Any = None,
    hypothesis: Any = None,
    reference_transform: Transform = cer_default,
    hypothesis_transform: Transform = cer_default,
) -> float:
    """Character error rate: as `wer`, with transforms that split into characters."""
    return wer(reference, hypothesis, reference_transform, hypothesis_transform)


def mer(
    reference: Any = None,
    hypothesis: Any = None,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> float:
    """Match error rate: errors as a share of errors and hits."""
    return process_words(reference, hypothesis, reference_transform, hypothesis_transform).mer


def wil(
    reference: Any = None,
    hypothesis: Any = None,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> float:
    """Word information lost: 1 less `wip`."""
    return process_words(reference, hypothesis, reference_transform, hypothesis_transform).wil


def wip(
    reference: Any = None,
    hypothesis: Any = None,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> float:
    """Word information preserved: the product of the hits' shares of each side."""
    return process_words(reference, hypothesis, reference_transform, hypothesis_transform).wip
