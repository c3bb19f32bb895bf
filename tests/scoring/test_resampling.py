"""Intervals and paired tests, in seeded simulations where the truth is known."""

import random

import numpy as np
import pytest

from made_up_speech import pairs
from werdict import best_of, compare, score
from werdict.scoring import Scores, Settings, resampling, student

TRUE_RATE = 0.2
TRIALS = 600


def simulate(rng, lengths, speakers, clustered):
    """A system whose rate is `TRUE_RATE` over all speakers, though perhaps not for each."""
    rates = rng.beta(4, 16, speakers.max() + 1)[speakers] if clustered else TRUE_RATE
    errors = rng.binomial(lengths, rates)
    return Scores(np.array([lengths - errors, errors, 0 * errors, 0 * errors]), Settings())


@pytest.mark.parametrize(("speaker_count", "clustered"), [(20, False), (12, True), (40, True)])
def test_intervals_cover_and_equal_systems_are_seldom_called_different(speaker_count, clustered):
    rng = np.random.default_rng(speaker_count)
    speakers = np.repeat(np.arange(speaker_count), 10)
    options = {"blocks": speakers if clustered else None, "resamples": 1000}
    covered = different = 0
    for seed in range(TRIALS):
        lengths = rng.integers(3, 30, len(speakers))
        a, b = (simulate(rng, lengths, speakers, clustered) for _ in range(2))
        low, high = a.interval(seed=seed, **options)
        covered += low <= TRUE_RATE <= high
        different += compare(a, b, seed=seed, **options).p_value < 0.05
    assert 0.925 <= covered / TRIALS <= 0.975
    assert 0.025 <= different / TRIALS <= 0.075


@pytest.mark.parametrize("speaker_count", [2, 3, 5])
def test_a_few_speakers_give_a_wide_enough_interval(speaker_count):
    rng = np.random.default_rng(speaker_count)
    speakers = np.repeat(np.arange(speaker_count), 10)
    samples = (
        simulate(rng, rng.integers(3, 30, len(speakers)), speakers, True) for _ in range(400)
    )
    intervals = [scores.interval(blocks=speakers, resamples=200) for scores in samples]
    assert 0.92 <= np.mean([low <= TRUE_RATE <= high for low, high in intervals]) <= 0.98


def test_a_better_system_is_found():
    references, worse = pairs(300, rate=0.3)
    better = [
        said if row % 3 == 0 else heard
        for row, (said, heard) in enumerate(zip(references, worse, strict=True))
    ]
    a, b = score(references, worse), score(references, better)
    result = compare(a, b)
    assert result.low < result.difference == b.rate - a.rate < result.high < 0
    assert result.p_value < 0.001
    assert compare(a, best_of(references, list(zip(worse, better, strict=True)))) == result


def test_a_system_is_no_different_from_itself():
    scores = score(*pairs(50))
    result = compare(scores, scores)
    assert (result.difference, result.low, result.high, result.p_value) == (0, 0, 0, 1)


def test_an_interval_depends_on_the_seed_but_not_on_the_order():
    references, hypotheses = pairs(200)
    interval = score(references, hypotheses).interval()
    assert score(references[::-1], hypotheses[::-1]).interval() == interval
    assert score(references, hypotheses).interval(seed=1) != interval


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (4, 2.776), (30, 2.042), (10**7, 1.960)])
def test_students_quantiles(freedom, t):
    assert student.quantile(0.025, freedom) == pytest.approx(t, abs=1e-3)


@pytest.mark.parametrize(("fixed", "p_value"), [(4, 0.125), (5, 0.0625)])
def test_a_handful_of_differences_proves_nothing(fixed, p_value):
    references = ["a b c"] * 1000
    a, b = (score(references, ["a b c"] * n + ["a b"] * (1000 - n)) for n in (500, 500 + fixed))
    result = compare(a, b)
    assert (result.p_value, result.high) == (p_value, 0)


def test_pythons_generator_is_followed_draw_for_draw():
    twin = random.Random(5)
    drawn = [rows.tolist() for rows in resampling.drawn_rows(random.Random(5), 700, 3)]
    assert drawn == [twin.choices(range(700), k=700) for _ in range(3)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.interval(95), "level"),
        (lambda s: s.interval(resamples=0), "resamples"),
        (lambda s: s.interval(blocks=["x", "x"]), "at least two blocks"),
        (lambda s: compare(s, s + s), "cannot be paired"),
        (lambda s: compare(s, score(["c", "a b"], ["c", "a"])), "different references"),
        (lambda s: compare(s, score(["a b", "c"], ["a", "c"], costs="sclite")), "made differently"),
    ],
)
def test_what_cannot_be_resampled_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call(score(["a b", "c"], ["a", "c"]))


def test_common_and_rare_rows_are_resampled_alike():
    values = np.r_[np.zeros(5000, np.int64), np.full(3000, 4), np.arange(200)]
    sums = resampling.resampled_sums(np.array([values, values * 0 + 1]), 20_000, seed=0)
    assert set(sums[1]) == {len(values)}
    assert sums[0].mean() == pytest.approx(values.sum(), rel=0.002)
    assert sums[0].var() == pytest.approx(len(values) * values.var(), rel=0.04)
