"""The main table: each kind of work, its peer and its target."""

import math
import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import Any

import agwer
import jiwer
import kaldialign
import werx
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

import werdict
from corpus import Corpus, Pairs
from timing import Case
from werdict.alignment import OpType

Texts = list[str]

_BYTECODE = tempfile.TemporaryDirectory()


def four_counts(result: Any) -> tuple[int, int, int, int]:
    return result.hits, result.substitutions, result.deletions, result.insertions


def cpdist(references: Texts, hypotheses: Texts) -> float:
    distances = process.cpdist(references, hypotheses, scorer=Levenshtein.distance, workers=-1)
    return int(distances.sum()) / sum(map(len, references))


def errors_by_pair(references: Texts, hypotheses: Texts) -> Any:
    return werdict.score(references, hypotheses, unit="word").per_pair.errors


def same_errors(ours: Any, other: Any) -> bool:
    """Compares the distances, since werx splits ties its own way. The rows are in any order."""
    return sorted(ours) == sorted([row.ld for row in other] if isinstance(other, list) else other)


def opcode_counts(references: Texts, hypotheses: Texts) -> tuple[int, int, int, int]:
    counts = dict.fromkeys(("equal", "replace", "delete", "insert"), 0)
    for pair in zip(references, hypotheses, strict=True):
        for tag, start, end, other_start, other_end in Levenshtein.opcodes(
            *pair, score_hint=64
        ).as_list():
            counts[tag] += max(end - start, other_end - other_start)
    return counts["equal"], counts["replace"], counts["delete"], counts["insert"]


def same_distance(ours: tuple[int, ...], theirs: tuple[int, ...]) -> bool:
    """Given a hint, RapidFuzz may pick another of the cheapest alignments."""
    return sum(ours[1:]) == sum(theirs[1:]) and sum(ours[:3]) == sum(theirs[:3])


def each_rate(wer: Any, references: Texts, hypotheses: Texts) -> float:
    return math.fsum([wer(said, heard) for said, heard in zip(references, hypotheses, strict=True)])


def each_score(references: Texts, hypotheses: Texts) -> float:
    pairs = zip(references, hypotheses, strict=True)
    return math.fsum([werdict.score(said, heard).rate for said, heard in pairs])


def each_op_type(references: Texts, hypotheses: Texts) -> int:
    hits, match = 0, OpType.MATCH
    for said, heard in zip(references, hypotheses, strict=True):
        for op in werdict.align(said, heard).alignment(0):
            if op.type is match:
                hits += 1
    return hits


def each_chunk_type(references: Texts, hypotheses: Texts) -> int:
    hits = 0
    for said, heard in zip(references, hypotheses, strict=True):
        for chunk in jiwer.process_words(said, heard).alignments[0]:
            if chunk.type == "equal":
                hits += chunk.ref_end_idx - chunk.ref_start_idx
    return hits


def each_output(library: ModuleType, references: Texts, hypotheses: Texts) -> tuple[int, ...]:
    hits = errors = 0
    for said, heard in zip(references, hypotheses, strict=True):
        output = library.process_words(said, heard)
        hits += output.hits
        errors += output.substitutions + output.deletions + output.insertions
    return hits, errors


def read_everything(library: ModuleType, references: Texts, hypotheses: Texts) -> tuple[int, ...]:
    output = library.process_words(references, hypotheses)
    hits = sum(
        c.ref_end_idx - c.ref_start_idx
        for chunks in output.alignments
        for c in chunks
        if c.type == "equal"
    )
    return sum(map(len, output.references)), sum(map(len, output.hypotheses)), hits


def without_punctuation(library: ModuleType, references: Texts, hypotheses: Texts) -> float:
    steps = library.Compose(
        [library.ToLowerCase(), library.RemovePunctuation(), library.wer_default]
    )
    return library.wer(references, hypotheses, steps, steps)


def standardized(library: ModuleType, references: Texts, hypotheses: Texts) -> float:
    return library.wer(references, hypotheses, library.wer_standardize, library.wer_standardize)


def character_counts(library: ModuleType, references: Texts, hypotheses: Texts) -> tuple[int, ...]:
    return four_counts(library.process_characters(references, hypotheses))


def words(texts: Texts) -> list[list[str]]:
    return [text.split() for text in texts]


