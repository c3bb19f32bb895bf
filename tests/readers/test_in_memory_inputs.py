"""Sides that are held in memory, and cells that list several wordings."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import werdict
from support.commands import counts, refusal, write

SAID, HEARD = ["open the gate", "good day"], ["open a gate", "good day"]


def errors(*sides, **options):
    (system,) = werdict.evaluate(*sides, **options).to_dict()["systems"]
    return system["errors"], system["pairs"]


@pytest.mark.parametrize(
    "make",
    [
        list,
        tuple,
        iter,
        np.array,
        pd.Series,
        pl.Series,
        pa.array,
        lambda texts: [{"text": it} for it in texts],
        lambda texts: pd.DataFrame({"text": texts}),
    ],
)
def test_any_column_of_texts_is_a_side(make):
    assert errors(make(SAID), make(HEARD)) == (1, 2)


def test_dicts_and_files_go_through_one_join():
    write({"r.csv": "id,text\naudio/a.wav,open the gate\naudio/b.wav,good day\n"})
    assert errors("r.csv", {"b": {"text": "good day", "chunks": []}, "a": "open a gate"}) == (1, 2)
    with pytest.raises(ValueError, match="lacks 1 id: '2'; missing='empty'"):
        errors({1: SAID[0], 2: SAID[1]}, {1: HEARD[0]})
    assert errors({1: SAID[0], 2: SAID[1]}, {1: HEARD[0], 2: None}, missing="empty") == (3, 2)


def test_an_empty_item_is_not_a_stray_line():
    with pytest.raises(ValueError, match="3 rows but hypothesis has 2"):
        errors([*SAID, ""], HEARD)


def test_a_records_other_keys_are_columns():
    said = [{"text": text, "room": room} for text, room in zip(SAID, "xy", strict=True)]
    (system,) = werdict.evaluate(said, HEARD, by="room").to_dict()["systems"]
    assert {room: it["errors"] for room, it in system["groups"]["room"].items()} == {"x": 1, "y": 0}


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.Table.from_pylist, list])
def test_a_table_with_both_sides(make):
    assert errors(make([{"ref": a, "hyp": b} for a, b in zip(SAID, HEARD, strict=True)])) == (1, 2)


def test_segments_in_memory_are_scored_by_a_metric():
    said = [
        {"session_id": "m", "speaker": who, "words": it} for who, it in zip("ab", SAID, strict=True)
    ]
    assert errors(said, [{**it, "speaker": "x"} for it in said], metric="cpwer") == (4, 1)


@pytest.mark.parametrize(
    ("side", "cause"),
    [
        ([1, 2], "row 1 is int"),
        (3, "this is int"),
        ({"a", "b"}, "this is set"),
        ([["a"], "b"], "best_of"),
    ],
)
def test_what_is_no_side_is_refused(side, cause):
    with pytest.raises(ValueError, match=cause):
        errors(SAID, side)


ROWS = [{"ref": SAID[0], "hyp": [HEARD[0], SAID[0]]}, {"ref": SAID[1], "hyp": ["good they"]}]


@pytest.mark.parametrize("name", ["t.jsonl", "t.json", "t.parquet"])
def test_a_list_is_wordings_only_on_request(name):
    write({"t.jsonl": "\n".join(map(json.dumps, ROWS)), "t.json": json.dumps(ROWS)})
    pq.write_table(pa.Table.from_pylist(ROWS), "t.parquet")
    assert "give --best-of if" in refusal(name)
    assert counts(f"{name} --best-of") == (1, 5, 2)


def test_wordings_in_a_csv_cell_a_dotted_path_and_a_data_frame():
    pd.DataFrame(ROWS).to_csv("t.csv", index=False)
    nested = [{"ref": row["ref"], "nbest": [{"text": it} for it in row["hyp"]]} for row in ROWS]
    write({"t.json": json.dumps(nested)})
    assert counts("t.csv --best-of") == counts("t.json --best-of --hyp-col nbest.text") == (1, 5, 2)
    assert errors(pa.Table.from_pylist(ROWS).to_pandas(), best_of=True) == (1, 2)
