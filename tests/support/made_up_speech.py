"""Seeded transcripts with a recogniser's kinds of error."""

import random

WORDS = [
    "a",
    "the",
    "to",
    "day",
    "today",
    "in",
    "into",
    "light",
    "house",
    "lighthouse",
    "Café",
    "ещё",
    "날씨",
]


def misheard(rng, words, rate, vocabulary=WORDS):
    heard = []
    for word in words:
        if rng.random() >= rate:
            heard.append(word)
        else:
            heard += rng.choice([[], [rng.choice(vocabulary)], [word, rng.choice(vocabulary)]])
    return heard


def pairs(count, *, seed=0, longest=25, shortest=0, rate=0.3, vocabulary=WORDS):
    rng = random.Random(seed)
    said = [rng.choices(vocabulary, k=rng.randint(shortest, longest)) for _ in range(count)]
    heard = [misheard(rng, words, rate, vocabulary) for words in said]
    return [" ".join(words) for words in said], [" ".join(words) for words in heard]


def four_counts(scores):
    return scores.hits, scores.substitutions, scores.deletions, scores.insertions


def counts_by_pair(scores):
    return list(zip(*(column.tolist() for column in four_counts(scores.per_pair)), strict=True))
