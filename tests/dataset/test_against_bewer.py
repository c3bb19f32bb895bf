"""Seeded inputs, on which bewer is right, must give bewer's values."""

import math
import random
from functools import cache

import bewer
import bewer.extractors
import bewer.metrics
import bewer.preprocessing.normalization as their_steps
import pytest

import werdict
from support.small_datasets import dataset_of
from werdict.preprocessing import normalization as our_steps

SAMPLE = """the a of was is high low and took takes level daily blood sugar pressure aspirin
ibuprofen Crohn's it's well-known MRI CT-scan HbA1c mmHg X-ray $5 20% 5mg e.g. and/or café naïve
O’Neil 2024 R&D €9 20°C 4×"""
WORDS = SAMPLE.split()
TERMS = ["blood", "blood sugar", "sugar level", "Blood-Sugar", "aspirin", "Crohn", "a a", "CT scan"]


def misheard(generator, words):
    heard = []
    for word in words:
        at = generator.randrange(len(word))
        slips = [
            [],
            [generator.choice(WORDS)],
            [word, generator.choice(WORDS)],
            [word.lower()],
            [word[:at] + generator.choice("aeinst") + word[at + 1 :]] if word.isalpha() else [],
            [word[:at], word[at:]] if word.isalpha() else [word],
        ]
        parts = generator.choice(slips) if generator.random() < 0.4 else [word]
        if heard and parts and (heard[-1] + parts[0]).isalpha() and generator.random() < 0.08:
            parts[0] = heard.pop() + parts[0]
        heard += filter(None, parts)
    return heard


def made_up_pairs(seed, count):
    generator = random.Random(seed)

    def punctuated(words):
        marks = ["", "", "", "", "", ",", ".", "?", "!", ";"]
        return " ".join(word + generator.choice(marks) for word in words)

    for _ in range(count):
        units = generator.choices(WORDS + TERMS, k=generator.randrange(9))
        words = " ".join(units).split()
        yield punctuated(words), punctuated(misheard(generator, words))


@pytest.fixture(scope="module")
def both():
    pairs = list(made_up_pairs(1, 400))
    return [
        dataset_of(*pairs, terms=TERMS, library=library, language="en")
        for library in (werdict, bewer)
    ]


def plain(value):
    if hasattr(value, "to_dicts"):
        return value.to_dicts()
    return [plain(item) for item in value] if isinstance(value, list) else value


def values_of(metric, names):
    values = {
        name: plain(getattr(metric, name)) for name in (names["main"], *names["other"]) if name
    }
    # Where bewer gives 0 for a rate of nothing, werdict gives NaN.
    if "value" in values and math.isnan(values["value"]):
        values["value"] = 0.0
    return values


def assert_same(ours, theirs, rows, unlike=()):
    names = theirs.example_cls.metric_values()
    names["other"] = [name for name in names["other"] if name not in unlike]
    for row in rows:
        assert values_of(ours[row], names) == values_of(theirs[row], names), ours[row].example


@pytest.mark.parametrize("normalized", [True, False])
@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("wer", {}),
        ("wer", {"normalizer": "cased", "tokenizer": "key_term"}),
        ("cer", {}),
        ("per", {}),
        ("per", {"punct_chars": (".", "?")}),
        ("insertion_rate", {}),
        ("insertion_rate", {"min_run_length": 2}),
        ("insertion_rate", {"alignment": "error_align"}),
        ("levenshtein", {}),
        ("error_align", {}),
    ],
)
def test_metrics_without_terms(both, name, arguments, normalized):
    ours, theirs = (d.metrics.get(name)(normalized=normalized, **arguments) for d in both)
    assert_same(ours, theirs, range(len(ours)))
    assert values_of(ours, theirs.metric_values()) == values_of(theirs, theirs.metric_values())


