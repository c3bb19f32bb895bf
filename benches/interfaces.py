"""Each public function and each flag of the command, alone, to show where the time goes.

There is no peer here, and the tests check these answers.
"""

import pickle
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import werdict
from commands import WERDICT, write_table
from corpus import Corpus
from workloads import run_command

SIZES = (10, 1_000_000)


class Batch:
    """Rows as they are written, in memory and as a table in `folder`."""

    def __init__(self, data: Corpus, size: int, folder: Path) -> None:
        rows = list(islice(cycle(data.rows), size))
        self.sides = [[row[side] for row in rows] for side in ("ref", "hyp")]
        self.labels = [f"s{row * 200 // size}" for row in range(size)]
        self.terms, self.folder = data.terms, folder
        # Two further systems, each of which lacks the hypothesis's first or last word.
        others = [[text.partition(" ")[2] for text in self.sides[1]]]
        others.append([text.rpartition(" ")[0] for text in self.sides[1]])
        self.wordings = list(zip(self.sides[1], *others, strict=True))
        columns = *self.sides, *others, self.labels, ["en"] * size
        names = ["ref", "hyp", "second", "third", "speaker", "language"]
        write_table(folder / "pairs.csv", names, zip(*columns, strict=True))
        (folder / "terms.txt").write_text("\n".join(data.terms), "utf-8")
        (folder / "replace.csv").write_text("gonna,going to\n", "utf-8")

    @cached_property
    def scores(self) -> Any:
        return werdict.score(*self.sides)

    @cached_property
    def aligned(self) -> Any:
        return werdict.align(*self.sides)

    def metric(self, name: str, **arguments: str) -> Any:
        dataset = werdict.Dataset()
        dataset.extend(*self.sides)
        dataset.add_vocabulary(werdict.Vocabulary("terms").add_terms(self.terms))
        return getattr(dataset.metrics, name)(**arguments).value

    def command(self, flags: str) -> str:
        words = [word.replace("@", f"{self.folder}/") for word in flags.split()]
        return run_command(*WERDICT, self.folder / "pairs.csv", *words)


def _on_sides(name: str, **options: Any) -> tuple[str, Callable[[Batch], Any]]:
    shown = ", ".join(f"{key}={value!r}" for key, value in options.items())
    return f"`{name}({shown})`", lambda batch: getattr(werdict, name)(*batch.sides, **options)


_CALLS: list[tuple[str, Callable[[Batch], Any]]] = [
    *map(_on_sides, ("wer", "cer", "mer", "wil", "wip", "process_words", "process_characters")),
    *map(_on_sides, ("score", "align", "best_of", "evaluate")),
    *(_on_sides("score", normalize=preset) for preset in ("basic", "whisper", "fair")),
    _on_sides("align", normalize="fair"),
    _on_sides("score", unit="char"),
    _on_sides("score", unit="char", normalize="fair"),
    _on_sides("score", unit="grapheme"),
    _on_sides("score", costs="sclite"),
    _on_sides("score", merge_compounds=True),
    _on_sides("score", replacements={"gonna": "going to"}),
    ("`normalize`", lambda it: werdict.normalize(it.sides[0])),
    ("`consensus` of three", lambda it: werdict.consensus(it.wordings)),
    ("`compare`", lambda it: werdict.compare(it.scores, it.aligned)),
    ("`interval`", lambda it: it.scores.interval()),
    ("`interval` by blocks", lambda it: it.scores.interval(blocks=it.labels)),
    ("`by`", lambda it: it.scores.by(it.labels)),
    ("`commonest_errors`", lambda it: it.aligned.commonest_errors()),
    ("`failures`", lambda it: it.aligned.failures),
    ("Pickling alignments", lambda it: pickle.dumps(it.aligned)),
    *((f"`Dataset`: `{name}`", partial(Batch.metric, name=name)) for name in ("wer", "cer", "per")),
    *(
        (f"`Dataset`: `{name}`", partial(Batch.metric, name=name, vocab="terms"))
        for name in ("ktf", "rktr")
    ),
]

_FLAGS = [
    "--summary",
    "--json",
    "--markdown",
    "--cer",
    "--normalize fair",
    "--normalize basic --language-col language",
    "--replace @replace.csv",
    "--skip-empty",
    "--costs sclite",
    "--merge-compounds",
    "--best-of",
    "--failures",
    "--numbers",
    "--terms @terms.txt",
    "--by speaker",
    "--blocks speaker",
    "--hyp-col hyp --hyp-col second --hyp-col third --suspects",
    "--hyp-col hyp --hyp-col second --baseline second --fail-if-worse",
    "--fail-above 99%",
    "--per-pair @rows.csv",
    "--per-pair @rows.jsonl",
    "--align",
    "--report @report.html",
]


def _seconds(call: Callable[[Batch], Any], batch: Batch) -> float:
    start = time.perf_counter()
    call(batch)
    return time.perf_counter() - start


def interface_times(data: Corpus, only: list[str] | None) -> Iterator[tuple[str, list[float]]]:
    """Yields each label with its seconds at each of `SIZES`. The small batch is run twice."""
    commands = [(f"`{it.replace('@', '')}`", partial(Batch.command, flags=it)) for it in _FLAGS]
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        small, large = map(partial(Batch, data), SIZES, map(Path, (first, second)))
        len(large.scores), len(large.aligned)
        for work, call in _CALLS + commands:
            if any(words in work for words in only or [""]):
                call(small)
                yield work, [_seconds(call, small), _seconds(call, large)]
