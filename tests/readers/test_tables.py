import gzip
import io
import json
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from support.commands import counts, read_records, refusal, run, systems, write
from werdict.readers import InputError
from werdict.readers.records import Records

ROWS = [{"ref": "red door", "hyp": ""}, {"ref": "blue door", "hyp": "blue door"}]
JSON_LINES = "".join(json.dumps(row) + "\n" for row in ROWS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "ref,hyp\nred door,\nblue door,blue door\n"),
        ("t.csv", "\ufeffReference;PREDICTION\r\nred door;\r\nblue door;blue door"),
        ("t.csv", ' REF , Hyp \n "red door", \nblue door , "blue\ndoor"\n'),
        ("t.csv", "gold text,hyp\nred door,\nblue door,blue door\n"),
        ("t.csv", "ref,gold text,hyp\nred door,x,\nblue door,y,blue door\n"),
        ("t.csv", "\nref,hyp\n,\nred door,\n\n  \nblue door,blue door\n,\n"),
        ("t.csv", 'Results, "March\nText\n\nref,hyp\nred door,\nblue door,blue door\n'),
        ("t.csv", "sep=;\nref;hyp\nred door;\nblue door;blue door\n"),
        ("t.csv", "ref,hyp\nred door,\n\ufeffref,hyp\nblue door,blue door\n"),
        ("t.csv", ",ref,hyp,,\n0,red door,,,\n1,blue door,blue door,,\n"),
        ("t.csv", "ref,hyp\nred door,,\nblue door,blue door,\n"),
        ("t.csv", "id,ref,hyp,secs\n1,red door,,2\n2,blue door,blue door,3\nTotal,,,5\n"),
        ("t.csv.gz", gzip.compress(b"ref,hyp\nred door,\nblue door,blue door\n")),
        ("t.tsv", "sentence\thypothesis\nred door\t\nblue door\tblue door\n"),
        ("t.tsv", '"ref"\t"hyp"\n"red door"\t""\n"blue door"\tblue door\n'),
        ("t.tsv", 'ref\thyp\nred door\t\n"blue\ndoor"\tblue door\n'),
        ("t.txt", "ref\thyp\nred door\t\nblue door\tblue door\n"),
        ("t.jsonl", JSON_LINES.replace("\n", "\r\n\r\n")),
        ("t.json", JSON_LINES.replace('"ref"', '"text"').replace('"hyp"', '"pred_text"')),
        ("t.json", json.dumps(ROWS, indent=2)),
        ("t.json", json.dumps({"model": "a", "results": ROWS})),
        ("t.json", json.dumps({name: [row[name] for row in ROWS] for name in ROWS[0]})),
    ],
)
def test_every_way_to_save_one_table(name, content):
    assert counts(name, {name: content}) == (2, 4, 2)
    if isinstance(content, str):
        assert counts("-", stdin=content.encode()) == (2, 4, 2)


@pytest.mark.parametrize("top", ["", "sep=;\n", "Results of May\n\n"])
def test_a_seglst_table_is_read_as_a_spreadsheet_saves_it(top):
    table = "Session ID;Speaker;Start Time;End Time;Words\nm;x;0,5;2;red car\n"
    files = {"r.stm": "m 1 ann 0 2 red door\n", "h.csv": top + table}
    assert counts("-r r.stm -h h.csv --metric tcpwer", files) == (1, 2, 1)


def test_parquet_leaves_audio_unread():
    pq.write_table(
        pa.Table.from_pylist([{**row, "audio": {"bytes": b"x"}} for row in ROWS]), "t.pq"
    )
    assert counts("t.pq") == (2, 4, 2)
    assert read_records("t.pq").columns == {}
    assert "cannot be read as Parquet" in refusal("t.parquet", {"t.parquet": "ref,hyp\na,b\n"})


def test_parquet_has_the_ids_that_pandas_kept_as_a_range():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(ROWS, index=pd.RangeIndex(1, 3, name="id"))
    frame[["ref"]].to_parquet("r.parquet")
    frame[["hyp"]][::-1].to_parquet("h.parquet")
    assert counts("-r r.parquet -h h.parquet") == (2, 4, 2)


def test_parquet_has_the_columns_that_it_is_partitioned_by():
    right = [{**row, "hyp": row["ref"], "system": "b 2"} for row in ROWS]
    table = pa.Table.from_pylist([*({**row, "system": "a"} for row in ROWS), *right])
    pq.write_to_dataset(table, "run=1/t", partition_cols=["system"])
    assert [(it["name"], it["errors"]) for it in systems("run=1/t")] == [("a", 2), ("b 2", 0)]
    assert list(read_records("run=1/t").columns) == ["system"]


