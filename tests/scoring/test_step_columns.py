from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from werdict import align
from werdict.alignment import OpType
from werdict.scoring.step_columns import StepColumns

TEXTS = st.lists(st.sampled_from(["a", "b", "ab", "ba", "aba"]), max_size=8).map(" ".join)


def rows_of(aligned):
    steps = StepColumns.of(aligned._core_alignments)
    words, sides = ["", *steps.words], (steps.references, steps.hypotheses)
    return [
        [(steps.kinds[at], *(words[side.words[at]] for side in sides)) for at in range(*ends)]
        for ends in pairwise(accumulate(steps.counts, initial=0))
    ]


@pytest.mark.parametrize("settings", [{}, {"costs": "sclite"}, {"merge_compounds": True}])
@given(pairs=st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=5))
def test_steps_spell_both_texts_and_have_the_scored_errors(pairs, settings):
    aligned = align(*zip(*pairs, strict=True), **settings)
    counts = aligned.per_pair
    for row, steps in enumerate(rows_of(aligned)):
        spelled = tuple(" ".join(filter(None, (step[side] for step in steps))) for side in (1, 2))
        assert spelled == pairs[row]
        kinds = [kind for kind, _, _ in steps]
        assert kinds.count(OpType.SUBSTITUTE) == counts.substitutions[row]
        assert kinds.count(OpType.DELETE) == counts.deletions[row]
        assert kinds.count(OpType.INSERT) == counts.insertions[row]
        for kind, reference, hypothesis in steps:
            assert kind != OpType.MATCH or reference.replace(" ", "") == hypothesis.replace(" ", "")


def test_a_merged_compound_is_one_hit():
    aligned = align(["ice cream sunflower"], ["icecream sun flow er"], merge_compounds=True)
    assert rows_of(aligned) == [
        [(OpType.MATCH, "ice cream", "icecream"), (OpType.MATCH, "sunflower", "sun flow er")]
    ]
