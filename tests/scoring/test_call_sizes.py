"""One pair, a batch and a very large batch are read in different ways, and must agree."""

import copy
import gc
import pickle
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import werdict
from werdict import _core
from werdict.alignment import Alignment, Op

WORDS = ["a", "b", "ab", "é", "e\u0301", "猫が", "counterrevolutionaries", "\ud800", " "]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=90).map(" ".join)
OPTIONS = [{}, {"unit": "char"}, {"unit": "mixed"}, {"costs": "sclite"}, {"merge_compounds": True}]


@given(TEXTS, TEXTS, st.sampled_from(OPTIONS))
def test_one_pair_is_scored_as_in_a_batch(said, heard, options):
    batch = werdict.align((said, said), (heard, heard), **options)[:1]
    alone = werdict.align(said, heard, **options)
    assert werdict.score(said, heard, **options) == alone == batch
    assert alone.alignment(0) == batch.alignment(0)
    assert werdict.compare(alone + alone, batch + batch).difference == 0


def test_operations_outlive_their_result_and_are_freed():
    said = "".join(["open the", " gate"])
    before = sys.getrefcount(said)
    op = werdict.align(said, "open a gate").alignment(0)[1]
    gc.collect()
    assert op == Op(3, "the", "a", 1, 1, slice(5, 8), slice(5, 6))
    assert op == copy.copy(op) == pickle.loads(pickle.dumps(op))
    assert op.src[1] is op
    assert Alignment([op])[0].src is op.src
    with pytest.raises(AttributeError):
        op.ref = "a"
    del op
    gc.collect()
    assert sys.getrefcount(said) == before


@pytest.mark.parametrize("said", ["", "open the gate"])
def test_an_alignment_is_a_tuple_like_any_other(said):
    alignment = werdict.align(said, said).alignment(0)
    assert alignment == tuple(alignment)
    assert hash(alignment) == hash(tuple(alignment))


def test_an_operation_knows_its_alignment():
    alignment = werdict.align("open the gate", "open a gate").alignment(0)
    assert all(op.src is alignment for op in alignment)
    assert [op.hyp for op in alignment[1:]] == ["a", "gate"]


@pytest.mark.parametrize("threads", [1, 3])
def test_tokens_of_very_many_rows_are_numbered_by_first_appearance(threads):
    references = [f"a w{row // 1000}" for row in range(140_000)]
    hypotheses = [f"v{row // 1000} a" for row in range(140_000)]
    first, second, _ = _core.Pipeline("word").encode_pair(references, hypotheses, threads)
    words = " ".join(references + hypotheses).split()
    lexicon = first.lexicon().to_list()
    assert lexicon == list(dict.fromkeys(words))
    assert np.array(lexicon)[np.r_[first.ids(), second.ids()]].tolist() == words


def test_rewritten_rows_and_those_left_alone_keep_their_places():
    texts = ["same", "Other", "ещё", "Ещё", "é", "É", "", "😀 a", "😀 A"] * 3
    expected = [text.lower() for text in texts]
    assert (
        _core.Pipeline.exact("char", _core.Normalizer.folding("mul", lowers=True))
        .rewrite(texts)
        .to_list()
        == expected
    )


@pytest.mark.parametrize("call", [werdict.score, werdict.align])
@pytest.mark.parametrize("sides", [("a", "b"), (["a"], ["b"]), (("a",), ("b",))])
@pytest.mark.parametrize("name", ["unit", "spaces", "costs"])
def test_an_option_that_cannot_be_hashed_is_named(call, sides, name):
    with pytest.raises(ValueError, match=f"{name} must be one of"):
        call(*sides, **{name: [3, 3, 4]})
