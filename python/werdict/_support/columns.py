"""What callers pass for a column of values: a list, a generator, or another library's column."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal, Protocol

from werdict._core import Texts

Side = Literal["reference", "hypothesis"]
SIDES: tuple[Side, Side] = ("reference", "hypothesis")


class Indexable(Protocol):
    """A column that may not say that it is iterable, as Arrow's and Hugging Face's do not."""

    def __len__(self) -> int: ...

    def __getitem__(self, row: Any, /) -> Any: ...


Values = Iterable[Any] | Indexable
"""A value per pair: any iterable, or a NumPy, pandas, polars, Arrow or Hugging Face column."""


def read_texts(values: object, side: Side) -> Texts:
    """Reads one string or a column of them.

    A null or a non-string is an error that names its row.
    """
    if isinstance(values, (list, str, tuple)):
        return Texts(values, side)
    if isinstance(values, Texts):
        return values
    _refuse_non_column(values, f"the {side} side")
    if _is_arrow_backed(values):
        return Texts.from_arrow(values, side)
    return Texts(_python_values(values), side)


def read_values(values: object, name: str) -> list[Any]:
    """Reads a column of any values, such as labels, into a list of Python objects."""
    if isinstance(values, str):
        raise TypeError(f"{name} must have one value per pair, not be a str")
    _refuse_non_column(values, name)
    return list(_python_values(values))


def check_indexes(references: Any, hypotheses: Any) -> None:
    """Refuses two pandas Series that have the same labels in another order."""
    if hasattr(references, "iloc") and hasattr(hypotheses, "iloc"):
        ours, theirs = references.index, hypotheses.index
        if not ours.equals(theirs) and ours.isin(theirs).all() and theirs.isin(ours).all():
            raise ValueError(
                "the two sides have the same index labels in another order; pair them by label "
                "with hypotheses.loc[references.index], or by position with .to_numpy()"
            )


def is_column(values: object) -> bool:
    """Returns whether `values` is an ordered collection with a value for each row."""
    # These can be iterated, but give keys, numbers, no fixed order or column names.
    if isinstance(values, (Mapping, bytes, bytearray, set, frozenset)) or _is_table(values):
        return False
    return isinstance(values, Iterable) or hasattr(values, "__getitem__") or _has_capsule(values)


def is_missing(value: object) -> bool:
    """Returns whether a cell is `None`, NaN, or pandas' NA or NaT."""
    return value is None or type(value).__name__ == "NAType" or value != value


def column_names(values: Any) -> list[Any] | None:
    """Returns the names of a data frame's columns, or `None` for anything else."""
    if not _is_table(values):
        return None
    return list(getattr(values, "column_names", None) or values.columns)


def _is_table(values: object) -> bool:
    """Returns whether `values` is a data frame or a table of another library."""
    return hasattr(type(values), "columns") or hasattr(type(values), "column_names")


def _refuse_non_column(values: object, name: str) -> None:
    if not is_column(values):
        hint = "; pass one of its columns" if _is_table(values) else ""
        raise TypeError(f"{name} must be a sequence or a column, not {type(values).__name__}{hint}")


def _has_capsule(values: object) -> bool:
    """Returns whether `values` exports its data through Arrow's PyCapsule interface."""
    return hasattr(values, "__arrow_c_stream__") or hasattr(values, "__arrow_c_array__")


def _is_arrow_backed(values: Any) -> bool:
    """Returns whether the core can read a column's strings in place, as Arrow data."""
    if hasattr(values, "iloc"):
        # pandas offers every column as Arrow, but has to copy those that it holds otherwise.
        return getattr(values.dtype, "storage", None) == "pyarrow" and _has_capsule(values)
    return _has_capsule(values) and str(getattr(values, "dtype", "")) not in ("Object", "Null")


def _python_values(values: Any) -> Any:
    """Converts another library's column to Python objects, by its fastest method."""
    for method in ("to_pylist", "tolist", "to_list"):
        if hasattr(values, method):
            items = getattr(values, method)()
            # An array of no dimensions gives its one value.
            return items if isinstance(items, list) else [items]
    # A Hugging Face column is far quicker to slice than to iterate.
    is_hugging_face = type(values).__module__.startswith("datasets.") and hasattr(values, "__len__")
    return values[:] if is_hugging_face else values


def numbered(values: Iterable[Hashable], numbers: dict[Any, int]) -> list[int]:
    """Returns each value's number in `numbers`. A new value is added with the next number."""
    return [numbers.setdefault(value, len(numbers)) for value in values]
