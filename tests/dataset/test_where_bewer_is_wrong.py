"""Inputs on which bewer 0.1.0 gives a wrong value or fails, with the right values."""

import math
import pickle
import re

import pytest

from support.small_datasets import dataset_of, value_of
from werdict import Dataset, Pipelines, Vocabulary, set_pipeline
from werdict.metrics import Metric, metric_value
from werdict.preprocessing import Normalizer, normalization


def tokens_of(text, **options):
    return dataset_of((text, ""), **options)[0].ref.tokens.normalized


@pytest.mark.parametrize("language", [None, "hi"])
@pytest.mark.parametrize(
    ("ref", "hyp"),
    [
        ("लड़का", "लड़की"),
        ("दिल", "दाल"),
        ("क्या", "कया"),
        ("ดี", "ดู"),
        ("ข้าว", "ขาว"),
        ("கடை", "கடி"),
        ("عَلِمَ", "عُلِمَ"),
    ],
)
def test_marks_belong_to_their_word(ref, hyp, language):
    assert value_of("wer", ref, hyp, language=language) > 0
    assert value_of("cer", ref, hyp, language=language) > 0


@pytest.mark.parametrize("hyp", ["a √ b", "a = b", "a ∞ b"])
def test_symbols_do_not_vanish(hyp):
    assert value_of("wer", "a ≠ b", hyp) == pytest.approx(1 / 3)


def test_no_token_normalizes_to_nothing():
    every_character = " ".join(map(chr, [*range(0x3400), *range(0xA000, 0x20000)]))
    assert all(token.split() == [token] for token in tokens_of(every_character))


@pytest.mark.parametrize(
    ("ref", "hyp"),
    [
        ("-5", "5"),
        ("−5", "5"),
        (".5", "5"),
        ("(-.5)", "(.5)"),
        ("-$5", "$5"),
        ("R & D", "R D"),
        ("C#", "C"),
        ("５％", "５"),
        ("气温-5度", "气温5度"),
    ],
)
def test_signs_points_and_spoken_symbols_count(ref, hyp):
    assert dataset_of((ref, hyp)).metrics.wer().num_edits == 1


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("3-5", ["3", "5"]),
        ("covid-19", ["covid", "19"]),
        ("5%-10%", ["5", "%", "10", "%"]),
        ("$5-$10", ["$", "5", "$", "10"]),
        ("5€-10€", ["5", "€", "10", "€"]),
        ("3月-5月", ["3", "月", "5", "月"]),
        ("well...5 - 6", ["well", "5", "6"]),
        ("−5 x=-5", ["-5", "x", "=", "-5"]),
    ],
)
def test_a_range_or_a_pause_is_no_sign(text, tokens):
    assert tokens_of(text) == tokens


def test_loaders_keep_text_as_text(tmp_path):
    cells = ["None", "NA", "null", "nan", "007", "1.50", "true", ""]
    (tmp_path / "a.csv").write_text("ref,hyp\n" + "".join(f"x,{cell}\n" for cell in cells))
    (tmp_path / "a.jsonl").write_text("".join(f'{{"ref":"x","hyp":"{c}"}}\n' for c in cells))
    dataset = Dataset()
    dataset.load_csv(tmp_path / "a.csv")
    dataset.load_csv(tmp_path / "a.csv", nrows=99)
    dataset.load_jsonl(tmp_path / "a.jsonl")
    dataset.load_jsonl(tmp_path / "a.jsonl", nrows=99)
    assert dataset.hyps.raw == cells * 4


@pytest.mark.parametrize(("options", "message"), [({}, "line 2"), ({"nrows": 9}, "more fields")])
def test_loaders_lose_no_field(tmp_path, options, message):
    (tmp_path / "a.csv").write_text("ref,hyp\nyes,no,no\n")
    with pytest.raises(ValueError, match=message):
        Dataset().load_csv(tmp_path / "a.csv", **options)


@pytest.mark.parametrize("value", [None, math.nan, 7, b"a", ["a"]])
def test_add_rejects_a_non_string_at_once(value):
    dataset = Dataset()
    with pytest.raises(TypeError, match="hyp must be a string"):
        dataset.add("a", value)
    with pytest.raises(TypeError, match="ref must be a string"):
        dataset.add(value, "a")
    assert len(dataset) == 0


