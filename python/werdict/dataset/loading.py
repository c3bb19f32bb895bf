"""Other libraries' tables, as columns."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

from werdict.columns import read_values

# What the `datasets` package calls the kinds of column that hold one plain value per row.
_PLAIN_FEATURES = ("Value", "ClassLabel")


class Table(NamedTuple):
    references: object
    hypotheses: object
    ids: object
    metadata: dict[str, Any]


def read_with_pandas(file: Any, format: str, options: dict[str, Any]) -> Any:
    """A DataFrame read with pandas' own options, in which text stays text and no field is lost."""
    import pandas

    if format == "jsonl":
        as_written: dict[str, Any] = {"lines": True, "dtype": False}
        return pandas.read_json(file, **{**as_written, **options})
    as_written = {"dtype": "str", "keep_default_na": False, "index_col": False}
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Length of header", pandas.errors.ParserWarning)
        try:
            return pandas.read_csv(file, **{**as_written, **options})
        except pandas.errors.ParserWarning:
            raise ValueError(f"{file} has rows with more fields than its header") from None


def from_pandas(frame: Any, ref_col: str, hyp_col: str, id_col: str | None) -> Table:
    pandas = sys.modules.get("pandas")
    if pandas is None or not isinstance(frame, pandas.DataFrame):
        raise TypeError(f"df must be a pandas DataFrame, not {type(frame).__name__}")
    names = list(frame.columns)
    _require(names, ref_col, hyp_col, id_col)
    columns = {name: frame.iloc[:, position] for position, name in enumerate(names)}
    return _split(columns, ref_col, hyp_col, id_col)


def from_hugging_face(dataset: Any, ref_col: str, hyp_col: str, id_col: str | None) -> Table:
    """Columns of audio, images and lists are left out, so nothing is decoded."""
    if isinstance(dataset, Mapping):
        splits = ", ".join(map(repr, dataset))
        raise TypeError(f"dataset must be one split, not a mapping of several ({splits})")
    if not hasattr(dataset, "select_columns"):
        raise TypeError(f"dataset must be a Hugging Face dataset, not {type(dataset).__name__}")
    wanted = [name for name in (ref_col, hyp_col, id_col) if name is not None]
    if dataset.features is None:
        # A stream that has been mapped knows its columns only once it runs.
        first = next(iter(dataset.with_format(None)), dict.fromkeys(wanted))
        is_plain = {name: isinstance(v, (str, int, float, type(None))) for name, v in first.items()}
    else:
        is_plain = {
            name: type(kind).__name__ in _PLAIN_FEATURES and "binary" not in kind.dtype
            for name, kind in dataset.features.items()
        }
    _require(list(is_plain), ref_col, hyp_col, id_col)
    columns: dict[str, list[Any]] = {
        name: [] for name, plain in is_plain.items() if plain or name in wanted
    }
    for batch in dataset.select_columns(list(columns)).with_format(None).iter(batch_size=10_000):
        for name, values in columns.items():
            values += read_values(batch[name], name)
    return _split(columns, ref_col, hyp_col, id_col)


def _require(names: list[Any], *wanted: str | None) -> None:
    for name in wanted:
        if name is not None and names.count(name) != 1:
            problem = "more than one column" if name in names else "no column"
            raise ValueError(f"there is {problem} {name!r}; found {', '.join(map(repr, names))}")


def _split(columns: Mapping[str, Any], ref_col: str, hyp_col: str, id_col: str | None) -> Table:
    id_col = "id" if id_col is None else id_col
    used = (ref_col, hyp_col, id_col)
    metadata = {name: values for name, values in columns.items() if name not in used}
    return Table(columns[ref_col], columns[hyp_col], columns.get(id_col), metadata)
