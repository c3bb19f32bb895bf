"""The benchmark's inputs, from a results file or made from a seed."""

import gzip
import json
import random
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path

Pairs = list[tuple[str, ...]]

_MARKS = str.maketrans("", "", ".,?!;:…")


def plain(text: str) -> str:
    return " ".join(text.lower().translate(_MARKS).split())


@dataclass
class Corpus:
    """Rows have `ref` and `hyp`, and may have `system` and `call`."""

    name: str
    rows: list[dict[str, str]]
    terms: list[str]

    @cached_property
    def utterances(self) -> Pairs:
        return [(plain(row["ref"]), plain(row["hyp"])) for row in self.rows]

    @cached_property
    def raw(self) -> Pairs:
        return [(row["ref"], row["hyp"]) for row in self.rows[:20_000]]

    @cached_property
    def calls(self) -> Pairs:
        """The first system's utterances, joined by call or else 400 at a time."""
        calls = defaultdict(list)
        for number, (row, pair) in enumerate(zip(self.rows, self.utterances, strict=True)):
            if row.get("system") == self.rows[0].get("system"):
                calls[row.get("call", number // 400)].append(pair)
        return [
            tuple(plain(" ".join(side)) for side in zip(*call, strict=True))
            for call in calls.values()
        ]

    @cached_property
    def two_systems(self) -> Pairs:
        """A reference and two hypotheses. If only one system heard it, the other is perfect."""
        systems = defaultdict(list)
        for row, pair in zip(self.rows, self.utterances, strict=True):
            systems[row.get("system")].append(pair)
        first, *others = systems.values()
        second = dict(others[0]) if others else {}
        return [(said, heard, second.get(said, said)) for said, heard in first]

    @cached_property
    def unrelated(self) -> Pairs:
        hypotheses = [heard for _, heard in self.utterances]
        random.Random(0).shuffle(hypotheses)
        return [(said, heard) for (said, _), heard in zip(self.utterances, hypotheses, strict=True)]


def read(path: Path, terms: Path | None = None) -> Corpus:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    if terms is None:
        return Corpus(path.name.split(".")[0], rows, _rarer_words(rows))
    return Corpus(path.name.split(".")[0], rows, terms.read_text(encoding="utf-8").splitlines())


def _rarer_words(rows: list[dict[str, str]]) -> list[str]:
    return list(dict.fromkeys(word for row in rows for word in plain(row["ref"]).split()))[500:1500]


def made_up(
    utterances: int = 9_000, *, letters: str = "etaoinshrdlucmfwypvbgk", word_length: int = 1
) -> Corpus:
    """Two systems' output on words with Zipf's frequencies, about a fifth of them wrong."""
    rng = random.Random(0)
    words = [
        "".join(rng.choices(letters, k=word_length * (rank.bit_length() // 2 + rng.randint(1, 3))))
        for rank in range(10_000)
    ]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def heard_as(word: str) -> list[str]:
        if rng.random() > 0.2:
            return [word]
        other = rng.choices(words, cum_weights=weights)[0]
        return rng.choice([[], [other], [word[:-1] + letters[0]], [word, other]])

    said = [
        rng.choices(words, cum_weights=weights, k=1 + int(rng.gammavariate(2, 9)))
        for _ in range(utterances)
    ]
    rows = [
        {
            "system": system,
            "ref": " ".join(sentence).capitalize() + ".",
            "hyp": " ".join(heard for word in sentence for heard in heard_as(word)),
        }
        for system in "ab"
        for sentence in said
    ]
    return Corpus("seeded text", rows, _rarer_words(rows))
