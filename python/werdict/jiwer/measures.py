"""One measure for a batch or a pair."""

from __future__ import annotations

from typing import Any

from werdict._core import total_distance
from werdict.jiwer._pipeline import Transform, prepare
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
    said, heard, split, _ = prepare(
        reference, hypothesis, reference_transform, hypothesis_transform
    )
    errors, length = total_distance(said, heard, split)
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
