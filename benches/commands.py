"""The command from files to its output, and the report, each beside its peer."""

import csv
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from types import ModuleType

import bewer.reporting

import werdict.reporting
from corpus import Corpus, Pairs
from frameworks import filled
from workloads import run_command

WERDICT = [sys.executable, "-m", "werdict"]
_POLARS_AND_WERX = """
import sys, polars, werx
table = (polars.read_csv if sys.argv[1].endswith("csv") else polars.read_ndjson)(sys.argv[1])
print(werx.wer(table["ref"].to_list(), table["hyp"].to_list()))
"""

Row = tuple[str, float, str, float | None]
"""The work, our seconds, the peer and its seconds."""


def best_run(*command: str | Path) -> tuple[float, str]:
    """Returns the best of seven runs, or of fewer if they take seconds."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < 3:
        start = time.perf_counter()
        printed = run_command(*command)
        times.append(time.perf_counter() - start)
    return min(times), printed


def _write(folder: Path, pairs: Pairs) -> None:
    for name, side in zip(("ref.txt", "hyp.txt"), zip(*pairs, strict=True), strict=True):
        (folder / name).write_text("\n".join(side) + "\n", encoding="utf-8")
    with (folder / "pairs.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("ref", "hyp"), *pairs])
    rows = (json.dumps({"ref": said, "hyp": heard}) + "\n" for said, heard in pairs)
    (folder / "pairs.jsonl").write_text("".join(rows), encoding="utf-8")


def _keyed_rows(folder: Path, usable: Pairs) -> Iterator[Row]:
    """Files that are paired by id, with the hypotheses in the opposite order."""

    def kaldi(path: Path, texts: list[tuple[int, str]]) -> None:
        path.write_text("".join(f"utt_{row} {text}\n" for row, text in texts), "utf-8")

    def ctm(path: Path, texts: list[tuple[int, str]]) -> None:
        words = ((row, *word) for row, text in texts for word in enumerate(text.split()))
        path.write_text(
            "".join(f"utt_{row} 1 {at}.0 0.5 {word}\n" for row, at, word in words), "utf-8"
        )

    def files(path: Path, texts: list[tuple[int, str]]) -> None:
        path.mkdir()
        for row, text in texts:
            (path / f"utt_{row}.txt").write_text(text, "utf-8")

    layouts = {
        "Kaldi files": (kaldi, 1_000_000),
        "CTM files": (ctm, 100_000),
        "Folders": (files, 20_000),
    }
    for name, (write, size) in layouts.items():
        references, hypotheses = zip(*islice(cycle(usable), size), strict=True)
        paths = [folder / f"{side}.{write.__name__}" for side in "rh"]
        write(paths[0], list(enumerate(references)))
        write(paths[1], list(enumerate(hypotheses))[::-1])
        seconds, printed = best_run(*WERDICT, "-r", paths[0], "-h", paths[1], "--unit", "word")
        if float(printed) != werdict.score(references, hypotheses, unit="word").rate:
            raise SystemExit(f"the rate from {name} is not that of score()")
        yield f"{name}, {size:,} utterances", seconds, "", None


def _report_row(folder: Path, corpus: Corpus) -> Row:
    (folder / "all.jsonl").write_text(
        "".join(json.dumps(row) + "\n" for row in corpus.rows), "utf-8"
    )
    seconds, _ = best_run(*WERDICT, folder / "all.jsonl", "--report", folder / "all.html")
    return f"`--report`, {len(corpus.rows):,} pairs", seconds, "", None


def command_rows(corpus: Corpus) -> Iterator[Row]:
    # jiwer's command drops lines shorter than this.
    usable = [pair for pair in corpus.utterances if min(map(len, pair)) > 1]
    jiwer = shutil.which("jiwer", path=Path(sys.executable).parent) or "jiwer"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = ["-r", folder / "ref.txt", "-h", folder / "hyp.txt"]
        for size, flags in ((10, []), (10, ["-a"]), (50_000, ["-a"]), (1_000_000, [])):
            _write(folder, list(islice(cycle(usable), size)))
            (seconds, ours), (peer_seconds, theirs) = (
                best_run(*tool, *files, *flags) for tool in (WERDICT, [jiwer])
            )
            if ours != theirs:
                raise SystemExit(f"the command's output on {size} lines is not jiwer's")
            yield f"`{' '.join(['-r -h', *flags])}`, {size:,} lines", seconds, "jiwer", peer_seconds
        for table in ("pairs.csv", "pairs.jsonl"):
            seconds, printed = best_run(*WERDICT, folder / table, "--json")
            if json.loads(printed)["systems"][0]["rate"] != float(theirs):
                raise SystemExit(f"the rate from {table} is not jiwer's")
            peer_seconds, rate = best_run(sys.executable, "-c", _POLARS_AND_WERX, folder / table)
            if float(rate) != float(theirs):
                raise SystemExit(f"the rate from {table} is not that of polars and werx")
            yield f"`{table} --json`, {size:,} rows", seconds, "polars and werx", peer_seconds
        yield from _keyed_rows(folder, usable)
        yield _report_row(folder, corpus)

    def report_seconds(library: ModuleType) -> float:
        start = time.perf_counter()
        library.reporting.generate_report(filled(library, *zip(*corpus.raw, strict=True)))
        return time.perf_counter() - start

    yield (
        f"`generate_report`, {len(corpus.raw):,} pairs",
        report_seconds(werdict),
        "bewer",
        report_seconds(bewer),
    )