def test_parquet_without_pyarrow_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "pip install pyarrow" in refusal("t.parquet", {"t.parquet": ""})


def test_cells_are_the_text_as_written():
    cells = ["None", "NA", "null", "nan", "007", "1.50", "true"]
    write({"t.csv": "id,ref,hyp\n" + "".join(f"{cell},{cell},{cell}\n" for cell in cells)})
    assert read_records("t.csv") == Records(cells, cells, cells, {})


def test_records_are_read_as_bewer_reads_them():
    write({"t.csv": "id,ref,hyp,text\n1,a, b,c\n,e,f,g\n"})
    expected = Records(["a", "e"], [" b", "f"], None, {"id": ["1", ""], "text": ["c", "g"]})
    assert read_records("t.csv") == expected


def test_a_space_before_a_quoted_cell_is_padding():
    assert counts("t.csv", {"t.csv": 'ref,hyp\n"a, b", "a, b"\n'}) == (0, 2, 1)


def test_json_numbers_are_text_as_written_but_other_columns_keep_their_type():
    write({"t.jsonl": '{"id": 7, "ref": 1.50, "hyp": true, "duration": 1.50}\n'})
    assert read_records("t.jsonl") == Records(["1.50"], ["true"], ["7"], {"duration": [1.5]})


def test_a_cell_of_a_megabyte():
    text = "word " * 220_000
    assert counts("t.csv", {"t.csv": f"ref,hyp\n{text},{text}x\n"}) == (1, 220_000, 1)


@pytest.mark.parametrize(
    "references", [['"open', 'close"'], ['"open', "next"], ['"Yes," she said', '"No"']]
)
def test_quotation_marks_in_tsv_do_not_merge_rows(references):
    write({"t.tsv": "ref\thyp\n" + "".join(f"{text}\tx\n" for text in references)})
    assert read_records("t.tsv").references == references


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("t.csv", "ref,hyp\nyes,no,no\n", "t.csv, line 2: this row has 3 cells"),
        ("t.csv", 'ref,hyp\n"a\nb",c\nyes,no,\n', "line 4: this row has 3 cells"),
        ("t.csv", "ref,hyp\nyes,no,\na,b\n", "line 3: this row has 2 cells"),
        ("t.csv", "ref,hyp\na,b\nyes\n", "line 3: this row has 1 cell,"),
        ("t.csv", 'ref,hyp\n"open,b\nc,d\n', "line 2: a cell opens with a quotation mark"),
        ("t.tsv", 'ref\thyp\n"open\tb\nshort\nclose"\td\n', "line 2: a cell opens"),
        ("t.tsv", 'ref\thyp\nd\t"a\tb\nc"\n', "both a tab and a line break"),
        ("t.csv", "ref,hyp\n", "no rows"),
        ("t.csv", "", "no header"),
        ("t.csv", "ref,text,hyp\na,b,c\n", "any of 'ref', 'text': choose with --ref-col"),
        ("t.csv", "ref,hyp,hyp\na,b,c\n", "the columns are 'ref', 'hyp', 'hyp'"),
        ("t.csv", "said;heard\na;b\n", "the columns are 'said', 'heard'"),
        ("t.csv", "said,heard\na,b\ntext,c\nd,e\n", "the columns are 'said', 'heard'"),
        ("t.csv", "id,ref,hyp\n1,a,b\n,c,d\n", "line 3: 'id' is empty"),
        ("t.csv", "id,ref,hyp\n1,a,b\n1 ,c,d\n", "more than once, first at line 2 and line 3"),
        ("t.json", '[{"ref": "a", "hyp": "b", "ref": "c", "hyp": "d"}]', "the key 'ref' twice"),
        ("t.json", "[]", "no rows"),
        ("t.jsonl", JSON_LINES + '{"ref": "a", "hy', "line 3: this is not valid JSON"),
        ("t.jsonl", JSON_LINES + '"a"\n', "line 3: a row must be a JSON object"),
        ("t.json", json.dumps(ROWS)[:-1], "not valid JSON"),
        ("t.jsonl", JSON_LINES + '{"ref": ["a"], "hyp": "a"}', "line 3: 'ref' holds a list"),
        ("t.json", "[" * 100_000, "nested too deeply"),
        ("t.jsonl", "".join(f'{{"u{n}": "a"}}\n' for n in range(3000)), "different keys"),
        ("t.xlsx", "PK", "convert it to CSV"),
        ("t.srt", "", "-r and -h"),
    ],
    ids=lambda value: value[:40],
)
def test_what_is_refused(name, content, expected):
    assert expected in refusal(name, {name: content})


