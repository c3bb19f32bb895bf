"""`Dataset` beside bewer, on the pairs that bewer's known faults do not touch."""

import math
import warnings
from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import Any

import bewer

import werdict
from corpus import Corpus, Pairs
from timing import Case

Texts = list[str]


def filled(library: ModuleType, references: Texts, hypotheses: Texts) -> Any:
    dataset = library.Dataset()
    for pair in zip(references, hypotheses, strict=True):
        dataset.add(*pair)
    return dataset


def wer(library: ModuleType, *sides: Texts) -> float:
    return filled(library, *sides).metrics.wer().value


def wer_and_ktf(terms: Texts, library: ModuleType, *sides: Texts) -> tuple[float, float]:
    dataset = filled(library, *sides)
    dataset.add_vocabulary(library.Vocabulary("terms").add_terms(terms))
    return dataset.metrics.wer().value, dataset.metrics.ktf(vocab="terms").value


def same_or_more_terms(ours: tuple[float, float], theirs: tuple[float, float]) -> bool:
    """Among equally cheap alignments, werdict takes one that matches the most terms."""
    return (
        ours[0] == theirs[0]
        and ours[1] >= theirs[1]
        and math.isclose(ours[1], theirs[1], abs_tol=0.01)
    )


def error_align_counts(library: ModuleType, *sides: Texts) -> list[int]:
    rows = [
        (
            example.num_matches,
            example.num_substitutions,
            example.num_deletions,
            example.num_insertions,
        )
        for example in filled(library, *sides).metrics.error_align()
    ]
    return [sum(column) for column in zip(*rows, strict=True)]


def tokenized_alike(pairs: Pairs) -> Pairs:
    def tokens(example: Any) -> list[Any]:
        return [
            (list(text.tokens.standardized), list(text.tokens.normalized))
            for text in (example.ref, example.hyp)
        ]

    # bewer's error alignment fails on angle brackets, and errs where normalizing changes a length.
    pairs = [
        pair for pair in pairs if "".join(pair).isascii() and not {"<", ">"} & set("".join(pair))
    ]
    ours, theirs = (filled(library, *zip(*pairs, strict=True)) for library in (werdict, bewer))
    return [pair for pair, a, b in zip(pairs, ours, theirs, strict=True) if tokens(a) == tokens(b)]


def framework_cases(corpus: Corpus) -> Iterator[Case]:
    warnings.filterwarnings("ignore", module="bewer")
    pairs = tokenized_alike(corpus.raw)

    def case(work: str, scorer: Any, target: float, **options: Any) -> Case:
        return Case(
            work,
            pairs,
            partial(scorer, werdict),
            {"bewer": partial(scorer, bewer)},
            target,
            **options,
        )

    yield case("`Dataset`: add, then `wer`", wer, 300)
    yield (
        case(
            "`Dataset`: add, `wer` and `ktf`",
            partial(wer_and_ktf, corpus.terms),
            300,
            agree=same_or_more_terms,
        )
    )
    yield case("`error_align`, every example's counts", error_align_counts, 60)
