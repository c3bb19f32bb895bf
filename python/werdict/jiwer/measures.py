"""One measure for a batch or a pair."""

from __future__ import annotations

from typing import Any

from werdict._core import total_counts, total_distance
from werdict.jiwer import _formulas
from werdict.jiwer._pipeline import DEFAULTS, Transform, prepare
from werdict.jiwer.transformations import cer_default, wer_default

__all__ = ["cer", "mer", "wer", "wil", "wip"]

_default_distance = DEFAULTS.distance


def wer(
    reference: Any = None,
    hypothesis: Any = None,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> float:
    """Word error rate: errors per reference word, or the insertions if there is no such word."""
    errors, length = _default_distance(
        reference, hypothesis, reference_transform, hypothesis_transform
    ) or total_distance(*prepare(reference, hypothesis, reference_transform, hypothesis_transform))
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
    prepared = prepare(reference, hypothesis, reference_transform, hypothesis_transform)
    return _formulas.match_error_rate(*total_counts(*prepared))


def wil(
    reference: Any = None,
    hypothesis: Any = None,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> float:
    """Word information lost: 1 less `wip`."""
    prepared = prepare(reference, hypothesis, reference_transform, hypothesis_transform)
    return _formulas.information_lost(*total_counts(*prepared))


def wip(
    reference: Any = None,
    hypothesis: Any = None,
    reference_transform: Transform = wer_default,
    hypothesis_transform: Transform = wer_default,
) -> float:
    """Word information preserved: the product of the hits' shares of each side."""
    prepared = prepare(reference, hypothesis, reference_transform, hypothesis_transform)
    return _formulas.information_preserved(*total_counts(*prepared))
