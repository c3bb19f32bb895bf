"""Whole columns must come out as each text does alone, whatever the stages are."""

import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from rapidfuzz.distance import Levenshtein

import werdict
from support.small_datasets import dataset_of
from werdict import Dataset, Pipelines, set_pipeline
from werdict.preprocessing import Normalizer, Tokenizer, normalization, tokenization

ALPHABET = [
    *"aabAIİßéΣ15今好カดकि",
    *"     \n\t\u00a0\u2000",
    *".,-−'’\"$%&<(…。",
    *"\u0301\u0e35\u00ad\u200c\u200b\ufe0f\ud800\x00",
]


def random_pairs(seed, count=250):
    generator = random.Random(seed)
    texts = ["".join(generator.choices(ALPHABET, k=generator.randrange(16))) for _ in range(count)]
    return [(text, text[: generator.randrange(9)] + generator.choice(texts)[5:]) for text in texts]


CONFIG = Pipelines(
    standardizers={
        "phrases": lambda text: re.sub(r"a +\S", "X", text),
        "trimmed": Normalizer([normalization.strip_punctuation]),
        "lower": Normalizer([normalization.lowercase, normalization.transliterate_latin_letters]),
    },
    tokenizers={
        "two_words": Tokenizer(r"\S+( \S+)?"),
        "spans": lambda text: [(start, start + 2) for start in range(0, len(text) - 1, 3)],
        "maybe_empty": Tokenizer(r"\w*", stops_at_spaces=True),
        "whitespace": Tokenizer(tokenization.whitespace_pattern()),
    },
    normalizers={"lossy": lambda token: token.strip("a1$").replace("b", "b b")},
)


@pytest.mark.parametrize("standardizer", ["default", *CONFIG.standardizers])
@pytest.mark.parametrize("tokenizer", list(Dataset(CONFIG).pipelines.tokenizers))
@pytest.mark.parametrize("normalizer", ["default", "lossy"])
def test_columns_equal_single_texts(standardizer, tokenizer, normalizer):
    stages = {"standardizer": standardizer, "tokenizer": tokenizer, "normalizer": normalizer}
    dataset = dataset_of(
        *random_pairs(1, 60), config=CONFIG, terms=["a", "1 5", "今"], language="en", spaces="count"
    )
    wer, cer, cut = (dataset.metrics.get(name)(**stages) for name in ("wer", "cer", "error_align"))
    relaxed = dataset.metrics.rktr(vocab="v", **stages)
    with set_pipeline(**stages):
        for row, example in enumerate(dataset):
            said, heard = example.ref.tokens.normalized, example.hyp.tokens.normalized
            assert wer[row].num_edits == Levenshtein.distance(said, heard)
            assert wer[row].ref_length == len(said)
            joined = example.ref.joined(), example.hyp.joined()
            assert cer[row].num_edits == Levenshtein.distance(*joined)
            assert cer[row].ref_length == len(joined[0])
            assert [op.ref for op in cut[row].alignment if op.ref is not None] == said
            assert relaxed[row].num_ref_terms == len(example.ref.get_key_term_matches("v"))
        spans = [[token.start, token.end] for token in dataset.hyps.tokens.flat]
    columns = wer._tokenization.sides[1]
    assert [list(span) for row in range(len(dataset)) for span in columns.spans(row)] == spans


@pytest.mark.parametrize("language", ["en", "fr", "tr", "hi"])
@pytest.mark.parametrize(("unit", "metric"), [(None, "wer"), ("char", "cer")])
def test_basic_normalization_counts_as_the_dataset_does(language, unit, metric):
    pairs = random_pairs(2, 2000)
    scores = werdict.score(
        *zip(*pairs, strict=True), unit=unit, normalize="basic", language=language
    )
    rate = dataset_of(*pairs, language=language).metrics.get(metric)()
    assert scores.per_pair.errors.tolist() == [example.num_edits for example in rate]
    assert scores.per_pair.reference_length.tolist() == [example.ref_length for example in rate]


