import pickle
import unicodedata
import warnings
from contextlib import nullcontext
from operator import methodcaller

import jiwer
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import werdict
from support.made_up_speech import counts_by_pair, four_counts, pairs
from werdict import _core, score
from werdict.scoring import UnspacedTextWarning

PROCESSES = {"word": jiwer.process_words, "char": jiwer.process_characters}
texts = st.text("ab \t\n\xa0\u3000\x1cée\u0301\u0323\0😀", max_size=30)


class Respell(werdict.SubstituteWords):
    pass


@pytest.mark.parametrize("unit", PROCESSES)
def test_every_measure_of_every_pair_is_jiwers(unit):
    sides = pairs(1500, longest=90)
    scores = score(*sides, unit=unit)
    expected = [PROCESSES[unit](*pair) for pair in zip(*sides, strict=True)]
    assert counts_by_pair(scores) == [four_counts(output) for output in expected]
    if unit == "word":
        total = jiwer.process_words(*sides)
        for ours, theirs in (("rate", "wer"), ("mer", "mer"), ("wil", "wil"), ("wip", "wip")):
            assert getattr(scores.per_pair, ours).tolist() == [getattr(o, theirs) for o in expected]
            assert getattr(scores, ours) == getattr(total, theirs)


@given(texts, texts, st.sampled_from(list(PROCESSES)))
def test_white_space_and_unicode_form_make_no_difference(reference, hypothesis, unit):
    tidied = [
        " ".join(unicodedata.normalize("NFC", text).split()) for text in (reference, hypothesis)
    ]
    assert four_counts(score(reference, hypothesis, unit=unit)) == four_counts(
        PROCESSES[unit](*tidied)
    )


@pytest.mark.parametrize(
    ("unit", "reference", "hypothesis", "errors", "length"),
    [
        ("char", "👩‍🔬 ดี", "👩‍🚀 ดู", 2, 5),
        ("grapheme", "👩‍🔬 ดี", "👩‍🚀 ดู", 2, 2),
        ("mixed", "我用iPhone 15拍照", "我 用 iphone 15 拍照", 1, 6),
        ("mixed", "コーヒーをtwo cups", "コーヒをtwo cups", 1, 7),
    ],
)
def test_units(unit, reference, hypothesis, errors, length):
    scores = score(reference, hypothesis, unit=unit)
    assert (scores.errors, scores.reference_length) == (errors, length)


@pytest.mark.parametrize(
    "text", ["今天天气很好。", "きょうは いい天気ですね", "วันนี้อากาศดีมาก ไปเที่ยวกันเถอะ"]
)
def test_unspaced_text_by_word_says_which_unit_to_use(text):
    with pytest.warns(UnspacedTextWarning, match='unit="mixed"') as caught:
        score(text, text, unit="word")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "text", ["今天 天气 很 好", "we flew to 北京首都机场 in the spring", "добрый день"]
)
def test_spaced_text_is_scored_quietly(text):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert score(text, text, unit="word").errors == 0


def test_threads_and_order_change_nothing():
    references, hypotheses = pairs(6000)
    alone = counts_by_pair(score(references, hypotheses, unit="char", threads=1))
    assert (
        counts_by_pair(score(references[::-1], hypotheses[::-1], unit="char", threads=5))
        == alone[::-1]
    )


@pytest.mark.parametrize("level", _core.simd_levels())
def test_each_simd_level_can_be_chosen(run_python, level):
    script = (
        "import werdict; print(werdict._core.simd_level(), werdict.cer(['abcd'] * 9, ['axc'] * 9))"
    )
    assert run_python(script, WERDICT_SIMD=level) == f"{level} 0.5"


def test_no_reference_tokens_and_no_pairs():
    assert score("", "a b").rate == 2
    empty = score([], [])
    for name in ("rate", "mer", "wil", "wip"):
        for result in (empty, empty.totals()):
            with pytest.raises(ValueError, match="no pairs"):
                getattr(result, name)
    assert (empty + score("a b", "a")).rate == 0.5
    assert empty.by([]) == {}
    assert pickle.loads(pickle.dumps(empty)) == empty


def test_shards_add_up():
    references, hypotheses = pairs(50)
    shards = [score(references[n : n + 20], hypotheses[n : n + 20]) for n in (0, 20, 40)]
    assert sum(pickle.loads(pickle.dumps(shards))) == score(references, hypotheses)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {"unit": "char"}),
        ({}, {"costs": "sclite"}),
        ({"normalize": Respell({})}, {"normalize": Respell({"c": "b"})}),
        ({"normalize": methodcaller("lower")}, {"normalize": methodcaller("strip")}),
        tuple({"normalize": lambda text, cut=cut: text[cut:]} for cut in (1, 2)),
        ({}, {"merge_compounds": True}),
        ({"normalize": str.lower}, {"normalize": str.upper}),
        ({"normalize": lambda text: text[1:]}, {"normalize": lambda text: text[2:]}),
        (
            {"normalize": werdict.RemoveSpecificWords(["um"])},
            {"normalize": werdict.RemoveSpecificWords(["uh"])},
        ),
    ],
)
def test_different_settings_refuse_to_add(first, second):
    assert len(score("a", "a", **first) + score("a", "a", **first)) == 2
    with pytest.raises(ValueError, match="made differently"):
        score("a", "a", **first) + score("a", "a", **second)


