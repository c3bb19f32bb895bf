"""Which files of a folder are its transcripts, and what they hold."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NoReturn

from werdict.readers import line_fields
from werdict.readers.formats import (
    BY_SUFFIX,
    REFUSED_SUFFIXES,
    format_by_content,
    refusal_by_content,
)
from werdict.readers.joining import whole_text
from werdict.readers.labels import have_labels, note_speakers, split_speakers
from werdict.readers.messages import counted, listed
from werdict.readers.segments import LazyColumn, Segments, as_list, has_none
from werdict.readers.sides import Side, read_side, recognize, refusal
from werdict.readers.source import Source, split_name
from werdict.readers.table import Table

_TEXT_SUFFIXES = ("", ".txt", ".text", ".lab", ".ref", ".hyp")
# What Dask and Spark write beside the parts of a table.
_BOOKKEEPING = ("_SUCCESS", "_metadata", "_common_metadata")
# Of files that say the same, the first of these has the most to say about times and speakers.
_RICHEST = (".json", ".vtt", ".srt", ".tsv", ".csv")
_POOLED_LINES = 2000


def transcript_files(folder: Source) -> dict[str, list[Source]]:
    """By stem, which is the file's path in the folder, without the suffix."""
    format = folder.options.format
    by_stem: dict[str, list[Source]] = defaultdict(list)
    left_out = []
    for name, path in sorted(_visible_files(folder.path or ""), key=lambda it: it[0].split("/")):
        stem, suffix = split_name(name)
        if suffix in _TEXT_SUFFIXES or (
            suffix in BY_SUFFIX and format in (None, BY_SUFFIX[suffix])
        ):
            by_stem[stem].append(Source(path, folder.options, folder))
        else:
            left_out.append(name.rpartition("/")[2])
    if not by_stem:
        refused = (name for name in left_out if split_name(name)[1] in REFUSED_SUFFIXES)
        why = [f"; {name}: {REFUSED_SUFFIXES[split_name(name)[1]]}" for name in refused][:1]
        raise folder.error("there are no transcript files in this folder" + "".join(why))
    if left_out:
        folder.reading.left_out.append(f"files not read as transcripts: {listed(left_out, 3)}")
    for files in by_stem.values() if format in BY_SUFFIX.values() else ():
        files[:] = [file for file in files if file.suffix not in _TEXT_SUFFIXES] or files
    return by_stem


def _visible_files(folder: str) -> Iterator[tuple[str, str]]:
    """Each file's name in the folder, with `/` between its parts, and its path."""

    def fail(error: OSError) -> NoReturn:
        raise error

    for parent, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        within = os.path.relpath(parent, folder).replace(os.sep, "/")
        prefix, start = "" if within == "." else f"{within}/", os.path.join(parent, "")  # noqa: PTH118
        for name in names:
            if not name.startswith(".") and name not in _BOOKKEEPING:
                yield prefix + name, start + name


def read_folder(folder: Source, *, is_reference: bool) -> list[Side]:
    """Each system's files, with the ids and times that they have."""
    by_stem = transcript_files(folder)
    formats = _formats([source for files in by_stem.values() for source in files])
    systems: dict[str | None, dict[str, Segments]] = defaultdict(dict)
    chosen = []
    for stem, files in by_stem.items():
        read = [read_side(source, formats[source], is_reference=is_reference) for source in files]
        sides = read[0] if len(read) == 1 else _richest(folder, read)
        chosen.append(sides[0].source)
        for side in sides:
            systems[side.system][stem] = side.segments
    _sum_up(folder, chosen)
    if len(chosen) < len(formats):
        repeats = counted(len(formats) - len(chosen), "file")
        folder.reading.left_out.append(f"{repeats} with the same name and words as another")
    for files_read in systems.values():
        _split_names(folder, list(files_read.values()))
    return [Side(folder, files_read, system) for system, files_read in systems.items()]