@pytest.mark.parametrize("metric", ["ktr", "ktp", "ktf", "rktr"])
def test_a_tie_between_alignments_does_not_cost_a_term(metric):
    assert value_of(metric, "take aspirin", "aspirin daily", ["aspirin"]) == 1
    assert value_of(metric, "aspirin daily", "take aspirin", ["aspirin"]) == 1
    assert value_of(metric, "blood sugar", "blood blood sugar", ["blood sugar"]) == 1


def test_cased_keeps_the_letters_of_the_language():
    assert value_of("wer", "schön", "schon", language="de", normalizer="cased") == 1
    assert value_of("wer", "Öl", "Ol", language="de", normalizer="cased") == 1


@pytest.mark.parametrize(
    ("language", "ref", "hyp", "rate"),
    [
        ("tr", "sık", "sik", 1),
        ("tr", "ISPARTA İZMİR", "ısparta izmir", 0),
        ("tur", "SIK", "sık", 0),
        ("es", "año", "ano", 1),
        ("es-419", "AÑO ﬁn", "año fin", 0),
        ("yo", "ẹ́", "ẹ", 1),
        ("hi", "दिल", "दिल", 0),
        ("en-US", "café", "cafe", 0),
        ("EN", "café", "cafe", 0),
        ("de_CH", "schön", "schon", 1),
        ("deu", "café", "cafe", 0),
        ("zh-Hant-TW", "你好", "你們", 0.5),
    ],
)
def test_any_language_works(language, ref, hyp, rate):
    assert value_of("wer", ref, hyp, language=language) == rate


@pytest.mark.parametrize("metric", ["ktr", "rktr"])
def test_a_normalizer_may_change_a_length(metric):
    assert value_of(metric, "Straße", "Strasse", ["Straße"]) == 1


def test_a_cut_inside_a_word_whose_length_changed():
    example = dataset_of(("grosse strasse", "Großestraße"))[0]
    ops = example.metrics.error_align().alignment
    assert [op.hyp for op in ops] == ["grosse", "strasse"]
    assert [example.hyp.standardized[op.hyp_span] for op in ops] == ["Große", "straße"]


def test_angle_brackets_are_no_marks_of_the_aligner():
    ops = dataset_of(("a <unk> b", "a cat b"))[0].metrics.error_align().alignment
    assert [op.ref for op in ops if op.ref] == ["a", "<unk>", "b"]
    assert "".join(op.hyp for op in ops if op.hyp) == "acatb"
    assert value_of("ktcer", "glucose > 7", "glucose above 7", ["glucose"]) == 0


@pytest.mark.parametrize("metric", ["wer", "cer", "per", "insertion_rate", "ktf", "ktcer", "rktr"])
def test_an_empty_dataset_has_no_rate(metric):
    arguments = {"vocab": "v"} if "kt" in metric else {}
    with pytest.raises(ValueError, match="no examples"):
        _ = dataset_of(terms=["a"]).metrics.get(metric)(**arguments).value


@pytest.mark.parametrize("metric", ["ktr", "ktp", "ktf", "kter", "ktfpr", "ktcer", "rktr", "bwer"])
def test_a_key_term_rate_of_nothing_is_nan(metric):
    rate = dataset_of(("", "b"), terms=["a"]).metrics.get(metric)(vocab="v")
    assert math.isnan(rate.value)
    assert math.isnan(rate[0].value)


def test_an_empty_reference_counts_insertions():
    assert (value_of("wer", "", "a b c"), value_of("cer", "", "a b c")) == (3, 5)


@pytest.mark.parametrize("seed", [0, None])
def test_resamples_without_a_term_are_left_out(seed):
    dataset = dataset_of(*[("aspirin.", "aspirin")] * 2, *[("a", "a")] * 8, terms=["aspirin"])
    for metric in (dataset.metrics.ktr(vocab="v"), dataset.metrics.per()):
        assert tuple(metric.compute_confidence_interval(seed=seed)) == (1, 1)


