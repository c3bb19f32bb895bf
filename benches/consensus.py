"""`consensus`, against RapidFuzz's `cdist` on each row's words."""

from collections import defaultdict
from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

import werdict
from corpus import Corpus
from timing import Case


def _ours(rows: list[list[str]]) -> int:
    return int(werdict.consensus(rows).chosen.sum())


def _by_cdist(rows: list[list[str]]) -> int:
    words = ([text.split() for text in row] for row in rows)
    return sum(int(cdist(it, it, scorer=Levenshtein.distance).sum(0).argmin()) for it in words)


def consensus_cases(data: Corpus) -> Iterator[Case]:
    """Rows wider than the corpus has systems repeat them, each time with a further word."""
    by_clip = defaultdict(list)
    for number, (row, (_, heard)) in enumerate(zip(data.rows, data.utterances, strict=True)):
        by_clip[row.get("id", number)].append(heard)
    for width, most, target in ((2, 10_000, None), (7, 10_000, 10), (64, 500, None)):
        rows = [
            ([heard[at % len(heard)] + " so" * (at // len(heard)) for at in range(width)],)
            for heard in list(by_clip.values())[:most]
        ]
        peers = {"RapidFuzz `cdist`": _by_cdist}
        yield Case(f"`consensus`, rows of {width}", rows, _ours, peers, target)
