"""The core's `basic` against the public steps and patterns, which state the same rules."""

import random

import pytest

from werdict import Dataset, normalize

PIECES = [
    *"aabAIİßéΣ015今好カดកक",
    *"      \n\u00a0",
    *".,:-−'’\"$%&@<>|(/…。_",
    *"\u0301\u0e35\u093f\u00ad\u200c\u200b\ufe0f",
    *["<unk>", "<|en|>", "...", "3.5", "-5", "e.g."],
]


def texts(seed):
    rng = random.Random(seed)
    return ["".join(rng.choices(PIECES, k=rng.randrange(12))) for _ in range(3000)]


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@pytest.mark.parametrize("name", list(Dataset().pipelines.tokenizers))
def test_each_tokenizer_finds_what_its_pattern_does(language, name):
    pipelines = Dataset(language=language).pipelines
    tokenizer = pipelines.tokenizers[name]
    for text in map(pipelines.standardizers["default"], texts(name)):
        found = [match.span() for match in tokenizer(text)]
        assert found == [match.span() for match in tokenizer.pattern.finditer(text)], ascii(text)


@pytest.mark.parametrize("language", ["en", "tr", "mul"])
def test_the_preset_is_the_three_stages_in_turn(language):
    standardize, tokenize, fold = (
        stages["default"] for stages in Dataset(language=language).pipelines
    )
    given = texts(language) + [text.encode("ascii", "ignore").decode() for text in texts(0)]
    expected = [" ".join(fold(match[0]) for match in tokenize(standardize(text))) for text in given]
    assert normalize(given, "basic", language=language) == expected
