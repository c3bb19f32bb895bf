"""What the user asked for, and the combinations that make no sense."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from click import UsageError

from werdict.readers.headers import HYPOTHESIS, REFERENCE, names_of
from werdict.readers.inputs import Input
from werdict.readers.pairing import Missing
from werdict.readers.source import ReadOptions

if TYPE_CHECKING:
    from decimal import Decimal

PER_PAIR_SUFFIXES = (".csv", ".tsv", ".jsonl")


class Request(NamedTuple):
    tables: tuple[str, ...]
    references: tuple[str, ...]
    hypotheses: tuple[str, ...]
    cer: bool
    align: bool
    whole: bool
    unit: str | None
    normalize: str | None
    language: str | None
    costs: str
    merge_compounds: bool
    terms: str | None
    by: tuple[str, ...]
    blocks: str | None
    ref_col: str | None
    hyp_cols: tuple[str, ...]
    id_col: str | None
    system_col: str | None
    formats: tuple[str, ...]
    encoding: str | None
    missing: Missing
    summary: bool
    json: bool
    per_pair: str | None
    report: str | None
    fail_above: Decimal | None

    @property
    def paths(self) -> tuple[str, ...]:
        return self.tables or (*self.references, *self.hypotheses)

    @property
    def inputs(self) -> list[Input]:
        """The last format also serves the paths after it."""
        formats = self.formats or (None,)
        return [(path, formats[min(at, len(formats) - 1)]) for at, path in enumerate(self.paths)]

    @property
    def read_options(self) -> ReadOptions:
        columns = self.ref_col, self.hyp_cols, self.id_col, self.system_col
        return ReadOptions(self.encoding, None, *columns, from_command=True)

    @property
    def scoring(self) -> dict[str, Any]:
        """Keyword arguments for `score()`."""
        return {
            "unit": self.unit or ("char" if self.cer else "word"),
            "normalize": None if self.normalize == "none" else self.normalize,
            "language": self.language,
            "costs": self.costs,
            "merge_compounds": self.merge_compounds,
        }

    def wants_summary(self, systems: int) -> bool:
        """A bare rate cannot answer these, and `-a` and `--json` are answers of their own."""
        implied = (self.tables or systems > 1) and not self.align
        asked = self.summary or self.by or self.terms or self.blocks
        return bool(implied or asked) and not self.json

    def check(self) -> None:
        if self.tables and (self.references or self.hypotheses):
            raise UsageError(
                f"{self.tables[0]!r} has no flag: give a table with both sides, or -r and -h, "
                "but not both; each hypothesis needs its own -h"
            )
        if not self.tables and not (self.references and self.hypotheses):
            raise UsageError("give a table with both sides, or both -r and -h")
        if "" in (*self.paths, self.terms):
            raise UsageError("a path is empty")
        if len(self.references) > 1:
            raise UsageError("-r can be given only once")
        if [*self.paths, self.terms].count("-") > 1:
            raise UsageError("only one file can be standard input")
        if len(self.formats) > len(self.paths):
            raise UsageError("--format is given more often than there are files")
        if self.cer and self.unit not in (None, "char"):
            raise UsageError(f"-c means --unit char, so it cannot go with --unit {self.unit}")
        if self.merge_compounds and self.scoring["unit"] not in ("word", "mixed"):
            raise UsageError("--merge-compounds joins words, so it needs --unit word or mixed")
        if self.json and (self.align or self.summary):
            raise UsageError("--json cannot go with -a or --summary")
        if self.whole and (self.by or self.blocks):
            raise UsageError("-g makes a single pair, so it cannot go with --by or --blocks")
        if self.per_pair and Path(self.per_pair).suffix.lower() not in (*PER_PAIR_SUFFIXES, ""):
            raise UsageError(f"--per-pair writes one of {', '.join(PER_PAIR_SUFFIXES)}")
        self._check_outputs()

    def _check_outputs(self) -> None:
        others = [Path(path) for path in (*self.paths, self.terms) if path]
        for flag, name in (("--per-pair", self.per_pair), ("--report", self.report)):
            if name is None:
                continue
            path = Path(name)
            if name == "-" or path.is_dir():
                raise UsageError(f"{flag} needs the name of a file, not {name!r}")
            if any(_overwrites(path, other) for other in others):
                raise UsageError(f"{flag} would overwrite {name!r}, which this command also uses")
            others.append(path)
        # In `werdict --report a.csv b.csv`, the first table is taken for the report's name.
        report = Path(self.report or "")
        if report.is_file() and report.suffix.lower() not in (".html", ".htm", ""):
            raise UsageError(f"--report would overwrite {self.report!r}, which is not a web page")
        if self.per_pair and _is_unscored_table(Path(self.per_pair)):
            raise UsageError(f"--per-pair would overwrite {self.per_pair!r}, which has transcripts")


def _is_unscored_table(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open(errors="replace") as file:
        names = set(re.findall(r"\w+", file.readline().lower()))
    return bool(names & names_of(REFERENCE, HYPOTHESIS)) and "reference_length" not in names


def _overwrites(output: Path, other: Path) -> bool:
    if not output.exists():
        return output.absolute() == other.absolute()
    in_folder = other.is_dir() and output.resolve().is_relative_to(other.resolve())
    return in_folder or (other.exists() and output.is_file() and output.samefile(other))
