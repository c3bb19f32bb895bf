"""Strings are read in Python's own storage. These tests need only pytest."""

import pytest

import werdict


class Subclass(str):
    pass


@pytest.mark.parametrize("letter", ["a", "é", "ж", "\ud800", "😀"])
@pytest.mark.parametrize("kind", [str, Subclass])
@pytest.mark.parametrize("length", [1, 15, 16, 300])
def test_every_width_and_layout_is_read_whole(letter, kind, length):
    word = letter * length
    reference, hypothesis = kind(f"x {word} {word}y"), kind(f"x {word} {word}z")
    assert werdict.wer(reference, hypothesis) == 1 / 3
    for column in (list, tuple, iter):
        scores = werdict.score(column([reference] * 99), column([hypothesis] * 99), unit="char")
        assert (scores.hits, scores.errors) == (99 * (len(reference) - 1), 99)