def test_an_undeclared_dependency_is_resampled_too():
    class Accuracy(Metric):
        short_name_base = long_name_base = description = "Accuracy"

        @metric_value(main=True)
        def value(self):
            return 1 - self.dataset.metrics.wer().value

    dataset = dataset_of(*[("a b c", "a b c"), ("a b", "a x"), ("a", "x")] * 10)
    low, high = Accuracy(src=dataset).compute_confidence_interval(seed=0)
    assert (1 - high, 1 - low) == pytest.approx(dataset.metrics.wer().interval(), abs=0.03)


def test_partial_credit_counts_tokens_throughout():
    metrics = dataset_of(("a b c", "a b c"), terms=["a b c"]).metrics
    recall = metrics.ktr(vocab="v", partial_credit=True)
    assert (recall.num_matches, recall.num_ref_terms) == (3, 3)
    assert metrics.kter(vocab="v", partial_credit=True).num_key_terms == 3


def test_an_invented_complex_term_is_a_false_positive():
    pair = "the MRI was fine", "the MRI was CT ECG"
    assert value_of("orthographically_complex_term_precision", *pair) == pytest.approx(1 / 3)
    assert value_of("orthographically_complex_term_recall", *pair) == 1


def test_hypotheses_do_not_decide_what_is_a_term_in_the_references():
    dataset = dataset_of(("the MRI fine", "the MRI FINE"))
    recall = dataset.metrics.orthographically_complex_term_recall(normalizer="default")
    assert recall.num_ref_terms == 1


def test_a_mistyped_vocabulary_is_not_made_up():
    with pytest.raises(ValueError, match="no vocabulary 'typo'"):
        dataset_of(("MRI", "MRI")).metrics.orthographically_complex_term_recall(vocab="typo")


def test_greek_words_are_ordinary():
    dataset = dataset_of(("καλημέρα ο Κόσμος η α-helix", ""))
    assert dataset.metrics.orthographically_complex_term_recall().num_ref_terms == 1


def test_nested_pipelines_both_hold():
    dataset = dataset_of(("Crohn's", "crohn's"))
    with set_pipeline(tokenizer="key_term"):
        with set_pipeline(normalizer="cased"):
            assert dataset[0].ref.tokens.normalized == ["Crohn", "s"]
            assert (dataset.metrics.wer().value, dataset.metrics.wer().ref_length) == (0, 1)
        assert dataset[0].ref.tokens.normalized == ["crohn", "s"]


@pytest.mark.parametrize("stage", ["standardizer", "tokenizer", "normalizer"])
def test_an_unknown_stage_is_always_an_error(stage):
    dataset = dataset_of(("", ""))
    assert dataset[0].ref.tokens == ()
    with set_pipeline(**{stage: "typo"}), pytest.raises(ValueError, match=f"no {stage} 'typo'"):
        _ = dataset[0].ref.tokens
    with pytest.raises(ValueError, match=f"no {stage} 'typo'"):
        dataset.metrics.wer(normalized=False, **{stage: "typo"})
    assert not dataset.is_frozen


def test_what_is_handed_out_cannot_change_a_score():
    dataset = dataset_of(("a b", "a c"), terms=["b"])
    example = dataset[0]
    metric, relaxed = dataset.metrics.wer(), example.metrics.rktr(vocab="v")
    alignment = example.metrics.levenshtein().alignment
    for copy in (
        dataset.examples,
        example.ref.tokens.normalized,
        example.ref.get_key_term_matches("v"),
        example.vocabs,
        alignment.ref_index_mapping,
        relaxed.fn_alignments,
    ):
        copy.clear()
    for owner, name in (
        (metric.params, "normalized"),
        (metric, "pipeline"),
        (example, "ref"),
        (example.ref, "raw"),
        (example.ref.tokens[0], "start"),
        (alignment[0], "type"),
    ):
        with pytest.raises(AttributeError):
            setattr(owner, name, None)
    with pytest.raises(TypeError):
        dataset.pipelines.normalizers["default"] = str.upper
    assert (metric.value, len(dataset), example.ref.tokens.normalized) == (0.5, 1, ["a", "b"])
    assert len(relaxed.fn_alignments) == len(example.ref.get_key_term_matches("v")) == 1
    assert alignment.ref_index_mapping == {0: 0, 1: 1}


