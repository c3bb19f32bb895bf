"""How reconciling meets spans, choices, options, datasets and meetings."""

import pickle

import pytest

import werdict
from support.fair import errors
from werdict import Alternatives, meetings


def test_a_wrong_value_is_shown_in_the_references_form():
    aligned = werdict.align("it is 120/80", "it is one twenty over eighteen", normalize="fair")
    step = aligned.alignment(0)[2]
    assert (step.hyp, step.hyp_span) == ("120/18", slice(6, 30))
    assert pickle.loads(pickle.dumps(aligned)).alignment(0)[2].hyp_span == step.hyp_span


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        ("sold seven hundred fifty thousand shares at two fifty", "sold 7500000 at 250", 2),
        ("one hundred shares two fifty", "1000 250", 2),
        ("I, I just have two questions.", "high cost increases", 6),
        # This one may have been said as "one two four".
        ("one to four stores", "124 stores", 1),
    ],
)
def test_a_wrong_token_is_not_cut_up_to_stand_for_lost_words(reference, hypothesis, expected):
    assert errors(reference, hypothesis) == expected


def test_a_long_run_of_short_forms_finishes():
    # Trying each against all of the other side would take minutes.
    assert errors("lb " * 200_000, "cow " * 200_000) == 200_000


def test_invented_numbers_are_not_joined_away():
    assert errors("hello", "hello 2019 2020 2021 2022") == 4
    assert errors("hello", "hello one, two, three, four") == 4
    assert errors("hello", "hello" + " one" * 50) == 50
    assert errors("hello", "hello" + " one" * 500) > 475


def test_merging_compounds_never_joins_digits_under_fair():
    pair = "take 1-2 tablets", "take 12 tablets"
    assert errors(*pair, merge_compounds=True) == 2
    assert werdict.score(*pair, normalize="basic", merge_compounds=True).errors == 0
    dataset = werdict.Dataset(normalize="fair")
    dataset.add(*pair)
    assert dataset.metrics.wer(merge_compounds=True).num_edits == 2


@pytest.mark.parametrize("preset", ["basic", "fair"])
def test_segmented_words_stay_whole_by_word(preset):
    words = werdict.normalize("我们 喜欢 北京。", preset, language="zh", unit="word")
    assert words == "我们 喜欢 北京"


def test_numbers_are_read_inside_segmented_words():
    assert errors("他 花了 3天", "他 花了 三天", "zh", unit="word") == 0


def test_replacements_come_before_reconciling():
    assert errors("room 250 ok", "rm two fifty", replacements={"okay": ""}) == 0


@pytest.mark.parametrize("unit", [None, "char"])
@pytest.mark.parametrize(
    ("parts", "hypothesis"),
    [
        (("it was twenty", ("five", "six"), "dollars"), "it was $26"),
        ((("twenty", "thirty"), ("five", "six"), ("hundred", "thousand")), "36,000"),
        (("room", ("250", "260"), "please"), "room two sixty please"),
        (
            ("well " * 40 + "ninety", ("", "nine"), "percent" + " yes" * 40),
            "well " * 40 + "99%" + " yes" * 40,
        ),
    ],
)
def test_a_number_runs_across_a_choice(parts, hypothesis, unit):
    assert errors(Alternatives(parts), hypothesis, unit=unit) == 0


@pytest.mark.parametrize("name", ["ab", "main", "program", "programs", "configurations"])
def test_a_point_is_found_anywhere_in_a_word(name):
    assert errors(f"open {name}.c now", f"open {name} c now", "en") == 0


def test_letters_of_a_word_that_no_rule_changed_have_their_own_spans():
    alignment = werdict.align("half", "half", normalize="fair", unit="char").alignment(0)
    assert [op.ref_span for op in alignment] == [slice(at, at + 1) for at in range(4)]


