"""`whisper` gives the words of OpenAI's normalizers, but for a few mends."""

import subprocess
import sys
import unicodedata

import pytest

import werdict
from normalizers.whisper_oracle import english, expected, generated_texts


def assert_as_the_oracle(texts, language):
    found = werdict.normalize(texts, "whisper", language=language)
    for text, words in zip(texts, found, strict=True):
        assert words == expected(text, language), ascii(text)


@pytest.mark.parametrize("language", ["en", "de"])
def test_generated_texts(language):
    assert_as_the_oracle(list(generated_texts(seed=0, count=10_000)), language)


def test_every_spelling():
    assert_as_the_oracle([f"the {word}." for word in english().standardize_spellings.mapping], "en")


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_character_between_words_and_digits(language):
    """Characters that this Python lacks, or whose marks the mend keeps, cannot be compared."""

    def is_comparable(character):
        base, *marks = unicodedata.normalize("NFKD", character)
        is_mended = marks and base.isalpha() and not base.isascii()
        return unicodedata.category(character) != "Cn" and not (is_mended and language == "en")

    characters = filter(is_comparable, map(chr, [*range(0x2500), *range(0xFB00, 0x10000)]))
    assert_as_the_oracle([f"um{each}one {each} 1,{each}" for each in characters], language)


@pytest.mark.parametrize(
    ("reference", "hypothesis", "language", "rate"),
    [
        ("the cause of it", "the because of it", None, 1 / 4),
        ("kinda", "kind of", None, 2),
        ("archaeology", "archeology", None, 0),
        ("लड़का घर आया", "लड़की घर आयी", None, 2 / 3),
        ("लड़का घर आया", "लड़की घर आयी", "hi", 2 / 3),
        ("İki gün", "iki gün", "tr", 0),
        ("ILIK", "ılık", "az", 0),
    ],
)
def test_mends(reference, hypothesis, language, rate):
    scores = werdict.score([reference], [hypothesis], normalize="whisper", language=language)
    assert scores.rate == pytest.approx(rate)


def test_a_numeral_too_long_for_the_original():
    assert werdict.normalize("9" * 5000, "whisper") == "9" * 5000


def test_the_spellings_are_read_without_importing_their_package():
    program = (
        "import sys, werdict; "
        "print(werdict.normalize('colour', 'whisper'), 'whisper_normalizer' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert done.stdout == "color False\n"