@pytest.mark.parametrize("rest", [', "hyp": null', ', "hyp": NaN', ""])
def test_a_null_transcript_is_missing(rest):
    write({"t.jsonl": f'{JSON_LINES}{{"ref": "a"{rest}}}\n'})
    assert "t.jsonl, line 3" in refusal("t.jsonl")
    assert counts("t.jsonl --missing empty") == (3, 5, 3)
    assert counts("t.jsonl --missing skip") == (2, 4, 2)
    assert "1 utterance missing" in run("t.jsonl -g --missing empty").stdout
    with pytest.raises(InputError, match="line 3: 'hyp' is null"):
        read_records("t.jsonl")


def test_lines_above_the_header_get_a_note():
    assert "the header is line 2" in run("t.csv", {"t.csv": "Results\nref,hyp\na,b\n"}).stderr


def test_a_transcript_that_says_total_is_scored():
    assert counts("t.csv", {"t.csv": "ref,hyp\na,a\ntotal,\n"}) == (1, 2, 2)


def test_named_columns():
    write({"t.csv": "title\nKey,What was said,Model A,Model B\nk,a b,a b,a\n"})
    line = "t.csv --ref-col 'what was said' --hyp-col 'Model A' --hyp-col model_b --id-col key"
    assert [(s["name"], s["errors"]) for s in systems(line)] == [("Model A", 0), ("Model B", 1)]
    assert "no column 'nope'" in refusal("t.csv --ref-col nope --hyp-col 'Model A'")


def test_read_records_takes_open_files_and_names_its_own_options():
    assert read_records(io.StringIO("a:b\nx:y\n"), ref_col="a", hyp_cols=("b",), delimiter=":")[
        :2
    ] == (
        ["x"],
        ["y"],
    )
    with pytest.raises(InputError, match="encoding="):
        read_records(io.BytesIO(b"ref,hyp\n\xe9,e\n"))


def test_a_table_for_each_side_pairs_by_id_or_else_by_position():
    write({"r.tsv": "id\ttext\na\tx y\nb\tz\n", "h.csv": "ID,text\nb,z\na,x\n", "h.txt": "x\nz\n"})
    assert counts("-r r.tsv -h h.csv") == (1, 3, 2)
    assert counts("-r r.tsv -h h.txt") == (1, 3, 2)
    assert "differ in their ids or their order" in refusal("-r r.tsv -h h.txt -h h.csv")


def test_tsv_of_ids_and_words_needs_no_header():
    files = {"r.tsv": "utt1\ta b\nutt2\tc\n", "h.tsv": "utt2\tc\nutt1\ta\n"}
    assert counts("-r r.tsv -h h.tsv", files) == (1, 3, 2)


@pytest.mark.parametrize("reference", ["r.csv", "t.csv"])
def test_systems_in_the_file_of_hypotheses(reference):
    write({"r.csv": "id,text\n1,x\n", "t.csv": "id,model,ref,hyp\n1,a,x,x\n1,b,x,y\n"})
    scored = systems(f"-r {reference} -h t.csv --system-col model --by model")
    assert [(s["errors"], *s["groups"]["model"]) for s in scored] == [(0, "a"), (1, "b")]


def test_manifests_pair_by_audio_path_and_offset():
    def manifest(*rows):
        keys = ("audio_filepath", "offset", "text")
        return "".join(json.dumps(dict(zip(keys, row, strict=True))) + "\n" for row in rows)

    rows = [("a.wav", 0, "x"), ("a.wav", 2.5, "y"), ("b.wav", 0, "z")]
    files = {"r.json": manifest(*rows), "h.json": manifest(*rows[::-1])}
    assert counts("-r r.json -h h.json", files) == (0, 3, 3)


def test_rows_may_share_a_recording():
    assert counts("t.csv", {"t.csv": "file,ref,hyp\na.wav,x,x\na.wav,y,z\n"}) == (1, 2, 2)


def test_a_shared_recording_does_not_let_two_files_pair_wrongly():
    files = {"r.csv": "file,text\na,x\na,y\nb,z\n", "h.csv": "file,text\nb,z\na,x\na,y\n"}
    assert "more than once" in refusal("-r r.csv -h h.csv", files)


def test_systems_pair_by_id_in_any_order():
    write({"t.csv": "id,system,ref,hyp\n1,a,x y,x y\n2,b,z,z\n2,a,z,q\n1,b,x  y,\n"})
    assert [(s["name"], s["errors"]) for s in systems("t.csv")] == [("a", 1), ("b", 2)]
    assert counts("t.csv --system-col '' --id-col ''") == (3, 6, 4)


