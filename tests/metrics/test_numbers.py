"""Number recall, and a dataset's failures."""

import math

import pytest

from support.small_datasets import dataset_of


@pytest.mark.parametrize(
    ("normalize", "reference", "hypothesis", "right", "missed"),
    [
        (None, "pay twenty five dollars by 10 a.m.", "pay $25 by ten AM", 2, []),
        (None, "take 15 mg, 2 times", "take fifty mg times", 0, [("15", "50"), ("2", "")]),
        (None, "it is $25", "it is €25", 0, [("$25", "€25")]),
        (None, "in 2021", "in 20, 21", 0, [("2021", "20 21")]),
        (None, "a 5 b", "5 x b", 1, []),
        (None, "up 5%", "up 5", 0, [("5%", "5")]),
        (None, "rooms 5 and 6", "rooms 6 and 5", 0, [("5", "6"), ("6", "5")]),
        ("basic", "it is $25 or 5%", "it is 25 or 5%", 1, [("$ 25", "25")]),
        ("basic", "five or 5", "5 or five", 0, [("5", "five")]),
        ("whisper", "one of 2", "1 of to", 1, [("2", "to")]),
    ],
)
def test_what_is_right_and_what_was_heard(normalize, reference, hypothesis, right, missed):
    metric = dataset_of((reference, hypothesis), normalize=normalize).metrics.number_recall()
    assert (metric.num_matches, metric.occurrences) == (right, right + len(missed))
    assert [each[:2] for each in metric.missed] == missed


def test_misses_are_tallied_for_the_whole_a_group_and_an_example():
    pairs = [("2 cats", "to cats"), ("no cats", "no cats"), ("4 or 2", "for or to")]
    metric = dataset_of(*pairs).metrics.number_recall()
    assert metric.missed == (("2", "to", 2), ("4", "for", 1))
    assert metric.by([0, 1, 1])[1].missed == metric[2].missed == (("4", "for", 1), ("2", "to", 1))
    assert math.isnan(metric[1].value)


def test_a_dataset_counts_failures():
    metric = dataset_of(
        ("", "oh"), ("Hi.", "..."), ("a b", "a b" + " ha" * 8), ("a", "a")
    ).metrics.failures()
    assert metric.to_row() == {
        "examples": 4,
        "looped": 1,
        "invented": 1,
        "added": 1,
        "dropped": 0,
        "empty": 1,
    }
    assert [each.looped for each in metric] == [False, False, True, False]
