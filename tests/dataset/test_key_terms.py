"""Vocabularies, and matching and aligning against naive oracles."""

import random

import pytest

from support.small_datasets import dataset_of
from werdict import Vocabulary, VocabularyExtractorError, VocabularyFrozenError
from werdict.alignment import alignment_of_row
from werdict.extractors import RegexExtractor, match_token_regex
from werdict.metrics.key_terms import key_terms_of


def naive_matches(words, terms):
    found = [
        (start, stop)
        for start in range(len(words))
        for stop in range(start + 1, min(start + 3, len(words)) + 1)
        if " ".join(words[start:stop]) in terms
    ]
    return [a for a in found if not any(a != b and b[0] <= a[0] and a[1] <= b[1] for b in found)]


def covered(words, terms):
    return {token for span in naive_matches(words, terms) for token in range(*span)}


def best_rank(ref, hyp, terms):
    """Edits, then the negated term tokens matched on each side."""
    in_ref, in_hyp = covered(ref, terms), covered(hyp, terms)
    row = [(j, 0, 0) for j in range(len(hyp) + 1)]
    for i, said in enumerate(ref):
        above, row = row, [(i + 1, 0, 0)]
        for j, heard in enumerate(hyp):
            edits, *matched = min(above[j], above[j + 1], row[j])
            best = (edits + 1, *matched)
            if said == heard:
                edits, a, b = above[j]
                best = min(best, (edits, a - (i in in_ref), b - (j in in_hyp)))
            row.append(best)
    return row[-1]


