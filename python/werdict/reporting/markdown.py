"""The summary as Markdown, for a pull request or a model card."""

from __future__ import annotations

import re
from collections.abc import Sequence

from werdict.evaluation.job import Job
from werdict.evaluation.systems import System
from werdict.reporting import summary
from werdict.reporting.escaping import escape_controls

# Nothing in such a text is markup, a link, a mention or an emoji.
_PLAIN = re.compile(r"(?!.*www\.)(?:[^\W_]|[ .,%()+=/-]|(?<=[^\W_])_(?=[^\W_])|<(?=0))*", re.I)


def summary_markdown(job: Job, systems: Sequence[System], title: str | None) -> str:
    """Returns the summary as Markdown: the tables, and then the notes and the settings."""
    blocks = [f"### {_text(title)}"] if title else []
    for header, rows in summary.tables(systems, with_group_intervals=True):
        rule = "|:--|" + "--:|" * (len(header) - 1)
        blocks.append("\n".join([_row(header), rule, *map(_row, rows)]))
    lines = [*summary.notes(job, systems), *summary.settings_lines(systems)]
    footer = "\n".join(map(escape_controls, lines))
    fence = _fence(footer, 3)
    return "\n\n".join([*blocks, f"{fence}text\n{footer}\n{fence}\n"])


def _row(cells: Sequence[str]) -> str:
    """Formats one row of a Markdown table."""
    return "| " + " | ".join(_text(cell).replace("|", "\\|") for cell in cells) + " |"


def _text(text: str) -> str:
    """Puts unsafe text in a code span, since GitHub links `@name` even after a backslash."""
    text = escape_controls(text)
    if _PLAIN.fullmatch(text):
        return text
    fence, padding = _fence(text, 1), " " * ("`" in text)
    return f"{fence}{padding}{text}{padding}{fence}"


def _fence(text: str, shortest: int) -> str:
    """Returns a run of backticks that is longer than any in `text`."""
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
