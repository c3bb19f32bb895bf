import copy
import dataclasses
import gc
import pickle

import pytest

from werdict import jiwer

FIELDS = {
    "references": [["a", "b"]],
    "hypotheses": [["a", "c"]],
    "alignments": [
        [jiwer.AlignmentChunk("equal", 0, 1, 0, 1), jiwer.AlignmentChunk("replace", 1, 2, 1, 2)]
    ],
    "wer": 0.5,
    "mer": 0.5,
    "wil": 0.75,
    "wip": 0.25,
    "hits": 1,
    "substitutions": 1,
    "insertions": 0,
    "deletions": 0,
}


@pytest.fixture
def output():
    return jiwer.process_words("a b", "a c")


@pytest.mark.parametrize(
    "duplicate",
    [copy.copy, copy.deepcopy, dataclasses.replace, lambda x: pickle.loads(pickle.dumps(x))],
)
def test_an_unread_output_can_be_duplicated(output, duplicate):
    assert duplicate(output) == jiwer.WordOutput(**FIELDS)


def test_vars_has_every_field_in_order(output):
    assert list(vars(output).items()) == list(FIELDS.items())


def test_fields_are_real_lists_that_keep_edits(output):
    output.references[0].append("z")
    output.hypotheses = []
    output.hits = 7
    assert (output.references, output.hypotheses, output.wer) == ([["a", "b", "z"]], [], 0.5)
    assert output.alignments == FIELDS["alignments"]
    assert type(output.alignments) is type(output.alignments[0]) is list


def test_later_edits_to_the_input_change_nothing():
    references, tokens = ["a b", "c"], [["a", "b"], ["c"]]
    outputs = [
        jiwer.process_words(references, references),
        jiwer.process_words(tokens, tokens, jiwer.Compose([]), jiwer.Compose([])),
    ]
    references[0] = "x"
    tokens[0].clear()
    for output in outputs:
        assert output.references == [["a", "b"], ["c"]]
        assert output.alignments[0] == [jiwer.AlignmentChunk("equal", 0, 2, 0, 2)]


@pytest.mark.parametrize(
    "arguments", [("same", 0, 1, 0, 1), ("equal", 2, 1, 0, 1), ("equal", 0, 1, 2, 1)]
)
def test_a_chunk_checks_itself(arguments):
    with pytest.raises(ValueError, match=r"type must be|larger than"):
        jiwer.AlignmentChunk(*arguments)


def test_building_the_lists_leaves_the_collector_on(output):
    assert output.alignments
    assert output.references
    assert gc.isenabled()


def test_a_dropped_field_stays_dropped(output):
    del output.alignments
    vars(output).pop("references")
    assert list(vars(output)) == [
        name for name in FIELDS if name not in ("alignments", "references")
    ]
    assert not hasattr(output, "alignments")


def test_a_subclass_may_declare_fields_again():
    @dataclasses.dataclass
    class Labelled(jiwer.WordOutput):
        wer: float
        label: str

    assert (
        dataclasses.asdict(Labelled(**FIELDS, label="x")).items()
        >= {"wer": 0.5, "label": "x"}.items()
    )
