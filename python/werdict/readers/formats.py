"""The table of formats. A new format is a row here and a function from `Source` to `Segments`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from werdict.readers.source import Source


class Format(NamedTuple):
    """A kind of file, and how a file of that kind is known when the user does not say."""

    reader: str
    """`module:function` in this package. It is imported on first use."""
    suffixes: tuple[str, ...] = ()
    opening: str | None = None
    """A pattern that the start of the content matches, whatever the file is called."""
    keys: tuple[str, ...] = ()
    """JSON whose rows have all of these keys is in this format."""

    def read(self, source: Source) -> Any:
        """The file's `Segments`, or a `Table` whose columns are yet to be chosen."""
        return _function(self.reader)(source)


@cache
def _function(name: str) -> Any:
    module, function = name.split(":")
    return getattr(import_module(f"werdict.readers.{module}"), function)


_CTM_LINE = (
    r"\S+[ \t]+\S+[ \t]+(?=\S*[ \t]*\S*[.*])([\d.*]+[ \t]+){2}\S+([ \t]+[-\d.NA<>*]+.*)?[ \t]*"
)

_STM_LINE = r"(\S+[ \t]+){3}\d+\.\d+[ \t]+\d+\.\d+([ \t].*)?"

FORMATS: dict[str, Format] = {
    "lines": Format("keyed:read_plain"),
    "kaldi": Format("keyed:read_kaldi"),
    "trn": Format("keyed:read_trn", (".trn",)),
    "ctm": Format("keyed:read_ctm", (".ctm",), rf"({_CTM_LINE}(\n|\Z))+\Z"),
    "stm": Format("stm:read_stm", (".stm",), rf"(;;.*\n)*({_STM_LINE}(\n;;.*)*(\n|\Z))+\Z"),
    "nlp": Format("nlp:read_nlp", (".nlp",), r"token\|speaker\|"),
    "timed": Format("keyed:read_timed", (), r"(.*\n){0,3}\[ *\d[\d:.,]*s? *--?> *\d"),
    "csv": Format("delimited:read_delimited", (".csv",)),
    "tsv": Format("delimited:read_delimited", (".tsv",)),
    "jsonl": Format("json_tables:read_json_rows", (".jsonl", ".ndjson")),
    "json": Format("json_tables:read_json", (".json",), r'(\[\s*)?\{\s*"[^"\n]*"\s*:'),
    "parquet": Format("parquet:read_parquet", (".parquet", ".pq")),
    "srt": Format("subtitles:read_srt", (".srt",), r"(.*\n)?\d+:\d\d:\d\d[,.]\d+ *-->"),
    "vtt": Format("subtitles:read_vtt", (".vtt",), r"WEBVTT(\s|\Z)"),
    "icefall": Format("toolkits:read_icefall", (), r".+:\s+ref=.*\n.+:\s+hyp="),
    "seglst": Format("seglst:read_seglst"),
    "lhotse": Format("toolkits:read_lhotse", keys=("id", "supervisions")),
}
BY_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes}


class _Refusal(NamedTuple):
    suffixes: tuple[str, ...]
    opening: str | None
    message: str


def _convert_to(formats: str) -> str:
    return f"this format is not read; convert it to {formats}"


_REFUSALS = (
    _Refusal((".xlsx", ".xls", ".ods", ".numbers"), None, _convert_to("CSV")),
    _Refusal(
        (".ass", ".ssa", ".sbv", ".ttml", ".dfxp"),
        r"\[Script Info\]|\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+\n",
        _convert_to("SRT or WebVTT"),
    ),
    _Refusal((".rtf", ".doc", ".docx", ".odt", ".pdf"), r"\{\\rtf", _convert_to("plain text")),
    _Refusal((".textgrid", ".eaf"), r'File type = "ooTextFile', _convert_to("plain text or CTM")),
    _Refusal(
        (".xml", ".html", ".htm", ".xhtml", ".hocr", ".trs"),
        # A tag with attributes, or one that is closed by a later one, is no token like `<unk>`.
        r"(?is)<(\?xml|!doctype|!--|html|[\w:.-]+\s+[\w:.-]+\s*=\s*[\"']|(?!s>)([\w:.-]+)>(\s*<\w.*</|.*</\2>))",
        "XML and HTML are markup, not speech; convert it to plain text, SRT or WebVTT",
    ),
    _Refusal(
        (".rttm",),
        r"(SPEAKER|SPKR-INFO)\s+\S+\s+\d+\s+[\d.<]",
        "RTTM holds speakers and times but no words; give transcripts, such as STM, SegLST or CTM",
    ),
)
REFUSED_SUFFIXES = {suffix: each.message for each in _REFUSALS for suffix in each.suffixes}

_OPENING_LINES = 30
_LONGEST_OPENING_LINE = 1000


def format_by_name(source: Source) -> str | None:
    """The format that the user gave, or that the suffix names."""
    if source.options.format is None and source.suffix in REFUSED_SUFFIXES:
        raise source.error(REFUSED_SUFFIXES[source.suffix])
    return source.options.format or BY_SUFFIX.get(source.suffix)


def _opening(source: Source) -> str:
    """The first lines, or nothing if they lack every mark that an opening has, as speech does."""
    lines = source.sample[:_OPENING_LINES]
    opening = "\n".join([line[:_LONGEST_OPENING_LINE] for line in lines])
    return opening if re.search(r"[<[{=:*\d]|WEBVTT", opening) else ""


def refusal_by_content(source: Source) -> str | None:
    """Why the file is not read, if it starts as a format does that holds more than speech."""
    opening = _opening(source)
    found = (it.message for it in _REFUSALS if it.opening and re.match(it.opening, opening))
    return next(found, None) if opening else None


def format_by_content(source: Source) -> str | None:
    """`None` leaves plain lines, Kaldi and `trn`, which it may take several files to tell."""
    opening = _opening(source)
    for name, format in FORMATS.items() if opening else ():
        if format.opening and re.match(format.opening, opening):
            # Language models have been seen to begin a transcript with a scrap of JSON.
            is_scrap = source.suffix == ".txt" and source.sample[0][-1] not in "{[,]}"
            return None if name == "json" and is_scrap else name
    return None


def format_by_keys(keys: Iterable[str]) -> str | None:
    """The format whose JSON has rows with these keys, if one has."""
    present = set(keys)
    return next((name for name, it in FORMATS.items() if it.keys and present >= set(it.keys)), None)