def test_basic_normalization_of_nothing():
    assert len(werdict.score([], [], normalize="basic")) == 0
    assert werdict.score("", "...", normalize="basic").errors == 0


@pytest.mark.parametrize("kind", ["standardizers", "tokenizers", "normalizers"])
def test_a_stage_that_raises_leaves_the_dataset_usable(kind):
    failures, built_in = [OSError("once")], getattr(Dataset().pipelines, kind)["default"]

    def stage(text):
        if failures and "c" in text:
            raise failures.pop()
        return built_in(text)

    dataset = dataset_of(("a b", "a c"), config=Pipelines(**{kind: {"flaky": stage}}))
    flaky = dataset.metrics.wer(**{kind[:-1]: "flaky"})
    with pytest.raises(OSError, match="once"):
        _ = flaky.value
    assert dataset[0].hyp.tokens.normalized == ["a", "c"]
    assert dataset.metrics.wer().value == flaky.value == 0.5


@pytest.mark.parametrize(
    ("kind", "stage", "error", "message"),
    [
        ("standardizers", len, TypeError, "standardizer 'default' must return a string"),
        ("normalizers", list, TypeError, "normalizer 'default' must return a string"),
        ("tokenizers", str.split, TypeError, r"matches or \(start, end\) pairs"),
        ("tokenizers", lambda _: [(0, 9)], ValueError, "must lie in the text"),
    ],
)
def test_a_stage_that_returns_the_wrong_thing_is_named(kind, stage, error, message):
    dataset = dataset_of(("ab c", "a"), config=Pipelines(**{kind: {"default": stage}}))
    with pytest.raises(error, match=message):
        _ = dataset.metrics.wer().value


def test_bad_definitions_are_refused_at_once():
    with pytest.raises(ValueError, match="step lowercase"):
        Normalizer([(normalization.lowercase, {"typo": 1})])
    with pytest.raises(TypeError, match="'mine' must be callable"):
        Dataset(Pipelines(tokenizers={"mine": r"\w+"}))
    with pytest.raises(ValueError, match="ISO 639"):
        Dataset(language="Deutsch")


def test_the_active_pipeline_is_local_to_its_thread():
    tokens = dataset_of(("A", ""))[0].ref.tokens
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        with set_pipeline(normalizer="cased"):
            assert tokens.normalized == ["A"]
            assert pool.submit(lambda: tokens.normalized).result() == ["a"]


@pytest.mark.parametrize(
    ("language", "word"), [("de", "Lehrer:innen"), ("fi", "EU:n"), ("swe", "S:t")]
)
def test_some_languages_write_a_colon_inside_words(language, word):
    text = f"{word}: a,b"
    assert dataset_of((text, ""), language=language)[0].ref.tokens.standardized == [word, "a", "b"]
    assert dataset_of((text, ""), language=language).metrics.wer().ref_length == 3
    assert dataset_of((text, "")).metrics.wer().ref_length == 4


def test_a_tokenizer_that_does_not_stop_at_spaces_cannot_claim_to():
    config = Pipelines(tokenizers={"default": Tokenizer(r"New York|\w+", stops_at_spaces=True)})
    with pytest.raises(ValueError, match="matches a space"):
        dataset_of(("New York", "York"), config=config).metrics.wer().value  # noqa: B018


def test_a_step_that_runs_dry_does_not_cut_the_texts_short():
    config = Pipelines(standardizers={"default": Normalizer([lambda text: next(iter(text))])})
    with pytest.raises(StopIteration):
        dataset_of(("a", "a"), ("", ""), ("b", "b"), config=config).metrics.wer().value  # noqa: B018


def test_the_steps_for_letters_work_alone():
    assert normalization.normalize_letter_variants("ＵＳＢ x² ไม ่") == "USB x² ไม่"
    assert normalization.mend_mistyped_letters("şi", "ro") == "și"
    assert normalization.mend_mistyped_letters("şi", "tr") == "şi"
    assert normalization.turkish_lowercase("İKI") == "ikı"
