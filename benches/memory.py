"""Peak memory beyond the input's, each in a process of its own. Linux only."""

import multiprocessing
import re
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

import werdict
from corpus import Corpus
from shapes import joined


def _megabytes(field: str) -> float:
    found = re.search(rf"{field}:\s+(\d+) kB", Path("/proc/self/status").read_text())
    assert found
    return int(found[1]) * 1024 / 1e6


def _growth(work: Callable[..., object], *arguments: object) -> float:
    Path("/proc/self/clear_refs").write_text("5")
    before = _megabytes("VmRSS")
    work(*arguments)
    return _megabytes("VmHWM") - before


def _align(reference: str, hypothesis: str) -> object:
    return werdict.scoring.align(reference, hypothesis)


def _dataset(references: list[str], hypotheses: list[str], terms: list[str]) -> object:
    dataset = werdict.Dataset()
    for pair in zip(references, hypotheses, strict=True):
        dataset.add(*pair)
    dataset.add_vocabulary(werdict.Vocabulary("terms").add_terms(terms))
    return dataset.metrics.wer().value, dataset.metrics.ktf(vocab="terms").value


def memory_rows(corpus: Corpus) -> Iterator[tuple[str, float, int]]:
    """The work, its megabytes and the target."""
    million, raw = (
        list(map(list, zip(*islice(cycle(pairs), 1_000_000), strict=True)))
        for pairs in (corpus.utterances, corpus.raw)
    )
    for work, function, arguments, target in (
        ("`wer`, a million utterances", werdict.wer, million, 50),
        ("Aligning one pair of a million words", _align, joined(corpus.utterances, 1_000_000), 300),
        (
            "`Dataset` of a million utterances, `wer` and `ktf`",
            _dataset,
            [*raw, corpus.terms],
            700,
        ),
    ):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            yield work, pool.apply(_growth, (function, *arguments)), target
