"""What each option costs, over the plain call on the same text. No peer is near."""

from collections.abc import Iterator
from typing import Any

import werdict
from corpus import Corpus, Pairs
from timing import Case


def _case(work: str, pairs: Pairs, scorer: Any, most: float, **plain: Any) -> Case:
    """An option changes the answer, so each call is held to its own first one."""

    def errors(*sides: list[str]) -> int:
        return werdict.score(*sides, **plain).errors

    usual = errors(*map(list, zip(*pairs, strict=True)))
    return Case(
        work,
        pairs,
        lambda *sides: scorer(*sides).errors,
        {"`score`": errors},
        most,
        agree=lambda expected, answer: answer in (expected, usual),
        is_cost=True,
    )


def _scoring(**options: Any) -> Any:
    return lambda *sides: werdict.score(*sides, **options)


def _best_of_one(references: list[str], hypotheses: list[str]) -> Any:
    return werdict.best_of(references, hypotheses)


def option_cases(data: Corpus, others: list[Corpus]) -> Iterator[Case]:
    for label, pairs, most in (("utterances", data.utterances, 3), ("calls", data.calls, 6)):
        yield _case(f'`costs="sclite"`, {label}', pairs, _scoring(costs="sclite"), most)
        yield _case(f"`merge_compounds`, {label}", pairs, _scoring(merge_compounds=True), most)
    yield _case("`best_of`", data.utterances, _best_of_one, 2)
    yield _case("`align`", data.utterances, werdict.align, 3)
    for other in others:
        for unit in ("grapheme", "mixed") if "language" in other.rows[0] else ():
            work = f'`unit="{unit}"` over `"word"`, {other.name}'
            yield _case(work, other.utterances, _scoring(unit=unit), 3, unit="word")