def test_letters_of_a_word_that_shares_its_source_have_all_of_it():
    alignment = werdict.align("g o i n x to", "gonna", normalize="fair").alignment(0)
    assert [op.hyp_span for op in alignment] == [slice(0, 5)] * 6


def test_spans_of_a_chosen_wording_are_in_the_written_reference():
    reference = Alternatives(("pay", ("ten", "two"), "euros now"))
    step = werdict.align(reference, "pay €2 now", normalize="fair").alignment(0)[1]
    assert str(reference)[step.ref_span] == "two } euros"


def test_a_dataset_shows_the_hypothesis_that_was_scored():
    dataset = werdict.Dataset(normalize="fair")
    dataset.add("Room 250, cash flow", "room two fifty cashflow")
    assert dataset[0].hyp.tokens.normalized == ["room", "250", "cash", "flow"]
    assert dataset.metrics.wer().value == dataset.metrics.cer().value == 0


@pytest.mark.parametrize(
    ("options", "hypothesis", "recall"),
    [
        ({"normalize": "fair"}, "metform in on the seven thirty seven max", 0.5),
        ({"normalize": "fair", "spaces": "ignore"}, "met for min on the 737 MAX", 1),
        ({"spaces": "ignore"}, "metform in on the 737max", 1),
    ],
)
def test_terms_need_their_spacing_unless_spaces_are_ignored(options, hypothesis, recall):
    dataset = werdict.Dataset(**options)
    dataset.add("metformin on the 737 MAX", hypothesis)
    dataset.add_vocabulary(werdict.Vocabulary("terms").add_terms(["metformin", "737 MAX"]))
    assert dataset.metrics.ktr(vocab="terms").value == recall
    found = dataset[0].hyp.get_key_term_matches("terms")
    assert "".join(found[-1].tokens.normalized) == "737max"


def segments(*rows):
    return [
        {"session_id": "a", "speaker": who, "start_time": start, "end_time": end, "words": words}
        for who, start, end, words in rows
    ]


def test_a_pause_parts_a_number():
    def length(start):
        said = segments(
            ("a", 0, 1, "twenty"), ("b", 0.5, 1.5, "yes"), ("a", start, start + 1, "five")
        )
        return meetings.cpwer(said, said, normalize="fair").reference_length

    assert (length(2), length(2.1)) == (2, 3)


def test_a_token_has_the_time_of_its_words():
    heard = segments(("a", 0, 1, "twenty"), ("a", 1, 9, "five"), ("a", 9, 10, "now"))
    said = segments(("a", 4, 5, "25"), ("a", 9, 10, "now"))
    assert meetings.tcpwer(said, heard, collar=0, normalize="fair").errors == 0


def test_a_function_joins_only_segments_of_one_word():
    def errors_of(*texts):
        heard = segments(*(("a", at, at + 1, text) for at, text in enumerate(texts)))
        said = segments(("a", 0, 4, "in NY now"))
        return meetings.cpwer(
            said, heard, normalize=lambda text: text.replace("New York", "NY")
        ).errors

    assert (errors_of("in", "New", "York", "now"), errors_of("in New", "York now")) == (0, 2)


@pytest.mark.parametrize("metric", ["cpwer", "tcorcwer", "segment_wer"])
def test_a_meetings_choices_are_read_with_their_neighbours(metric, tmp_path):
    (tmp_path / "r.stm").write_text("a 1 s 0 4 room { 250 / two } is twenty { five / @ } dollars\n")
    heard = segments(
        *(("s", at / 2, at / 2 + 0.5, word) for at, word in enumerate(["room", "250", "is", "$25"]))
    )
    assert getattr(meetings, metric)(tmp_path / "r.stm", heard, normalize="fair").errors == 0


def test_optional_words_are_reconciled_too():
    said, heard = segments(("s", 0, 4, "(well) room 250")), segments(("s", 0, 4, "room two fifty"))
    assert meetings.segment_wer(said, heard, normalize="fair", optional_words=True).errors == 0
