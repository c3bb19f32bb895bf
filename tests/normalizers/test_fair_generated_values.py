"""The four promises of `fair`, on generated values that num2words and ICU speak."""

import random
import re
from itertools import combinations, pairwise, product

import pytest
from num2words import num2words

import werdict
from werdict import meetings

MONTHS = "January February March April May June July August September October November December"
BEFORE = ["please note", "it was", "we heard", "so then"]
AFTER = ["thanks", "as agreed", "you see", "again"]


def fair(references, hypotheses, language="en", **options):
    return werdict.score(references, hypotheses, normalize="fair", language=language, **options)


def words(number, to="cardinal"):
    return num2words(int(number), to=to).replace(",", "")


def one_by_one(digits, zero="zero"):
    return " ".join(words(digit) if digit != "0" else zero for digit in digits)


def doubled(digits):
    runs = (found.group() for found in re.finditer(r"(.)\1?", digits))
    return " ".join("double " * (len(run) - 1) + one_by_one(run[0], "oh") for run in runs)


def in_pairs(digits):
    pairs = [digits[max(0, end - 2) : end] for end in range(len(digits), 0, -2)][::-1]
    return " ".join(one_by_one(pair, "oh") if pair[0] == "0" else words(pair) for pair in pairs)


# Each kind makes its digits into the ways to write them, and then the ways to say them.
def phone(d):
    groups = d[:3], d[3:6], d[6:]
    spoken = [one_by_one(d), one_by_one(d, "oh"), " ".join(map(doubled, groups))]
    return ["-".join(groups), d, "({}) {}-{}".format(*groups)], [
        *spoken,
        ", ".join(map(in_pairs, groups)),
    ]


def code(d):
    return [f"QX{d}", f"QX-{d}"], [f"q x {one_by_one(d)}", f"QX {in_pairs(d)}"]


def price(d):
    whole, cents = words(d[:2]), words(d[2:])
    spoken = [
        f"{whole} dollars {cents}",
        f"{whole} dollars and {cents} cents",
        f"{whole} {in_pairs(d[2:])}",
    ]
    return [f"${d[:2]}.{d[2:]}"], spoken


def time(d):
    return [f"{d[0]}:{d[1:]}"], [f"{words(d[0])} {in_pairs(d[1:])}"]


def pressure(d):
    return [f"{d[:3]}/{d[3:]}"], [f"{say(d[:3])} over {words(d[3:])}" for say in (words, in_pairs)]


def dose_range(d):
    return [f"{d[:2]}-{d[2:]} mg"], [f"{words(d[:2])} to {words(d[2:])} milligrams"]


def date(d):
    month, day, year = MONTHS.split()[int(d[0]) - 1], words(d[1:3], "ordinal"), f"19{d[3:]}"
    spoken = [f"{month} {day} {words(year, 'year')}", f"{month} the {day}, {words(year)}"]
    return [f"{d[0]}/{d[1:3]}/{year}", f"{month} {d[1:3]}, {year}"], spoken


# What each digit may be.
ANY, SOME = "0123456789", "123456789"
KINDS = {
    phone: [SOME, *[ANY] * 9],
    code: [SOME, ANY, ANY, ANY],
    price: [SOME, ANY, ANY, SOME],
    time: [SOME, "012345", SOME],
    pressure: ["12", ANY, SOME, SOME, ANY],
    dose_range: [SOME, ANY, SOME, ANY],
    date: [SOME, "12", "12345678", SOME, ANY],
}


def value_and_near_miss(chance, kind):
    digits = [chance.choice(allowed) for allowed in KINDS[kind]]
    at, other = chance.randrange(len(digits)), digits.copy()
    other[at] = chance.choice([digit for digit in KINDS[kind][at] if digit != digits[at]])
    return kind("".join(digits)), kind("".join(other))


def in_sentence(chance):
    before, after = chance.choice(BEFORE), chance.choice(AFTER)
    return lambda text: f"{before} {text} {after}"


def failures(pairs, is_right, language="en", **options):
    counts = fair(*zip(*pairs, strict=True), language, **options).per_pair.errors
    return [
        (*pair, count) for pair, count in zip(pairs, counts, strict=True) if not is_right(count)
    ][:5]


@pytest.mark.parametrize("kind", KINDS)
def test_values_in_english(kind):
    chance, same, wrong, one_error = random.Random(0), [], [], []
    for _ in range(300):
        (written, spoken), (other_written, other_spoken) = value_and_near_miss(chance, kind)
        say = in_sentence(chance)
        for text in map(say, written):
            same += [pair for it in map(say, spoken) for pair in ((text, it), (it, text))]
            one_error += [(text, say(it)) for it in other_spoken]
        one_error += [(say(a), say(b)) for a, b in zip(written, other_written, strict=True)]
        wrong += [(say(a), say(b)) for a in spoken for b in other_written + other_spoken]
    assert not failures(same, lambda count: count == 0)
    assert not failures(same, lambda count: count == 0, unit="char")
    assert not failures(wrong, lambda count: count > 0)
    assert not failures(one_error, lambda count: count == 1)


