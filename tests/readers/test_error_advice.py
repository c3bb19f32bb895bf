"""Every message that suggests a flag, tested by following its advice."""

import json

import pytest

from support.commands import advice, counts, output, refusal, run, systems, write

TEXTS = ["the cat sat on the mat", "the dog ran in a park", "we sold all of our shares"]
LINES = "".join(f"{text}\n" for text in TEXTS)
ROTATED = "".join(f"{text}\n" for text in TEXTS[1:] + TEXTS[:1])
PAIR, TABLES = "-r r.txt -h h.txt", "-r r.csv -h h.csv"


def both(text, suffix="txt"):
    return {f"r.{suffix}": text, f"h.{suffix}": text}


@pytest.mark.parametrize(
    ("line", "files", "outcomes"),
    [
        (PAIR, both("1 a b\n2 c d\n"), {"--format lines": (0, 6, 2), "--format kaldi": (0, 4, 2)}),
        (
            PAIR,
            both("a (one)\nb (two)\n"),
            {"--format trn": (0, 2, 2), "--format lines": (0, 4, 2)},
        ),
        (PAIR, both("1 - a\n2 - b\n"), {"--format lines": (0, 6, 2)}),
        (
            PAIR,
            both("call01 a\ncall02 b\n"),
            {"--format kaldi": (0, 2, 2), "--format lines": (0, 4, 2)},
        ),
        (PAIR, both("utt1 1 a\nutt2 2 b\n"), {"--format kaldi": (0, 4, 2)}),
        (PAIR, both("a b\tutt1.wav\nc\tutt2.wav\n"), {"--format lines": (0, 5, 2)}),
        (PAIR, both("0 46797 a b\n"), {"--format lines": (0, 4, 1)}),
        (PAIR, both("<en>hello</en> there\n"), {"--format lines": (0, 2, 1)}),
        (
            "-r r.csv -h h.txt",
            {"r.csv": "text\n1 a\n2 b\n", "h.txt": "1 a\n2 c\n"},
            {"--format auto --format lines": (1, 4, 2)},
        ),
        (PAIR, both("u1 a\nu2 b\nu1 c\n"), {"--format lines": (0, 6, 3)}),
        (PAIR, {"r.txt": LINES, "h.txt": ROTATED}, {"--format lines": (17, 18, 3)}),
        (
            TABLES,
            {"r.csv": f"text\n{LINES}", "h.csv": f"text\n{ROTATED}"},
            {"--id-col ''": (17, 18, 3)},
        ),
        (PAIR, {"r.txt": "a\nb\n", "h.txt": "a b\n"}, {"-g": (0, 2, 1)}),
        (
            PAIR,
            {"r.txt": "utt1 a\nutt2 b\n", "h.txt": "a\nb\n"},
            {"--format lines --format auto": (2, 4, 2), "-g": (0, 2, 1)},
        ),
        (
            PAIR,
            {"r.txt": "utt1 a\nutt2 b\nutt3 c\n", "h.txt": "utt1 a\nutt2 b\n"},
            {"--missing empty": (1, 3, 3), "--missing skip": (0, 2, 2)},
        ),
        (
            "t.jsonl",
            {"t.jsonl": '{"ref": "a", "hyp": "a"}\n{"ref": "b", "hyp": null}\n'},
            {"--missing empty": (1, 2, 2), "--missing skip": (0, 1, 1)},
        ),
        ("t.csv", {"t.csv": "id,ref,hyp\n1,a,a\n1,b,c\n"}, {"--id-col ''": (1, 2, 2)}),
        (
            TABLES,
            {"r.csv": "id,text\nu1,a b\nu2,c d\n", "h.csv": "key,text\nu2,c d\nu1,a b\n"},
            {"--id-col id --id-col key": (0, 4, 2), "--id-col ''": (4, 4, 2)},
        ),
        (
            TABLES,
            {"r.csv": "clip,text\nu1,a b\nu2,c d\n", "h.csv": "name,text\nu2,c d\nu1,a b\n"},
            {"--id-col clip --id-col name": (0, 4, 2), "--id-col ''": (4, 4, 2)},
        ),
        (
            TABLES,
            {
                "r.csv": "id,text\n1,hello there\n2,good day\n",
                "h.csv": "id,text,asr\n2,good day,good they\n1,hello there,hello their\n",
            },
            {"--hyp-col asr": (2, 4, 2), "--hyp-col text": (0, 4, 2)},
        ),
        (
            TABLES,
            {"r.csv": "id,human,text\n1,a b c,a b d\n", "h.csv": "id,text\n1,a b d\n"},
            {"--ref-col human": (1, 3, 1), "--ref-col text": (0, 3, 1)},
        ),
        (
            f"{PAIR} --ref-col said --hyp-col heard",
            both("said;heard\na b;a c\n"),
            {"--format csv": (1, 2, 1), "--format tsv": (1, 2, 1)},
        ),
        (
            PAIR,
            {"r.txt": "café au lait\n".encode("cp1252"), "h.txt": "café au lait\n"},
            {"--encoding cp1252 --encoding utf-8": (0, 3, 1)},
        ),
        (
            PAIR,
            {"r.txt": "café\n", "h.txt": "café\n".encode("utf-16")},
            {"--encoding utf-8 --encoding utf-16": (0, 1, 1)},
        ),
        (PAIR, both("café\n".encode("cp1252")), {"--encoding cp1252": (0, 1, 1)}),
        (
            "-r r -h h",
            {"r/a.txt": "café".encode("cp1252"), "h/a.txt": "café"},
            {"--encoding cp1252 --encoding utf-8": (0, 1, 1)},
        ),
        (
            "-r r -h h",
            {"r/a.txt": "a b", "h/a.txt": "a c", "h/a.json": '{"text": "a b"}'},
            {"--format auto --format json": (0, 2, 1), "--format auto --format lines": (1, 2, 1)},
        ),
        (
            "-r r -h h",
            {"r/a.txt": "0 46797 a b", "h/a.txt": "a b"},
            {"--format lines --format auto": (2, 4, 1)},
        ),
    ],
)
def test_the_flags_in_a_message_work(line, files, outcomes):
    assert advice(refusal(line, files)) == list(outcomes)
    for flags, expected in outcomes.items():
        assert counts(f"{line} {flags}") == expected