def test_pickles_round_trip():
    config = Pipelines(normalizers={"upper": str.upper})
    dataset = dataset_of(("the MRI", "theMRI"), terms=["MRI"], config=config, language="de")
    dataset.add("schön MRI", "schon MRI", id="u2", metadata={"speaker": "s1"})
    recall = dataset.metrics.orthographically_complex_term_recall()
    alignment = dataset[0].metrics.error_align().alignment
    vocabulary = dataset.vocabularies["v"]
    copies = pickle.loads(pickle.dumps((dataset, vocabulary, alignment, recall, recall[1])))
    copy = copies[0]
    assert (copy.is_frozen, copy[1].id, copy[1].metadata) == (True, "u2", {"speaker": "s1"})
    assert copy.vocabularies["v"] is copies[1]
    assert copy.metrics.ktr(vocab="v").value == copies[3].value == 0.5
    assert copy.metrics.wer().value == copy.metrics.wer(normalizer="upper").value == 0.75
    assert (copies[2], copies[2].num_edits, copies[4].value) == (alignment, 2, 1)
    assert copies[2][0].src is copies[2]


def test_a_users_pipeline_wins_over_the_language():
    config = Pipelines(normalizers={"default": Normalizer([normalization.lowercase])})
    assert tokens_of("Café Öl", config=config, language="de") == ["café", "öl"]
    with pytest.raises(TypeError, match=re.escape("werdict.Pipelines")):
        Dataset(config="pipelines.yml")


@pytest.mark.parametrize("mark", "。，、？।؟،…")
def test_punctuation_of_other_scripts_counts(mark):
    assert value_of("per", f"你好{mark}", "你好") == 1


@pytest.mark.parametrize("text", ["x < 5", "x ≤ 5 ÷ 2 − y", "3.5 mg", "1,000", "-5", "at 3:30"])
def test_symbols_and_parts_of_numbers_are_no_marks(text):
    assert dataset_of((text, "x 5")).metrics.per().num_punct_ref == 0


def test_guillemets_are_still_marks():
    assert dataset_of(("« oui »", "oui")).metrics.per().num_deletions == 2


@pytest.mark.parametrize("mark", [",", ";", ":", "?", "!", "...", "…", "，", "،", "(", "\u200b"])
def test_a_missing_space_after_punctuation(mark):
    assert value_of("wer", f"hello{mark}world", "hello world") == 0


def test_numbers_and_addresses_stay_whole():
    assert tokens_of("1,000 3:30 e.g. a@b.com R&D") == ["1,000", "3:30", "e.g", "a@b.com", "r&d"]


def test_each_grapheme_of_an_unspaced_script_is_a_token():
    assert value_of("wer", "今天天气很好", "今天天气不好") == pytest.approx(1 / 6)
    assert tokens_of("用iPhone。コーヒー ข้าว") == ["用", "iphone", *"コーヒー", "ข้", "า", "ว"]


@pytest.mark.parametrize("ref", ["你好，世界", "你好 世界。"])
def test_unspaced_scripts_are_joined_without_spaces(ref):
    assert value_of("cer", ref, "你好世界") == 0


@pytest.mark.parametrize("word", ["co\u00adoperate", "می\u200cخواهم", "ශ්\u200dරී"])
def test_an_invisible_character_does_not_split_a_word(word):
    assert tokens_of(word) == [re.sub("[\u00ad\u200c\u200d]", "", word)]


def test_a_vocabulary_without_tokens_has_no_terms():
    assert dataset_of(("a ...", "a"), terms=["...", ""]).metrics.ktr(vocab="v").num_ref_terms == 0


def test_a_letter_without_a_name_is_scored():
    assert value_of("wer", "\U00017000 a", "\U00017001 a") == 0.5


def test_an_extractor_may_not_return_a_bare_string():
    dataset = dataset_of(("a", "a"))
    dataset.add_vocabulary(Vocabulary("v").add_extractor(lambda _: "aspirin"))
    with pytest.raises(TypeError, match="collection of strings"):
        _ = dataset.metrics.ktr(vocab="v").value
