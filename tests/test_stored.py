"""What werdict 0.1.0 pickled still opens. It made `stored/format-1` from these pairs."""

import pickle
from pathlib import Path

import pytest

import werdict

REFERENCES = ["Open the gate.", "ring the bell twice", "take the MRI now", "see you soon"]
HYPOTHESES = ["open a gate", "ring the bell", "take the m r i now", "see you so soon"]
FOLDER = Path(__file__).parent / "stored/format-1"


def stored(name):
    return pickle.loads((FOLDER / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.pickle")))
def test_each_kind_opens_and_can_be_stored_again(name):
    opened = stored(name)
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
def test_scores_add_to_new_ones_and_compare_with_them(name, options):
    old, new = stored(name), werdict.score(REFERENCES, HYPOTHESES, **options)
    assert old.settings.startswith("werdict 0.1.0 ")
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
