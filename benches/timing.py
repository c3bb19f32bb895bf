"""Times werdict and a peer by turns, and checks every answer."""

import gc
import operator
import os
import random
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from corpus import Pairs

Scorer = Callable[..., Any]


@dataclass
class Case:
    work: str
    pairs: Pairs
    ours: Scorer
    peers: dict[str, Scorer]
    """The ratio is to the fastest of these."""
    target: float | None = None
    agree: Callable[[Any, Any], bool] = operator.eq
    baseline: Scorer | None = None
    """Work that both sides do, and whose time is taken off."""
    prepare: Callable[[list[str]], Any] = field(default=lambda column: column)
    """Makes our kind of column, outside the timing."""
    is_cost: bool = False
    """Whether the peer is our own plain call, and `target` the most times its cost to take."""


@dataclass
class Result:
    case: Case
    seconds: float
    one_thread_seconds: float
    peer: str
    peer_seconds: float

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.seconds


def measure(case: Case, budget: float) -> Result:
    """Medians. Each scorer runs for about `budget` seconds in all, on a new shuffle every time."""
    rng, pairs = random.Random(0), list(case.pairs)
    expected = case.ours(*map(case.prepare, map(list, zip(*pairs, strict=True))))
    for peer in case.peers.values():
        # Pays for imports and tables, as the line above does for us.
        peer(*map(list, zip(*pairs[:2], strict=True)))
    scorers = {"ours": case.ours, "one thread": case.ours, **case.peers}
    if case.baseline:
        scorers["baseline"] = case.baseline
    times: dict[str, list[float]] = {name: [] for name in scorers}
    gc.collect()
    gc.freeze()
    while due := [name for name, taken in times.items() if sum(taken) < budget and len(taken) < 25]:
        for name in due:
            rng.shuffle(pairs)
            columns = [list(column) for column in zip(*pairs, strict=True)]
            if name not in case.peers:
                columns = list(map(case.prepare, columns))
            seconds, answer = _time(scorers[name], columns, one_thread=name == "one thread")
            times[name].append(seconds)
            if name != "baseline" and not case.agree(expected, answer):
                raise SystemExit(f"{case.work}: werdict gave {expected}, but {name} gave {answer}")
    gc.unfreeze()
    shared = statistics.median(times.pop("baseline", [0.0]))
    medians = {name: statistics.median(taken) - shared for name, taken in times.items()}
    peer = min(case.peers, key=medians.__getitem__)
    return Result(case, medians["ours"], medians["one thread"], peer, medians[peer])


def _time(scorer: Scorer, columns: list[Any], *, one_thread: bool) -> tuple[float, Any]:
    os.environ["WERDICT_THREADS"] = "1" if one_thread else ""
    gc.collect()
    # Tiny batches are timed in a loop, since one call is near the clock's own cost.
    calls = 0
    start = time.perf_counter()
    while not calls or time.perf_counter() - start < 2e-4:
        answer = scorer(*columns)
        calls += 1
    return (time.perf_counter() - start) / calls, answer
