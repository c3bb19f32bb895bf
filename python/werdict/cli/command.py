"""The command's flags."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import click

from werdict._core import VERSION
from werdict.cli.inputs import FOUND_FORMAT
from werdict.cli.request import MEETING_METRICS, Request
from werdict.cli.run import run
from werdict.cli.streams import clean_failures
from werdict.preprocessing.presets import REVISIONS
from werdict.readers.formats import FORMATS

if TYPE_CHECKING:
    from decimal import Decimal


def _read_rate(_context: object, _option: object, text: str | None) -> Decimal | None:
    if text is None:
        return None
    from decimal import Decimal

    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)([eE]-\d\d?)?%?", text):
        raise click.BadParameter(f"{text!r} is not a rate, such as 0.15 or 15%")
    rate = Decimal(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if rate > 1 and not text.endswith("%"):
        # Taken as it stands, a percentage would make a gate that never closes.
        raise click.BadParameter(f"write {text}%, or {rate * 100:f}% if you do mean that much")
    return rate


def _choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


@click.command("werdict", no_args_is_help=True, context_settings={"max_content_width": 100})
@click.argument("tables", nargs=-1, metavar="[TABLE]...")
@click.option(
    "-r", "--reference", "references", metavar="PATH", multiple=True, help="What was said."
)
@click.option(
    "-h",
    "--hypothesis",
    "hypotheses",
    metavar="PATH",
    multiple=True,
    help="What a system heard. Repeat it to compare systems.",
)
@click.option("-c", "--cer", is_flag=True, help="Score by character: --unit char.")
@click.option("-a", "--align", is_flag=True, help="Print the alignment of each pair with errors.")
@click.option("-g", "--global", "whole", is_flag=True, help="Score each side as one long text.")
@click.option(
    "--unit",
    "units",
    type=_choice("word", "char", "grapheme", "mixed"),
    multiple=True,
    help="A token. Repeatable. [default: a word, or a grapheme of a script without spaces]",
)
@click.option(
    "--normalize",
    "normalizers",
    metavar="PRESET",
    multiple=True,
    help=f"Normalize both sides first: {', '.join(REVISIONS)}, or your own MODULE:FUNCTION. "
    "Repeatable. [default: none]",
)
@click.option("--language", metavar="CODE", help="The language, for --normalize and --terms.")
@click.option("--language-col", metavar="COLUMN", help="The column with each row's language.")
@click.option(
    "--replace", metavar="FILE", help="Phrases to replace after normalizing, in two columns."
)
@click.option(
    "--spaces",
    type=_choice("count", "ignore"),
    help="By character, count all spaces or none. [default: all but those by unspaced scripts]",
)
@click.option(
    "--skip-empty", is_flag=True, help="Leave out pairs whose normalized reference is empty."
)
@click.option(
    "--costs",
    type=_choice("unit", "sclite"),
    default="unit",
    help="Align as jiwer or as sclite does. [default: unit]",
)
@click.option("--merge-compounds", is_flag=True, help="Let 'ice cream' match 'icecream'.")
@click.option(
    "--metric",
    type=_choice(*MEETING_METRICS),
    metavar="NAME",
    help=f"Score speakers and times: {', '.join(MEETING_METRICS)}.",
)
@click.option(
    "--collar",
    type=float,
    metavar="SECONDS",
    help="How far a word may be from its time. [default: 5]",
)
@click.option("--uem", metavar="FILE", help="With --metric, score only these stretches of time.")
@click.option(
    "--optional-words", is_flag=True, help="In an STM, (uh) may be left out: sclite's -D."
)
@click.option("--fragments", is_flag=True, help="In an STM, th- matches the: sclite's -F.")
@click.option("--failures", is_flag=True, help="Count looped, invented, empty and cut transcripts.")
@click.option("--numbers", is_flag=True, help="Also score the numbers and amounts.")
@click.option("--terms", metavar="FILE", help="Also score these key terms, one a line.")
@click.option("--by", metavar="COLUMN", multiple=True, help="Break the rate down. Repeatable.")
@click.option("--blocks", metavar="COLUMN", help="Resample whole speakers or recordings.")
@click.option("--name", "names", metavar="NAME", multiple=True, help="Name each system, in order.")
@click.option("--baseline", metavar="NAME", help="The system to test against. [default: the first]")
@click.option("--ref-col", metavar="COLUMN", help="The column of references.")
@click.option(
    "--hyp-col",
    "hyp_cols",
    metavar="COLUMN",
    multiple=True,
    help="The column of hypotheses. Repeat it to compare systems.",
)
@click.option(
    "--id-col",
    "id_cols",
    metavar="COLUMN",
    multiple=True,
    help="The column of ids; '' for none. Once, or once per file.",
)
@click.option("--system-col", metavar="COLUMN", help="The column of system names; '' for none.")
@click.option(
    "--format",
    "formats",
    type=_choice(FOUND_FORMAT, *FORMATS),
    metavar="FORMAT",
    multiple=True,
    help=f"One of {FOUND_FORMAT}, {', '.join(FORMATS)}. "
    "Give it once, or once per file, the reference first.",
)
@click.option(
    "--encoding",
    "encodings",
    metavar="NAME",
    multiple=True,
    help="The files' encoding. Once, or once per file. [default: UTF-8]",
)
@click.option(
    "--missing",
    type=_choice("error", "empty", "skip"),
    default="error",
    help="What to do with an utterance that one side lacks. [default: error]",
)
@click.option("--summary", is_flag=True, help="Print counts, an interval and the settings.")
@click.option("--json", is_flag=True, help="Print the results as JSON.")
@click.option("--markdown", is_flag=True, help="Print the summary as Markdown.")
@click.option("--per-pair", metavar="FILE", help="Write each pair's counts: .csv, .tsv or .jsonl.")
@click.option("--report", metavar="FILE.html", help="Write a report to explore in a browser.")
@click.option("--title", metavar="TEXT", help="The title of the report or the Markdown.")
@click.option(
    "--audio", metavar="COLUMN", help="Play sound in the report: a column of paths, or a folder."
)
@click.option(
    "--fail-above",
    metavar="RATE",
    callback=_read_rate,
    help="Exit with 1 if a system's rate is above this, such as 0.15 or 15%.",
)
@click.option(
    "--fail-if-worse",
    is_flag=True,
    help="Exit with 1 if a system is clearly worse than the baseline.",
)
@click.version_option(VERSION, message="werdict %(version)s")
def main(**options: Any) -> None:
    """Scores speech recognition against reference transcripts.

    \b
      werdict -r reference.txt -h hypothesis.txt    the word error rate
      werdict results.csv                           a table with both sides: a summary
      werdict -r reference.txt -h a.txt -h b.txt    which system is better

    A path is a file, a folder of files, or - for standard input.
    """
    request = Request(**options)
    with clean_failures():
        request.check()
        passed = run(request)
    if not passed:
        raise click.exceptions.Exit(1)
