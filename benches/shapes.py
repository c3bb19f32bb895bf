"""Inputs that nothing was tuned to, each against the fastest of several peers."""

import random
from collections.abc import Iterator
from itertools import cycle, islice

import agwer
import polars as pl
import pyarrow as pa
import werx
from rapidfuzz.distance import Levenshtein

import werdict
from corpus import Corpus, Pairs, made_up
from timing import Case
from workloads import cpdist

_SCRIPTS = {
    "Latin-1": "eéaàoöinßrdlçüm",
    "Cyrillic": "оеаинтсрвлкмдпуя",
    "Han": "".join(map(chr, range(0x4E00, 0x5600))),
    "emoji": "".join(map(chr, range(0x1F600, 0x1F640))),
}


def hinted_distance(references: list[str], hypotheses: list[str]) -> float:
    pairs = zip(references, hypotheses, strict=True)
    return sum(Levenshtein.distance(*pair, score_hint=64) for pair in pairs) / sum(
        map(len, references)
    )


def joined(pairs: Pairs, words: int) -> tuple[str, ...]:
    """One pair of about so many words."""
    per_pair = sum(len(said.split()) for said, _ in pairs) / len(pairs)
    return tuple(
        " ".join(filter(None, side))
        for side in zip(*islice(cycle(pairs), int(words / per_pair)), strict=True)
    )


def shaped_inputs(corpus: Corpus) -> Iterator[tuple[str, Pairs]]:
    pairs = [pair for pair in corpus.utterances if all(pair)]
    shuffled = random.Random(0).sample(pairs, len(pairs))
    for size in (1, 10, 100, 1_000, 1_000_000):
        yield f"batch of {size:,}", list(islice(cycle(shuffled), size))
    yield "one word each", [(said.split()[0], heard.split()[0]) for said, heard in pairs]
    for words in (100, 1_000):
        yield (
            f"{words:,} words each",
            [joined(pairs[n * 50 : n * 50 + 60], words) for n in range(150)],
        )
    call = joined(pairs, 10_000)
    yield "one pair of 10,000 words", [call]
    yield "one pair of 50,000 words", [joined(pairs, 50_000)]
    yield "one long pair among short ones", [*pairs[:10_000], call]
    yield "no errors", [(said, " ".join(said.split())) for said, _ in pairs]
    yield "a long unrelated pair", [(call[0], joined(shuffled, 10_000)[1])]
    yield (
        "a phrase looped 1,000 times",
        [(said, heard + " thank you for watching" * 1000) for said, heard in pairs[:100]],
    )
    heard = call[1].split()
    yield "a long stretch deleted", [(call[0], " ".join(heard[:3000] + heard[7000:]))]
    for script, letters in _SCRIPTS.items():
        yield script, made_up(5_000, letters=letters).utterances
    yield "words of 100 letters", made_up(500, word_length=20).utterances


def shape_cases(corpus: Corpus) -> Iterator[Case]:
    for label, pairs in shaped_inputs(corpus):
        is_long = max(len(said) for said, _ in pairs) > 4_000
        # werx fills a whole matrix, and the others are slow to start on each short pair.
        by_word = {"agwer": agwer.wer} if is_long else {"werx": werx.wer}
        by_char = {"RapidFuzz `cpdist`": cpdist}
        if is_long or len(pairs) <= 1_000:
            by_word["agwer"] = agwer.wer
            by_char["RapidFuzz `distance`"] = hinted_distance
        yield Case(f"`wer`, {label}", pairs, werdict.wer, by_word)
        yield Case(f"`cer`, {label}", pairs, werdict.cer, by_char)
    pairs = [pair for pair in corpus.utterances if pair[0]]
    for label, column in (("Arrow", pa.array), ("polars", pl.Series)):
        yield Case(
            f"`wer`, {label} columns", pairs, werdict.wer, {"werx": werx.wer}, prepare=column
        )
