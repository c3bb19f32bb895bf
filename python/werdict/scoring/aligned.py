"""Scores that keep their alignments."""

from __future__ import annotations

import operator
from typing import Literal, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict.alignment import Alignment, alignment_of_row
from werdict.scoring.scores import Scores

ALIGNMENTS = "alignments"

ErrorKind = Literal["substitution", "deletion", "insertion"]


class CommonError(NamedTuple):
    """A run of neighbouring errors, in normalized tokens, and how often it was made."""

    kind: ErrorKind
    """A run that has tokens on both sides is a substitution."""
    reference: str | None
    """`None` for an insertion."""
    hypothesis: str | None
    """`None` for a deletion."""
    count: int  # type: ignore[assignment]


def _kind(said: list[str], heard: list[str]) -> ErrorKind:
    """Returns whether a run of errors is a substitution, a deletion or an insertion."""
    return "substitution" if said and heard else "deletion" if said else "insertion"


class AlignedScores(Scores):
    """Scores that keep their alignments, as `align()` returns them.

    Slices, groups, pickles and sums with one another keep them too.
    """

    @property
    def _core_alignments(self) -> _core.Alignments:
        """The core's `Alignments` of all the pairs, for the views."""
        alignments: _core.Alignments = self._extra(ALIGNMENTS)
        return alignments

    def alignment(self, index: SupportsIndex) -> Alignment:
        """Returns the alignment of one pair.

        Its tokens are the normalized ones, and its spans are slices of the texts that were given.
        A merged compound is one operation.
        """
        row, pairs = operator.index(index), self._pairs
        if not -pairs <= row < pairs:
            raise IndexError(f"there is no pair {row}: there are {pairs}")
        return alignment_of_row(self._extra(ALIGNMENTS), row % pairs)

    def commonest_errors(self, count: int | None = 20) -> list[CommonError]:
        """Returns the `count` commonest runs of errors, or with `None` all of them."""
        if count is not None and operator.index(count) < 0:
            raise ValueError(f"count must be 0 or more, not {count}")
        most = self.errors if count is None else min(count, self.errors)
        join = (" " if self.options.is_by_word else "").join
        return [
            CommonError(_kind(said, heard), join(said) or None, join(heard) or None, times)
            for said, heard, times in self._core_alignments.confusions(most)
        ]

    @property
    def failures(self) -> dict[str, NDArray[np.bool_]]:
        """For each way of failing outright, a boolean per pair.

        - `looped`: the hypothesis repeats a phrase four or more times in a row, eight words or
          more in all, and the reference does not.
        - `invented`: the reference is empty, and the hypothesis is not. A reference that was a tag
          such as `<inaudible>` does not count.
        - `added`, `dropped`: five or more words in a row are inserted, or deleted.
        - `empty`: the hypothesis is empty, and the reference is not.
        """
        return self._core_alignments.failures(self.options.is_by_word)

    def without_alignments(self) -> Scores:
        """Returns plain `Scores` with the same counts, and no alignments or text."""
        counts, extras = self._table
        kept = {name: column for name, column in extras.items() if name != ALIGNMENTS}
        return Scores(counts, self.options, kept, self._counts)