def test_a_system_that_lacks_an_utterance():
    write({"t.csv": "id,g,system,ref,hyp\n1,p,a,x,x\n1,p,b,x,x\n2,q,b,y z,y z\n"})
    assert "system 'a' of t.csv lacks 1 id: '2'" in refusal("t.csv")
    first, second = systems("t.csv --missing empty --by g")
    assert (first["groups"]["g"]["q"]["deletions"], second["errors"]) == (2, 0)


@pytest.mark.parametrize("id_col", ["id", "''"])
def test_systems_must_share_their_references(id_col):
    write({"t.csv": "id,system,ref,hyp\n1,a,x,x\n1,b,y,y\n"})
    assert "t.csv, line 3: the reference is 'y'" in refusal(f"t.csv --id-col {id_col}")


def test_several_tables_are_several_systems():
    write({"a.jsonl": JSON_LINES, "b.csv": "ref,hyp\nred door,red door\nblue door,blue\n"})
    scored = systems("a.jsonl b.csv")
    assert [(s["name"], s["errors"]) for s in scored] == [("a.jsonl", 2), ("b.csv", 1)]


def test_rows_that_a_column_shows_to_be_reordered_are_not_paired_by_position():
    line = "-r r.csv -h h.csv"
    files = {"r.csv": "key,text\na,x\nb,y\n", "h.csv": "key,text\nb,y\na,x\n"}
    assert "'key' in different orders" in refusal(line, files)
    assert counts(f"{line} --id-col key") == (0, 2, 2)
    assert counts(f"{line} --id-col ''") == (2, 2, 2)
    assert counts(line, {"h.csv": "key,text\na,x\nb,z\n"}) == (1, 2, 2)


def test_an_offset_is_the_same_however_it_is_written():
    files = {"r.csv": "path,offset,text\na,0.0,x\na,10.0,y\na,1.50,z\n"}
    files["h.csv"] = "path,offset,text\na,1.5,z\na,10,y\na,,x\n"
    assert counts("-r r.csv -h h.csv", files) == (0, 3, 3)


def test_global_skips_a_row_on_both_sides():
    files = {"a.jsonl": '{"ref": "a", "hyp": "a"}\n{"ref": "b", "hyp": null}\n', "r": "a b\n"}
    assert counts("a.jsonl -g --missing skip", files) == (0, 1, 1)
    assert "line 2: a transcript is null" in refusal("-r r -h a.jsonl -g --missing skip")
    assert counts("-r r -h a.jsonl -g --missing empty") == (1, 2, 1)


def test_a_copy_of_the_references_is_not_taken_for_the_hypotheses():
    files = {"r.csv": "id,text\n1,a red door\n", "h.csv": "id,text,asr\n1,a red door,a red boar\n"}
    for line in ("-r r.csv -h h.csv", "-r h.csv -h h.csv"):
        assert "'asr' holds transcripts too" in refusal(line, files)
        assert counts(f"{line} --hyp-col asr") == (1, 3, 1)
    assert counts("-r r.csv -h h.csv", {"h.csv": "id,text,model\n1,a red door,big\n"}) == (0, 3, 1)


def test_a_header_with_tabs_is_known_under_any_file_name():
    table = "path\tsentence\na.mp3\ta b\nb.mp3\tc\n"
    assert counts("-r r.txt -h r.txt", {"r.txt": table}) == (0, 3, 2)


@pytest.mark.parametrize("name", ["p.csv", "p.tsv", "p.jsonl"])
@pytest.mark.parametrize(
    "line",
    [
        "t.csv --ref-col said",
        "-r r.trn -h h.trn",
        "t.jsonl --best-of",
    ],
)
def test_our_own_table_reads_back_as_it_was_scored(name, line):
    texts = ["-5 degrees", "'-5 degrees", "=1 + 1", "'tis so", "@ home", " + plus", "-5", "total"]
    rows = "".join(f"-{row}a,{text},so {text},x\n" for row, text in enumerate(texts))
    write({"t.csv": f"id,said,hyp,text\n{rows}"})
    write({"r.trn": "- { a / b c / @ } d (s_1)\ne (s_2)\n", "h.trn": "- b c (s_1)\nf (s_2)\n"})
    write({"t.jsonl": '{"ref": "-a b", "hyp": ["c", "-a"]}\n{"ref": ["d", "é"], "hyp": "é"}\n'})
    first = counts(f"{line} --per-pair {name}")
    assert counts(f"{name}{' --best-of' * ('best' in line)}") == first


def test_systems_in_folders_of_one_name_are_named_alike_on_every_platform():
    write({"r": "a\n", "a/h": "a\n", "b/h": "b\n"})
    assert [system["name"] for system in systems("-r r -h a/h -h b/h")] == ["a/h", "b/h"]
