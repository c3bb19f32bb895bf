import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import werdict
from support.commands import EXAMPLES, counts, output, read_records, refusal, run, systems, write

PAIR = {"r": "a b c d\n", "h": "a b c x\n"}


@pytest.fixture
def example():
    """Each example system's scores, and the columns of one."""
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    references, hypotheses, _, columns = read_records("results.csv")
    scores = werdict.score(references, hypotheses).by(columns["system"])
    return scores, {name: values[: len(values) // 2] for name, values in columns.items()}


@pytest.mark.parametrize("blocks", [None, "speaker"])
def test_json_has_the_librarys_numbers(example, blocks):
    scores, columns = example
    flags = f"--blocks {blocks}" if blocks else ""
    printed = json.loads(output(f"results.csv --json --by Domain {flags}"))
    assert printed["settings"] == scores["tuned"].settings
    labels = columns.get(blocks)
    for system, (name, expected) in zip(printed["systems"], scores.items(), strict=True):
        assert (system["name"], system["pairs"]) == (name, 40)
        assert all(system[key] == getattr(expected, key) for key in expected.to_dict())
        assert system["interval"] == expected.interval(blocks=labels)._asdict()
        by_domain = {label: each["rate"] for label, each in system["groups"]["domain"].items()}
        assert by_domain == {label: s.rate for label, s in expected.by(columns["domain"]).items()}
    test = werdict.compare(*scores.values(), blocks=labels)
    assert "comparison" not in printed["systems"][0]
    assert printed["systems"][1]["comparison"] == {
        "against": "baseline",
        **{name: getattr(test, name) for name in ("difference", "low", "high", "p_value")},
    }


def test_the_summary_states_its_settings(example):
    scores, _ = example
    result = run("results.csv --by domain --blocks speaker")
    for part in (f"{scores['tuned'].rate:.2%}", "better", "clinic", "bootstrap by speaker"):
        assert part in result.stdout
    assert result.stdout.endswith(scores["tuned"].settings + "\n")
    assert result.stderr == ""


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--unit grapheme", {"unit": "grapheme"}),
        ("--unit mixed", {"unit": "mixed"}),
        ("--normalize basic --language de", {"normalize": "basic", "language": "de"}),
        ("--normalize whisper", {"normalize": "whisper"}),
        ("--normalize none --costs sclite", {"costs": "sclite"}),
        ("--merge-compounds", {"merge_compounds": True}),
    ],
)
def test_scoring_flags_reach_score(flags, options):
    reference, hypothesis = "Schön, ten ice cream 好的 g\u0308", "schon 10 icecream 好吗 g"
    expected = werdict.score(reference, hypothesis, **options)
    assert output(f"-r r -h h {flags}", {"r": reference, "h": hypothesis}) == f"{expected.rate}\n"
    assert expected.settings in output(f"-r r -h h {flags} --summary")


def test_systems_normalized_together_keep_their_own_scores():
    write({"r": "Ten cats.\nYes\n", "a": "10 cats\nno\n", "b": "dogs\nyes\n"})
    assert [each["errors"] for each in systems("-r r -h a -h b --normalize whisper")] == [1, 2]


@pytest.mark.parametrize("flags", ["", "--summary", "-a", "-h h"])
def test_unspaced_text_scored_by_word_gets_one_plain_note(flags):
    result = run(f"-r r -h h {flags} --unit word", {"r": "今天天气很好\n", "h": "今天天气不好\n"})
    assert result.exit_code == 0
    assert result.stderr.startswith("Note: ")
    assert result.stderr.count("\n") == 1
    assert "--unit" in result.stderr
    assert run(f"-r r -h h {flags}").stderr == ""


def test_groups_of_any_json_value():
    labels = [1, "1 ", None, "", ["x"]]
    write({"t.json": json.dumps([{"ref": "a", "hyp": "a", "g": label} for label in labels])})
    groups = systems("t.json --by g")[0]["groups"]["g"]
    assert {label: each["pairs"] for label, each in groups.items()} == {"1": 2, "": 2, "['x']": 1}


