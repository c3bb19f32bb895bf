"""What releases pickled still opens. 0.1.0 made `stored/format-1`, and 0.2.0 `format-2`."""

import pickle
from pathlib import Path

import pytest

import werdict

REFERENCES = ["Open the gate.", "ring the bell twice", "take the MRI now", "see you soon"]
HYPOTHESES = ["open a gate", "ring the bell", "take the m r i now", "see you so soon"]
FOLDER = Path(__file__).parent / "stored"
PICKLES = sorted(FOLDER.glob("*/*.pickle"))


def stored(name, format=1):
    return pickle.loads((FOLDER / f"format-{format}/{name}.pickle").read_bytes())


@pytest.mark.parametrize("path", PICKLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_each_kind_opens_and_can_be_stored_again(path):
    opened = pickle.loads(path.read_bytes())
    assert repr(pickle.loads(pickle.dumps(opened))) == repr(opened)


@pytest.mark.filterwarnings("ignore:one of these results is from werdict 0.1")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("scores", {}),
        ("scores-basic", {"unit": "char", "normalize": "basic"}),
        ("scores-function", {"normalize": str.lower}),
    ],
)
@pytest.mark.parametrize("format", [1, 2])
def test_scores_add_to_new_ones_and_compare_with_them(name, options, format):
    old, new = stored(name, format), werdict.score(REFERENCES, HYPOTHESES, **options)
    assert old.settings.startswith(f"werdict 0.{format}.0 ")
    assert old.per_pair.errors.tolist() == new.per_pair.errors.tolist()
    assert ((old + new).errors, (new + old)[4:].errors) == (2 * new.errors, new.errors)
    assert werdict.compare(old, new).difference == 0


def test_results_keep_their_values():
    assert (stored("totals") + werdict.score("a", "b").totals()).errors == 9
    assert stored("per-pair").errors.tolist() == [3, 1, 3, 1]
    assert (stored("best").errors, len(stored("best").chosen.hypothesis)) == (0, 4)
    assert stored("comparison").verdict == "no clear difference"
    assert stored("confidence").point == 3 / 7
    assert [op.ref for op in stored("alignment")] == ["take", "the", "mri", "now"]
    assert stored("word-output").references[0] == ["Open", "the", "gate."]
    assert werdict.score(stored("alternatives"), "it was late").errors == 0


def test_datasets_and_their_metrics_are_whole():
    dataset = stored("dataset")
    assert (dataset.refs.raw, dataset.hyps.raw) == (REFERENCES, HYPOTHESES)
    assert dataset.metrics.ktr(vocab="terms").value == stored("metric").value == 2 / 3
    assert (stored("example-metric").value, stored("metric-group").value) == (0.75, 4 / 7)
    assert stored("dataset-own-stages").metrics.wer().ref_length == 14


def test_format_2_results_keep_their_values():
    aligned = stored("aligned", 2)
    assert [op.hyp for op in aligned.alignment(0)] == ["open", "a", "gate"]
    assert aligned.commonest_errors(1) == stored("common-errors", 2)[:1]
    assert {label: each.errors for label, each in stored("groups", 2).items()} == {"a": 6, "b": 2}
    assert stored("scores-options", 2).options.language == "per-row"
    assert stored("best", 2).chosen.hypothesis.tolist() == stored("chosen", 2).hypothesis.tolist()
    assert stored("missed-numbers", 2)[0] == ("$25", "$20", 1)


def test_results_of_fair_revision_1_keep_their_numbers():
    scores, aligned = stored("scores-fair", 2), stored("aligned-fair", 2)
    assert (scores.errors, scores.reference_length, scores.options.revision) == (6, 7, 1)
    assert aligned.per_pair.errors.tolist() == scores.per_pair.errors.tolist()
    assert [op.hyp for op in aligned.alignment(0)] == ["pay", "$20", "at", "2:50"]


@pytest.mark.parametrize("metric", ["cpwer", "tcorcwer", "segment-wer"])
def test_meetings_keep_their_details(metric):
    scores = stored(f"meeting-{metric}", 2)
    assert (scores.recordings, scores.errors, scores.reference_length) == (["a", "b"], 2, 8)
    assert {name: each.errors for name, each in scores.by_speaker().items()} == {"x": 1, "y": 1}


def test_format_2_datasets_and_their_metrics_are_whole():
    dataset = stored("dataset", 2)
    assert (dataset.refs.raw, dataset.hyps.raw) == (REFERENCES, HYPOTHESES)
    assert dataset.metrics.ktr(vocab="terms").value == stored("metric", 2).value == 2 / 3
    assert stored("example", 2).hyp.raw == HYPOTHESES[1]
    assert stored("metric-groups", 2)["a"].value == 4 / 7
    assert stored("dataset-own-stages", 2).refs[0].standardized == "OPEN THE GATE."
    assert stored("dataset-fair", 2)[0].ref.tokens.normalized == ["pay", "$25", "at", "2:50"]
