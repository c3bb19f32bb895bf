"""References that allow more than one wording, as sclite's `{ a / b c / @ }` does."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from werdict._core import CHOICE_MARKS, TokenRows

_OPEN, _OR, _CLOSE = CHOICE_MARKS


@dataclass(frozen=True)
class Alternatives:
    """One reference. Each part is text, or a tuple of options of which the cheapest is scored.

    `Alternatives(("it", ("is", "was", ""), "late"))` accepts `it is late`, `it was late` and
    `it late`. An option may itself be an `Alternatives`.
    """

    parts: tuple[str | tuple[str | Alternatives, ...], ...]

    def __post_init__(self) -> None:
        if not isinstance(self.parts, (tuple, list)):
            raise TypeError(f"parts must be a tuple, not {type(self.parts).__name__}")

    def __str__(self) -> str:
        marks = {_OPEN: "{", _OR: "/", _CLOSE: "}"}
        return " ".join(
            marks[piece] if isinstance(piece, int) else piece or "@" for piece in _flatten(self)
        )


def _flatten(reference: object) -> Iterator[str | int]:
    """Texts, and the core's marks around the options."""
    if not isinstance(reference, Alternatives):
        if not isinstance(reference, str):
            raise TypeError(
                f"is {'null' if reference is None else type(reference).__name__}, not a string"
            )
        yield reference
        return
    for part in reference.parts:
        if not isinstance(part, (tuple, list)):
            yield from _flatten(part)
        elif part:
            for number, option in enumerate(part):
                yield _OR if number else _OPEN
                yield from _flatten(option)
            yield _CLOSE


def encode_with_choices(
    references: list[object], encode: Callable[[list[str]], TokenRows]
) -> TokenRows:
    """Rows of token ids and marks. `encode` gives a row of ids for each plain piece."""
    rows: list[list[str | int]] = []
    for row, reference in enumerate(references):
        try:
            rows.append(list(_flatten(reference)))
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
