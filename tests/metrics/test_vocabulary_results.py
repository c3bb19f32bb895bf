"""Results per term, and error rates inside and outside a vocabulary."""

import math

from support.small_datasets import dataset_of

PAIRS = [
    ("take ibuprofen daily", "take i bu profen daily"),
    ("Ibuprofen helps", "i bu profen helps"),
    ("no ibuprofen", "no"),
    ("more ibuprofen", "more ibuprofen"),
    ("blood sugar is low", "bloodsugar is low"),
    ("call me", "call aspirin me later"),
]
TERMS = ["ibuprofen", "sugar", "aspirin", "insulin"]


def test_results_per_term():
    metrics = dataset_of(*PAIRS, terms=TERMS).metrics
    ibuprofen, sugar, aspirin = results = metrics.per_term(vocab="v").terms
    assert ibuprofen == ("ibuprofen", 4, 1, 3, 0, 0.25, (("i bu profen", 2), ("", 1)))
    assert sugar.heard == (("bloodsugar", 1),)
    assert aspirin[:5] == ("aspirin", 0, 0, 0, 1)
    assert math.isnan(aspirin.recall)
    assert sum(result.misses for result in results) == metrics.kter(vocab="v").num_errors
    assert metrics.per_term(vocab="v")[4].terms == (sugar,)


def test_inside_and_outside_add_up_to_wer():
    metrics = dataset_of(*PAIRS, terms=TERMS).metrics
    inside, outside, whole = metrics.bwer(vocab="v"), metrics.uwer(vocab="v"), metrics.wer()
    assert [example.num_edits for example in inside] == [1, 1, 1, 0, 1, 1]
    assert [example.num_edits for example in outside] == [2, 2, 0, 0, 1, 1]
    assert (inside.value, outside.value) == (5 / 5, 6 / 10)
    assert inside.num_edits + outside.num_edits == whole.num_edits
    assert inside.ref_length + outside.ref_length == whole.ref_length