def bewer_favours_terms(example, subsets, arguments):
    """Whether no other cheapest alignment differs from bewer's in which tokens of terms it hits.

    Where one does, werdict takes the one that hits most. This asks only bewer and a naive table.
    """
    normalized = arguments.get("normalized", True)
    with bewer.set_pipeline(tokenizer="key_term"):
        texts = example.ref, example.hyp
        ref, hyp = (it.tokens.normalized if normalized else it.tokens.standardized for it in texts)
        matches = (it.get_key_term_matches("v", normalized, False, subsets) for it in texts)
        in_ref, in_hyp = ({at for m in own for at in range(m.start, m.stop)} for own in matches)

    @cache
    def cheapest(i, j):
        """The cost from these places on, and the term tokens that each cheapest way hits."""
        if i == len(ref) or j == len(hyp):
            return len(ref) - i + len(hyp) - j, {()}
        is_hit = ref[i] == hyp[j]
        hit = ((i, j),) * (is_hit and (i in in_ref or j in in_hyp))
        moves = [(1 - is_hit, hit, i + 1, j + 1), (1, (), i + 1, j), (1, (), i, j + 1)]
        ways = [(cost + cheapest(*to)[0], own, cheapest(*to)[1]) for cost, own, *to in moves]
        least = min(cost for cost, _, _ in ways)
        return least, {own + rest for cost, own, rests in ways if cost == least for rest in rests}

    return len(cheapest(0, 0)[1]) == 1


@pytest.mark.parametrize("subsets", [False, True])
@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        *(
            (name, {"partial_credit": partial})
            for name in ("ktr", "ktp", "ktf", "kter")
            for partial in (False, True)
        ),
        ("ktf", {"beta": 2.0}),
        ("ktr", {"normalized": False}),
        ("ktfpr", {}),
        ("ktcer", {}),
        ("rktr", {}),
        ("rktr", {"threshold": 0.3}),
    ],
)
def test_key_term_metrics(both, name, arguments, subsets):
    ours, theirs = (
        d.metrics.get(name)(vocab="v", allow_subset_matches=subsets, **arguments) for d in both
    )
    rows = [
        row for row in range(len(theirs)) if bewer_favours_terms(both[1][row], subsets, arguments)
    ]
    assert len(rows) > 0.9 * len(ours)
    in_tokens = ("num_ref_terms", "num_key_terms") if arguments.get("partial_credit") else ()
    assert_same(ours, theirs, rows, in_tokens)


@pytest.mark.parametrize("kind", ["recall", "precision", "fscore"])
def test_orthographic_metrics(kind):
    pairs = [
        ("an MRI and a CT-scan", "an MRI and a ct scan"),
        ("HbA1c in mmHg", "high in mmHg MRI"),
        ("no terms", "X-ray"),
        ("an X-ray", "an x-ray"),
    ]
    ours, theirs = (
        dataset_of(*pairs, library=library).metrics.get(f"orthographically_complex_term_{kind}")()
        for library in (werdict, bewer)
    )
    assert_same(ours, theirs, range(len(pairs)))
    assert ours.value == theirs.value


def test_complex_term_pattern():
    generator = random.Random(2)
    words = [
        "".join(generator.choices("aabAB1-.'", k=generator.randint(1, 6))) for _ in range(4000)
    ]
    words += ["α-helix", "TNFα", "β2", "α", "Éa", "éÉ"]
    ours, theirs = (
        library.extractors.OrthographicallyComplexTermExtractor().pattern
        for library in (werdict, bewer)
    )
    assert [w for w in words if bool(ours.fullmatch(w)) != bool(theirs.fullmatch(w))] == []


def test_names_and_values_of_every_metric(both):
    for name in bewer.metrics.list_registered_metrics():
        arguments = {"vocab": "v"} if name.startswith(("kt", "rkt")) else {}
        ours, theirs = (dataset.metrics.get(name)(**arguments) for dataset in both)
        for attribute in ("name", "short_name_base", "long_name_base", "pipeline"):
            assert getattr(ours, attribute) == getattr(theirs, attribute)
        assert name == "per" or ours.long_name == theirs.long_name
        for our_level, their_level in ((ours, theirs), (ours[0], theirs[0])):
            listed = our_level.metric_values()
            # bewer lists no counts for these.
            if name.endswith(("ktf", "fscore")) or (
                our_level is ours and listed["main"] is None and name != "summary"
            ):
                listed["other"] = []
            assert listed == their_level.metric_values()


def test_summary(both):
    ours, theirs = (dataset.metrics.summary() for dataset in both)
    assert_same(ours, theirs, range(len(ours)))
    assert values_of(ours, theirs.metric_values()) == values_of(theirs, theirs.metric_values())


