"""What the user asked for, and the combinations that make no sense."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from click import UsageError

from werdict.cli.overwriting import check_outputs
from werdict.readers.pairing import Missing

if TYPE_CHECKING:
    from decimal import Decimal

PER_PAIR_SUFFIXES = (".csv", ".tsv", ".jsonl")
# The functions of `werdict.meetings`, which is too slow to import for a list of names.
MEETING_METRICS = (
    "tcpwer",
    "cpwer",
    "tcorcwer",
    "orcwer",
    "ditcpwer",
    "dicpwer",
    "wder",
    "segment_wer",
)


class Request(NamedTuple):
    tables: tuple[str, ...]
    references: tuple[str, ...]
    hypotheses: tuple[str, ...]
    cer: bool
    align: bool
    whole: bool
    units: tuple[str, ...]
    normalizers: tuple[str, ...]
    language: str | None
    language_col: str | None
    replace: str | None
    spaces: str | None
    skip_empty: bool
    costs: str
    merge_compounds: bool
    metric: str | None
    collar: float | None
    uem: str | None
    optional_words: bool
    fragments: bool
    failures: bool
    numbers: bool
    terms: str | None
    by: tuple[str, ...]
    blocks: str | None
    names: tuple[str, ...]
    baseline: str | None
    ref_col: str | None
    hyp_cols: tuple[str, ...]
    id_cols: tuple[str, ...]
    system_col: str | None
    formats: tuple[str, ...]
    encodings: tuple[str, ...]
    missing: Missing
    summary: bool
    json: bool
    markdown: bool
    per_pair: str | None
    report: str | None
    title: str | None
    audio: str | None
    fail_above: Decimal | None
    fail_if_worse: bool

    @property
    def paths(self) -> tuple[str, ...]:
        return self.tables or (*self.references, *self.hypotheses)

    @property
    def side_files(self) -> list[str]:
        return [path for path in (self.terms, self.replace, self.uem) if path is not None]

    def wants_summary(self, systems: int) -> bool:
        """A bare rate cannot answer these, and `-a` and `--json` are answers of their own."""
        implied = (self.tables or systems > 1) and not self.align
        asked = self.summary or self.by or self.terms or self.blocks
        has_figures = self.failures or self.numbers or self.markdown
        has_other_rates = len(set(self.units)) > 1 or len(set(self.normalizers)) > 1
        return bool(implied or asked or has_figures or has_other_rates) and not self.json

    def check(self) -> None:
        if self.tables and (self.references or self.hypotheses):
            raise UsageError(
                f"{self.tables[0]!r} has no flag: give a table with both sides, or -r and -h, "
                "but not both; each hypothesis needs its own -h"
            )
        if not self.tables and not (self.references and self.hypotheses):
            raise UsageError("give a table with both sides, or both -r and -h")
        if "" in (*self.paths, *self.side_files):
            raise UsageError("a path is empty")
        if len(self.references) > 1:
            raise UsageError("-r can be given only once")
        if [*self.paths, *self.side_files].count("-") > 1:
            raise UsageError("only one file can be standard input")
        per_file = {
            "--format": self.formats,
            "--id-col": self.id_cols,
            "--encoding": self.encodings,
        }
        for flag, values in per_file.items():
            # The last encoding may be that of the terms and the replacements.
            if len(values) > len(self.paths) + (flag == "--encoding" and bool(self.side_files)):
                raise UsageError(f"{flag} is given more often than there are files")
        for unit in self.units if self.cer else ():
            if unit != "char":
                raise UsageError(f"-c means --unit char, so it cannot go with --unit {unit}")
        if self.merge_compounds and (self.cer or {"char", "grapheme"} & set(self.units)):
            raise UsageError("--merge-compounds joins words, so it needs --unit word or mixed")
        if self.language is not None and self.language_col is not None:
            raise UsageError("give --language or --language-col, not both")
        if self.whole and self.language_col:
            raise UsageError("-g makes a single pair, so it cannot go with --language-col")
        if self.json and (self.align or self.summary):
            raise UsageError("--json cannot go with -a or --summary")
        if self.markdown and (self.align or self.json):
            raise UsageError("--markdown cannot go with -a or --json")
        if self.audio is not None and self.report is None:
            raise UsageError("--audio is for the report, so it needs --report")
        if self.title is not None and not (self.report or self.markdown):
            raise UsageError("--title needs --report or --markdown")
        if len(set(self.names)) < len(self.names) or not all(map(str.strip, self.names)):
            raise UsageError("each --name must be different, and not empty")
        if self.metric and self.tables:
            raise UsageError("--metric needs a file for each side, with -r and -h")
        if self.whole and self.fail_if_worse:
            raise UsageError("-g makes a single pair, on which --fail-if-worse can test nothing")
        if self.whole and (self.by or self.blocks):
            raise UsageError("-g makes a single pair, so it cannot go with --by or --blocks")
        if self.per_pair and Path(self.per_pair).suffix.lower() not in (*PER_PAIR_SUFFIXES, ""):
            raise UsageError(f"--per-pair writes one of {', '.join(PER_PAIR_SUFFIXES)}")
        check_outputs((*self.paths, *self.side_files), self.per_pair, self.report)
