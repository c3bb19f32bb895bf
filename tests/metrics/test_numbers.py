"""Number recall, and a dataset's failures."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.small_datasets import dataset_of
from werdict import evaluate

PIECES = [
    *" ,.-@/$%",
    *(
        f"{word} "
        for word in [
            "1",
            "20",
            "one",
            "first",
            "mg",
            "per",
            "may",
            "of",
            "the",
            "to",
            "oh",
            "a",
            "b",
            "dot",
            "com",
            "at",
            "年",
        ]
    ),
]


def numbers(reference, hypothesis, **options):
    return dataset_of((reference, hypothesis), **options).metrics.number_recall()


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("give 5 mg/kg/day now", ["5 mg per kg per day"]),
        ("-5 °C, 5 feet 3 inches, USD 5", ["-5 degrees c", "5 feet 3 inches", "usd 5"]),
        ("250 mg 3 times, 50 basis points", ["250 mg", "3", "50 basis points"]),
        ("at 8:30 p.m. or 9", ["8:30 pm", "9"]),
        ("call +1 (415) 555-0132.", ["plus 1 415 555 0132"]),
        ("four one five oh two", ["4 1 5 oh 2"]),
        ("March 3, 2024, 15 came", ["march 3 2024", "15"]),
        ("May 2020, 2021 and 3 March 2024", ["may 2020", "2021", "3 march 2024"]),
        ("the first of June, or Jan. 5", ["1st of june", "jan 5"]),
        ("5 to 10 mg, 1-2 pills, 3 out of 10", ["5 to 10 mg", "1 2", "3 out of 10"]),
        ("up 5% to $20 in 2019, 20 more", ["5%", "$20", "2019", "20"]),
        ("AB4729, COVID-19 and a b 4 7", ["ab 4729", "covid 19", "a b 4 7"]),
        ("flat 5 B, or 6 b, or 7 I think", ["5 b", "6", "7"]),
        ("I have a 5 and the first 3 days", ["5", "3 days"]),
        ("mail kim.lee9@example.org now", ["kim dot lee 9 at example dot org"]),
        ("see us at example dot com slash help now", ["example dot com slash help"]),
        ("No one came, wait a second. First, the first one, one-on-one, one's own", []),
        ("one mg, 1, one hundred, polka dot dress", ["1 mg", "1", "100"]),
        ("16 GB, 2 Gy, 5 amps, 500 pesos", ["16 gb", "2 gy", "5 amps", "500 pesos"]),
        ("60 miles an hour, 72 beats a minute", ["60 miles an hour", "72 beats a minute"]),
        ("half a milligram in the first half hour, or half of it", ["half a milligram"]),
        ("at 8 in the morning, 12 noon, 9 at night", ["8 in the morning", "12 noon", "9 at night"]),
        ("five uh milligrams, 6, um, mg. 7. Uh, days", ["5 mg", "6 mg", "7"]),
        ("four, seven, two, nine; 1, 2 and 3, 4, 5 mg", ["4 7 2 9", "1", "2", "3", "4", "5 mg"]),
        ("flight UA 249 and BP 120/80", ["ua 249", "120/80"]),
        ("GO TO 249 NOW", ["249"]),
        ("one by one, one may say, the dot com era, on May first", ["may 1st"]),
        ("de|nach 3 Tagen, 4 Katzen, 5 Wochen", ["3 tagen", "4", "5 wochen"]),
        ("fr|3 jours, le 4 août", ["3 jours", "4 août"]),
        ("nl|3 maart, 4 jours", ["3 maart", "4"]),
        ("mul|3 maart, 4 jours", ["3 maart", "4 jours"]),
        ("ja|午後3時に2週間", ["午 後 3 時", "2 週 間"]),
        ("de|um 8 am Morgen, zwei, 3,5 % am 3. Mai", ["8", "3,5 %", "3 mai"]),
        ("ru|примите 5 миллиграммов один раз", ["5 миллиграммов"]),
        ("zh|2020年3月5日有25%的人", ["2020 年 3 月 5 日", "25 %"]),
    ],
)
def test_what_a_value_is(text, values):
    language, _, text = text.rpartition("|")
    found = numbers(text, "", language=language or "en")
    assert [each.reference for each in found.missed] == values
    same = numbers(text, text, language=language or "en")
    assert (same.num_matches, same.occurrences, same.num_fp) == (len(values), len(values), 0)


@pytest.mark.parametrize("normalize", [None, "basic", "whisper", str.upper])
@pytest.mark.parametrize(
    ("reference", "hypothesis", "right", "missed", "invented"),
    [
        ("pay twenty five dollars by 10 a.m.", "pay $25 by ten AM", 2, [], []),
        ("take 15 mg, 2 times", "take fifty mg times", 0, [("15 mg", "50 mg"), ("2", "")], []),
        ("give 5 mg", "give five micrograms", 0, [("5 mg", "5 mcg")], []),
        ("give 5 mg", "give 5 mg per kg", 0, [("5 mg", "5 mg per kg")], []),
        ("give 5 now", "give 5 mg now", 0, [("5", "5 mg")], []),
        ("give 5 mg now", "give 5 now", 0, [("5 mg", "5")], []),
        ("give 10 mg", "give 5 to 10 mg", 0, [("10 mg", "5 to 10 mg")], []),
        ("it is $25", "it is €25", 0, [("$25", "€25")], []),
        ("call 415-555-0132", "call 415 555 0133", 0, [("415 555 0132", "415 555 0133")], []),
        ("a 5 b", "5 x b", 1, [], []),
        ("rooms 5, 6", "rooms 5 6", 2, [], []),
        ("rooms 5, 6", "rooms 5 7", 1, [("6", "7")], []),
        ("take 5 mg of it daily", "take 5 mg of it 3 daily", 1, [], ["3"]),
        ("no one came to us", "no 1 came 2 us", 0, [], ["2"]),
    ],
)
def test_a_value_is_right_as_a_whole(normalize, reference, hypothesis, right, missed, invented):
    metric = numbers(reference, hypothesis, normalize=normalize)
    assert (metric.num_matches, metric.occurrences) == (right, right + len(missed))
    assert [each[:2] for each in metric.missed] == missed
    assert [each.hypothesis for each in metric.invented] == invented
    result = evaluate([reference], [hypothesis], numbers=True, normalize=normalize)
    found = result.to_dict()["systems"][0]["numbers"]
    assert found["missed"] == [each._asdict() for each in metric.missed]
    assert found["invented"] == [each._asdict() for each in metric.invented]
    assert found["precision"] == (None if math.isnan(metric.precision) else metric.precision)


def test_each_row_has_its_languages_values():
    dataset = dataset_of(("at 8 am", ""), ("um 8 am Tag", ""), language=["en", "de"])
    assert [each.reference for each in dataset.metrics.number_recall().missed] == ["8:00 am", "8"]


@given(
    st.lists(st.sampled_from(PIECES), max_size=12), st.lists(st.sampled_from(PIECES), max_size=12)
)
def test_any_text_has_values_that_add_up(said, heard):
    reference, hypothesis = "".join(said), "".join(heard)
    metric, same = numbers(reference, hypothesis), numbers(reference, reference)
    assert metric.occurrences == same.num_matches == same.occurrences
    assert metric.num_matches + sum(each.count for each in metric.missed) == metric.occurrences


@pytest.mark.parametrize("piece", ["1 ", "a dot ", "b ", "x dot com ", "1, "])
def test_a_long_run_is_scored_and_its_text_cut_short(piece):
    [miss, *_] = numbers(piece * 20_000 + "7", "2").missed
    assert len(miss.reference) < 200


def test_misses_are_tallied_for_the_whole_a_group_and_an_example():
    pairs = [("2 cats", "to cats"), ("no cats", "no cats"), ("4 or 2", "for or to")]
    metric = dataset_of(*pairs).metrics.number_recall()
    assert metric.missed == (("2", "to", 2), ("4", "for", 1))
    assert metric.by([0, 1, 1])[1].missed == metric[2].missed == (("4", "for", 1), ("2", "to", 1))
    assert math.isnan(metric[1].value)


def test_a_dataset_finds_a_loop_that_its_normalizer_drops():
    assert dataset_of(("hi", "hi" + " um" * 9), normalize="fair").metrics.failures().looped == 1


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