@pytest.mark.parametrize(
    ("length", "count", "letters", "noise"),
    [(8, 600, "abcd", 0.5), (40, 40, "abc", 0.4), (330, 4, "abcdefgh", 0.4), (260, 4, "abcd", 1)],
)
def test_matches_and_alignments_equal_a_naive_search(length, count, letters, noise):
    generator, terms = random.Random(length), {"a", "b c", "c b c", "a a", "d b"}
    pairs = []
    for _ in range(count):
        ref = generator.choices(letters, k=generator.randint(length // 2, length))
        slips = (generator.choices(letters, k=generator.randrange(3)) for _ in ref)
        parts = (s if generator.random() < noise else [w] for w, s in zip(ref, slips, strict=True))
        pairs.append((ref, [word for part in parts for word in part]))
    dataset = dataset_of(*((" ".join(ref), " ".join(hyp)) for ref, hyp in pairs), terms=terms)
    recall = dataset.metrics.ktr(vocab="v")
    for row, (ref, hyp) in enumerate(pairs):
        spans = naive_matches(ref, terms)
        assert [(m.start, m.stop) for m in dataset[row].ref.get_key_term_matches("v")] == spans
        ops = alignment_of_row(key_terms_of(recall).alignments, row)
        assert [op.ref for op in ops if op.ref] == ref
        assert [op.hyp for op in ops if op.hyp] == hyp
        assert all((op.type == 0) == (op.ref == op.hyp) for op in ops)
        hits = [op for op in ops if op.type == 0]
        matched = (
            len(covered(ref, terms) & {op.ref_token_idx for op in hits}),
            len(covered(hyp, terms) & {op.hyp_token_idx for op in hits}),
        )
        assert (len(ops) - len(hits), -matched[0], -matched[1]) == best_rank(ref, hyp, terms)
        places = [index for index, op in enumerate(ops) if op.ref]
        stretches = (ops[places[start] : places[stop - 1] + 1] for start, stop in spans)
        assert recall[row].num_matches == sum(all(op.type == 0 for op in s) for s in stretches)


def test_a_long_pair_is_as_good_as_its_sentences():
    ref = " ".join(f"w{n} x{n} take aspirin" for n in range(12_000))
    hyp = " ".join(f"w{n} x{n} aspirin daily" for n in range(12_000))
    metrics = dataset_of((ref, hyp), terms=["aspirin"]).metrics
    assert (
        metrics.ktr(vocab="v").num_matches == metrics.rktr(vocab="v").num_relaxed_matches == 12_000
    )


def test_a_huge_pair_in_which_no_term_was_heard_is_scored():
    dataset = dataset_of(("aspirin " * 40_000, "other " * 30_000), terms=["aspirin"])
    assert dataset.metrics.ktr(vocab="v").value == 0


def test_a_long_recording_whose_hypothesis_loops_is_scored():
    pair = ("aspirin " * 18_000, "aspirin " + "Thank you very much. " * 4000)
    assert dataset_of(pair, terms=["aspirin"]).metrics.ktr(vocab="v").num_matches == 1


def test_a_stretch_of_days_with_little_in_common_is_refused():
    dataset = dataset_of(("a", "a"), ("aspirin " * 200_000, "other " * 180_000))
    with pytest.raises(ValueError, match=r"row 1 .* too long for error alignment"):
        _ = dataset.metrics.error_align().num_edits
    assert dataset.metrics.wer().num_edits == 200_000


def test_many_terms():
    terms = [f"t{n % 400} t{n // 400}" for n in range(100_000)]
    dataset = dataset_of(("t399 t249 and t0 t250", "t399 t249 and t1 t2"), terms=terms)
    precision = dataset.metrics.ktp(vocab="v")
    assert (precision.num_matches, precision.num_fp) == (1, 1)


def test_a_term_file_as_people_save_it(tmp_path):
    path = tmp_path / "terms.txt"
    path.write_bytes("\ufeffcafé\r\n\r\n  blood sugar \r\n".encode())
    text = dataset_of(("Cafe, blood sugar", ""))[0].ref
    matches = Vocabulary("v").add_file(path).find_matches(text)
    assert [match.key_term.raw for match in matches] == ["café", "blood sugar"]
    with pytest.raises(FileNotFoundError):
        Vocabulary("v").add_file(tmp_path / "absent.txt")


def test_a_vocabulary_changes_until_it_is_attached():
    dataset, vocabulary = dataset_of(("a b", "")), Vocabulary("v").add_terms(["a"])
    assert len(vocabulary.find_matches(dataset[0].ref)) == 1
    assert len(vocabulary.add_terms(["b"]).find_matches(dataset[0].ref)) == 2
    for terms in ("aspirin", ["c", None]):
        with pytest.raises(TypeError, match="strings"):
            vocabulary.add_terms(terms)
    dataset = dataset.clone()
    dataset.add_vocabulary(vocabulary)
    dataset.add_vocabulary(vocabulary)
    with pytest.raises(VocabularyFrozenError):
        vocabulary.add_terms(["c"])
    with pytest.raises(ValueError, match="already attached"):
        dataset.add_vocabulary(Vocabulary("v"))


def test_an_extractor_runs_once_per_pipeline_and_may_be_retried():
    seen = []

    def extract(dataset):
        seen.append(dataset[0].ref.tokens.standardized)
        if len(seen) == 1:
            raise OSError("not yet")
        yield seen[-1][0]

    dataset = dataset_of(("Crohn's", "Crohn"))
    dataset.add_vocabulary(Vocabulary("v").add_extractor(extract))
    with pytest.raises(VocabularyExtractorError, match=r"extract .*not yet"):
        _ = dataset.metrics.ktr(vocab="v").value
    assert dataset.metrics.ktr(vocab="v").value == 1
    assert dataset.metrics.ktp(vocab="v", normalized=False).value == 1
    assert dataset.metrics.ktr(vocab="v", tokenizer="default").value == 0
    assert seen == [["Crohn", "s"], ["Crohn", "s"], ["Crohn's"]]


def test_regex_extractor():
    dataset = dataset_of(("take 5mg or 10mg, not 5mgs", "take 7mg"))
    assert RegexExtractor(r"\d+mg")(dataset) == {"5mg", "10mg"}
    assert match_token_regex(dataset[0].ref.tokens, r"\d+mg") == [slice(1, 2), slice(3, 4)]
    assert not dataset.is_frozen
