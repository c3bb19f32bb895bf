"""The command from files to its output, and the report, each beside its peer."""

import csv
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import bewer.reporting
import polars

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

_SEVEN_SYSTEMS = """
import sys, polars, werx
for (name,), rows in polars.read_csv(sys.argv[1]).fill_null("").group_by("system"):
    print(name, werx.wer(rows["ref"].to_list(), rows["hyp"].to_list()))
"""
_PER_PAIR = """
import sys, polars, werx
table = polars.read_csv(sys.argv[1])
rows = werx.analysis(table["ref"].to_list(), table["hyp"].to_list())
names = "wer", "ld", "n_ref", "insertions", "deletions", "substitutions"
counts = {name: [getattr(row, name) for row in rows] for name in names}
table.hstack(polars.DataFrame(counts)).write_csv(sys.argv[2])
"""
# A child starts with its parent's peak, so a small process stands between.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""


class Row(NamedTuple):
    work: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    target: float = 1
    memory: float | None = None
    """The peak, over the size of the file."""


def best_run(*command: str | Path) -> tuple[float, str]:
    """Returns the best of seven runs, or of as many as start within ten seconds."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < 10:
        start = time.perf_counter()
        printed = run_command(*command)
        times.append(time.perf_counter() - start)
    return min(times), printed


def _memory(table: Path, *flags: str | Path) -> float:
    return (
        int(run_command(sys.executable, "-c", _PEAK, *WERDICT, table, *flags))
        / table.stat().st_size
    )


def write_table(path: Path, names: list[str], rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([names, *rows])


def _write(folder: Path, pairs: Pairs) -> None:
    for name, side in zip(("ref.txt", "hyp.txt"), zip(*pairs, strict=True), strict=True):
        (folder / name).write_text("\n".join(side) + "\n", encoding="utf-8")
    write_table(folder / "pairs.csv", ["ref", "hyp"], pairs)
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
        yield Row(f"{name}, {size:,} utterances", seconds)


def _report_row(folder: Path, corpus: Corpus) -> Row:
    (folder / "all.jsonl").write_text(
        "".join(json.dumps(row) + "\n" for row in corpus.rows), "utf-8"
    )
    seconds, _ = best_run(*WERDICT, folder / "all.jsonl", "--report", folder / "all.html")
    return Row(f"`--report`, {len(corpus.rows):,} pairs", seconds)


def _systems_row(folder: Path, corpus: Corpus) -> Row:
    table, pairs = folder / "systems.csv", zip(corpus.rows, corpus.utterances, strict=True)
    rows = [(row["system"], *pair) for row, pair in pairs if pair[0]]
    write_table(table, ["system", "ref", "hyp"], rows)
    seconds, printed = best_run(*WERDICT, table, "--json")
    peer_seconds, rates = best_run(sys.executable, "-c", _SEVEN_SYSTEMS, table)
    ours = {system["name"]: system["rate"] for system in json.loads(printed)["systems"]}
    if ours != {name: float(rate) for name, rate in map(str.split, rates.splitlines())}:
        raise SystemExit("the systems' rates are not those of polars and werx")
    work = f"{len(ours)} systems in {len(rows):,} rows, with intervals and tests"
    return Row(work, seconds, "polars and werx, without them", peer_seconds)


def _per_pair_row(table: Path) -> Row:
    ours, theirs = table.with_name("ours.csv"), table.with_name("theirs.csv")
    seconds, _ = best_run(*WERDICT, table, "--per-pair", ours)
    peer_seconds, _ = best_run(sys.executable, "-c", _PER_PAIR, table, theirs)
    errors = polars.read_csv(ours)["errors"]
    if not (errors == polars.read_csv(theirs)["ld"]).all():
        raise SystemExit("the errors of each pair are not those of werx")
    work, memory = f"`--per-pair`, {len(errors):,} rows", _memory(table, "--per-pair", ours)
    return Row(work, seconds, "polars and `werx.analysis`", peer_seconds, 3, memory)


def _values_row(folder: Path, corpus: Corpus) -> Row:
    table, terms = folder / "written.csv", folder / "terms.txt"
    rows = islice(cycle((row["ref"], row["hyp"]) for row in corpus.rows), 1_000_000)
    write_table(table, ["ref", "hyp"], rows)
    terms.write_text("\n".join(corpus.terms), "utf-8")
    plain, flags = ["--normalize", "fair", "--json"], ["--numbers", "--terms", terms]
    runs = [best_run(*WERDICT, table, *plain, *further) for further in (flags, [])]
    if len({json.loads(printed)["systems"][0]["rate"] for _, printed in runs}) > 1:
        raise SystemExit("values and terms changed the rate")
    work, memory = "`--normalize fair --numbers --terms`", _memory(table, *plain, *flags)
    return Row(
        f"{work}, 1,000,000 rows", runs[0][0], "Without the last two", runs[1][0], 0.5, memory
    )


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
            work = f"`{' '.join(['-r -h', *flags])}`, {size:,} lines"
            yield Row(work, seconds, "jiwer", peer_seconds)
        for table in ("pairs.csv", "pairs.jsonl"):
            seconds, printed = best_run(*WERDICT, folder / table, "--json")
            if json.loads(printed)["systems"][0]["rate"] != float(theirs):
                raise SystemExit(f"the rate from {table} is not jiwer's")
            peer_seconds, rate = best_run(sys.executable, "-c", _POLARS_AND_WERX, folder / table)
            if float(rate) != float(theirs):
                raise SystemExit(f"the rate from {table} is not that of polars and werx")
            work, memory = f"`{table} --json`, {size:,} rows", _memory(folder / table, "--json")
            yield Row(work, seconds, "polars and werx", peer_seconds, memory=memory)
        yield _systems_row(folder, corpus)
        yield _per_pair_row(folder / "pairs.csv")
        yield _values_row(folder, corpus)
        yield from _keyed_rows(folder, usable)
        yield _report_row(folder, corpus)

    def report_seconds(library: ModuleType) -> float:
        start = time.perf_counter()
        library.reporting.generate_report(filled(library, *zip(*corpus.raw, strict=True)))
        return time.perf_counter() - start

    yield Row(
        f"`generate_report`, {len(corpus.raw):,} pairs",
        report_seconds(werdict),
        "bewer",
        report_seconds(bewer),
    )
