"""The rates, as formulas over counts. Each takes integers, or NumPy arrays of them."""

from __future__ import annotations

from typing import Any


def error_rate(errors: Any, reference_length: Any) -> Any:
    """Returns errors per reference token or, with no reference, the number of insertions."""
    return errors / (reference_length + (reference_length == 0))


def match_error_rate(errors: Any, hits: Any) -> Any:
    """Returns the errors divided by the errors and hits together."""
    return error_rate(errors, hits + errors)


def information_preserved(hits: Any, reference_length: Any, hypothesis_length: Any) -> Any:
    """Returns the word information preserved, which is 1 for silence heard as silence."""
    both_silent = reference_length + hypothesis_length == 0
    return error_rate(hits, reference_length) * error_rate(hits, hypothesis_length) + both_silent
