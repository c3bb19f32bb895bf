"""Files, and other libraries' tables, as the rows of a `Dataset`."""

from __future__ import annotations

import csv
import sys
import warnings
from collections.abc import Mapping
from typing import Any

from werdict._support.columns import read_values
from werdict.readers import ReadOptions, Source
from werdict.readers.records import Records, choose_sides, read_records, records_of
from werdict.readers.source import File

# What the `datasets` package calls the kinds of column that hold one plain value per row.
_PLAIN_FEATURES = ("Value", "ClassLabel")

# These options of pandas are ignored, since every cell must be read as it was written.
_NEEDLESS_OPTIONS = {
    *("dtype", "dtype_backend", "convert_dates", "parse_dates", "index_col"),
    *("na_values", "na_filter", "keep_default_na", "engine", "low_memory", "lines"),
}


def column_options(ref_col: str | None, hyp_col: str | None, id_col: str | None) -> ReadOptions:
    """Returns the `ReadOptions` that select these columns."""
    return ReadOptions(
        ref_col=ref_col, hyp_cols=() if hyp_col is None else (hyp_col,), id_col=id_col
    )


def from_file(file: File, columns: ReadOptions, format: str, options: dict[str, Any]) -> Records:
    """Reads a file, given pandas' options. pandas is used only if one changes the layout."""
    # With `usecols`, pandas overlooks surplus fields. It matters only for placing `names`.
    needless = _NEEDLESS_OPTIONS if "names" in options else _NEEDLESS_OPTIONS | {"usecols"}
    options = {name: value for name, value in options.items() if name not in needless}
    if "sep" in options:
        options["delimiter"] = options.pop("sep")
    delimiter = options.get("delimiter")
    if not options.keys() <= {"encoding", "delimiter"} or len(delimiter or "") > 1:
        return from_pandas(_read_with_pandas(file, format, options), columns)
    if delimiter is not None and delimiter in '"\r\n':
        raise ValueError(f"the delimiter cannot be {delimiter!r}")
    records, notes = read_records(Source(file, columns._replace(format=format, **options)))
    for message in notes:
        warnings.warn(message, stacklevel=4)
    return records


def _read_with_pandas(file: Any, format: str, options: dict[str, Any]) -> Any:
    """Returns a DataFrame in which text stays text, and no field is lost or made up."""
    import pandas

    if format == "jsonl":
        return pandas.read_json(file, lines=True, dtype=False, **options)
    # pandas' Python engine reads with `csv`, whose limit belongs to the process.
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


def from_pandas(frame: Any, columns: ReadOptions) -> Records:
    """Reads a DataFrame's two sides, ids and other columns."""
    pandas = sys.modules.get("pandas")
    if pandas is None or not isinstance(frame, pandas.DataFrame):
        raise TypeError(f"df must be a pandas DataFrame, not {type(frame).__name__}")
    names = list(frame.columns)
    values = {name: frame.iloc[:, position] for position, name in enumerate(names)}
    return records_of(Source("the DataFrame", columns), names, values)


def from_hugging_face(dataset: Any, columns: ReadOptions) -> Records:
    """Reads all but the columns of audio, images and lists, so that nothing is decoded."""
    if isinstance(dataset, Mapping):
        splits = ", ".join(map(repr, dataset))
        raise TypeError(f"dataset must be one split, not a mapping of several ({splits})")
    if not hasattr(dataset, "select_columns"):
        raise TypeError(f"dataset must be a Hugging Face dataset, not {type(dataset).__name__}")
    if dataset.features is None:
        # A stream that has been mapped knows its columns only once it runs.
        first = next(iter(dataset.with_format(None)), None)
        if first is None:
            return Records([], [], None, {})
        is_plain = {name: isinstance(v, (str, int, float, type(None))) for name, v in first.items()}
    else:
        is_plain = {
            name: type(kind).__name__ in _PLAIN_FEATURES and "binary" not in kind.dtype
            for name, kind in dataset.features.items()
        }
    source = Source("the dataset", columns)
    wanted = (*choose_sides(source, list(is_plain)), columns.id_col)
    values: dict[str, list[Any]] = {
        name: [] for name, plain in is_plain.items() if plain or name in wanted
    }
    for batch in dataset.select_columns(list(values)).with_format(None).iter(batch_size=10_000):
        for name, column in values.items():
            column += read_values(batch[name], name)
    return records_of(source, list(values), values)
