"""References that allow more than one wording, as sclite's `{ a / b c / @ }` does."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from werdict._core import CHOICE_MARKS

_OPEN, _OR, _CLOSE = CHOICE_MARKS
_WRITTEN_MARKS = {_OPEN: "{", _OR: "/", _CLOSE: "}"}


@dataclass(frozen=True)
class Alternatives:
    """One reference. Each part is text, or a tuple of options of which the cheapest is scored.

    `Alternatives(("it", ("is", "was", ""), "late"))` accepts `it is late`, `it was late` and
    `it late`. An option may itself be an `Alternatives`.
    """

    __module__ = "werdict"

    parts: tuple[str | tuple[str | Alternatives, ...], ...]

    def __post_init__(self) -> None:
        if not isinstance(self.parts, (tuple, list)):
            raise TypeError(f"parts must be a tuple, not {type(self.parts).__name__}")

    def __str__(self) -> str:
        return " ".join(map(written, flatten(self)))


def written(piece: str | int) -> str:
    """Returns a text or a mark from `flatten` as sclite writes it."""
    return _WRITTEN_MARKS[piece] if isinstance(piece, int) else piece or "@"


def flatten(reference: object) -> Iterator[str | int]:
    """Yields a reference's texts, with the core's marks around and between its options."""
    if not isinstance(reference, Alternatives):
        if not isinstance(reference, str):
            raise TypeError(
                f"is {'null' if reference is None else type(reference).__name__}, not a string"
            )
        yield reference
        return
    for part in reference.parts:
        if not isinstance(part, (tuple, list)):
            yield from flatten(part)
        elif part:
            for number, option in enumerate(part):
                yield _OR if number else _OPEN
                yield from flatten(option)
            yield _CLOSE
