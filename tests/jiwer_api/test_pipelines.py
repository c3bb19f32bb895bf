"""The intended differences, and that no fast path skips what a user changed."""

import copy
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

from werdict import jiwer


def words(text, *steps):
    pipeline = jiwer.Compose(list(steps))
    return jiwer.process_words(text, text, pipeline, pipeline).references[0]


@pytest.mark.parametrize("separator", "\t\n\r\v\f")
def test_a_lone_tab_or_line_break_separates_words(separator):
    assert jiwer.wer(f"ripe{separator}plum", "ripe plum") == 0
    assert words(f"a{separator}b", jiwer.ReduceToListOfListOfWords(" ")) == [f"a{separator}b"]


def test_a_lone_no_break_space_stays_in_its_word():
    assert jiwer.wer("ripe\xa0plum", "ripe plum") == 2


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copied_pipeline_splits_alike(duplicate):
    assert words("a\tb", duplicate(jiwer.wer_default)) == ["a", "b"]


def test_replacements_are_literal_and_in_order():
    assert jiwer.SubstituteWords({"slash": "\\", "one": r"\1"})("slash one") == r"\ \1"
    chain = {f"w{n}": f"w{n + 1}" for n in range(2000)}
    assert jiwer.SubstituteWords(chain)(["w1990 x"]) == ["w2000 x"]
    assert jiwer.SubstituteWords(dict(reversed(chain.items())))(["w1990 x"]) == ["w1991 x"]


@pytest.mark.parametrize("column", [tuple, iter, np.array, pd.Series, pl.Series])
@pytest.mark.parametrize("pipeline", [jiwer.wer_default, jiwer.wer_standardize_contiguous])
def test_columns_score_like_lists(column, pipeline):
    sides = ["a b", "c é"], ["a x", "c é"]
    expected = jiwer.process_words(*sides, pipeline, pipeline)
    assert jiwer.process_words(*map(column, sides), pipeline, pipeline) == expected


def test_errors_name_the_side_and_the_row():
    with pytest.raises(TypeError, match="hypothesis in row 1 is null"):
        jiwer.wer(["a", "b"], ["a", None])
    with pytest.raises(ValueError, match="row 1 has no reference"):
        jiwer.cer(["a"], ["a", "b"])


def test_edits_to_the_default_pipeline_count(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            jiwer.wer_default, "transforms", [jiwer.ToLowerCase(), *jiwer.wer_default.transforms]
        )
        assert jiwer.wer("A", "a") == 0
    with monkeypatch.context() as patch:
        patch.setattr(jiwer.wer_default.transforms[-1], "word_delimiter", "|")
        assert jiwer.wer("a|b", "a|c") == 0.5
    with monkeypatch.context() as patch:
        patch.setitem(vars(jiwer.cer_default.transforms[0]), "process_string", str.upper)
        assert jiwer.cer("a", "A") == 0
    assert jiwer.wer("A", "a") == jiwer.wer("a|b", "a|c") == jiwer.cer("a", "A") == 1


def test_edits_to_a_transform_count():
    punctuation, substitute = jiwer.RemovePunctuation(), jiwer.SubstituteWords({"a": "b"})
    steps = punctuation, substitute, jiwer.ReduceToListOfListOfWords()
    assert words("a it's $5", *steps) == ["b", "its", "$5"]
    punctuation.tokens_to_remove.discard("'")
    punctuation.tokens_to_remove.add("$")
    substitute.substitutions.update({"a": "c", "5": "five"})
    assert words("a it's $5", *steps) == ["c", "it's", "five"]


@pytest.mark.parametrize(
    "base",
    [
        jiwer.RemovePunctuation,
        jiwer.SubstituteWords,
        jiwer.RemoveWhiteSpace,
        jiwer.Strip,
        jiwer.ToLowerCase,
        jiwer.ExpandCommonEnglishContractions,
        jiwer.RemoveKaldiNonWords,
    ],
)
def test_a_subclass_that_skips_its_parents_init(base):
    class Shout(base):
        def __init__(self):
            pass

        def process_string(self, s):
            return s.upper()

    assert words("a, b", Shout(), jiwer.ReduceToListOfListOfWords()) == ["A,", "B"]


def test_a_subclass_of_compose():
    class Backwards(jiwer.Compose):
        def __call__(self, text):
            return [tokens[::-1] for tokens in super().__call__(text)]

    assert words("a b", Backwards([jiwer.ReduceToListOfListOfWords()])) == ["b", "a"]


def test_a_transform_that_raises_is_heard_as_itself():
    with pytest.raises(ZeroDivisionError):
        words("a", lambda _: 1 / 0, jiwer.ReduceToListOfListOfWords())


def test_an_array_of_no_dimensions_is_one_text():
    assert jiwer.wer(np.array("ab c"), np.array("ab d"), *[jiwer.wer_standardize] * 2) == 0.5


def test_a_step_inserted_into_the_default_pipeline():
    jiwer.wer_default.transforms.insert(0, jiwer.ToLowerCase())
    try:
        assert jiwer.wer("A", "a") == jiwer.process_words("A", "a").wer == 0
    finally:
        del jiwer.wer_default.transforms[0]


def test_a_plain_space_put_into_the_default_pipeline(monkeypatch):
    monkeypatch.setattr(jiwer.wer_default.transforms[-1], "word_delimiter", " ")
    assert jiwer.wer("a\tb", "a b") == 2


@pytest.mark.parametrize(
    "base",
    [jiwer.ToLowerCase, jiwer.ExpandCommonEnglishContractions, jiwer.RemoveKaldiNonWords],
)
def test_a_later_base_class_may_define_process_list(base):
    class WithoutBlanks(base, jiwer.RemoveEmptyStrings):
        pass

    assert WithoutBlanks()(["a", ""]) == ["a"]