def test_terms():
    write({"r": "take Aspirin and warfarin\nnothing\n", "h": "take aspirin and war\nwarfarin\n"})
    write({"terms": "\ufeffaspirin\r\n\r\nwarfarin\r\n", "unsaid": "insulin\n", "none": "\n"})
    expected = {"recall": 0.5, "precision": 0.5, "f_score": 0.5, "occurrences": 2}
    expected["missed"] = [{"reference": "warfarin", "hypothesis": "war", "count": 1}]
    assert systems("-r r -h h --terms terms")[0]["terms"] == expected
    assert "Term recall" in output("-r r -h h --terms terms")
    assert systems("-r r -h h --terms unsaid")[0]["terms"]["recall"] is None
    assert "none: there are no terms" in refusal("-r r -h h --terms none")


def test_terms_and_files_with_alternatives():
    write(
        {"r.trn": "{ aspirin / asa } now (s_1)", "h.trn": "asa now (s_1)", "terms": "aspirin\nasa"}
    )
    (system,) = systems("-r r.trn -h h.trn --terms terms --per-pair p.csv --report r.html")
    assert (system["terms"]["recall"], system["terms"]["occurrences"]) == (1.0, 1)
    assert read_records("p.csv").references == ["{ aspirin / asa } now"]


@pytest.mark.parametrize("name", ["out/p.csv", "p.tsv", "p.jsonl"])
def test_per_pair_can_be_scored_again(example, name):
    scores, _ = example
    assert systems(f"results.csv --per-pair {name}") == systems(name)
    columns = read_records(name).columns
    assert list(map(int, columns["errors"])) == sum(scores.values()).per_pair.errors.tolist()
    assert list(columns)[-2:] == ["speaker", "domain"]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-a", "@SUM(A1)", " =1", "\t1", "-1+1"])
def test_a_spreadsheet_shows_text_as_text(text):
    write({"t.json": json.dumps([{"ref": text, "hyp": 'a;=1,"\n', "=c": text, "rate": -1.5}])})
    output("t.json --per-pair p.csv")
    with Path("p.csv").open(newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["ref"], row["'=c"]) == ("'" + text, "'" + text)
    assert (row["id"], row["hyp"], row["input_rate"]) == ("1", 'a;=1,"\n', "-1.5")
    output("t.json --per-pair p.jsonl")
    assert json.loads(Path("p.jsonl").read_text())["ref"] == text


@pytest.mark.parametrize(("name", "delimiter"), [("p.csv", ","), ("p.tsv", "\t")])
def test_per_pair_writes_any_text_whole(name, delimiter):
    texts = [
        "é,\t",
        "да; нет",
        "𠀋 b",
        'a "b"',
        "¿qué?",
        "\u0301a",
        "a\r\nb",
        "",
        "＝1",
        "a \ud800",
    ]
    expected = [*texts[:-2], "'＝1", "a \\ud800"]
    werdict.evaluate(["a"] * len(texts), texts).write_pairs(name)
    write({"t.json": json.dumps([{"ref": "a", "hyp": text} for text in texts[:-1]])})
    output(f"t.json --per-pair file-{name}")
    for path, cells in [(name, expected), (f"file-{name}", expected[:-1])]:
        with Path(path).open(newline="", encoding="utf-8") as file:
            assert [row["hyp"] for row in csv.DictReader(file, delimiter=delimiter)] == cells


@pytest.mark.parametrize("missing", [pd.NA, pd.NaT, None])
def test_per_pair_leaves_a_missing_value_empty(missing):
    extra = pd.Series([missing, np.array([1, 2])], dtype=object)
    result = werdict.evaluate(pd.DataFrame({"ref": ["a", "b"], "hyp": ["a", "c"], "n": extra}))
    for name, empty in [("p.csv", ""), ("p.jsonl", None)]:
        result.write_pairs(name)
        assert list(read_records(name).columns["n"]) == [empty, "[1 2]"]


