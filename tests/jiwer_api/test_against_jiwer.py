"""Random texts and pipelines give the same results here as in the installed jiwer."""

import dataclasses
import inspect
import re
import sys

import jiwer as real
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import werdict
from support.made_up_speech import pairs
from werdict import jiwer as ours

PIECES = [
    *"      aabbA,.-$*_'[]<>\t\n\r\x0b\x0c\x1c\x85\xa0\u2003\u3000\0ΣßİéЖ天😀…¿\u0301\ud800\udfff",
    *["ab", "b a", "incomprehensibilities"],
    *["won't", "can't", "let's", "n't", "'s", "'re", "'d", "'ll", "'ve", "'m"],
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=25).map("".join)
phrases = st.lists(st.sampled_from([*"ab $.-é", "ab"]), max_size=3).map("".join)


def batches(count):
    return st.lists(texts, min_size=count, max_size=count)


inputs = st.tuples(texts, texts) | st.integers(0, 6).flatmap(
    lambda n: st.tuples(batches(n), batches(n))
)

PLAIN_STEPS = [
    "ExpandCommonEnglishContractions",
    "RemoveEmptyStrings",
    "RemoveKaldiNonWords",
    "RemoveMultipleSpaces",
    "RemovePunctuation",
    "Strip",
    "ToLowerCase",
    "ToUpperCase",
    "ReduceToSingleSentence",
]
steps = st.recursive(
    st.one_of(
        st.tuples(st.sampled_from(PLAIN_STEPS)),
        st.tuples(
            st.sampled_from(
                ["Strip", "RemoveMultipleSpaces", "Reverse", "StripOneSide", "function"]
            )
        ),
        st.tuples(st.just("RemoveWhiteSpace"), st.booleans()),
        st.tuples(st.just("ReduceToSingleSentence"), phrases),
        st.tuples(st.just("RemoveSpecificWords"), st.lists(phrases, max_size=3)),
        st.tuples(st.just("SubstituteWords"), st.dictionaries(phrases, phrases, max_size=6)),
        st.just(("SubstituteRegexes", {r"(a+)(b)": r"\2 \1", r"\W$": ""})),
    ),
    lambda inner: st.tuples(st.just("Compose"), st.lists(inner, max_size=3)),
    max_leaves=3,
)
reducers = st.sampled_from(
    [("ReduceToListOfListOfWords",), ("ReduceToListOfListOfChars",)] * 2
    + [("ReduceToListOfListOfWords", delimiter) for delimiter in (" ", "a", None)]
)
pipelines = st.builds(
    lambda first, last: ("Compose", [*first, last]), st.lists(steps, max_size=4), reducers
)


def build(library, recipe):
    name, *arguments = recipe

    class Reverse(library.AbstractTransform):
        def process_string(self, s):
            return s[::-1]

    class StripOneSide(library.Strip):
        def process_string(self, s):
            return s.lstrip()

    if name == "Compose":
        return library.Compose([build(library, step) for step in arguments[0]])
    if name == "function":
        return lambda given: given.swapcase() if isinstance(given, str) else given[::-1]
    if library is real and recipe == ("ReduceToListOfListOfWords",):
        return real.Compose([real.RemoveWhiteSpace(True), real.ReduceToListOfListOfWords()])
    return {"Reverse": Reverse, "StripOneSide": StripOneSide, **vars(library)}[name](*arguments)


def outcome(function, *arguments, **keywords):
    """The repr tells 1 from 1.0, and holds every bit of a float."""
    try:
        return repr(function(*arguments, **keywords))
    except Exception as error:
        return type(error)


def without_lone_separators(given):
    """Takes out the one intended difference that the ready-made pipelines show."""
    if isinstance(given, list):
        return [without_lone_separators(text) for text in given]
    return re.sub(r"(?<!\s)[\t-\r](?!\s)", " ", given)


@settings(max_examples=400)
@given(steps | reducers, texts | st.lists(texts, max_size=4))
def test_transforms(recipe, given):
    assert outcome(build(ours, recipe), given) == outcome(build(real, recipe), given)


