import io
import json

import pytest

from support.small_datasets import dataset_of
from werdict import Dataset, DatasetFrozenError, Vocabulary
from werdict.alignment import Alignment, Op, OpType

COLUMNS = {"id": ["u1", "u2"], "ref": ["a b", "c"], "hyp": ["a", "c"], "speaker": ["s1", "s2"]}


def contents(dataset):
    return [(e.id, e.ref.raw, e.hyp.raw, e.metadata) for e in dataset]


LOADED = [("u1", "a b", "a", {"speaker": "s1"}), ("u2", "c", "c", {"speaker": "s2"})]


def test_ids_and_metadata_may_be_given_for_some_examples():
    dataset = dataset_of(("a", "a"))
    dataset.add("b", "b", id="u1", metadata={"speaker": "s1"})
    dataset.add("c", "c")
    dataset.extend(["d"], ["d"], metadata={"room": [4]})
    assert dataset.column("id") == [0, "u1", 2, 3]
    assert dataset.column("speaker") == [None, "s1", None, None]
    assert [example.metadata for example in dataset] == [{}, {"speaker": "s1"}, {}, {"room": 4}]
    assert contents(dataset.clone()) == contents(dataset)
    with pytest.raises(ValueError, match="no column 'age'; choose from 'id', 'speaker', 'room'"):
        dataset.column("age")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hyps": ["a"]}, "2 references but 1 hypotheses"),
        ({"hyps": ["a", None]}, "row 1"),
        ({"ids": [1]}, "1 ids"),
        ({"metadata": {"room": [1, 2], "age": [1]}}, "1 values of 'age'"),
    ],
)
def test_a_failed_extend_adds_nothing(arguments, message):
    dataset = Dataset()
    with pytest.raises((TypeError, ValueError), match=message):
        dataset.extend(**{"refs": ["a", "b"], "hyps": ["a", "b"], **arguments})
    dataset.add("x", "y")
    assert contents(dataset) == [(0, "x", "y", {})]


def test_load_files(tmp_path):
    rows = list(zip(*COLUMNS.values(), strict=True))
    (tmp_path / "a.csv").write_text("\n".join(map(";".join, [COLUMNS, *rows])))
    records = (json.dumps(dict(zip(COLUMNS, row, strict=True))) for row in rows)
    (tmp_path / "a.jsonl").write_text("\n".join(records))
    dataset = Dataset()
    dataset.load_csv(tmp_path / "a.csv", sep=";")
    dataset.load_csv(tmp_path / "a.csv", sep=";", dtype=str)
    dataset.load_jsonl(tmp_path / "a.jsonl")
    assert contents(dataset) == LOADED * 3


def test_load_pandas():
    import pandas

    dataset = Dataset()
    dataset.load_pandas(pandas.DataFrame(COLUMNS, index=[7, 3]))
    with pytest.raises((TypeError, ValueError), match="hypothesis in row 1"):
        dataset.load_pandas(pandas.DataFrame({"ref": ["a", "b"], "hyp": ["a", None]}))
    with pytest.raises(ValueError, match="no column 'text'; the columns are 'id', 'ref'"):
        dataset.load_pandas(pandas.DataFrame(COLUMNS), ref_col="text")
    with pytest.raises(TypeError, match="DataFrame"):
        dataset.load_pandas(COLUMNS)
    assert contents(dataset) == LOADED


def test_every_loader_finds_the_same_columns(tmp_path):
    import datasets
    import pandas

    frame = pandas.DataFrame({"Reference": ["a"], "pred_text": ["b"], "ID": ["7"], "g": ["x"]})
    frame.to_csv(tmp_path / "a.csv", index=False)
    dataset = Dataset()
    dataset.load_csv(tmp_path / "a.csv")
    dataset.load_csv(tmp_path / "a.csv", nrows=1)
    dataset.load_pandas(frame)
    dataset.load_dataset(datasets.Dataset.from_pandas(frame))
    assert contents(dataset) == [("7", "a", "b", {"g": "x"})] * 4


def test_load_hugging_face():
    import datasets

    table = datasets.Dataset.from_dict({**COLUMNS, "samples": [[0.1], [0.2]]})
    stream = table.to_iterable_dataset()
    for source in (table, table.with_format("numpy"), stream, stream.map(lambda row: row)):
        dataset = Dataset()
        dataset.load_dataset(source)
        assert contents(dataset) == LOADED
    dataset = Dataset()
    dataset.load_dataset(table.select([1, 0]))
    assert contents(dataset) == LOADED[::-1]
    with pytest.raises(TypeError, match=r"one split.*'test'"):
        dataset.load_dataset(datasets.DatasetDict(test=table))


def test_scoring_imports_no_table_library(run_python):
    script = """
        import sys, werdict
        dataset = werdict.Dataset()
        dataset.add("a b", "a")
        print(dataset.metrics.wer().value, {"pandas", "datasets", "rich"} & set(sys.modules))
    """
    assert run_python(script) == "0.5 set()"


@pytest.mark.parametrize(
    "freeze",
    [Dataset.freeze, lambda d: d.metrics.wer(), lambda d: d[0].ref.get_key_term_matches("v")],
)
def test_freezing_and_cloning(freeze):
    dataset = dataset_of(("a", "a"), terms=["a"])
    assert dataset.refs.tokens.normalized == [["a"]]
    with pytest.raises(ValueError, match="no vocabulary"):
        dataset.metrics.ktr(vocab="typo")
    assert not dataset.is_frozen
    freeze(dataset)
    for change in (
        lambda: dataset.add("a", "b"),
        lambda: dataset.extend(["a"], ["b"]),
        lambda: dataset.load_csv("absent.csv"),
        lambda: dataset.add_vocabulary(Vocabulary("w")),
    ):
        with pytest.raises(DatasetFrozenError):
            change()
    clone = dataset.clone()
    clone.add("a", "b")
    assert [d.metrics.ktr(vocab="v").value for d in (dataset, clone)] == [1, 0.5]


