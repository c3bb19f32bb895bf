"""OpenAI's normalizers, as whisper-normalizer has them, and texts that try their rules."""

import random
import unicodedata
from functools import cache

from whisper_normalizer.basic import BasicTextNormalizer
from whisper_normalizer.english import EnglishTextNormalizer

NOT_OPENAIS = ("kinda", "sorta", "dunno", "cause")


@cache
def english():
    normalizer = EnglishTextNormalizer()
    for word in NOT_OPENAIS:
        del normalizer.replacers[rf"\b{word}\b"]
    normalizer.standardize_spellings.mapping["archaeology"] = "archeology"
    return normalizer


@cache
def other_languages():
    return BasicTextNormalizer(preserve_marks=True)


def expected(text, language="en"):
    normalizer = english() if language == "en" else other_languages()
    return " ".join(normalizer(unicodedata.normalize("NFC", text)).split())


def generated_texts(seed, count):
    """Each text draws on a few kinds of word, so that rules meet one another often."""
    normalizer = english()
    replaced = [pattern.replace(r"\b", "") for pattern in normalizer.replacers]
    kinds = [
        sorted(normalizer.standardize_numbers.words),
        [
            "one",
            "two",
            "five",
            "ten",
            "twelve",
            "twenty",
            "ninety",
            "hundred",
            "thousand",
            "million",
            "oh",
            "zero",
            "point",
            "and",
        ],
        [
            "dollars",
            "cents",
            "euro",
            "per",
            "cent",
            "percent",
            "minus",
            "plus",
            "double",
            "triple",
            "point",
            "and",
        ],
        ["and a half", "and", "a", "half", "and  a\thalf", "two", "hundred"],
        [
            "0",
            "1",
            "1s",
            "2",
            "7",
            "10",
            "007",
            "2.0",
            "0.5",
            "0.05",
            "3.25",
            "1,000",
            "1,2,3",
            "$0",
            "$2",
            "$0.07",
            "$1.50",
            "¢7",
            "€5",
            "£0",
            "5%",
            "٣",
            "２",
        ],
        ["st", "nd", "rd", "th", "s", "1st", "22nd", "3", "4", "b2b", "10am"],
        [*replaced, *NOT_OPENAIS],
        [
            "it",
            "it's",
            "he'd",
            "we",
            "I",
            "don't",
            "John's",
            "been",
            "gone",
            "done",
            "got",
            "'s",
            "'d",
            "'t",
            "n't",
            "'",
            "’s",
        ],
        ["uh", "um", "hmm", "mm", "mhm", "mmm", "Uh-huh", "umm"],
        [
            "the",
            "cat",
            "Colour",
            "archaeology",
            "centre",
            "flyer",
            "pneumonoultramicroscopic",
            "internationalisation",
        ],
        [*"<>[]()", "<unk>", "[a b]", "(so)", "()"],
        [*'.,.-$%¢€£!?:;/_&"+', "..", "--"],
        [*"éœØßŁİıﬁ™½²…—’Σ中\u00a0\u001c\u200d\x00\x7f\ud800", "e\u0301", "ΟΔΟΣ", "<\u0338"],
    ]
    gaps = [" "] * 12 + ["", "", "  ", "-", ", ", ". ", "\n"]
    chance = random.Random(seed)
    for _ in range(count):
        chosen = chance.sample(kinds, chance.randint(1, 4))
        words = [chance.choice(chance.choice(chosen)) for _ in range(chance.randint(1, 12))]
        words = [word.upper() if chance.random() < 0.1 else word for word in words]
        text = "".join(word + chance.choice(gaps) for word in words)
        yield text.rstrip() if chance.random() < 0.7 else text
