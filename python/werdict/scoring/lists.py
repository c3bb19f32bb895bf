"""Columns whose rows are lists of transcripts, as `best_of` and `consensus` take them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from werdict import _core
from werdict._support.columns import Side, is_column, is_missing, read_texts, read_values
from werdict.preprocessing import languages

Ints = NDArray[np.int64]


class Lists(NamedTuple):
    """A column of lists of texts, flattened."""

    texts: _core.Texts
    """Every text, row after row."""
    counts: Ints
    """How many each row has."""


def read_lists(values: object, side: Side, noun: str) -> Lists:
    """Reads a column whose rows are each a text or a list of them. `noun` names one in errors."""
    rows = [values] if isinstance(values, str) else read_values(values, f"the {noun} side")
    # The usual shapes need no look at each row. Anything wrong with them is named below.
    with suppress(TypeError):
        if not rows or isinstance(rows[0], str):
            return Lists(read_texts(rows, side), np.ones(len(rows), np.int64))
        if (lists := Lists(*_core.Texts.from_lists(rows, side))).counts.all():
            return lists
    checked = [_read_row(value, row, noun) for row, value in enumerate(rows)]
    return Lists(*_core.Texts.from_lists(checked, side))


def _read_row(value: object, row: int, noun: str) -> list[str]:
    """Returns one row as a checked list of texts."""
    is_several = not isinstance(value, str) and is_column(value)
    texts: list[Any] = read_values(value, noun) if is_several else [value]
    if not texts:
        raise ValueError(f'the {noun} in row {row} is an empty list; use "" for silence')
    for text in texts:
        if not isinstance(text, str):
            kind = "null" if is_missing(text) is True else type(text).__name__
            raise TypeError(f"a {noun} in row {row} is {kind}, not a string")
    return texts


@contextmanager
def naming_rows(rows: Ints, counts: Ints | int = 1) -> Iterator[None]:
    """Rewrites an error raised inside to name a row instead of an item.

    `rows` have `counts` items each.
    """
    try:
        yield
    except languages.LanguageNeededError as error:
        raise error.among(rows.repeat(counts).tolist()) from None
    except (TypeError, ValueError) as error:
        if found := re.fullmatch(r"(.*the \w+ in row )(\d+)(.*)", str(error)):
            error.args = (f"{found[1]}{rows.repeat(counts)[int(found[2])]}{found[3]}",)
        raise


def starts_of(counts: Ints) -> Ints:
    """Returns the index of each row's first item, given the number of items in each row."""
    return np.cumsum(counts) - counts


def item_positions(counts: Ints) -> tuple[Ints, Ints]:
    """Returns, for each item of rows with these counts, its row and its place in the row."""
    rows = np.repeat(np.arange(len(counts)), counts)
    return rows, np.arange(len(rows)) - starts_of(counts)[rows]


def first_minimums(ranks: Ints, counts: Ints) -> Ints:
    """Returns the index of each row's first item of least rank. `counts` are the rows' sizes."""
    starts = starts_of(counts)
    least = np.flatnonzero(ranks == np.repeat(np.minimum.reduceat(ranks, starts), counts))
    return least[np.searchsorted(least, starts)]


def language_of_items(language: Any, counts: Ints) -> Any:
    """Repeats each row's language for its items, if each row has its own."""
    if not languages.is_per_row(language):
        return language
    codes = read_values(language, "language")
    languages.rows_by_language(codes, len(counts))
    return [codes[row] for row in item_positions(counts)[0].tolist()]
