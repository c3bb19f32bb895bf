"""sclite's costs and alternatives, and merged compounds, against the tools that define them."""

import itertools
import random
import re
import subprocess

import kaldialign
import pytest

from support.made_up_speech import counts_by_pair, four_counts, pairs
from werdict import Alternatives, best_of, score
from werdict.scoring import align


def sclite_counts(sctk, folder, references, hypotheses):
    for name, texts in (("ref", references), ("hyp", hypotheses)):
        (folder / name).write_text("".join(f"{text} (s_{row})\n" for row, text in enumerate(texts)))
    arguments = [
        "sclite",
        "-r",
        "ref",
        "trn",
        "-h",
        "hyp",
        "trn",
        "-i",
        "spu_id",
        "-o",
        "pra",
        "stdout",
    ]
    printed = subprocess.run(
        [sctk, *arguments], cwd=folder, capture_output=True, text=True, check=True
    ).stdout
    rows = re.findall(r"id: \(s_(\d+)\)\nScores: \(#C #S #D #I\) ([\d ]+)", printed)
    return [
        tuple(map(int, counts.split())) for _, counts in sorted(rows, key=lambda row: int(row[0]))
    ]


def test_sclite_costs(sctk, tmp_path):
    sides = pairs(1500, rate=0.7, vocabulary="abcd")
    long_sides = pairs(2, shortest=2400, longest=2500, rate=0.7, vocabulary="abcdefgh")
    sides = [short + long for short, long in zip(sides, long_sides, strict=True)]
    assert counts_by_pair(score(*sides, costs="sclite")) == sclite_counts(sctk, tmp_path, *sides)


def test_sclite_alternatives(sctk, tmp_path):
    rng = random.Random(0)

    def words(most):
        return " ".join(rng.choices("abcd", k=rng.randint(0, most)))

    def part():
        return (
            tuple(words(3) for _ in range(rng.randint(2, 3)))
            if rng.random() < 0.35
            else rng.choice("abcd")
        )

    references = [
        Alternatives(tuple(part() for _ in range(rng.randint(1, 7)))) for _ in range(2000)
    ]
    hypotheses = [words(8) for _ in references]
    expected = sclite_counts(sctk, tmp_path, references, hypotheses)
    assert counts_by_pair(score(references, hypotheses, costs="sclite")) == expected


@pytest.mark.parametrize(
    "options", [{}, {"unit": "char"}, {"costs": "sclite"}, {"normalize": str.upper}], ids=str
)
def test_any_wording_of_a_reference_is_right(options):
    nested = Alternatives(("was", ("very", "")))
    reference = Alternatives(("it", ("is", nested, ""), "late"))
    hypotheses = ["it is late", "it was late", "it was very late", "it late", "plain"]
    scores = score([reference] * 4 + ["plain"], hypotheses, **options)
    assert counts_by_pair(scores) == counts_by_pair(score(hypotheses, hypotheses, **options))
    assert scores.settings.endswith("alternatives=yes")


def test_a_tie_between_wordings_goes_to_the_first():
    assert score(Alternatives((("um", ""), "yes")), "um").rate == 0.5
    assert score(Alternatives((("", "um"), "yes")), "um").rate == 1.0


@pytest.mark.parametrize("merge_compounds", [False, True])
def test_the_first_cheapest_wording_is_scored_as_a_plain_reference(merge_compounds):
    rng = random.Random(2)

    def words(most):
        # Only the hypothesis has parts of compounds, so none can cross the edge of a choice.
        return " ".join(rng.choices(["ab", "ba", "c"], k=rng.randint(0, most)))

    def choice(depth):
        return tuple(
            nested(depth - 1) if depth and rng.random() < 0.2 else words(2)
            for _ in range(rng.randint(2, 3))
        )

    def nested(depth):
        return Alternatives(
            tuple(choice(depth) if rng.random() < 0.6 else words(2) for _ in range(1 + depth))
        )

    def wordings(part):
        if isinstance(part, Alternatives):
            return [" ".join(texts) for texts in itertools.product(*map(wordings, part.parts))]
        if isinstance(part, tuple):
            return [wording for option in part for wording in wordings(option)]
        return [part]

    for _ in range(400):
        reference = nested(2)
        hypothesis = " ".join(rng.choices(["a", "b", "ab", "ba", "c"], k=rng.randint(0, 6)))
        texts = wordings(reference)
        each = score(texts, [hypothesis] * len(texts), merge_compounds=merge_compounds)
        expected = counts_by_pair(each)[each.per_pair.errors.argmin()]
        scores = score(reference, hypothesis, merge_compounds=merge_compounds)
        assert four_counts(scores) == expected, (reference, hypothesis)


