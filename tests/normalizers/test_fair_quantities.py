"""Every way to write a quantity gives the same words, and no two quantities give the same."""

import random
from decimal import Decimal
from itertools import product

import pytest
from num2words import num2words

import werdict

SCALES = {"thousand": 3, "million": 6, "billion": 9}
MEASURES = {
    "": ["{}"],
    "%": ["{}%", "{} percent", "{} per cent"],
    "$": ["${}", "{} dollars"],
    "€": ["€{}", "{} euros"],
    "£": ["£{}"],
    "mg": ["{} mg", "{} milligrams"],
    "mm": ["{} mm", "{} millimetres"],
    "m": ["{} m", "{} meters"],
}


def fair(texts):
    return werdict.normalize(texts, "fair")


def random_whole(chance):
    """Many zeros, since they are where the words of a number can go missing."""
    return int("".join(chance.choice("0000112359") for _ in range(chance.randint(1, 13))))


def spellings(value):
    whole, _, decimals = f"{value:f}".partition(".")
    point = " point " * bool(decimals) + " ".join(num2words(digit) for digit in decimals)
    words = num2words(whole)
    yield words + point
    yield words.replace(",", "").replace(" and", "").replace("-", " ").upper() + point
    if decimals == "5":
        # `a million and a half` is a million and half a million.
        yield from [f"{words} and a half"] * (not words.endswith("illion"))
    for scale, zeros in SCALES.items():
        if 1 <= value.scaleb(-zeros) < 1000:
            yield f"{value.scaleb(-zeros).normalize():f} {scale}"
    yield f"{value:f}"
    yield f"{value:,f}"


def quantities(seed):
    chance = random.Random(seed)
    for _ in range(1500):
        decimals = chance.choice(["0", "0", "0", "5", "05", "25", "007", "101"])
        value = Decimal(f"{random_whole(chance)}.{decimals}").normalize()
        is_negative, measure = chance.random() < 0.2, chance.choice(list(MEASURES))
        for form, spelling in product(MEASURES[measure], spellings(value)):
            if form[0] == "{" or spelling[0].isdigit():
                text = form.format(spelling)
                signs = ["minus ", "negative ", *["-"] * spelling[0].isdigit()]
                yield (is_negative, value, measure), chance.choice(signs) * is_negative + text


def assert_one_to_one(cases):
    meanings, texts = zip(*cases, strict=True)
    by_meaning, by_words = {}, {}
    for meaning, text, words in zip(meanings, texts, fair(texts), strict=True):
        assert by_meaning.setdefault(meaning, words) == words, text
        assert by_words.setdefault(words, meaning) == meaning, text


@pytest.mark.parametrize("seed", range(3))
def test_amounts(seed):
    assert_one_to_one(quantities(seed))


def test_two_quantities_in_a_row():
    chance, cases = random.Random(0), list(quantities(0))
    pairs = [(chance.choice(cases)[1], chance.choice(cases)[1]) for _ in range(5000)]
    firsts, seconds = (fair(side) for side in zip(*pairs, strict=True))
    for link, kept in [(". ", " "), ("; ", " "), (" or ", " or "), (" to ", " to ")]:
        together = fair([link.join(pair) for pair in pairs])
        assert together == [kept.join(pair) for pair in zip(firsts, seconds, strict=True)]


def test_whole_numbers_ordinals_years_and_times():
    cases = []
    for number in range(2200):
        cases += [(number, str(number)), (number, num2words(number))]
        cases += [
            (("ordinal", number), num2words(number, to=to)) for to in ("ordinal", "ordinal_num")
        ]
    cases += [(year, num2words(year, to="year")) for year in range(1300, 2100)]
    for hour, minute, half in product(range(1, 13), range(60), [" a.m.", " PM"]):
        minutes = "oh " * (minute < 10) + num2words(minute) if minute else "o'clock"
        texts = [f"{hour}:{minute:02}", f"{hour:02}:{minute:02}", f"{num2words(hour)} {minutes}"]
        cases += [((hour, minute, half), text + half) for text in texts]
    assert_one_to_one(cases)


def test_dollars_and_cents():
    cases = []
    for dollars, cents in product([0, 1, 2, 20, 100, 105, 1000], range(100)):
        words = f"{num2words(dollars)} dollars and {num2words(cents)} cents"
        texts = [words, f"${dollars}.{cents:02}", f"{100 * dollars + cents} cents"]
        cases += [((dollars, cents), text) for text in texts]
    assert_one_to_one(cases)
