"""Refuses output files that would replace somebody's data."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from click import UsageError

_LONGEST_FIRST_LINE = 1 << 26


def check_outputs(inputs: Iterable[str | None], per_pair: str | None, report: str | None) -> None:
    """Raises a `UsageError` unless each output is new, or is what that flag wrote before."""
    others = [Path(path) for path in inputs if path]
    for flag, name in (("--per-pair", per_pair), ("--report", report)):
        if name is None:
            continue
        path = Path(name)
        if name == "-" or path.is_dir():
            raise UsageError(f"{flag} needs the name of a file, not {name!r}")
        if any(_overwrites(path, other) for other in others):
            raise UsageError(f"{flag} would overwrite {name!r}, which this command also uses")
        others.append(path)
    # In `werdict --report a.csv b.csv`, the first table is taken for the report's name.
    page = Path(report or "")
    if _has_content(page) and page.suffix.lower() not in (".html", ".htm", ""):
        raise UsageError(f"--report would overwrite {report!r}, which is not a web page")
    if per_pair and _has_content(table := Path(per_pair)):
        from werdict.reporting.per_pair import is_per_pair_table

        if not is_per_pair_table(_first_line(table)):
            raise UsageError(
                f"--per-pair would overwrite {per_pair!r}, which has transcripts or other data "
                "that it did not write; name another file, or remove that one"
            )


def _has_content(path: Path) -> bool:
    # With standard output sent to a file, that file is what `/dev/stdout` leads to.
    is_device = str(path).startswith(("/dev/std", "/dev/fd/"))
    return not is_device and path.is_file() and path.stat().st_size > 0


def _first_line(path: Path) -> str:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline(_LONGEST_FIRST_LINE)


def _overwrites(output: Path, other: Path) -> bool:
    if not output.exists():
        return output.absolute() == other.absolute()
    in_folder = other.is_dir() and output.resolve().is_relative_to(other.resolve())
    return in_folder or (other.exists() and output.is_file() and output.samefile(other))
