"""What `align()` adds to scores, and how results are cut up and put together."""

import operator
import pickle
from collections import Counter
from functools import partial
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.made_up_speech import counts_by_pair, pairs
from werdict import Alternatives, Dataset, align, score
from werdict.alignment import OpType
from werdict.scoring import table

SIDES = pairs(300)


def written(aligned, row, *texts):
    return [
        tuple(
            span and text[span]
            for span, text in zip((op.ref_span, op.hyp_span), texts, strict=True)
        )
        for op in aligned.alignment(row)
    ]


@pytest.mark.parametrize(
    "options",
    [{}, {"unit": "char"}, {"normalize": "fair"}, {"normalize": str.lower}, {"costs": "sclite"}],
)
def test_aligning_counts_as_scoring_does(options):
    assert counts_by_pair(align(*SIDES, **options)) == counts_by_pair(score(*SIDES, **options))


@pytest.mark.parametrize("normalize", ["fair", "whisper"])
def test_spans_are_in_the_original_texts(normalize):
    texts = "Um, pay  Twenty-Five dollars!", "pay $26"
    aligned = align(*texts, normalize=normalize)
    assert [(op.ref, op.hyp) for op in aligned.alignment(0)] == [("pay", "pay"), ("$25", "$26")]
    assert written(aligned, 0, *texts) == [("pay", "pay"), ("Twenty-Five dollars", "$26")]


def test_spans_are_found_after_a_users_function():
    texts = "Open, the GATE", "open a gate"
    aligned = align(*texts, normalize=lambda text: text.lower().replace(",", ""))
    assert written(aligned, -1, *texts) == [("Open", "open"), ("the", "a"), ("GATE", "gate")]


@pytest.mark.parametrize(("unit", "joiner"), [("word", " "), ("char", "")])
def test_commonest_errors_are_the_runs_in_the_alignments(unit, joiner):
    aligned, expected = align(*SIDES, unit=unit), Counter()
    for row in range(len(aligned)):
        for is_hit, run in groupby(aligned.alignment(row), lambda op: op.type == OpType.MATCH):
            sides = zip(*((op.ref, op.hyp) for op in run), strict=True)
            expected[tuple(joiner.join(filter(None, side)) or None for side in sides)] += not is_hit
    errors, expected = aligned.commonest_errors(None), +expected
    assert [each.count for each in errors] == sorted(expected.values(), reverse=True)
    found = Counter({(each.reference, each.hypothesis): each.count for each in errors})
    assert found == expected
    assert aligned.commonest_errors(3) == errors[:3]


def test_each_run_of_errors_has_a_kind():
    assert align("take metformin", "take met forming").commonest_errors() == [
        ("substitution", "metformin", "met forming", 1)
    ]
    errors = align(["a b c", "a"], ["a", "a b c"]).commonest_errors()
    assert errors == [("deletion", "b c", None, 1), ("insertion", None, "b c", 1)]


@pytest.mark.parametrize(
    "index", [slice(5, 200, 7), [299, 0, 0, -1], np.arange(300) % 3 == 0, [True, False] * 150]
)
def test_indexing_gives_the_scores_of_those_pairs(index):
    chosen = [np.array(side, object)[index].tolist() for side in SIDES]
    assert score(*SIDES)[index] == score(*chosen)
    assert align(*SIDES)[index].alignment(1).to_dicts() == align(*chosen).alignment(1).to_dicts()


@pytest.mark.parametrize(
    ("index", "error"), [([300], IndexError), ([True], IndexError), ([0.5], TypeError)]
)
def test_a_bad_index_is_refused(index, error):
    with pytest.raises(error):
        score(*SIDES)[index]


def test_sums_and_pickles_keep_the_alignments():
    whole = align(*SIDES, normalize="fair")
    shards = [
        align(*(side[at : at + 100] for side in SIDES), normalize="fair") for at in (0, 100, 200)
    ]
    again = sum(pickle.loads(pickle.dumps(shards)))
    for row in range(0, 300, 11):
        assert again.alignment(row).to_dicts() == whole.alignment(row).to_dicts()
    assert again.commonest_errors() == whole.commonest_errors()


def test_a_sum_copies_each_row_once(monkeypatch):
    one, joins, concatenate = score("a b", "a"), [], np.concatenate
    monkeypatch.setattr(
        table.np,
        "concatenate",
        lambda parts, **axis: joins.append(len(parts)) or concatenate(parts, **axis),
    )
    total = sum([one] * 20_000)
    assert (total.errors, joins) == (20_000, [])
    assert total.per_pair.errors.sum() == 20_000
    assert set(joins) == {20_000}


