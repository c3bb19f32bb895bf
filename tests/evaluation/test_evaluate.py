"""`evaluate()` is the command."""

import json
import shutil
import threading
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import werdict
from support.commands import EXAMPLES, output, refusal, systems, write
from werdict import _core
from werdict.cli import main
from werdict.cli.run import Output
from werdict.evaluation import scoring
from werdict.evaluation.request import Request
from werdict.preprocessing.options import NAMES

FLAGS = "--normalize fair --by domain --blocks speaker --terms terms.txt --numbers --failures"
KEYWORDS = {"normalize": "fair", "by": "domain", "blocks": "speaker", "terms": Path("terms.txt")}


@pytest.fixture
def result():
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    return werdict.evaluate("results.csv", numbers=True, failures=True, **KEYWORDS)


def test_every_view_is_the_commands(result):
    line = f"results.csv {FLAGS}"
    assert f"{result}\n" == output(f"{line} --per-pair a.csv --report a.html --title T")
    assert result.to_dict() == json.loads(output(f"{line} --json"))
    assert result.markdown("T") == output(f"{line} --markdown --title T")
    result.write_pairs("b.csv")
    page = result.report(Path("b.html"), title="T")
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    assert Path("a.html").read_text("utf-8") == Path("b.html").read_text("utf-8") == page
    assert list(result) == ["baseline", "tuned"]
    assert f"{result['tuned'].rate:.2%}</td>" in result._repr_html_()


def test_a_report_can_be_asked_for_afterwards_and_replaces_only_its_like(result):
    plain = werdict.evaluate("results.csv")
    assert plain.report("r.html") == plain.report("r.html")
    output("results.csv --report again.html")
    assert Path("r.html").read_bytes() == Path("again.html").read_bytes()
    with pytest.raises(ValueError, match=r"report= would overwrite 'terms.txt'"):
        plain.report("terms.txt")


def test_batches_change_nothing(result, monkeypatch):
    monkeypatch.setattr(scoring, "_BATCH_ROWS", 7)
    batched = werdict.evaluate("results.csv", numbers=True, failures=True, **KEYWORDS)
    assert batched.to_dict() == result.to_dict()
    assert not isinstance(batched["tuned"], werdict.AlignedScores)
    with pytest.raises(ValueError, match="in row 20"):
        werdict.evaluate(["a"] * 20 + ["má tôi bán cá"], ["a"] * 21, numbers=True)


@pytest.mark.parametrize(
    ("keywords", "expected"),
    [
        ({"threads": 2}, 2),
        ({"threads": 1}, 1),
        ({"normalize": str.lower}, 1),
        ({"unit": "word"}, 1),
    ],
)
def test_batches_leave_the_calling_thread_only_where_they_may(monkeypatch, keywords, expected):
    threads, run, together = set(), scoring.run, threading.Barrier(expected, timeout=30)

    def run_and_record(*arguments):
        if threading.get_ident() not in threads:
            threads.add(threading.get_ident())
            together.wait()
        return run(*arguments)

    monkeypatch.setattr(scoring, "_BATCH_ROWS", 7)
    monkeypatch.setattr(scoring, "run", run_and_record)
    result = werdict.evaluate(["pay $5"] * 30, ["pay $6"] * 30, numbers=True, **keywords)
    assert result.to_dict()["systems"][0]["numbers"]["recall"] == 0
    assert threading.get_ident() in threads
    assert len(threads) == expected


@pytest.mark.parametrize("kind", [StopIteration, ValueError, TypeError])
@pytest.mark.parametrize("row", [0, 9, 13])
def test_an_error_in_the_users_function_ends_the_batches(monkeypatch, kind, row):
    errors = [kind("the user's own")]

    def normalize(text):
        if text == f"word {row}" and errors:
            raise errors.pop()
        return text

    monkeypatch.setattr(scoring, "_BATCH_ROWS", 7)
    texts = [f"word {each}" for each in range(14)]
    with pytest.raises(kind, match="the user's own"):
        werdict.evaluate(texts, ["word"] * 14, normalize=normalize, failures=True)