@pytest.mark.parametrize("invalid", [b"a\xff", b"a\xed\xa0\x80"])
def test_per_pair_writes_no_id_that_is_not_utf8(invalid):
    ids = pa.array([b"ok", invalid]).view(pa.string())
    pq.write_table(pa.table({"id": ids, "ref": ["a", "b"], "hyp": ["a", "c"]}), "t.parquet")
    assert "row 1 is not valid UTF-8" in refusal("t.parquet --per-pair p.csv")
    assert not Path("p.csv").exists()


def test_report(example):
    line = "results.csv --by domain --terms terms.txt"
    assert output(f"{line} --report out.html") == output(line)
    page = Path("out.html").read_text(encoding="utf-8")
    assert all(word in page for word in ("baseline", "tuned", "Term recall", "terms.txt"))


@pytest.mark.parametrize(("limit", "status"), [("0.25", 0), ("25%", 0), ("0.2499", 1), ("0", 1)])
@pytest.mark.parametrize("flags", ["", "--json", "-a", "--per-pair p.csv"])
def test_fail_above(limit, status, flags):
    result = run(f"-r r -h h --fail-above {limit} {flags}", PAIR)
    assert (result.exit_code, result.stdout) == (status, output(f"-r r -h h {flags}"))
    assert ("Failed: the rate of h is 25.00%" in result.stderr) == bool(status)


def test_fail_above_is_exact_and_judges_every_system():
    write({"r": "a " * 1000, "h": "a " * 993, "worse": "a " * 992})
    assert run("-r r -h h --fail-above 0.7%").exit_code == 0
    assert run("-r r -h h -h worse --fail-above 0.7%").exit_code == 1


@pytest.mark.parametrize(
    ("paths", "names"),
    [("x/a/h x/b/g", ["h", "g"]), ("x/a/h x/b/h", ["a/h", "b/h"]), ("x/h x/h", ["h (1)", "h (2)"])],
)
def test_systems_have_the_shortest_names_that_differ(paths, names):
    write({**PAIR, **dict.fromkeys(paths.split(), "a")})
    assert [
        system["name"] for system in systems("-r r -h {} -h {}".format(*paths.split()))
    ] == names


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("-r r", "both -r and -h"),
        ("t.csv -r r -h h", "not both"),
        ("r h", "-r and -h"),
        ("-r r -r r -h h", "only once"),
        ("-r '' -h h", "a path is empty"),
        ("-r - -h -", "standard input"),
        ("-r r -h absent", "absent: No such file"),
        ("-r r -h h -c --unit word", "-c means"),
        ("-r r -h h -c --merge-compounds", "--merge-compounds"),
        ("-r r -h h -a --json", "--json cannot"),
        ("-r r -h h --normalize basic --language 123", "123"),
        ("-r r -h h --fail-above 15", "write 15%"),
        ("-r r -h h --fail-above nan", "not a rate"),
        ("-r r -h h --fail-above -1", "not a rate"),
        ("-r r -h h --fail-above 0,15", "not a rate"),
        ("t.csv --format csv --format csv", "--format"),
        ("t.csv --by accent", "no column 'accent' to group by; the other columns are 'g'"),
        ("t.csv --blocks g", "at least two different values"),
        ("t.csv -g --by g", "-g makes a single pair"),
        ("t.csv --per-pair ./t.csv", "would overwrite"),
        ("t.csv --per-pair p.csv --report p.csv", "would overwrite"),
        ("t.csv --per-pair p.xlsx", ".csv, .tsv, .jsonl"),
        ("t.csv --report .", "name of a file"),
        ("t.csv --report r/out.html", "out.html"),
    ],
)
def test_what_is_refused(line, expected):
    assert expected in refusal(line, {**PAIR, "t.csv": "g,ref,hyp\nx,a,a\nx,b,c\n"})
    assert counts("t.csv") == (1, 2, 2)


def test_a_message_cannot_act_on_the_terminal():
    assert "a\\x1b[2J" in refusal("-r 'a\x1b[2J' -h h")


