"""Rows gathered by a label, for any count columns."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from werdict._support.columns import is_missing, read_values


def number_labels(labels: object, rows: int, name: str) -> tuple[list[Any], NDArray[np.int64]]:
    """Returns the distinct labels in order of first appearance, and each row's index among them.

    Missing labels (`None`, NaN, pandas' NA and NaT) are all the label `None`.
    """
    values = read_values(labels, name)
    if len(values) != rows:
        raise ValueError(f"{name} has {len(values)} values for {rows} pairs")
    numbers: dict[Hashable, int] = {}
    number_of = {
        label: numbers.setdefault(None if is_missing(label) else label, len(numbers))
        for label in dict.fromkeys(values)
    }
    return list(numbers), np.fromiter(map(number_of.__getitem__, values), np.int64, rows)


def group_rows(labels: object, rows: int, name: str = "labels") -> dict[Any, NDArray[np.int64]]:
    """Returns the rows that have each label."""
    distinct, numbers = number_labels(labels, rows, name)
    ends = np.cumsum(np.bincount(numbers))
    return dict(zip(distinct, np.split(np.argsort(numbers, kind="stable"), ends)[:-1], strict=True))


def sum_by(columns: NDArray[Any], labels: object, name: str) -> NDArray[np.float64]:
    """Sums the rows that share a label: shape (columns, rows) to (columns, distinct labels)."""
    _, numbers = number_labels(labels, columns.shape[1], name)
    return np.array([np.bincount(numbers, weights=column) for column in columns])