@pytest.mark.parametrize("name", ["wer", "cer", "per", "insertion_rate"])
def test_intervals_of_many_examples_are_near_bewers(both, name):
    ours, theirs = (
        dataset.metrics.get(name)().compute_confidence_interval(0.9, n_resamples=300, seed=7)
        for dataset in both
    )
    assert vars(ours) == pytest.approx(vars(theirs), abs=theirs.width / 5)


@pytest.mark.parametrize("normalized", [True, False])
@pytest.mark.parametrize("capitalized", [True, False])
@pytest.mark.parametrize("subsets", [True, False])
def test_term_matches(both, normalized, capitalized, subsets):
    def matches(dataset, library):
        with library.set_pipeline(tokenizer="key_term"):
            return [
                [
                    (match.start, match.stop, match.key_term.raw, match.tokens.standardized)
                    for match in text.get_key_term_matches("v", normalized, capitalized, subsets)
                ]
                for text in dataset.refs + dataset.hyps
            ]

    assert matches(both[0], werdict) == matches(both[1], bewer)


@pytest.mark.parametrize("language", [None, "en", "da", "de", "fr"])
@pytest.mark.parametrize("tokenizer", list(werdict.Dataset().pipelines.tokenizers))
def test_tokens(language, tokenizer):
    generator = random.Random(3)
    alphabet = [*"aabBéÄßøæœñЖ7 ", *"'’`-–/_*\"$%+°\n\t", " 😀", ", ", ". ", "« ", " »"]
    texts = ["".join(generator.choices(alphabet, k=generator.randrange(14))) for _ in range(300)]
    # werdict keeps the sign of a number.
    texts = [text.replace("7", "x7") for text in texts]

    def views(library):
        dataset = dataset_of(*zip(texts, texts, strict=True), library=library, language=language)
        with library.set_pipeline(tokenizer=tokenizer):
            return [
                (
                    text.standardized,
                    [(token.slice, token.normalized, token.inctx(3)) for token in text.tokens],
                    text.joined(),
                    text.tokens.ngrams(2),
                )
                for text in dataset.refs
            ]

    assert views(werdict) == views(bewer)


@pytest.mark.parametrize(
    ("step", "text"),
    [
        ("normalize_apostrophe_variants", "`´ʼ‘’‛′＇"),
        ("normalize_hyphen_variants", "‐‑‒–—―⸚⸺⸻︱︲﹘﹣－−"),
        ("normalize_slash_variants", "a／b"),
        ("lowercase", "ΟΔΟΣ ß İ"),
        ("transliterate_latin_letters", "ßæøþŋəłđﬁ Ｆªж ÉÑçőșğı"),
        ("transliterate_symbols", "− ÷ ± ≤ ≥ → … « » „ “ ” ¿ ¡ × € £ ° ™ ©"),
        ("strip_punctuation", '"(a.b)%!'),
        ("strip_punctuation", "..."),
        ("remove_symbols", "a$b.c\u0301 d"),
    ],
)
def test_steps(step, text):
    assert getattr(our_steps, step)(text) == getattr(their_steps, step)(text)


def test_error_alignment_of_unlike_and_repetitive_texts():
    """Long gaps fill the beam, and few letters make for many ties."""
    generator = random.Random(4)

    def text(letters):
        lengths = generator.choices(range(1, 8), k=generator.randint(1, 14))
        return " ".join("".join(generator.choices(letters, k=length)) for length in lengths)

    pairs = [(text(letters), text(letters)) for letters in ["ab", "aeb1", "etaoinshr", "мира"] * 40]
    ours, theirs = (
        dataset_of(*pairs, library=lib).metrics.error_align() for lib in (werdict, bewer)
    )
    assert_same(ours, theirs, range(len(pairs)))


def test_reprs(both):
    def reprs(dataset):
        example = next(example for example in dataset if example.ref.get_key_term_matches("v"))
        return [
            *map(repr, (dataset, dataset.pipelines, *dataset[:20], dataset.refs[:3])),
            *map(repr, (example.ref.tokens, dataset.refs[:3].tokens)),
            repr(example.ref.get_key_term_matches("v")),
            *(repr(list(metric.alignment)) for metric in dataset.metrics.error_align()[:20]),
        ]

    assert reprs(both[0]) == reprs(both[1])
