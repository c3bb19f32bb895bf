"""Runs werdict beside its peers, checks the answers, and prints Markdown tables of ratios."""

import argparse
import os
import timeit
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import corpus
from chart import bar_chart, duration
from timing import Case, Result, measure
from werdict import _core
from workloads import batch_cases, main_cases

PARTS = (
    "job",
    "main",
    "options",
    "others",
    "shapes",
    "consensus",
    "command",
    "readers",
    "memory",
    "meetings",
)
CHARTED_ROWS = ("N1", "N2", "N3", "1", "2", "9", "12")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", nargs="?", type=Path, help="JSON Lines with ref and hyp (default: seeded text)"
    )
    parser.add_argument("--terms", type=Path, help="key terms, one a line")
    parser.add_argument(
        "--other", type=Path, action="append", default=[], help="a further corpus for rows 1 to 4"
    )
    parser.add_argument(
        "--meetings",
        type=Path,
        nargs=2,
        action="append",
        metavar=("REFERENCE", "HYPOTHESIS"),
        help="two SegLST files (default: seeded meetings)",
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--rows", nargs="+", help="only these rows of the first two tables")
    parser.add_argument("--budget", type=float, default=1.5, help="seconds per scorer and case")
    parser.add_argument("--chart", type=Path, help="write the headline rows as an SVG")
    return parser.parse_args()


def print_table(
    title: str, cases: Iterable[tuple[str, Case]], budget: float
) -> list[tuple[str, Result]]:
    """A ratio that misses its target says so."""
    print(f"\n### {title}\n")
    print("| # | Work | werdict | One thread | Peer | Peer's time | Ratio |")
    print("|--:|---|--:|--:|---|--:|--:|")
    results = []
    for number, case in cases:
        result = measure(case, budget)
        results.append((number, result))
        target = case.target or 1
        ratio, verdict = f"{result.ratio:.1f}×", f" (short of {target}×)" * (result.ratio < target)
        if case.is_cost:
            ratio = f"{1 / result.ratio:.1f} times the cost"
            verdict = f" (over {target})" * (1 / result.ratio > target)
        times = map(duration, (result.seconds, result.one_thread_seconds))
        cells = (
            number,
            case.work,
            *times,
            result.peer,
            duration(result.peer_seconds),
            ratio + verdict,
        )
        print(f"| {' | '.join(cells)} |", flush=True)
    return results


def chosen(
    cases: Iterable[tuple[str, Case]], arguments: argparse.Namespace
) -> list[tuple[str, Case]]:
    return [case for case in cases if not arguments.rows or case[0] in arguments.rows]


def print_main_table(
    data: corpus.Corpus, arguments: argparse.Namespace
) -> list[tuple[str, Result]]:
    cases = list(main_cases(data))
    if not arguments.rows or {"12", "13"} & set(arguments.rows):
        from frameworks import framework_cases

        cases += framework_cases(data)
    cases.sort(key=lambda case: int(case[0]))
    results = print_table(data.name, chosen(cases, arguments), arguments.budget)
    references, hypotheses = map(list, zip(*data.utterances, strict=True))
    reads = timeit.repeat(
        lambda: (_core.Texts(references, "reference"), _core.Texts(hypotheses, "hypothesis")),
        number=1,
    )
    print(f"\nOnly reading the {len(references):,} pairs from their lists: {duration(min(reads))}.")
    return results


def print_commands(title: str, rows: Iterable[tuple[str, float, str, float | None]]) -> None:
    print(f"\n### {title}\n")
    print("| Work | werdict | Peer | Peer's time | Ratio |\n|---|--:|---|--:|--:|")
    for work, seconds, peer, theirs in rows:
        compared = f"{duration(theirs)} | {theirs / seconds:.1f}×" if theirs else " | "
        print(f"| {work} | {duration(seconds)} | {peer} | {compared} |", flush=True)


def print_meetings(arguments: argparse.Namespace) -> None:
    import meetings

    inputs = {
        paths[0].name.split(".")[0]: tuple(map(meetings.read, paths))
        for paths in arguments.meetings or ()
    } or {"seeded meetings": meetings.made_up()}
    makers = meetings.meeting_cases, meetings.command_cases
    cases = (
        case for name, sides in inputs.items() for make in makers for case in make(name, *sides)
    )
    print_table("Meetings", (("", case) for case in cases), arguments.budget)
    for name, sides in inputs.items():
        print(f"\ntcORC-WER on {name} peaks at {meetings.tcorc_megabytes(*sides):.0f} MB.")


def main() -> None:
    arguments = parse_arguments()
    data = corpus.read(arguments.data, arguments.terms) if arguments.data else corpus.made_up()
    print(f"werdict {_core.VERSION}, {_core.simd_level()}, {os.cpu_count()} cores")
    others, results = list(map(corpus.read, arguments.other)), []
    if "job" in arguments.parts:
        from normalizers import normalizer_cases

        cases = chosen(normalizer_cases(data, others), arguments)
        results += print_table("Text as it comes", cases, arguments.budget)
    if "main" in arguments.parts:
        results += print_main_table(data, arguments)
    if arguments.chart:
        first_of_each = dict(reversed(results))
        charted = [first_of_each[row] for row in CHARTED_ROWS if row in first_of_each]
        arguments.chart.write_text(bar_chart(charted), encoding="utf-8")
    if "options" in arguments.parts:
        from options import option_cases

        cases = (("", case) for case in option_cases(data, others))
        print_table("Options", cases, arguments.budget / 3)
    if "others" in arguments.parts:
        inputs = {other.name: other.utterances for other in others}
        inputs["unrelated pairs"] = data.unrelated
        cases = (
            zip("1234", batch_cases(*labelled, (2,) * 4), strict=True)
            for labelled in inputs.items()
        )
        print_table("Other corpora", chain.from_iterable(cases), arguments.budget)
    if "shapes" in arguments.parts:
        from shapes import shape_cases

        print_table(
            "Other shapes", (("", case) for case in shape_cases(data)), arguments.budget / 3
        )
    if "consensus" in arguments.parts:
        from consensus import consensus_cases

        print_table("Consensus", (("", case) for case in consensus_cases(data)), arguments.budget)
    if "command" in arguments.parts:
        from commands import command_rows

        print_commands("The command and the report", command_rows(data))
    if "readers" in arguments.parts:
        from readers import reader_rows

        print_commands("Reading files", reader_rows(data))
    if "memory" in arguments.parts:
        from memory import memory_rows

        print("\n### Memory\n\n| Work | Peak beyond the input |\n|---|--:|")
        for work, megabytes, target in memory_rows(data):
            print(
                f"| {work} | {megabytes:,.0f} MB{f' (over {target:,})' * (megabytes > target)} |",
                flush=True,
            )
    if "meetings" in arguments.parts:
        print_meetings(arguments)


if __name__ == "__main__":
    main()