def test_a_fault_in_one_batch_is_not_hidden_by_the_stop_of_another():
    def score(size):
        return werdict.cer("ab" * size, "ba c" * size) if size else 1 / size

    with pytest.raises(ZeroDivisionError):
        _core.map_side_by_side(score, [0, 100_000, 100_000], 2)


@pytest.mark.parametrize("pills", ["5", "6"])
def test_a_value_that_only_a_merged_compound_matches_is_missed(pills):
    sides = ["the 8th day we took 5 pills"], [f"the 8 th day we took {pills} pills"]
    result = werdict.evaluate(*sides, numbers=True, normalize="fair", merge_compounds=True)
    missed = result.to_dict()["systems"][0]["numbers"]["missed"]
    assert missed[0]["reference"] == "8th"


def test_every_long_flag_is_a_keyword():
    flags = {option.name for option in main.params} - {"references", "version", *Output._fields}
    assert flags <= {*Request._fields, *NAMES}
    assert werdict.evaluate(["a", "b c"], ["a b", "c"], global_=True)["hypothesis"].errors == 0


@pytest.mark.parametrize("make", [list, tuple, iter, pd.Series, pl.Series])
def test_a_side_may_be_any_column(make):
    result = werdict.evaluate(make(["red hen", "big dog"]), make(["red pen", "big dog"]))
    assert result["hypothesis"].per_pair.errors.tolist() == [1, 0]


def test_sides_by_id_and_in_files_can_be_mixed():
    write({"r.csv": "id,text\na,red hen\nb,big dog\n"})
    sides = {"x": {"b": {"text": " big dog"}, "a": "red pen"}, "y": {"a": "red hen"}, "z": "r.csv"}
    result = werdict.evaluate("r.csv", systems=sides, missing="empty")
    assert {name: result[name].errors for name in result} == {"x": 1, "y": 2, "z": 0}
    assert result.notes == ["1 utterance missing from a side: scored as empty there"]
    assert list(werdict.evaluate("r.csv", [Path("r.csv")] * 2, name=["p", "q"])) == ["p", "q"]


def test_python_values_stand_in_for_files_and_names():
    options = {"normalize": [str.lower, None], "replacements": {"b": "c"}, "terms": ["A"]}
    [system] = werdict.evaluate(["A b"], ["a c"], threads=1, **options).to_dict()["systems"]
    assert (system["rate"], system["also"][0]["rate"], system["terms"]["recall"]) == (0, 0.5, 1)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"by": "room"}, "by=: there is no column 'room'"),
        ({"cer": True, "unit": "word"}, "cer=True means unit='char'"),
        ({"collar": 1}, "collar= needs metric='tcpwer'"),
        (
            {"global_": True, "by": "x"},
            "global_=True makes a single pair, so it cannot go with by=",
        ),
        ({"fail_above": 15}, "fail_above=: write 15%"),
        ({"fail_if_worse": True}, "fail_if_worse=True needs two or more systems"),
        ({"format": "xml"}, "format= takes one of"),
        ({"missing": "drop"}, "missing= takes one of"),
        ({"unit": "words"}, "unit must be"),
        ({"normalize": "fare"}, "normalize= takes"),
        ({"terms": []}, "there are no terms"),
        ({"systems": {"a": "h"}}, "give a hypothesis, or systems="),
        ({"hypothesis": ["h", "h"]}, "a list of strings is a list of texts"),
    ],
)
def test_refusals_name_keywords(keywords, message):
    write({"r": "a\nb\n", "h": "a\nc\n"})
    with pytest.raises(ValueError, match=message) as refused:
        werdict.evaluate(**{"reference": "r", "hypothesis": "h"} | keywords)
    assert "--" not in str(refused.value)


