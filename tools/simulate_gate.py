"""Measures how often `--fail-if-worse` fails a system that is as good as its baseline.

    python tools/simulate_gate.py RUNS

Each run draws 500 references in ten groups, and two hypotheses of each from the same faulty
recognizer. Terms, values, failures and the groups are all gated.
"""

import csv
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import werdict

PAIRS = 500
WORDS = [
    "patient",
    "takes",
    "with",
    "water",
    "after",
    "meals",
    "call",
    "back",
    "about",
    "order",
    "before",
    "bed",
    "rest",
    "well",
]
TERMS = ["warfarin", "metformin", "insulin", "aspirin", "beta blocker"]


def say(rng: random.Random) -> list[str]:
    words = rng.choices(WORDS, k=rng.randint(4, 20))
    for extra, share in ((rng.choice(TERMS), 0.5), (f"{rng.randint(2, 500)} mg", 0.4)):
        if rng.random() < share:
            words.insert(rng.randrange(len(words)), extra)
    return words


def hear(rng: random.Random, words: list[str], rate: float) -> str:
    """Substitutes, deletes and inserts, and now and then gives nothing or loops."""
    fate, heard = rng.random(), []
    for word in words:
        other = f"{rng.randint(2, 500)} mg" if word[0].isdigit() else rng.choice(WORDS)
        faults = [other], [other], [], [word, other]
        heard += rng.choice(faults) if rng.random() < rate else [word]
    return "" if fate < 0.02 else " ".join(heard) + " thank you" * 6 * (fate > 0.98)


def failed_gates(seed: int, table: Path) -> list[str]:
    rng = random.Random(seed)
    with table.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["ref", "old", "new", "group"])
        for row in range(PAIRS):
            # Groups differ in how hard they are, and so do the utterances within one.
            words, rate = say(rng), rng.expovariate(1 / (0.03 + 0.015 * (row % 10)))
            writer.writerow([" ".join(words), *(hear(rng, words, rate) for _ in "ab"), row % 10])
    gated = {"terms": TERMS, "numbers": True, "failures": True, "by": "group"}
    systems = {"hyp_col": ["old", "new"], "normalize": "fair"}
    return werdict.evaluate(table, fail_if_worse=True, **systems, **gated).failed


def simulate(runs: int) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        return [failed_gates(seed, Path(folder, "run.csv")) for seed in range(runs)]


if __name__ == "__main__":
    outcomes = simulate(int(sys.argv[1]))
    causes = Counter(each.split(" in ")[1].split()[0] for failed in outcomes for each in failed)
    print(
        f"{sum(map(bool, outcomes)) / len(outcomes):.1%} of {len(outcomes)} runs failed: {causes}"
    )
