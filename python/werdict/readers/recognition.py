"""Which format a file is in, when its name does not say."""

from __future__ import annotations

import re

from werdict.readers.headers import HYPOTHESIS, ID, REFERENCE, fold, names_of
from werdict.readers.id_signs import begin_with_ids, first_lines
from werdict.readers.keyed import ctm_start
from werdict.readers.source import Source

SUFFIXES = {
    ".csv": "csv",
    ".ctm": "ctm",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".srt": "srt",
    ".trn": "trn",
    ".tsv": "tsv",
    ".vtt": "vtt",
}
FORMATS = ("lines", "kaldi", *sorted(set(SUFFIXES.values())))

_CONVERT_TO = {
    ".stm": "trn or CTM",
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), "CSV"),
    **dict.fromkeys((".ass", ".ssa", ".sbv", ".ttml", ".dfxp"), "SRT or WebVTT"),
    **dict.fromkeys((".rtf", ".doc", ".docx", ".odt", ".pdf"), "plain text"),
    **dict.fromkeys((".textgrid", ".eaf", ".nlp"), "plain text or CTM"),
}


def format_by_name(source: Source) -> str | None:
    if source.suffix in _CONVERT_TO:
        raise source.error(f"this format is not read; convert it to {_CONVERT_TO[source.suffix]}")
    return SUFFIXES.get(source.suffix)


def format_by_name_or_start(source: Source) -> str | None:
    """`None` leaves plain lines, Kaldi and `trn`, which it may take several files to tell."""
    named = format_by_name(source)
    if named == "tsv" and begin_with_ids(first_lines(source)):
        # With no header and two columns, this is Kaldi's format.
        return "kaldi" if all(line.count("\t") < 2 for line in first_lines(source)) else named
    if named:
        return named
    lines = first_lines(source)
    if not lines:
        return None
    if re.match(r"WEBVTT(\s|$)", lines[0]):
        return "vtt"
    if any(re.match(r"\s*\d+:\d\d:\d\d[,.]\d+ *-->", line) for line in lines[:2]):
        return "srt"
    # Language models have been seen to begin a transcript with a scrap of JSON.
    if starts_as_json(source) and (source.suffix != ".txt" or lines[0][-1] in "{[,]}"):
        return "json"
    if all(_is_ctm(line.split(None, 8)) for line in lines):
        return "ctm"
    cells = {fold(cell.strip('"')) for cell in re.split("[,;\t]", lines[0][:2000])}
    # A line of Kaldi's format may have a tab too, but its id has a digit.
    if re.fullmatch(r"\D*\t\D*", lines[0][:2000]) and cells & names_of(REFERENCE, HYPOTHESIS):
        widths = {line.count("\t") for line in lines}
        if len(lines) > 1 and len(widths) == 1:
            return "tsv"
    is_header = "id" in cells or cells & set(ID.tiers[1]) or cells & names_of(HYPOTHESIS)
    return "csv" if is_header and len(cells & names_of(REFERENCE, HYPOTHESIS, ID)) > 1 else None


def starts_as_json(source: Source) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:', source.text))


def _is_ctm(fields: list[str]) -> bool:
    return ctm_start(fields) is not None and ("." in fields[2] + fields[3] or fields[2] == "*")