def test_a_table_is_not_overwritten_by_a_report_that_was_given_no_name():
    table = "ref,hyp\na,b\n"
    assert "not a web page" in refusal("--report a.csv b.csv", {"a.csv": table, "b.csv": table})
    assert Path("a.csv").read_text() == table


def test_per_pair_replaces_its_own_table_but_no_other():
    table = "ref,hyp\na,b\n"
    assert "has transcripts" in refusal("--per-pair a.csv b.csv", {"a.csv": table, "b.csv": table})
    assert Path("a.csv").read_text() == table
    assert output("b.csv --per-pair out.csv") == output("b.csv --per-pair out.csv")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.tsv", "utt1\ta b\n"),
        ("metadata.csv", "LJ001-0001|a b|a b\n"),
        ("t.csv", "name,reference_length\na,1\n"),
        ("t.jsonl", '{"id": 1, "system": "a", "ref": "", "hyp": ""}\n'),
        ("t.csv", "\nid,system,ref,hyp\n"),
        ("text", b"\xff\0"),
    ],
)
def test_per_pair_replaces_nobodys_data(name, content):
    write({"b.csv": "ref,hyp\na,b\n", name: content})
    before = Path(name).read_bytes()
    assert "would overwrite" in refusal(f"b.csv --per-pair {name}")
    assert Path(name).read_bytes() == before
    Path(name).write_bytes(b"")
    assert output(f"b.csv --per-pair {name}") == output(f"b.csv --per-pair {name}")


def test_per_pair_json_has_no_numbers_that_json_lacks():
    files = {"a.jsonl": '{"ref": "a", "hyp": "a", "score": -Infinity, "words": [NaN, 1]}'}
    output("a.jsonl --per-pair p.jsonl", files)
    assert Path("p.jsonl").read_text().endswith('"score": null, "words": [null, 1]}\n')


@pytest.mark.parametrize("name", ["text", "index.html", "r.HTM"])
def test_a_report_replaces_only_a_report(name):
    write({**PAIR, name: "<html><head></head>\n<body>u1 keep me"})
    assert "would overwrite" in refusal(f"-r r -h h --report {name}")
    assert Path(name).read_text().endswith("keep me")
    Path(name).unlink()
    assert output(f"-r r -h h --report {name}") == output(f"-r r -h h --report {name}")


@pytest.mark.parametrize("name", ["p.csv", "p.tsv", "p.jsonl"])
def test_per_pair_loses_no_column(name):
    write({"a.csv": 'ref,hyp,"a,b;c",=d\na,b,c,d\n', "b.csv": "ref,hyp\na,b\n"})
    for table in ("b.csv", "a.csv", "a.csv"):
        output(f"{table} --per-pair {name}")
    assert "has the column 'a,b;c'" in refusal(f"b.csv --per-pair {name}")


@pytest.mark.parametrize("name", ["p.csv", "p.jsonl"])
def test_per_pair_is_the_same_in_batches(example, monkeypatch, name):
    write({"t.jsonl": '{"ref": "a", "hyp": "%s", "5%s": null, "n": 1.5, "t": true}\n' * 7})
    for table in ("results.csv", "t.jsonl"):
        output(f"{table} --per-pair {table}-whole-{name}")
        with monkeypatch.context() as patch:
            patch.setattr("werdict.reporting.per_pair._BATCH_ROWS", 3)
            output(f"{table} --per-pair {table}-{name}")
        assert Path(f"{table}-{name}").read_text() == Path(f"{table}-whole-{name}").read_text()
        assert systems(f"{table}-{name}") == systems(table)


def test_per_pair_keeps_a_note_on_a_later_row():
    output("-r r -h h --per-pair p.jsonl", {"r": "a\nb\n", "h": "a\nc\n"})
    write({"p.jsonl": Path("p.jsonl").read_text()[:-2] + ', "checked": true}\n'})
    assert "'checked'" in refusal("-r r -h h --per-pair p.jsonl")
