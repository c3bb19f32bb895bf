"""Writes the report and the table of pairs, and refuses to replace anybody's data with them."""

from __future__ import annotations

import csv
import json
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TextIO

from werdict._support.files import write_whole
from werdict.evaluation.job import Job
from werdict.evaluation.systems import System
from werdict.readers.names import PER_PAIR_HEADER
from werdict.reporting import per_pair, summary

_PER_PAIR_SUFFIXES = (".csv", ".tsv", ".jsonl")
# Every report has this after its title and its styles.
_REPORT_MARK = '</head>\n<body data-controls="'
_LONGEST_OPENING = 1 << 24


def write_outputs(job: Job, systems: Sequence[System]) -> str:
    """Writes the files and returns the page. That is made first, so its refusal leaves no file."""
    request, page = job.request, ""
    if request.report is not None:
        request.caller.on_step("Writing the report")
        page = _page(job, systems)
    if request.per_pair is not None:
        request.caller.on_step("Writing the pairs")
        table = per_pair.per_pair_table(job.pairs, [it.scores for it in systems], request.per_pair)
        write_whole(request.per_pair, table, overwrite=True)
    if request.report is not None:
        write_whole(request.report, [page], overwrite=True)
    return page


def _page(job: Job, systems: Sequence[System]) -> str:
    """Renders the report's HTML, with the baseline first."""
    from werdict.reporting.html.audio import find_clips
    from werdict.reporting.html.page import render_page

    ordered = sorted(systems, key=lambda system: system.baseline is not None)
    clips = None if job.request.audio is None else find_clips(job, ordered[0])
    job.pairs.notes.extend(clips.notes() if clips else ())
    readings = summary.readings(job)
    notes = [note for note in summary.notes(job, systems) if note not in readings]
    return render_page(
        ordered, title=job.request.title, notes=notes, readings=readings, clips=clips
    )


def check_outputs(job: Job) -> None:
    """Raises a `ValueError` unless each output is new, or replaces only what werdict wrote."""
    request = job.request
    table, report = request.per_pair, request.report
    is_known = Path(table or "").suffix.lower() in (*_PER_PAIR_SUFFIXES, "")
    request.refuse({"{per_pair} writes one of " + ", ".join(_PER_PAIR_SUFFIXES): not is_known})
    others = list(map(Path, [*request.paths, *request.side_files]))
    for option, name in {"per_pair": table, "report": report}.items():
        if name is None:
            continue
        path, flag = Path(name), request.caller.spell(option)
        refusal = f"{flag} would overwrite {name!r}"
        if name == "-" or path.is_dir():
            raise ValueError(f"{flag} needs the name of a file, not {name!r}")
        if any(_overwrites(path, other) for other in others):
            raise ValueError(f"{refusal}, which this command also uses")
        others.append(path)
        # With standard output sent to a file, that file is what `/dev/stdout` leads to.
        is_device = name.startswith(("/dev/std", "/dev/fd/"))
        if not is_device and path.is_file() and path.stat().st_size:
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                loss = _report_loss(file) if option == "report" else _table_loss(file, job)
            if loss:
                raise ValueError(f"{refusal}, which {loss}; name another file, or remove that one")


def _report_loss(file: TextIO) -> str | None:
    """Returns why a file must not be replaced by a report, or `None` if werdict wrote it."""
    is_ours = _REPORT_MARK in file.read(_LONGEST_OPENING)
    return None if is_ours else "is not a web page that werdict wrote"


def _table_loss(file: TextIO, job: Job) -> str | None:
    """Returns what an existing table holds that the new one would not, or `None`."""
    line = file.readline(_LONGEST_OPENING)
    # A spreadsheet may have saved it again, with another delimiter.
    delimiter = min(",;\t", key=lambda each: (line + each).index(each))
    rows: Iterable[Iterable[str]] = csv.reader([line], delimiter=delimiter)
    if line.startswith("{"):
        # In JSON Lines, any row may have a key of its own.
        rows = map(json.loads, filter(str.strip, chain([line], file)))
    try:
        # A name that a spreadsheet would run is written with a leading quote.
        names = [name.lstrip("'") for name in dict.fromkeys(chain.from_iterable(rows))]
    except (ValueError, TypeError, AttributeError, RecursionError, csv.Error):
        names = []
    if names[: len(PER_PAIR_HEADER)] != list(PER_PAIR_HEADER):
        return "has transcripts or other data that it did not write"
    ours = {name.lstrip("'") for name in per_pair.column_names(job.pairs)}
    lost = [name for name in names if name not in ours]
    return f"has the column {lost[0]!r} that it would not write" if lost else None


def _overwrites(output: Path, other: Path) -> bool:
    """Returns whether writing `output` would change the file or the folder `other`."""
    if not output.exists():
        return output.absolute() == other.absolute()
    in_folder = other.is_dir() and output.resolve().is_relative_to(other.resolve())
    return in_folder or (other.exists() and output.is_file() and output.samefile(other))