def test_indexing():
    dataset = dataset_of(("a b", "a"), ("c", "d"))
    assert dataset[-1] is dataset[1] is dataset[1:][0] is dataset[1].ref.tokens[0].src.src
    for sequence in (dataset.refs, dataset.refs.tokens, dataset[0].ref.tokens):
        assert type(sequence[:1] + sequence[1:]) is type(sequence)
    assert dataset.refs.tokens.flat.indices("c") == {2}
    with pytest.raises(IndexError, match="no example 2"):
        dataset[2]


def test_alignment_look_ups(tmp_path):
    alignment = dataset_of(("a b c", "a x b"))[0].metrics.levenshtein(normalized=False).alignment
    assert alignment.num_ops == alignment.num_matches + alignment.num_edits
    stretch = alignment.ops_from_ref_index(1, 2)
    assert isinstance(stretch, Alignment)
    assert [op.ref for op in stretch] == ["b", "c"]
    assert alignment.start_index_to_op(2) is alignment.end_index_to_op(3) is stretch[0]
    assert alignment.start_index_to_op(1) is None
    assert list(alignment.hyp_index_mapping) == [0, 1, 2]
    for indices in ((3,), (2, 1)):
        with pytest.raises(ValueError, match=r"token 3|before start"):
            alignment.ops_from_ref_index(*indices)
    path = tmp_path / "new" / "a.json"
    assert alignment.to_json(path) == path.read_text()
    assert json.loads(path.read_text())[0]["ref_span"] == [0, 1]
    with pytest.raises(FileExistsError):
        alignment.to_json(path)


@pytest.mark.parametrize(
    "arguments", [(OpType.MATCH, "a"), (OpType.INSERT, "a", "b"), (OpType.DELETE, None, "b")]
)
def test_an_op_must_have_the_sides_of_its_type(arguments):
    with pytest.raises(ValueError, match="takes"):
        Op(*arguments)


def test_ctrl_c_stops_error_alignment_and_leaves_the_dataset_usable(run_python):
    script = """
        import signal, werdict
        dataset = werdict.Dataset()
        for row in range(2000):
            dataset.add(f"said{row} " * 500, f"heard{row} " * 500)
        print(dataset.metrics.levenshtein().num_edits)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        try:
            dataset.metrics.error_align().num_edits
        except KeyboardInterrupt:
            print(dataset.metrics.wer().value)
    """
    assert run_python(script, timeout=30).split() == ["1000000", "1.0"]


def test_lists_of_examples_are_kept_until_they_are_stale():
    dataset = dataset_of(("a", "b"), ("c", "d"))
    for name in ("examples", "refs", "hyps"):
        assert getattr(dataset, name) is getattr(dataset, name)
    dataset.examples.sort(key=lambda example: -example.index)
    assert [example.index for example in dataset.examples] == [0, 1]
    dataset.add("e", "f")
    assert (len(dataset.examples), dataset.refs.raw[-1], dataset.hyps.raw[-1]) == (3, "e", "f")


def test_offsets_into_an_alignment_can_be_named():
    alignment = dataset_of(("a b", "a c"))[0].metrics.levenshtein().alignment
    assert alignment.start_index_to_op(char_index=2) is alignment.end_index_to_op(char_index=3)
    assert alignment.start_index_to_op(char_index=2).ref == "b"


@pytest.mark.parametrize("layout", [{}, {"nrows": 9}])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"usecols": ["ref", "hyp"]},
        {"index_col": None},
        {"index_col": 0},
        {"engine": "pyarrow"},
        {"dtype": {"other": int}},
        {"keep_default_na": True, "na_values": ["007"]},
    ],
)
def test_no_option_of_pandas_changes_a_text(layout, options):
    def load(rows):
        dataset = Dataset()
        dataset.load_csv(io.StringIO(f"ref,hyp\n{rows}\n"), **layout, **options)
        return dataset.refs.raw, dataset.hyps.raw

    assert load("007,None\n1.50,") == (["007", "1.50"], ["None", ""])
    assert load("a" * 200_000 + ",b")[1] == ["b"]
    for rows in ("yes,no,no", "1,000,one", "a,b\nyes,no,no", "a,b\nyes", '"a,b\nc "d" e,f'):
        with pytest.raises((ValueError, TypeError), match=r"line \d|fields|row 1|expected"):
            load(rows)


def test_one_error_alignment_does_not_wait_for_the_others():
    pair = ("take ibuprofen", "take i bu profen")
    expected = dataset_of(pair).metrics.error_align()
    assert expected.num_edits == 1
    beyond_the_limit = ("a" * 1_100_000 + " c", "b" * 1_100_000 + " d e")
    metric = dataset_of(beyond_the_limit, *[pair] * 1500).metrics.error_align()
    assert metric[1400].alignment == expected[0].alignment
    with pytest.raises(ValueError, match="row 0"):
        metric.num_edits  # noqa: B018


def test_a_string_is_an_id():
    dataset = dataset_of()
    dataset.extend(
        ["a", "b", "c"], ["a", "x", "c"], ids=["p", "q", "q"], metadata={"room": [1, 2, 3]}
    )
    assert dataset["p"] is dataset[0]
    dataset.add("d", "x", id="r")
    assert dataset.metrics.wer()["r"].value == 1
    for key, message in {
        "id": r"column\('id'\)",
        "room": "column",
        "q": "2 examples",
        "z": "no example",
    }.items():
        with pytest.raises(KeyError, match=message):
            dataset[key]