def test_alternatives_that_would_be_misread_are_refused():
    with pytest.raises(TypeError, match="parts must be a tuple"):
        Alternatives("it is late")
    reference = Alternatives(("我用", ("苹果", "手机"), "拍照"))
    with pytest.raises(ValueError, match='unit="mixed"'):
        score(reference, "我用手机拍照", unit="char")
    assert score(reference, "我用手机拍照", unit="mixed").errors == 0


def test_a_bad_reference_among_alternatives_names_its_row():
    with pytest.raises(TypeError, match="reference in row 1 is null"):
        score([Alternatives(("a",)), None], ["a", "a"])


@pytest.mark.parametrize(
    "vocabulary", [["a", "b", "ab", "ba", "aba", "abab"], ["in", "to", "into", "é", "éin", "x"]]
)
def test_merged_compounds_give_kaldialigns_errors(vocabulary):
    sides = pairs(800, longest=40, rate=0.6, vocabulary=vocabulary)
    expected = [
        kaldialign.edit_distance(reference.split(), hypothesis.split(), merge_compounds=True)
        for reference, hypothesis in zip(*sides, strict=True)
    ]
    per_pair = score(*sides, merge_compounds=True).per_pair
    assert per_pair.errors.tolist() == [pair["total"] for pair in expected]
    assert per_pair.reference_length.tolist() == [pair["ref_len"] for pair in expected]


def test_a_compound_counts_its_reference_words_as_hits():
    aligned = align(
        ["white paper now", "whitepaper"], ["whitepaper", "white paper"], merge_compounds=True
    )
    assert counts_by_pair(aligned) == [(2, 0, 1, 0), (1, 0, 0, 0)]
    assert [[(op.ref, op.hyp) for op in aligned.alignment(row)] for row in (0, 1)] == [
        [("white paper", "whitepaper"), ("now", None)],
        [("whitepaper", "white paper")],
    ]


def test_best_of_picks_each_rows_fewest_errors():
    rng = random.Random(1)
    pools = pairs(300, longest=6)
    references, hypotheses = (
        [rng.sample(pool, rng.randint(1, 4)) for _ in range(60)] for pool in pools
    )
    best = best_of(references, hypotheses)
    for row, options in enumerate(zip(references, hypotheses, strict=True)):
        each = {
            (i, j): score(a, b) for i, a in enumerate(options[0]) for j, b in enumerate(options[1])
        }
        winner = min(each, key=lambda choice: (each[choice].errors, -each[choice].reference_length))
        assert (best.chosen.reference[row], best.chosen.hypothesis[row]) == winner
        assert counts_by_pair(best)[row] == four_counts(each[winner])


def test_best_of_keeps_its_choices_through_adding_and_grouping():
    best = best_of(["a b", "c"], [["a", "a b"], "c"])
    assert (best + best).by(["x", "y", "x", "x"])["x"].chosen.hypothesis.tolist() == [1, 1, 0]
    assert best.to_dict()["chosen_hypothesis"].tolist() == [1, 0]
    assert len(best_of([], [])) == 0


@pytest.mark.parametrize(
    ("row", "error"), [([], ValueError), (["a", None], TypeError), (None, TypeError)]
)
def test_best_of_names_a_bad_row(row, error):
    with pytest.raises(error, match="hypothesis in row 1"):
        best_of(["a", "a"], [["a", "b"], row])
