"""Other libraries' tables, as columns."""

from __future__ import annotations

import csv
import sys
import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

from werdict._support.columns import read_values

# What the `datasets` package calls the kinds of column that hold one plain value per row.
_PLAIN_FEATURES = ("Value", "ClassLabel")

# They choose how pandas parses and converts, where every cell is wanted as it was written.
_NEEDLESS_OPTIONS = {
    *("dtype", "dtype_backend", "convert_dates", "parse_dates", "index_col"),
    *("na_values", "na_filter", "keep_default_na", "engine", "low_memory", "lines"),
}


class Table(NamedTuple):
    references: object
    hypotheses: object
    ids: object
    metadata: dict[str, Any]


def about_layout(options: dict[str, Any]) -> dict[str, Any]:
    """Those of pandas' options that say where the rows and fields are."""
    # With `usecols`, pandas overlooks surplus fields. It matters only for placing `names`.
    needless = _NEEDLESS_OPTIONS if "names" in options else _NEEDLESS_OPTIONS | {"usecols"}
    return {name: value for name, value in options.items() if name not in needless}


def read_with_pandas(file: Any, format: str, options: dict[str, Any]) -> Any:
    """A DataFrame in which text stays text, and no field is lost or made up."""
    import pandas

    if format == "jsonl":
        return pandas.read_json(file, lines=True, dtype=False, **options)
    csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))
    # The C engine pads short rows and reads on past a stray quote, but only it has this option.
    engine = "c" if "lineterminator" in options else "python"
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Both a converter and dtype")
        frame = pandas.read_csv(file, dtype=object, na_filter=False, engine=engine, **options)
    # pandas makes an index of the surplus fields.
    if isinstance(frame, pandas.DataFrame) and not frame.index.equals(
        pandas.RangeIndex(len(frame))
    ):
        raise ValueError(f"{file} has rows with more fields than its header")
    return frame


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
