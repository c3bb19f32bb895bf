from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from werdict.reporting.step_columns import StepColumns
from werdict.reporting.steps import Kind
from werdict.scoring import align

TEXTS = st.lists(st.sampled_from(["a", "b", "ab", "ba", "aba"]), max_size=8).map(" ".join)


def rows_of(aligned):
    steps = StepColumns.from_ops(
        aligned.tokens, aligned.references, aligned.hypotheses, aligned.ops
    )
    return [
        [
            (steps.kinds[i], steps.words[steps.said[i]], steps.words[steps.heard[i]])
            for i in range(*ends)
        ]
        for ends in pairwise(steps.offsets)
    ]


@pytest.mark.parametrize("settings", [{}, {"costs": "sclite"}, {"merge_compounds": True}])
@given(pairs=st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=5))
def test_steps_spell_both_texts_and_have_the_scored_errors(pairs, settings):
    aligned = align(*zip(*pairs, strict=True), **settings)
    counts = aligned.scores.per_pair
    for row, steps in enumerate(rows_of(aligned)):
        spelled = tuple(" ".join(filter(None, (step[side] for step in steps))) for side in (1, 2))
        assert spelled == pairs[row]
        kinds = [kind for kind, _, _ in steps]
        assert kinds.count(Kind.SUBSTITUTION) == counts.substitutions[row]
        assert kinds.count(Kind.DELETION) == counts.deletions[row]
        assert kinds.count(Kind.INSERTION) == counts.insertions[row]
        for kind, said, heard in steps:
            assert kind != Kind.HIT or said.replace(" ", "") == heard.replace(" ", "")


def test_a_merged_compound_is_one_hit():
    aligned = align(["ice cream sunflower"], ["icecream sun flow er"], merge_compounds=True)
    assert rows_of(aligned) == [
        [(Kind.HIT, "ice cream", "icecream"), (Kind.HIT, "sunflower", "sun flow er")]
    ]