@settings(max_examples=400)
@given(inputs, pipelines, st.none() | pipelines)
def test_any_pipelines(sides, recipe, hypothesis_recipe):
    for name in ("process_words", "process_characters", "wer"):
        results = [
            outcome(
                getattr(library, name),
                *sides,
                build(library, recipe),
                build(library, hypothesis_recipe or recipe),
            )
            for library in (ours, real)
        ]
        assert results[0] == results[1]


@settings(max_examples=200)
@given(inputs)
def test_default_and_ready_made_pipelines(sides):
    sides = [without_lone_separators(side) for side in sides]
    for name in ("wer", "mer", "wil", "wip", "cer", "process_words", "process_characters"):
        assert outcome(getattr(ours, name), *sides) == outcome(getattr(real, name), *sides)
    for name in real.transformations.__all__:
        results = [
            outcome(lib.process_words, *sides, *[getattr(lib, name)] * 2) for lib in (ours, real)
        ]
        assert results[0] == results[1]


@settings(max_examples=300)
@given(
    inputs,
    st.sampled_from(["process_words", "process_characters"]),
    st.tuples(st.booleans(), st.booleans(), st.none() | st.integers(0, 30)),
    st.tuples(st.booleans(), st.booleans(), st.booleans(), st.none() | st.integers(-2, 4)),
)
def test_views(sides, process, alignment_options, count_options):
    def views(library):
        output = getattr(library, process)(*map(without_lone_separators, sides))
        return (
            library.visualize_alignment(output, *alignment_options),
            outcome(library.visualize_error_counts, output, *count_options),
            [list(counts.items()) for counts in library.collect_error_counts(output)],
        )

    assert views(ours) == views(real)


@pytest.mark.parametrize("process", ["process_words", "process_characters"])
@pytest.mark.parametrize(("count", "longest"), [(400, 30), (30, 300), (4, 5000)])
def test_batches_and_long_pairs(process, count, longest):
    sides = pairs(count, shortest=longest // 2, longest=longest, seed=count)
    results = [dataclasses.asdict(getattr(library, process)(*sides)) for library in (ours, real)]
    assert results[0] == results[1]


@pytest.mark.parametrize("name", ["wer", "cer", "process_words"])
@pytest.mark.parametrize(
    "sides",
    [
        (None, "a"),
        (1, 1),
        (b"a", b"a"),
        ({"a": 1}, ["a"]),
        ([None], ["a"]),
        (["a"], [1]),
        ([["a"]], [["a"]]),
        (["a"], ["a", "b"]),
        ([], ["a", "b"]),
    ],
)
def test_bad_input_raises_what_jiwer_raises(name, sides):
    with pytest.raises(outcome(getattr(real, name), *sides)):
        getattr(ours, name)(*sides)


@pytest.mark.parametrize(
    "sides",
    [
        ([], []),
        ([[]], [[]]),
        ([["a b", "", "\ud800"]], [["a", "b", "", "\ud800"]]),
        ("a", "a"),
        ([["a", 1]], [["a"]]),
        ([("a",)], [["a"]]),
        ([["a"]], []),
    ],
)
def test_ready_token_lists(sides):
    results = [
        outcome(lib.process_words, *sides, lib.Compose([]), lib.Compose([])) for lib in (ours, real)
    ]
    assert results[0] == results[1]


def test_white_space_and_punctuation_follow_the_running_python():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    assert ours.RemovePunctuation()(everything) == real.RemovePunctuation()(everything)
    framed = [f"{c}a{c}{c}b" for c in everything[:0x3100]]
    assert (
        ours.process_words(framed, framed).references
        == real.process_words(framed, framed).references
    )
    assert not any(map(str.isspace, everything[0x3100:]))


@pytest.mark.parametrize(
    "module", ["measures", "process", "transforms", "transformations", "alignment"]
)
def test_names_and_keywords(module):
    def keywords(function):
        parameters = inspect.signature(function).parameters.values()
        return [(p.name, None if callable(p.default) else p.default) for p in parameters]

    assert sorted(getattr(ours, module).__all__) == sorted(getattr(real, module).__all__)
    for name in getattr(real, module).__all__:
        assert getattr(werdict, name) is getattr(ours, name) is getattr(getattr(ours, module), name)
        assert keywords(getattr(ours, name)) == keywords(getattr(real, name))
    assert not hasattr(ours, "compute_measures")