def test_totals_are_plain_numbers():
    values = score("a b c d", "a x c").totals().to_dict()
    assert (values["rate"], values["deletions"], values["pairs"]) == (0.5, 1, 1)
    assert set(map(type, values.values())) == {int, float}


def without(words):
    return lambda text: " ".join(word for word in text.split() if word not in words)


def cutting(count):
    return lambda text: text[count:]


@pytest.mark.parametrize(
    ("make", "values"),
    [
        (cutting, (1, 2)),
        (without, ({"um": 1}, {"uh": 1})),
        (without, ({"a", "b"}, {"a"})),
        (lambda to: partial(operator.add, to), "xy"),
    ],
)
def test_only_functions_that_capture_the_same_values_add_up(make, values):
    first, twin, other = (score("a b", "a", normalize=make(values[at])) for at in (0, 0, 1))
    assert len(first + pickle.loads(pickle.dumps(twin))) == 2
    with pytest.raises(ValueError, match="made differently"):
        first + other


def test_a_tie_between_wordings_goes_to_the_first():
    assert score(Alternatives((("um", ""), "yes")), "um").rate == 0.5


def test_a_dataset_has_sclites_costs_and_compounds():
    dataset = Dataset()
    dataset.extend(*SIDES)
    options = {"costs": "sclite", "merge_compounds": True}
    assert dataset.metrics.wer(**options).value == score(*SIDES, normalize="basic", **options).rate
    assert "costs" not in dataset.metrics.wer().label


def failures(reference, hypothesis, **options):
    return {
        name for name, flags in align(reference, hypothesis, **options).failures.items() if flags[0]
    }


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        ("a b c d e f g h", "thank you " * 4, {"looped"}),
        ("a b c d e f g", "no " * 7, set()),
        ("a b c d e f g h i", "x y z " * 3, set()),
        ("no " * 8, "no " * 9, set()),
        ("b " + "a b " * 4, "a b " * 4 + "a", set()),
        ("no " * 8 + "a b c d e f g h", "no " * 8 + "so " * 8, {"looped"}),
        ("", "hello", {"invented"}),
        ("", "", set()),
        ("hello", " ", {"empty"}),
        ("a", "a b c d e f", {"added"}),
        ("a", "b c d a e f", set()),
        ("a b c d e f", "f", {"dropped"}),
        ("好", "好今天天气很", set()),
        ("好", "好今天天气很冷我们回家", {"added"}),
        ("我们今天去公园玩了", "哈" * 9, set()),
        ("我们今天去公园玩了一整天很开心啊", "谢谢观看" * 4, {"looped"}),
    ],
)
def test_failures(reference, hypothesis, expected):
    assert failures(reference, hypothesis) == expected


def test_failures_are_measured_in_words_whatever_the_unit():
    assert failures("a cat", "a striped cat", unit="char") == set()
    assert failures("a cat", "a cat that sat down upon the old mat all day", unit="char") == {
        "added"
    }


@pytest.mark.parametrize("unit", [None, "char"])
@pytest.mark.parametrize(
    ("reference", "hypothesis", "is_looped"),
    [
        ("hello there", "hello there" + " Um," * 8, True),
        ("hello there", "hello there" + " um," * 7, False),
        ("hello", "hello " + "[music]" * 8, True),
        ("hello", "hello" + " uh, so" * 4, True),
        ("hello" + " um" * 8, "hello" + " um" * 9, False),
        ("call 55555555", "call" + " five" * 8, False),
    ],
)
def test_loops_are_found_before_the_normalizer_drops_them(reference, hypothesis, is_looped, unit):
    assert ("looped" in failures(reference, hypothesis, normalize="fair", unit=unit)) == is_looped


def test_speech_that_nobody_could_write_down_is_not_invented():
    assert failures("<inaudible>", "well", normalize="fair") == set()
    assert failures("[music]", "well", normalize="fair") == {"invented"}


def loops(words):
    """Each phrase that is no repetition itself and is looped, by trying every place and length."""
    found = set()
    for start in range(len(words)):
        for length in range(1, len(words) // 4 + 1):
            phrase, repeats = words[start : start + length], max(4, -(-8 // length))
            if words.startswith(phrase * repeats, start) and (phrase * 2).find(phrase, 1) == length:
                found.add(min(phrase[at:] + phrase[:at] for at in range(length)))
    return found


REPETITIVE = st.lists(
    st.builds(operator.mul, st.text("ab", min_size=1, max_size=5), st.integers(1, 9)), max_size=4
).map("".join)


@given(REPETITIVE, REPETITIVE, st.integers(1, 4))
def test_loops_equal_a_naive_search(reference, part, repeats):
    hypothesis = (part * repeats)[:200]
    is_looped = "looped" in failures(" ".join(reference), " ".join(hypothesis))
    assert is_looped == bool(loops(hypothesis) - loops(reference))
