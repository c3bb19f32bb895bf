import sys

import datasets
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from support.made_up_speech import pairs
from werdict import score


class Shouted(str):
    pass


def chunked(values):
    return pa.chunked_array([values[:1], [], values[1:]], pa.string())


COLUMNS = {
    "tuple": tuple,
    "generator": lambda values: (value for value in values),
    "str subclass": lambda values: [value and Shouted(value) for value in values],
    "numpy": np.array,
    "numpy objects": lambda values: np.array(values, dtype=object),
    "numpy strings": lambda values: np.array(values, dtype=np.dtypes.StringDType(na_object=None)),
    "pandas": pd.Series,
    "pandas objects": lambda values: pd.Series(values, dtype=object),
    "pandas python": lambda values: pd.Series(values, dtype="string[python]"),
    "pandas arrow": lambda values: pd.Series(values, dtype=pd.ArrowDtype(pa.string())),
    "pandas categories": lambda values: pd.Series(values, dtype="category"),
    "polars": pl.Series,
    "polars categories": lambda values: pl.Series(values, dtype=pl.Categorical),
    "polars slice": lambda values: pl.Series([None, *values, None])[1:-1],
    "arrow": pa.array,
    "arrow large": lambda values: pa.array(values, pa.large_string()),
    "arrow views": lambda values: pa.array(values, pa.string_view()),
    "arrow dictionary": lambda values: pa.array(values).dictionary_encode(),
    "arrow slice": lambda values: pa.array([None, "x", *values, None])[2:-1],
    "arrow chunks": chunked,
    "hugging face": lambda values: datasets.Dataset.from_dict({"text": values})["text"],
}


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
@pytest.mark.parametrize("options", [{}, {"unit": "char"}, {"normalize": str.upper}], ids=str)
def test_every_column_scores_like_a_list(column, options):
    references, hypotheses = pairs(60)
    expected = score(references, hypotheses, **options)
    assert score(column(references), hypotheses, **options) == expected
    assert score(column(references), column(hypotheses), **options) == expected


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_a_null_names_its_side_and_row(column):
    with pytest.raises(TypeError, match="hypothesis in row 2 is null"):
        score(["a"] * 4, column(["a", "b", None, "c"]))


@pytest.mark.parametrize("column", [list, np.array, pd.Series, pl.Series, pa.array])
@pytest.mark.parametrize("value", [7, b"a", ["a"]])
def test_a_non_string_names_its_side_and_row(column, value):
    with pytest.raises(TypeError, match=r"reference in row 0 is .*, not a string"):
        score(column([value]), ["a"])


@pytest.mark.parametrize(
    "values",
    [
        None,
        3,
        b"ab",
        {"a": "b"},
        {"a"},
        pd.DataFrame({"a": ["b"]}),
        pl.DataFrame({"a": ["b"]}),
        pa.table({"a": ["b"]}),
    ],
)
def test_what_is_not_a_column_is_refused(values):
    with pytest.raises(TypeError, match="reference side must be a sequence or a column"):
        score(values, ["a"])


def test_unequal_lengths():
    with pytest.raises(ValueError, match="3 references but 2 hypotheses: row 2 has no hypothesis"):
        score(["a"] * 3, pa.array(["a"] * 2))


def test_arrow_is_read_through_its_capsule_alone():
    class OnlyCapsule:
        def __arrow_c_stream__(self, requested_schema=None):
            return chunked(["a b", "c"]).__arrow_c_stream__()

    assert score(OnlyCapsule(), ["a", "c"]).errors == 1


def test_arrow_memory_is_released():
    before = pa.total_allocated_bytes()
    for column in (pa.array, chunked):
        score(column(["a b"] * 1000), ["a"] * 1000)
        with pytest.raises(TypeError):
            score(column(["a b", None]), ["a"] * 2)
    assert pa.total_allocated_bytes() <= before


def test_invalid_utf8_names_its_row():
    column = pa.array([b"fine", b"\xff"]).view(pa.string())
    with pytest.raises(ValueError, match="reference in row 1 is not valid UTF-8"):
        score(column, ["a", "b"])


def test_strings_gain_no_second_copy():
    text = "é天" * 50 + " a" * 200
    size = sys.getsizeof(text)
    score([text], text)
    assert sys.getsizeof(text) == size


def test_a_column_of_nothing_but_nulls():
    with pytest.raises(TypeError, match="reference in row 0 is null"):
        score(pl.Series([None]), ["a"])
