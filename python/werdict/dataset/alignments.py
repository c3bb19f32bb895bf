"""Every example's alignment as packed operations, and `Op`s made from them on demand."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np
import regex
from anyascii import anyascii
from numpy.typing import NDArray

from werdict import _core
from werdict.alignment import Op, OpType
from werdict.preprocessing.batch import Ints, code_points

if TYPE_CHECKING:
    from werdict.dataset.corpus import Compared

_INSERT, _DELETE = int(OpType.INSERT), int(OpType.DELETE)
_CASELESS_LETTER = regex.compile(r"(?!\p{Han})\p{Lo}")


def count_per_row(flags: NDArray[Any], offsets: Ints) -> Ints:
    """How many of each row's flags are set."""
    return np.diff(np.searchsorted(np.flatnonzero(flags), offsets)).astype(np.int64)


class WordAlignments:
    def __init__(self, compared: Compared, ops: _core.OpRows) -> None:
        self.compared = compared
        self.ops = ops

    def row(self, row: int) -> list[Op]:
        compared = self.compared
        said, heard = (
            zip(compared.forms(side, row), range(len(spans)), spans, strict=True)
            for side in compared.corpus.raw
            for spans in [[slice(*span) for span in compared.spanned(side, row).spans]]
        )
        ops, absent = [], (None, None, None)
        for code in self.ops.row(row):
            ref, ref_index, ref_span = absent if code == _INSERT else next(said)
            hyp, hyp_index, hyp_span = absent if code == _DELETE else next(heard)
            ops.append(Op(code, ref, hyp, ref_index, hyp_index, ref_span, hyp_span))
        return ops


class ErrorAlignments:
    """Of the `wanted` rows, anchored at the matches of their word alignments."""

    def __init__(self, anchors: WordAlignments, wanted: NDArray[np.bool_]) -> None:
        self.compared = anchors.compared
        spelled = code_points(self.compared.tokens.strings)
        alphabet, letters = np.unique(spelled.ids(), return_inverse=True)
        self.ops, self.heard = _core.error_align(
            *self.compared.sides,
            anchors.ops,
            wanted,
            _core.TokenRows(letters.astype(np.uint32), spelled.offsets()),
            "".join(_sound(chr(point)) for point in alphabet.tolist()).encode(),
        )

    def row(self, row: int) -> list[Op]:
        aligned = ErrorAlignedRow(self, row)
        return aligned.ops(range(len(aligned.codes)), 0)


def _sound(letter: str) -> str:
    """`v` for a vowel and `c` for a consonant. Capitals, digits and Han characters are neither."""
    initial = anyascii(letter)[:1]
    if _CASELESS_LETTER.match(letter):
        initial = initial.lower()
    # These are spelled with a y, but sound as vowels.
    if initial in set("aeiou") or letter in "йюяυύϋΰ":
        return "v"
    return "c" if initial.islower() or letter == "×" else "-"


class ErrorAlignedRow:
    """One example's error alignment, from which any stretch of operations can be made."""

    def __init__(self, alignments: ErrorAlignments, row: int) -> None:
        self._compared = compared = alignments.compared
        self.codes = alignments.ops.row(row)
        self.heard = alignments.heard.row(row)
        self._said_forms = compared.forms("reference", row)
        self._said_spans = compared.spanned("reference", row).spans
        self.heard_forms = compared.forms("hypothesis", row)
        self._heard_text, self.heard_spans = compared.spanned("hypothesis", row)

    @cached_property
    def _op_of_token(self) -> list[int]:
        return [index for index, code in enumerate(self.codes) if code != _INSERT]

    def stretch(self, start: int, stop: int) -> range:
        """The operations from reference token `start` to the one before `stop`."""
        return range(self._op_of_token[start], self._op_of_token[stop - 1] + 1)

    def ops(self, indices: range, token: int) -> list[Op]:
        """`token` is the first reference token among these operations."""
        ops = []
        for index in indices:
            code = self.codes[index]
            ref = ref_index = ref_span = hyp = hyp_span = None
            *place, left, right = self.heard[index]
            if code != _INSERT:
                ref, ref_index = self._said_forms[token], token
                ref_span = slice(*self._said_spans[token])
                token += 1
            if code != _DELETE:
                hyp, hyp_span = self._hypothesis_part(*place)
            ops.append(Op(code, ref, hyp, ref_index, None, ref_span, hyp_span, left > 0, right > 0))
        return ops

    def _hypothesis_part(self, first: int, start: int, last: int, stop: int) -> tuple[str, slice]:
        """The compared form and the span, with whatever lies between the tokens."""
        forms, spans = self.heard_forms, self.heard_spans
        span = slice(self._offset(first, start, False), self._offset(last, stop, True))
        if first == last:
            return forms[first][start:stop], span
        parts = [forms[first][start:]]
        for token in range(first + 1, last + 1):
            between = self._heard_text[spans[token - 1][1] : spans[token][0]]
            parts.append(between if between in ("", " ") else self._compared.form_of(between))
            parts.append(forms[token][: stop if token == last else None])
        return "".join(parts), span

    def _offset(self, token: int, offset: int, is_end: bool) -> int:
        """Where an offset into a token's compared form lies in the standardized text."""
        (start, end), form = self.heard_spans[token], self.heard_forms[token]
        if is_end and offset == len(form):
            return end
        if offset == 0 or end - start == len(form):
            return start + offset
        # The normalizer changed the length, as `ß` to `ss` does. A cut letter goes to both sides.
        lengths = (len(self._compared.form_of(letter)) for letter in self._heard_text[start:end])
        reached = [0, *accumulate(lengths)]
        letters = bisect_left(reached, offset) if is_end else bisect_right(reached, offset) - 1
        return min(start + letters, end - (not is_end))