def test_a_wrong_digit_of_a_spoken_phone_number_is_one_error():
    chance, pairs = random.Random(1), []
    for _ in range(300):
        (_, spoken), (other_written, other_spoken) = value_and_near_miss(chance, phone)
        pairs += [(spoken[0], text) for text in other_written + other_spoken]
    assert not failures(pairs, lambda count: count == 1)


@pytest.mark.parametrize(
    "language", ["de", "es", "fr", "ja", "ko", "nl", "pl", "pt_BR", "ru", "th", "tr", "uk"]
)
def test_numbers_in_other_languages(language):
    chance, same, wrong, digits, spoken = random.Random(2), [], [], [], []
    for _ in range(200):
        number, other = chance.sample(range(2, 10 ** chance.randint(2, 4)), 2)
        said, misheard = (
            num2words(each, lang=language).replace(",", "") for each in (number, other)
        )
        same += [(str(number), said), (said, str(number))]
        wrong += [(str(number), misheard)]
        digits += [(said, str(other))]
        spoken += [(said, misheard)]
    assert not failures(same, lambda count: count == 0, language)
    assert not failures(wrong, lambda count: count == 1, language)
    by_digits, by_words = (
        fair(*zip(*it, strict=True), language).per_pair.errors for it in (digits, spoken)
    )
    assert by_digits.min() > 0
    assert by_words.min() > 0
    # Digits are spelled as CLDR does it, which may be a word nearer or further than num2words.
    assert (by_digits == by_words).mean() > 0.85


ICU_LANGUAGES = "ar bg de el es fi fr he hi hu it ja ko nl pl pt ru sv th tr uk vi zh"


@pytest.mark.parametrize("language", ICU_LANGUAGES.split())
def test_every_rule_set_against_icu(language):
    icu = pytest.importorskip("icu")
    chance = random.Random(3)
    numbers = [*range(1, 120), *(chance.randrange(10 ** chance.randint(3, 9)) for _ in range(60))]
    speller = icu.RuleBasedNumberFormat(icu.URBNFRuleSetTag.SPELLOUT, icu.Locale(language))
    same, wrong = [], []
    for name in map(speller.getRuleSetName, range(speller.getNumberOfRuleSetNames())):
        if re.search("days|financial|latn", name):
            continue
        speller.setDefaultRuleSet(name)
        mark = "º" * ("ordinal" in name)
        for number in numbers:
            if not re.search(r"\d", said := speller.format(number)):
                same += [(f"{number}{mark}", said), (said, f"{number}{mark}")]
                wrong += [(f"{number + 1}{mark}", said)]
    assert not failures(same, lambda count: count == 0, language)
    assert not failures(wrong, lambda count: count > 0, language)


def dictation(chance, values):
    """Returns sentences with values: as they are written, said, and said with some wrong."""
    sides = [], [], []
    for _ in range(values):
        (written, spoken), (_, other) = value_and_near_miss(chance, chance.choice(list(KINDS)))
        say, heard = in_sentence(chance), chance.choice([spoken, written, other])
        for side, forms in zip(sides, (written, spoken, heard), strict=True):
            side.append(say(chance.choice(forms)))
    return [" ".join(side) for side in sides]


def cut_at_random(chance, text, share):
    tokens = text.split()
    cuts = [0, *(at for at in range(1, len(tokens)) if chance.random() < share), len(tokens)]
    pace = 20 / len(tokens)
    return [
        {
            "session_id": "a",
            "speaker": "s",
            "start_time": start * pace,
            "end_time": end * pace,
            "words": " ".join(tokens[start:end]),
        }
        for start, end in pairwise(cuts)
    ]


@pytest.mark.parametrize("metric", ["cpwer", "tcpwer", "orcwer", "tcorcwer", "ditcpwer"])
@pytest.mark.parametrize("unit", [None, "char"])
def test_cuts_change_no_score(metric, unit):
    chance = random.Random(4)
    for _ in range(40):
        written, spoken, heard = dictation(chance, 4)
        for reference, hypothesis in ((written, spoken), (spoken, written), (written, heard)):
            whole = fair(reference, hypothesis, unit=unit, spaces=unit and "ignore")
            sides = (
                cut_at_random(chance, it, chance.choice([0.2, 1])) for it in (reference, hypothesis)
            )
            cut = getattr(meetings, metric)(*sides, normalize="fair", unit=unit)
            assert (cut.errors, cut.reference_length) == (whole.errors, whole.reference_length)


