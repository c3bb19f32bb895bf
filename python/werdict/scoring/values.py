"""What became of the whole values in word alignments that were made under `fair`."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from werdict import _core
from werdict.preprocessing import languages
from werdict.scoring.occurrences import Ints


class Misses(NamedTuple):
    """The places where something went wrong. A side that has nothing there is empty."""

    rows: Ints
    references: list[str]
    hypotheses: list[str]


class FoundValues(NamedTuple):
    """The counts and the lists of errors that `find_values` returns."""

    counts: dict[str, Ints]
    """As `recall_counts` gives them."""
    lists: dict[str, Misses]
    """Those that were `missed`, and those that were `invented`, in order."""


def recall_counts(said: Ints, is_right: Any, wrong: Ints, pairs: int) -> dict[str, Ints]:
    """Counts each pair's occurrences that were `said`, `right` and `wrong`.

    `said` has the row of each occurrence in a reference, and `wrong` of each false positive.
    """
    rows = {"said": said, "right": said[is_right], "wrong": wrong}
    return {name: np.bincount(each, minlength=pairs) for name, each in rows.items()}


def find_values(scored: _core.Alignments, language: Any) -> FoundValues:
    """Finds the values on both sides, and which were missed or invented.

    `language` is a code, or a column with one for each row.
    """
    pairs = len(scored)
    groups, of_rows = languages.groups(language, pairs), np.zeros(pairs, np.uintp)
    for place, some in enumerate(groups.values()):
        of_rows[some] = place
    matches, plainly_right = scored.values(list(map(languages.primary_language, groups)), of_rows)
    # Only the rows with a value in doubt are aligned again, in the way that favours the values.
    having = np.flatnonzero(matches[0].counts() + matches[1].counts())
    said, heard = (each.take(having) for each in matches)
    references, hypotheses = (side.take(having) for side in (scored.references, scored.hypotheses))
    alignments = _core.Alignments.favouring_terms(references, hypotheses, said, heard)
    flags, texts, wrong, (places, invented) = alignments.value_outcomes(said, heard)
    rows = np.concatenate([np.repeat(having, said.counts()), plainly_right])
    is_right = np.pad(np.array(flags, bool), (0, len(plainly_right)), constant_values=True)
    missed = Misses(rows[~is_right], texts[0].to_list(), texts[1].to_list())
    extra = Misses(having[places], [""] * len(places), invented.to_list())
    lists = {"missed": missed, "invented": extra}
    return FoundValues(recall_counts(rows, is_right, having[wrong], pairs), lists)
