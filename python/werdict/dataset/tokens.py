"""Tokens, and tuples that keep their type."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar, overload

from werdict._support.reprs import listed

if TYPE_CHECKING:
    from typing_extensions import Self

    from werdict.dataset.text import Text

Item = TypeVar("Item")


class TypedTuple(tuple[Item, ...]):
    """A tuple whose slices and sums are of its own type."""

    @overload
    def __getitem__(self, index: SupportsIndex) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Item | Self:
        if isinstance(index, slice):
            return type(self)(super().__getitem__(index))
        return super().__getitem__(index)

    def __add__(self, other: tuple[Any, ...]) -> Self:
        return type(self)(super().__add__(other))

    def __repr__(self) -> str:
        return listed(type(self).__name__, self)


class Token:
    """A span of a standardized text."""

    __slots__ = ("_end", "_index", "_src", "_start", "_whole")

    def __init__(self, src: Text, whole: str, index: int, start: int, end: int) -> None:
        self._src, self._whole, self._index, self._start, self._end = src, whole, index, start, end

    @property
    def src(self) -> Text:
        """The text that it is part of."""
        return self._src

    @property
    def index(self) -> int:
        """Its position among the text's tokens."""
        return self._index

    @property
    def start(self) -> int:
        """The offset of its first code point in the standardized text."""
        return self._start

    @property
    def end(self) -> int:
        """The offset just past its last code point."""
        return self._end

    @property
    def standardized(self) -> str:
        """The token as it stands in the standardized text."""
        return self._whole[self._start : self._end]

    @property
    def normalized(self) -> str:
        """The token after the active normalizer."""
        return self._src._catalog.active().form_of(self._whole[self._start : self._end])

    def inctx(self, width: int = 20, highlight: bool = False, add_ellipsis: bool = True) -> str:
        """Returns the token with `width` characters of its text on either side."""
        first, last = max(self._start - width, 0), self._end + width
        token = f"\033[1;32m{self.standardized}\033[0m" if highlight else self.standardized
        before = "..." * (add_ellipsis and first > 0) + self._whole[first : self._start]
        after = self._whole[self._end : last] + "..." * (add_ellipsis and last < len(self._whole))
        return before + token + after

    @property
    def slice(self) -> slice:
        """The slice of the standardized text that it covers."""
        return slice(self._start, self._end)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Token):
            return NotImplemented
        return (self.slice, self.standardized) == (other.slice, other.standardized)

    def __repr__(self) -> str:
        return f'Token("{self.standardized}")'


class TokenList(TypedTuple[Token]):
    """A tuple of tokens, whose slices are token lists too."""

    @property
    def standardized(self) -> list[str]:
        """Each token as it stands in the standardized text."""
        return [token.standardized for token in self]

    @property
    def normalized(self) -> list[str]:
        """Each token after the active normalizer."""
        return [token.normalized for token in self]

    def ngrams(self, n: int, normalized: bool = True, join_tokens: bool = True) -> list[Any]:
        """Returns each run of `n` tokens as a string, or without `join_tokens` as a list."""
        if n < 1:
            raise ValueError(f"n must be at least 1, not {n}")
        forms = self.normalized if normalized else self.standardized
        if n == 1:
            return forms
        starts = range(len(self) - n + 1)
        if not join_tokens:
            return [forms[start : start + n] for start in starts]
        return [self[start : start + n].joined(normalized) for start in starts]

    def joined(self, normalized: bool = True) -> str:
        """Returns the text that `cer` compares: the tokens, and the spaces that it counts."""
        if not self:
            return ""
        forms = self.normalized if normalized else self.standardized
        gaps = [False, *(after.start > before.end for before, after in pairwise(self))]
        joined = "".join(" " * gap + form for gap, form in zip(gaps, forms, strict=True))
        return self[0]._src._catalog.characters.rewrite(joined)[0]

    def indices(self, text: str, normalized: bool = True) -> set[int]:
        """Returns the positions of the tokens that equal `text`."""
        forms = self.normalized if normalized else self.standardized
        return {position for position, form in enumerate(forms) if form == text}
