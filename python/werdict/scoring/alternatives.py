"""Encodes references that allow more than one wording."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate

import numpy as np

from werdict._core import TokenRows
from werdict._support.alternatives import Alternatives as Alternatives
from werdict._support.alternatives import flatten


def encode_with_choices(
    references: list[object], encode: Callable[[list[str]], TokenRows]
) -> TokenRows:
    """Rows of token ids and marks. `encode` gives a row of ids for each plain piece."""
    rows: list[list[str | int]] = []
    for row, reference in enumerate(references):
        try:
            rows.append(list(flatten(reference)))
        except TypeError as error:
            raise TypeError(f"the reference in row {row} {error}") from None
    encoded = encode([piece for pieces in rows for piece in pieces if isinstance(piece, str)])
    texts = map(encoded.row, range(len(encoded)))
    marked = [
        [
            token
            for piece in pieces
            for token in (next(texts) if isinstance(piece, str) else [piece])
        ]
        for pieces in rows
    ]
    ids = np.array([token for tokens in marked for token in tokens], np.uint32)
    return TokenRows(ids, np.array([0, *accumulate(map(len, marked))], np.int64))