@pytest.mark.parametrize("sign", ["minus", "$"])
def test_a_cut_before_a_range_changes_no_score(sign):
    reference, words = f"{sign} two million", [sign, "2-5", "million"]
    said = [{"session_id": "m", "speaker": "s", "words": reference}]
    heard = [{"session_id": "m", "speaker": "s", "words": word} for word in words]
    cut = meetings.cpwer(said, heard, normalize="fair")
    assert cut.errors == fair(reference, " ".join(words)).errors > 0


def test_other_values_in_digits_always_cost():
    numbers = ["0", "2", "5", "25", "0.5", "0.25", "2.5", "2.25", "2.55", "5.2", "25.5"]
    texts = [((number,), number) for number in numbers]
    for pair in product(numbers, repeat=2):
        texts += [(pair, mark.join(pair)) for mark in (" ", ", ", "-", "/", " / ")]
    pairs = [(a[1], b[1]) for a, b in combinations(texts, 2) if a[0] != b[0]]
    pairs += [pair[::-1] for pair in pairs]
    errors = fair(*zip(*pairs, strict=True)).per_pair.errors
    assert [pairs[row] for row in (errors == 0).nonzero()[0]] == []


JUMBLE = """oh one two five ten twenty hundred thousand million first half double point a and to the
    of dollars cents percent 0 1 2 5 10 20 25 100 250 2020 $2.50 1/2 2:50 1-2 5% May dot s e c sec
    cash flow cashflow Dr. doctor mg veinte dos mil 二 十 百 第 ,"""


def jumbled_pairs(count):
    chance, pieces = random.Random(5), JUMBLE.split()
    for _ in range(count):
        some = chance.sample(pieces, chance.randint(2, 12))
        longest = chance.choice([4, 8, 8, 8, 90])
        yield [" ".join(chance.choices(some, k=chance.randint(0, longest))) for _ in range(2)]


@pytest.mark.parametrize("language", ["en", "es", "zh"])
def test_reconciling_adds_no_error_and_leaves_the_reference(language):
    sides = list(zip(*jumbled_pairs(3000), strict=True))
    apart = werdict.score(
        *(werdict.normalize(it, "fair", language=language) for it in sides)
    ).per_pair
    reconciled = fair(*sides, language).per_pair
    assert (reconciled.errors <= apart.errors).all()
    assert (reconciled.errors < apart.errors).any()
    assert (reconciled.reference_length == apart.reference_length).all()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("unit", "metric"), [(None, "wer"), ("char", "cer")])
def test_every_way_in_agrees(language, unit, metric):
    references, hypotheses = zip(*jumbled_pairs(800), strict=True)
    options = {"normalize": "fair", "language": language}
    scores = werdict.score(references, hypotheses, unit=unit, **options)
    aligned = werdict.align(references, hypotheses, unit=unit, **options)
    dataset = werdict.Dataset(**options)
    dataset.extend(references, hypotheses)
    expected = scores.per_pair.errors.tolist()
    assert aligned.per_pair.hits.tolist() == scores.per_pair.hits.tolist()
    assert aligned.per_pair.errors.tolist() == expected
    assert (
        werdict.best_of(references, hypotheses, unit=unit, **options).per_pair.errors.tolist()
        == expected
    )
    assert [example.num_edits for example in dataset.metrics.get(metric)()] == expected
    for row, hypothesis in enumerate(hypotheses):
        spans = [op.hyp_span for op in aligned.alignment(row) if op.hyp_span]
        assert all(
            a.start <= b.start and a.stop <= b.stop <= len(hypothesis) for a, b in pairwise(spans)
        )


def test_a_meeting_of_one_turn_scores_as_a_pair():
    pairs = [("so % %", "million % %"), *(pair for pair in jumbled_pairs(3000) if all(pair))]
    sides = list(zip(*pairs, strict=True))
    turns = [
        [{"session_id": str(row), "speaker": "s", "words": text} for row, text in enumerate(side)]
        for side in sides
    ]
    found = meetings.cpwer(*turns, normalize="fair", language="en").per_pair.errors
    assert found.tolist() == fair(*sides, unit="word").per_pair.errors.tolist()


def test_a_long_dictation_of_numbers_alone_costs_nothing():
    chance = random.Random(6)
    numbers = [value_and_near_miss(chance, phone)[0] for _ in range(500)]
    written = ". ".join(forms[0] for forms, _ in numbers)
    spoken = ". ".join(chance.choice(forms) for _, forms in numbers)
    assert fair([written, spoken], [spoken, written]).errors == 0