@pytest.mark.parametrize(
    "text",
    [
        "utt1 | a\nutt2 | b\n",
        "utt1\t0.5\tred door\nutt2\t0.7\tblue door\n",
        "/d/u1.wav u1 red hen\n/d/u2.wav u2 big dog\n",
        "utt1 a (spk_1)\nutt2 b (spk_2)\n",
    ],
)
def test_no_flag_is_offered_that_would_score_a_field_as_words(text):
    message = refusal(PAIR, both(text))
    assert (advice(message), "save the file as CSV" in message) == ([], True)


def test_advice_keeps_the_flags_that_were_given_for_other_files():
    write({"r.txt": "é\n".encode("utf-16"), "h.txt": "é\n".encode("cp1252")})
    message = refusal(f"{PAIR} --encoding utf-16 --encoding utf-8")
    assert "--encoding utf-16 --encoding cp1252 (in place of" in message
    assert counts(f"{PAIR} --encoding utf-16 --encoding cp1252") == (0, 1, 1)


def test_a_file_of_terms_has_an_encoding_of_its_own():
    write({**both("café noir\n"), "terms": "café\n".encode("cp1252")})
    (flags,) = advice(refusal(f"{PAIR} --terms terms"))
    assert systems(f"{PAIR} --terms terms {flags}")[0]["terms"]["occurrences"] == 1


@pytest.mark.parametrize(
    ("table", "flag", "column"),
    [
        ("ground_truth,text,hyp\na,b,a\n", "--ref-col", "ground_truth"),
        ("said,hyp\na,a\n", "--ref-col", "said"),
        ("ref,hyp,prediction\na,b,a\n", "--hyp-col", "prediction"),
        ("utt,uttid,ref,hyp\n1,2,a,a\n", "--id-col", "utt"),
        ("id,model,ref,hyp\n1,x,a,a\n1,y,a,a\n", "--system-col", "model"),
    ],
)
def test_a_column_flag_that_a_message_names_settles_it(table, flag, column):
    assert flag in refusal("t.csv", {"t.csv": table})
    assert {system["errors"] for system in systems(f"t.csv {flag} {column}")} == {0}


def test_every_output_says_how_each_file_was_read():
    write({"in/r.csv": "Results\nid,text\n1,a b\n", "in/h.trn": "a c (1)\n"})
    line = "-r in/r.csv -h in/h.trn"
    reference, hypothesis = json.loads(output(f"{line} --json"))["inputs"]
    assert reference == {
        "path": "in/r.csv",
        "format": "csv",
        "columns": {"text": "reference", "id": "id"},
        "paired_by": "id",
        "left_out": ["the lines at the top, as the header is line 2"],
        "notes": [],
    }
    assert (hypothesis["format"], hypothesis["paired_by"]) == ("trn", "id")
    summary = output(f"{line} --summary --report r.html")
    with open("r.html", encoding="utf-8") as report:  # noqa: PTH123
        for text in (summary, report.read()):
            assert "Read h.trn as trn, paired by id" in text
            assert "in/r.csv" not in text
    assert "in/r.csv: not scored: the lines at the top" in run(line).stderr


@pytest.mark.parametrize("flags", ["", "--missing empty"])
def test_channels_that_are_named_differently_are_not_called_missing(flags):
    files = {"r.stm": "a 1 ann 0 1 go\n", "h.ctm": "a A 0 1.0 go\n"}
    message = refusal(f"-r r.stm -h h.ctm {flags}", files)
    assert ("no channel in common" in message, advice(message)) == (True, [])
