from xml.etree import ElementTree

import pytest

import werdict
from werdict import Dataset, Vocabulary
from werdict.alignment import Alignment, Op, OpType


def parsed(value):
    return ElementTree.fromstring(f"<all>{value._repr_html_()}</all>".replace("&nbsp;", " "))


def table(value):
    header, *rows = (["".join(c.itertext()) for c in row] for row in parsed(value).iter("tr"))
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.fixture
def dataset():
    dataset = Dataset()
    dataset.extend(["take the aspirin", "then rest"], ["take a spring", "then rest"])
    dataset.add_vocabulary(Vocabulary("<drugs>").add_terms(["aspirin"]))
    return dataset


def test_scores():
    scores = werdict.score(["a b c d"], ["a x c"])
    assert table(scores) == [
        {"WER": "50.00%", "Sub": "1", "Del": "1", "Ins": "0", "Words": "4", "Pairs": "1"}
    ]
    assert parsed(scores).find("small").text == scores.settings
    assert "WER" not in table(werdict.score([], []))[0]


def test_comparison():
    references = ["a b"] * 30
    worse, better = werdict.score(references, ["a"] * 30), werdict.score(references, references)
    [row] = table(werdict.compare(worse, better))
    assert (row["Difference"], row["Verdict"]) == ("-50.00 points", "better")


def test_metrics(dataset):
    metrics = dataset.metrics
    assert table(metrics.wer()) == [{"value": "0.4000", "num_edits": "2", "ref_length": "5"}]
    assert table(metrics.wer()[1]) == [{"value": "0.0000", "num_edits": "0", "ref_length": "2"}]
    assert table(metrics.levenshtein())[0]["num_substitutions"] == "2"
    assert table(metrics.per_term(vocab="<drugs>"))[0].items() >= {
        ("term", "aspirin"),
        ("misses", "1"),
    }
    assert "vocab=<drugs>" in parsed(metrics.ktr(vocab="<drugs>")).find("small").text
    assert (
        metrics.levenshtein()[0]._repr_html_() == metrics.levenshtein()[0].alignment._repr_html_()
    )
    assert Dataset().metrics.wer()._repr_html_() is None


@pytest.mark.parametrize("name", werdict.metrics.list_registered_metrics())
def test_every_metric_is_short(dataset, name):
    try:
        metric = dataset.metrics.get(name)()
    except ValueError:
        metric = dataset.metrics.get(name)(vocab="<drugs>")
    for level in (metric, metric[0]):
        assert 0 < len("".join(parsed(level).itertext())) < 600


def test_an_alignment_stays_text():
    alignment = Alignment([Op(OpType.SUBSTITUTE, "<b>$1", "\x1b&$2"), Op(OpType.DELETE, "gone")])
    cells = [["".join(part.itertext()) for part in cell] for cell in parsed(alignment)[0][1]]
    assert cells == [["<b>$1", r"\x1b&$2", "S"], ["gone", " ", "D"]]


def test_each_script_runs_in_its_own_direction():
    words = ["Big", "5", "Data", "שלום", "לך", "חבר"]
    line = parsed(Alignment(Op(OpType.MATCH, word, word) for word in words))[0]
    assert line.get("dir") == "rtl"
    assert [(run.get("dir"), len(run)) for run in line[1:]] == [("ltr", 3), ("rtl", 3)]


def test_a_long_alignment_is_cut():
    line = parsed(Alignment([Op(OpType.MATCH, "a", "a")] * 5000))[0]
    assert "".join(line.itertext()).endswith("... and 4,700 more")
