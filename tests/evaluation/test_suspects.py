"""Suspects: the errors that every system shares."""

import random
from collections import Counter
from functools import reduce
from operator import and_

import pytest

import werdict
from support.commands import output, refusal, systems, write
from support.made_up_speech import misheard, pairs


def suspects(reference, *hypotheses, **options):
    sides = {f"s{at}": [text] for at, text in enumerate(hypotheses)}
    found = werdict.evaluate([reference], systems=sides, suspects=True, **options).to_dict()
    return [(each["reference"], each["heard"]) for each in found["suspects"]]


@pytest.mark.parametrize(
    ("hypotheses", "expected"),
    [
        (["a x c d"] * 3, [("b", "x")]),
        (["a x c d", "a x c d", "a y c d"], []),
        (["a c d"] * 3, []),
        (["a b x c d", "a b x y c d", "a b x c"], [("", "x")]),
        (["a x y d", "a x y d", "z x y d"], [("b c", "x y")]),
        (["x b y d"] * 3, [("a", "x"), ("c", "y")]),
        (["a b x p y c d", "a b x q y c d", "a b x r y c d"], [("", "x"), ("", "y")]),
        (["a b x p y c d", "a b x q y c d", "a b x y c d"], [("", "x y")]),
        (["a x y z d"] * 3, [("b c", "x y z")]),
    ],
)
def test_what_is_shared(hypotheses, expected):
    assert suspects("a b c d", *hypotheses) == expected


def test_systems_that_were_scored_against_other_wordings_share_nothing():
    reference = werdict.Alternatives((("a", "b"), "c"))
    assert suspects(reference, "a x", "a x", "a x") == [("c", "x")]
    assert suspects(reference, "a x", "a x", "b x") == []


def test_suspects_equal_the_errors_common_to_the_alignments():
    references, shared = pairs(200)
    rng = random.Random(1)
    sides = {name: [" ".join(misheard(rng, it.split(), 0.1)) for it in shared] for name in "abc"}
    found = werdict.evaluate(references, systems=sides, suspects=True).to_dict()["suspects"]

    def errors(hypotheses):
        aligned, counted = werdict.align(references, hypotheses), Counter()
        for row in range(len(aligned)):
            said = 0
            for op in aligned.alignment(row):
                said += op.ref is not None
                counted[row + 1, said, op.ref, op.hyp] += op.hyp not in (None, op.ref)
        return counted

    common = reduce(and_, map(errors, sides.values()))
    heard = Counter((each["id"], word) for each in found for word in each["heard"].split())
    assert heard == Counter((key[0], key[3]) for key in common.elements())
    assert len(found) > 100


def test_the_command_lists_them_and_changes_no_score():
    rows = "u{},it was in 202 that we grew so,{},{},{}\n"
    heard = ["it was in 2020 that we grew so"] * 3
    write({"t.csv": "id,ref,a,b,c\n" + "".join(rows.format(n, *heard) for n in range(2))})
    line = "t.csv --hyp-col a --hyp-col b --hyp-col c"
    assert systems(f"{line} --suspects") == systems(line)
    assert '"context": "it was in 202 that we grew"' in output(f"{line} --suspects --json")
    summary = output(f"{line} --suspects")
    assert "202        2020      2" in summary
    assert "Suspects: 2 places" in summary
    assert "three or more" in refusal("t.csv --hyp-col a --hyp-col b --suspects")
