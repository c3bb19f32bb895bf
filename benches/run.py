"""Runs werdict beside its peers, checks the answers, and prints Markdown tables of ratios."""

import argparse
import os
import threading
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import corpus
import meetings
from chart import bar_chart, duration
from commands import Row, command_rows
from consensus import consensus_cases
from frameworks import framework_cases
from interfaces import SIZES, interface_times
from memory import memory_rows
from normalizers import normalizer_cases, slowest_rules
from options import option_cases
from readers import reader_rows
from shapes import shape_cases
from timing import Case, Result, measure
from werdict import _core
from workloads import batch_cases, main_cases

CHARTED = (
    '`score(normalize="whisper")`',
    '`score(normalize="basic")`',
    '`score(normalize="fair")`',
    "`wer`, utterances",
    "`cer`, utterances",
    "`wer`, calls",
    "`Dataset`: add, then `wer`",
)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", nargs="?", type=Path, help="JSON Lines with ref and hyp (default: seeded text)"
    )
    parser.add_argument("--terms", type=Path, help="key terms, one a line")
    parser.add_argument("--other", type=Path, action="append", default=[], help="a further corpus")
    parser.add_argument(
        "--meetings",
        type=Path,
        nargs=2,
        action="append",
        metavar=("REFERENCE", "HYPOTHESIS"),
        help="two SegLST files (default: seeded meetings)",
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--only", nargs="+", help="only the calls whose labels have these words")
    parser.add_argument("--budget", type=float, default=1.5, help="seconds per scorer and case")
    parser.add_argument("--chart", type=Path, help="write the headline rows as an SVG")
    return parser.parse_args()


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(title: str, *names: str) -> None:
    print(f"\n### {title}\n")
    print_row(*names)
    print_row(*("---" for _ in names))


def ratio_text(ratio: float, target: float) -> str:
    """Formats a ratio, and says if it misses its target."""
    return f"{ratio:.{1 + (ratio < 1)}f}×" + f" (short of {target}×)" * (ratio < target)


def print_commands(title: str, rows: Iterable[Row]) -> None:
    print_heading(title, "Work", "werdict", "Peer", "Peer's time", "Ratio", "Memory over the file")
    for work, seconds, peer, theirs, target, memory in rows:
        compared = (duration(theirs), ratio_text(theirs / seconds, target)) if theirs else ("", "")
        print_row(work, duration(seconds), peer, *compared, f"{memory:.1f}" if memory else "")


class Benchmark:
    """Each public method is a part that can be run alone."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments, self.results = arguments, dict[str, Result]()
        path = arguments.data
        self._data = corpus.read(path, arguments.terms) if path else corpus.made_up()
        self._others = list(map(corpus.read, arguments.other))

    def _print(self, title: str, cases: Iterable[Case], share: float = 1) -> None:
        print_heading(title, "Work", "werdict", "One thread", "Peer", "Peer's time", "Ratio")
        for case in cases:
            if not any(words in case.work for words in self._arguments.only or [""]):
                continue
            result = self.results[case.work] = measure(case, self._arguments.budget * share)
            ratio, cost = ratio_text(result.ratio, case.target or 1), 1 / result.ratio
            if case.is_cost:
                ratio = f"{cost:.1f} times the cost" + f" (over {case.target})" * (
                    cost > case.target
                )
            times = map(duration, (result.seconds, result.one_thread_seconds))
            print_row(case.work, *times, result.peer, duration(result.peer_seconds), ratio)

    def normalizers(self) -> None:
        self._print("Text as it comes", normalizer_cases(self._data, self._others))
        language, seconds = slowest_rules()
        print(f"\nThe slowest number rules to load are those of {language}: {duration(seconds)}.")

    def clean(self) -> None:
        self._print("Clean text", main_cases(self._data))

    def dataset(self) -> None:
        self._print("Datasets", framework_cases(self._data))

    def options(self) -> None:
        self._print("Options", option_cases(self._data, self._others), 1 / 3)

    def others(self) -> None:
        inputs = {other.name: other.utterances for other in self._others}
        inputs["unrelated pairs"] = self._data.unrelated
        cases = (batch_cases(*labelled, (2,) * 4) for labelled in inputs.items())
        self._print("Other corpora", chain.from_iterable(cases))

    def shapes(self) -> None:
        self._print("Other shapes", shape_cases(self._data), 1 / 3)

    def consensus(self) -> None:
        self._print("Consensus", consensus_cases(self._data))

    def command(self) -> None:
        print_commands("The command and the report", command_rows(self._data))

    def readers(self) -> None:
        print_commands("Reading files", reader_rows(self._data))

    def memory(self) -> None:
        print_heading("Memory", "Work", "Peak beyond the input")
        for work, megabytes, target in memory_rows(self._data):
            print_row(work, f"{megabytes:,.0f} MB" + f" (over {target:,})" * (megabytes > target))

    def meetings(self) -> None:
        inputs = {
            paths[0].name.split(".")[0]: tuple(map(meetings.read, paths))
            for paths in self._arguments.meetings or ()
        } or {"seeded meetings": meetings.made_up()}
        makers = meetings.meeting_cases, meetings.command_cases
        cases = (make(name, *sides) for name, sides in inputs.items() for make in makers)
        self._print("Meetings", chain.from_iterable(cases))
        for name, sides in inputs.items():
            print(f"\ntcORC-WER on {name} peaks at {meetings.tcorc_megabytes(*sides):.0f} MB.")

    def interfaces(self) -> None:
        print_heading("Each function and flag", "Work", *(f"{size:,} pairs" for size in SIZES))
        for work, times in interface_times(self._data, self._arguments.only):
            print_row(work, *map(duration, times))


PARTS = [name for name in vars(Benchmark) if not name.startswith("_")]


def main() -> None:
    arguments = parse_arguments()
    # A notebook, a trainer or a progress bar always has a second thread.
    threading.Thread(target=threading.Event().wait, daemon=True).start()
    print(f"werdict {_core.VERSION}, {_core.simd_level()}, {os.cpu_count()} cores")
    benchmark = Benchmark(arguments)
    for part in arguments.parts:
        getattr(benchmark, part)()
    if arguments.chart:
        charted = [benchmark.results[work] for work in CHARTED if work in benchmark.results]
        arguments.chart.write_text(bar_chart(charted), encoding="utf-8")


if __name__ == "__main__":
    main()