def test_other_mistakes():
    with pytest.raises(TypeError, match="normalise"):
        werdict.evaluate(["a"], ["a"], normalise="fair")
    for keywords in ({"by": [1]}, {"blocks": ["x"]}, {"terms": [1]}, {"replace": {"a": "b"}}):
        with pytest.raises(TypeError, match="takes strings"):
            werdict.evaluate(["a"], ["a"], **keywords)
    with pytest.raises(FileNotFoundError):
        werdict.evaluate("a red hen", "a red pen")
    with pytest.raises(KeyError, match="choose from"):
        werdict.evaluate(["a"], ["a"])["new"]


def test_the_best_of_several_wordings_is_scored_and_shown():
    rows = [{"ref": ["take 5 pills", "take pills"], "hyp": ["make pills", "take 6 pills"]}] * 2
    files = {"t.jsonl": "".join(json.dumps(row) + "\n" for row in rows)}
    assert "--best-of" in refusal("t.jsonl", files)
    for flags in ("", "--numbers --skip-empty --report r.html"):
        [system] = systems(f"t.jsonl --best-of {flags}")
        assert (system["errors"], system["reference_length"]) == (2, 6)
    assert system["numbers"]["missed"] == [{"reference": "5", "hypothesis": "6", "count": 2}]
    assert "best_of=yes" in output("t.jsonl --best-of --failures")


def test_the_mean_of_the_rates_and_the_sentence_error_rate():
    result = werdict.evaluate(["a b c d", "a", "", ""], ["a b c", "b", "oh", ""])
    [system] = result.to_dict()["systems"]
    assert (system["rate"], system["mean_rate"], system["sentence_error_rate"]) == (
        0.6,
        0.625,
        0.75,
    )


def test_each_normalizer_skips_the_references_that_it_empties():
    line = "t.csv --skip-empty --normalize {} --normalize {}"
    write({"t.csv": "ref,hyp\num,hello there\na b,a b\n,oh\n"})
    for first, second, expected in (("basic", "fair", [2, 1]), ("fair", "basic", [1, 2])):
        [system] = systems(line.format(first, second))
        assert [system["pairs"], system["also"][0]["pairs"]] == expected


@pytest.mark.parametrize(("said", "heading"), [("a b", "WER"), ("a 好", "Mixed ER")])
def test_only_the_references_script_changes_the_heading(said, heading):
    assert str(werdict.evaluate([said], ["a 吗"])).split("  Sub")[0].split(None, 1)[1] == heading


def test_references_need_be_equal_only_once_normalized():
    write({"a.csv": "id,ref,hyp\n1,Red hen.,red pen\n", "b.csv": "id,ref,hyp\n1,red hen,red hen\n"})
    assert [each["errors"] for each in systems("a.csv b.csv --normalize basic")] == [1, 0]
    assert "reference" in refusal("a.csv b.csv")
    assert "reference" in refusal("a.csv b.csv --normalize basic --normalize none")


def test_files_that_were_read_alike_get_one_line():
    files = dict.fromkeys(["r", "a/h", "b/h"], "a\n")
    assert output("-r r -h a/h -h b/h", files).count("Read h as") == 1


@pytest.mark.parametrize("point", [".", ","])
def test_measurements_are_binned_beside_labels_that_are_no_numbers(point):
    seconds = [f"{n}{point}5" for n in range(12)] + ["n/a", None]
    rows = [{"ref": "a b", "hyp": "a c", "seconds": each} for each in seconds]
    groups = werdict.evaluate(rows, by="seconds").to_dict()["systems"][0]["groups"]["seconds"]
    bins = ["0.50 to 2.50", "3.50 to 5.50", "6.50 to 8.50", "9.50 to 11.50"]
    assert list(groups) == [*bins, "n/a", ""]


def test_a_comma_that_may_part_thousands_makes_no_measurement():
    rows = [{"ref": "a b", "hyp": "a c", "size": f"{n},500"} for n in range(1, 13)]
    assert len(werdict.evaluate(rows, by="size").to_dict()["systems"][0]["groups"]["size"]) == 12


def test_a_dataset_refuses_series_in_another_order():
    texts = pytest.importorskip("pandas").Series(["red hen", "big dog"])
    with pytest.raises(ValueError, match="index"):
        werdict.Dataset().extend(texts, texts[::-1])