def test_totals_add_to_scores_either_way():
    scores = score("a b", "a c")
    for total in (scores.totals() + scores, scores + scores.totals()):
        assert (type(total), total.errors, total.pairs) == (werdict.Totals, 2, 2)


@pytest.mark.parametrize(
    ("first", "second", "adds"),
    [(None, "en", True), ("en-GB", None, True), ("deu", "de-CH", True), (None, "de", False)],
)
def test_results_add_up_under_the_rules_of_one_language(first, second, adds):
    a, b = (score("a", "a", normalize="basic", language=each) for each in (first, second))
    if adds:
        assert (a + b).options.language == (b + a).options.language in ("en", "de")
    else:
        with pytest.raises(ValueError, match="made differently"):
            a + b


@pytest.mark.parametrize(
    ("name", "code"), [("English", "en"), ("haitian creole", "ht"), ("lao", "lo")]
)
def test_a_language_may_be_named_as_whisper_names_it(name, code):
    a, b = (score("má", "ma", normalize="basic", language=each) for each in (name, code))
    assert (a + b).errors == 2 * b.errors


@pytest.mark.parametrize("function", [score, werdict.align, werdict.best_of, werdict.evaluate])
def test_series_with_the_same_labels_in_another_order_are_refused(function):
    texts = pd.Series(["red hen", "big dog"], index=["a", 1])
    with pytest.raises(ValueError, match="index labels in another order"):
        function(texts, texts[::-1])
    for other in (texts, texts.reset_index(drop=True), texts.to_numpy()):
        assert function(texts, other) is not None


@pytest.mark.parametrize(
    ("odd", "is_refused"),
    [
        ("má tôi bán cá", True),
        ("má tôi bán a b c d e", True),
        ("má tôi bán a b c d e f", False),
        ("café résumé", False),
        ("José Müller Núñez", False),
    ],
)
def test_one_accented_reference_is_not_hidden_by_english_ones(odd, is_refused):
    references = ["please open the gate and ring the bell"] * 99 + [odd]
    refusal = pytest.raises(ValueError, match="in row 99") if is_refused else nullcontext()
    with refusal:
        assert score(references, references, normalize="fair").errors == 0
    assert score(references, references, normalize="fair", language="en").errors == 0


def test_groups():
    scores = score(["a b", "a", "a", "a"], ["a", "b", "a", "a"])
    groups = scores.by(pd.Series(["y", None, "y", float("nan")], dtype=object))
    assert {label: (len(group), group.rate) for label, group in groups.items()} == {
        "y": (2, 1 / 3),
        None: (2, 0.5),
    }
    with pytest.raises(ValueError, match="3 values for 4 pairs"):
        scores.by([1, 2, 3])


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_data_frames(frame):
    table = frame(score(["a b", "c"], ["a", "c"]).to_dict())
    assert list(table["rate"]) == [0.5, 0]
    assert list(table["deletions"]) == [1, 0]


def test_columns_cannot_change_the_totals():
    scores = score("a", "a")
    scores.to_dict()["hits"][0] = 5
    with pytest.raises(ValueError, match="read-only"):
        scores.per_pair.hits[0] = 5
    assert scores.hits == 1


@pytest.mark.parametrize(
    "options",
    [
        {"unit": "words"},
        {"costs": "nist"},
        {"normalize": "lower"},
        {"threads": 0},
        {"normalize": "whisper", "language": "englisch"},
        {"unit": "char", "merge_compounds": True},
    ],
)
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=list(options)[-1]):
        score("a", "a", **options)


def test_a_normalizer_sees_composed_text():
    assert (
        score(
            "cafe\u0301", "café", normalize=lambda text: "".join(filter(str.isalpha, text))
        ).errors
        == 0
    )


def test_a_normalizer_runs_once_per_distinct_text():
    seen = []
    scores = score(
        ["A", "A", "B"], ["a", "B", "a"], normalize=lambda text: seen.append(text) or text.lower()
    )
    assert (scores.errors, sorted(seen)) == (2, ["A", "B", "a"])
    with pytest.raises(TypeError, match="gave list for the reference in row 0"):
        score("a", "a", normalize=werdict.wer_default)


@pytest.mark.parametrize(
    ("language", "reference", "hypothesis", "errors"),
    [
        (None, "The colour is twenty-one, isn't it?", "the color is 21 is not it", 0),
        ("en-GB", "archaeology", "archeology", 0),
        ("de", "Schön, danke!", "schön danke", 0),
        ("hi", "दिल", "दाल", 1),
    ],
)
def test_whisper_normalizer(language, reference, hypothesis, errors):
    assert score(reference, hypothesis, normalize="whisper", language=language).errors == errors


def test_a_missing_extra_says_what_to_install(run_python):
    script = """
        import sys, werdict
        sys.modules["whisper_normalizer"] = None
        try:
            werdict.score("a", "a", normalize="whisper")
        except ImportError as error:
            print(error)
    """
    assert 'pip install "whisper-normalizer' in run_python(script)