def kaldi_difference(references: Texts, first: Texts, second: Texts) -> float:
    result = kaldialign.bootstrap_wer_ci(
        words(references), words(first), words(second), replications=10_000
    )
    return result["system2"]["wer"] - result["system1"]["wer"]


def our_difference(references: Texts, first: Texts, second: Texts) -> float:
    return werdict.compare(
        werdict.score(references, first), werdict.score(references, second)
    ).difference


def run_command(*command: object) -> str:
    """With bytecode, as after an install, whatever the environment says."""
    environment = os.environ | {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": _BYTECODE.name,
    }
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, check=True
    ).stdout


def fresh_interpreter(script: str, *_: Texts) -> str:
    return run_command(sys.executable, "-c", script)


def batch_cases(label: str, pairs: Pairs, targets: tuple[float, ...]) -> Iterator[Case]:
    """Rates and counts, by word and by character. werx refuses an empty reference."""
    pairs = [pair for pair in pairs if pair[0]]
    yield Case(f"`wer`, {label}", pairs, werdict.wer, {"werx": werx.wer}, targets[0])
    yield Case(f"`cer`, {label}", pairs, werdict.cer, {"RapidFuzz `cpdist`": cpdist}, targets[1])
    peers = {"`werx.analysis`": werx.analysis}
    yield Case(
        f"`score` by word, {label}",
        pairs,
        errors_by_pair,
        peers,
        targets[2],
        same_errors,
    )
    yield Case(
        f"`score` by character, {label}",
        pairs,
        lambda *sides: four_counts(werdict.score(*sides, unit="char", spaces="count")),
        {"jiwer": partial(character_counts, jiwer)},
        targets[3],
    )


def main_cases(corpus: Corpus) -> Iterator[Case]:
    utterances, calls = [pair for pair in corpus.utterances if pair[0]], corpus.calls

    def against_jiwer(work: str, pairs: Pairs, scorer: Any, target: float) -> Case:
        return Case(
            work, pairs, partial(scorer, werdict), {"jiwer": partial(scorer, jiwer)}, target
        )

    yield from batch_cases("utterances", utterances, (18, 5, 35, 100))
    peers = {"werx": partial(each_rate, werx.wer)}
    yield Case("`wer`, one pair a call", utterances, partial(each_rate, werdict.wer), peers, 4)
    yield Case("`score`, one pair a call", utterances, each_score, peers, 1.5)
    peers = {"jiwer's `process_words`, reading its chunks": each_chunk_type}
    yield Case("`align`, one pair a call, reading each type", utterances, each_op_type, peers, 3)
    yield against_jiwer("`process_words`, one pair a call", utterances, each_output, 10)
    yield against_jiwer("`process_words`, reading every list", utterances, read_everything, 6)
    yield (
        against_jiwer(
            "`wer`, lower case and `RemovePunctuation`", corpus.raw, without_punctuation, 20
        )
    )
    yield against_jiwer("`wer`, `wer_standardize`", corpus.raw, standardized, 20)
    yield Case("`wer`, calls", calls, werdict.wer, {"agwer": agwer.wer}, 20)
    yield Case("`cer`, calls", calls, werdict.cer, {"agwer": agwer.cer}, 11)
    peers = {"RapidFuzz `opcodes`": opcode_counts}
    yield (
        Case(
            "`process_characters`, calls",
            calls,
            partial(character_counts, werdict),
            peers,
            10,
            same_distance,
        )
    )
    yield (
        Case(
            "`merge_compounds=True`",
            utterances,
            lambda *sides: werdict.score(*sides, merge_compounds=True).errors,
            {
                "kaldialign": lambda *sides: kaldialign.batch_error_rate(
                    *map(words, sides), merge_compounds=True
                )["total"]
            },
            40,
        )
    )
    yield (
        Case(
            "`compare`, 10,000 resamples",
            corpus.two_systems,
            our_difference,
            {"kaldialign": kaldi_difference},
            10,
            # kaldialign gives the mean of its resamples.
            partial(math.isclose, abs_tol=5e-4),
        )
    )
    script = "import {0}; print({0}.wer('a b', 'a c'))".format
    yield (
        Case(
            "Import and one `wer`",
            utterances[:1],
            partial(fresh_interpreter, script("werdict")),
            {"jiwer": partial(fresh_interpreter, script("jiwer"))},
            2,
            baseline=partial(fresh_interpreter, "pass"),
        )
    )


warnings.simplefilter("ignore", werdict.scoring.UnspacedTextWarning)