def _formats(sources: Sequence[Source]) -> dict[Source, str]:
    """One line shows little, so the files that have no more are judged together."""
    formats: dict[Source, str] = {}
    lone, pool = [], []
    for source in sources:
        is_named = source.options.format or source.suffix in BY_SUFFIX
        if (
            not is_named
            and len(source.sample) <= 1
            and not (format_by_content(source) or refusal_by_content(source))
        ):
            lone.append(source)
            pool += source.sample
        elif isinstance(found := recognize(source), str):
            formats[source] = found
        elif found and not found.is_faint:
            raise refusal(found, [source])
        else:
            formats[source] = "lines"
    keyed = next((source for source, format in formats.items() if format in ("kaldi", "trn")), None)
    step = len(pool) // _POOLED_LINES + 1
    finding = line_fields.examine(pool[::step] + (keyed.sample[:1] if keyed and pool else []))
    if finding and not (finding.is_certain or finding.is_faint):
        raise refusal(finding, lone)
    format = finding.formats[0] if finding and finding.is_certain else "lines"
    return formats | dict.fromkeys(lone, format)


def _split_names(folder: Source, files: list[Segments]) -> None:
    """Names before the text show as labels only when the files of one line are seen together."""
    lone = [
        it for it in files if len(it) == 1 and it.id is it.speaker is None and not it.continuous
    ]
    lines = [it.text[0] for it in lone if isinstance(it.text[0], str)]
    if folder.options.format is None and len(lines) == len(lone) and have_labels(lines):
        speakers, texts = split_speakers(lines)
        note_speakers(folder.reading, speakers)
        for file, speaker, text in zip(lone, speakers, texts, strict=True):
            file.speaker, file.text = [speaker], [text]


def _richest(folder: Source, files: list[list[Side]]) -> list[Side]:
    """One of the files that a recognizer wrote for a clip, provided that they say the same."""

    def letters(sides: list[Side]) -> str | None:
        if len(sides) > 1 or has_none(sides[0].segments.text):
            return None
        return "".join(str(whole_text(sides[0].segments)).split())

    if len(texts := set(map(letters, files))) > 1 or None in texts:
        sources = [sides[0].source for sides in files]
        kinds = dict.fromkeys(BY_SUFFIX.get(source.suffix, "lines") for source in sources)
        flags = " or ".join(folder.advise("format", kind) for kind in kinds)
        raise folder.error(
            f"{listed([os.path.basename(source.name) for source in sources])} have one stem, but "  # noqa: PTH119
            f"not the same words; {f'choose with {flags}' if len(kinds) > 1 else 'keep one'}"
        )
    ranks = {suffix: rank for rank, suffix in enumerate(_RICHEST)}
    return min(files, key=lambda sides: ranks.get(sides[0].source.suffix, len(ranks)))


def _sum_up(folder: Source, files: Sequence[Source]) -> None:
    """Says of the folder what was said of its files."""
    formats = dict.fromkeys(file.reading.format for file in files)
    folder.reading.format = f"folder of {', '.join(formats)}"
    noted = []
    for file in files:
        folder.reading.columns |= file.reading.columns
        folder.reading.notes += file.reading.notes[: 3 - len(folder.reading.notes)]
        noted += [(file, item) for item in file.reading.left_out]
    for file, item in noted[:3]:
        folder.reading.left_out.append(f"in {os.path.basename(file.name)}, {item}")  # noqa: PTH119
    if len(noted) > 3:
        folder.reading.left_out.append(f"{len(noted) - 3:,} more such things in its files")


def stacked(folder: Source, parts: Sequence[Table]) -> Table:
    """One table of several that have the same columns."""
    for part in parts:
        if sorted(part.names) != sorted(parts[0].names):
            raise part.source.error(f"its columns are not those of {parts[0].source.name}")
    _sum_up(folder, [part.source for part in parts])
    rows = sum(map(len, parts))

    def values(name: str) -> list[Any]:
        return [value for part in parts for value in as_list(part.columns[name])]

    def texts(name: str) -> list[Any]:
        return [text for part in parts for text in as_list(part.texts(name))]

    def places() -> list[str]:
        return [
            os.path.relpath(part.place(row), folder.path)
            for part in parts
            for row in range(len(part))
        ]

    columns = ((name, LazyColumn(rows, partial(values, name))) for name in parts[0].columns)
    return Table(folder, columns, LazyColumn(rows, places), texts)
