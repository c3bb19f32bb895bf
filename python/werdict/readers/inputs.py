"""From the paths on a command line to each system's transcripts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from werdict.readers import id_signs, recognition
from werdict.readers.folders import transcript_files
from werdict.readers.headers import (
    LONE_HYPOTHESIS,
    REFERENCE,
    SYSTEM,
    find_column,
    matching,
    require_column,
)
from werdict.readers.keyed import read_ctm, read_kaldi, read_trn
from werdict.readers.mistakes import refuse_mistaken_columns
from werdict.readers.source import InputError, ReadOptions, Source
from werdict.readers.table import Table
from werdict.readers.tables import TABLE_FORMATS, other_columns, read_ids, read_table, side_columns
from werdict.readers.transcripts import CHANNEL_MARK, Text, Transcripts, joined

_KEYED_READERS = {"kaldi": read_kaldi, "trn": read_trn, "ctm": read_ctm}
_WHISPER_TSV = ["start", "end", "text"]
_ONE_SIDE = "give the two sides with -r and -h"

# A path, with the format that the user gave for it, if any.
Input = tuple[str, str | None]


def read_both_sides(
    inputs: Sequence[Input], options: ReadOptions
) -> tuple[list[Transcripts], list[Transcripts]]:
    """The references and the hypotheses of each system, from tables that have both."""
    references, hypotheses = [], []
    for path, given in inputs:
        source = Source(path, options)
        format = given or recognition.format_by_name(source)
        if format not in (None, *TABLE_FORMATS) or (path != "-" and Path(path).is_dir()):
            raise source.error(f"this holds one side only: {_ONE_SIDE}")
        try:
            table = read_table(source, format)
            reference, hypothesis_columns = side_columns(table)
        except InputError as error:
            if format is None and len(inputs) > 1:
                raise InputError(f"{error}; if this is not a table, {_ONE_SIDE}") from None
            raise
        said, *heard = _split_table(table, [reference, *hypothesis_columns], len(inputs) == 1)
        references += said
        hypotheses += _named_by_column(hypothesis_columns, heard)
    return references, hypotheses


def read_separate_sides(
    inputs: Sequence[Input], options: ReadOptions
) -> tuple[list[Transcripts], list[Transcripts]]:
    """As `read_both_sides`, where the first input is the reference and the rest are hypotheses."""
    read: dict[int, list[Transcripts]] = {}
    undecided: dict[int, Source] = {}
    for place, (path, given) in enumerate(inputs):
        if path != "-" and Path(path).is_dir():
            read[place] = [_read_folder(Path(path), given, options, place == 0)]
            continue
        source = Source(path, options)
        if format := given or _certain_format(source):
            read[place] = _read_side(source, format, place == 0)
        else:
            undecided[place] = source
    known = [side for sides in read.values() for side in sides if side.ids]
    for place, source in list(undecided.items()):
        if known and (format := id_signs.format_that_gives(source, _bare_ids(known[0]))):
            read[place] = _read_side(undecided.pop(place), format, place == 0)
    id_signs.refuse_possible_ids(list(undecided.values()))
    for place in list(undecided):
        read[place] = _read_side(undecided.pop(place), "lines", place == 0)
    hypotheses = [side for place in range(1, len(inputs)) for side in read[place]]
    refuse_mistaken_columns(read[0], hypotheses, options)
    # A group is a fact about what was said, so the reference's column of that name wins.
    shadowed = read[0][0].columns if read[0][0].system is None else {}
    return read[0], [
        side._replace(columns={k: v for k, v in side.columns.items() if k not in shadowed})
        for side in hypotheses
    ]


def _certain_format(source: Source) -> str | None:
    return recognition.format_by_name_or_start(source) or id_signs.certain_id_format(source)


def _bare_ids(side: Transcripts) -> list[str]:
    return [name.partition(CHANNEL_MARK)[0] for name in side.ids or ()]


def _read_side(source: Source, format: str, is_reference: bool) -> list[Transcripts]:
    if format == "lines":
        return [Transcripts(source.name, "lines", source.lines())]
    if format in _KEYED_READERS:
        return [_KEYED_READERS[format](source)]
    if (document := _read_document(source, format)) is not None:
        return [Transcripts(source.name, "document", [document])]
    table, options = read_table(source, format), source.options
    if table.names == _WHISPER_TSV and None not in (texts := table.texts("text")):
        return [Transcripts(source.name, "document", [joined(texts)])]
    if is_reference:
        if options.system_col and not matching(table.names, options.system_col):
            source.options = options._replace(system_col="")  # Only hypotheses need one.
        column = require_column(source, table.names, REFERENCE, options.ref_col)
        return _split_table(table, [column])[0]
    columns = [
        require_column(source, table.names, LONE_HYPOTHESIS, name)
        for name in options.hyp_cols or [None]
    ]
    return _named_by_column(columns, _split_table(table, columns))


def _read_document(source: Source, format: str) -> str | None:
    if format not in ("srt", "vtt", "json"):
        return None
    from werdict.readers.documents import read_srt, read_vtt, read_whisper

    return {"srt": read_srt, "vtt": read_vtt, "json": read_whisper}[format](source)


def _split_table(
    table: Table, text_columns: list[str], only_input: bool = False
) -> list[list[Transcripts]]:
    """For each of the text columns, the rows of each system."""
    source = table.source
    system = find_column(source, table.names, SYSTEM, source.options.system_col, text_columns)
    id_column, ids = read_ids(table, tuple(text_columns))
    shared = Transcripts(
        source.name, "table", [], ids, table.locate, other_columns(table, id_column, *text_columns)
    )
    if system is None:
        # Rows may share an audio path, which does no harm where nothing is paired by it.
        if only_input and ids and id_column is None and len(set(ids)) < len(ids):
            shared = shared._replace(ids=None)
        return [[shared._replace(texts=table.texts(name))] for name in text_columns]
    rows: dict[str, list[int]] = defaultdict(list)
    for row, name in enumerate(table.labels(system)):
        rows[name].append(row)
    return [
        [whole._replace(system=name).take(its_rows) for name, its_rows in rows.items()]
        for whole in (shared._replace(texts=table.texts(name)) for name in text_columns)
    ]


def _named_by_column(columns: list[str], sides: list[list[Transcripts]]) -> list[Transcripts]:
    if len(columns) == 1:
        return sides[0]
    return [
        side._replace(system=column if side.system is None else f"{side.system} {column}")
        for column, systems in zip(columns, sides, strict=True)
        for side in systems
    ]


def _read_folder(
    folder: Path, given: str | None, options: ReadOptions, is_reference: bool
) -> Transcripts:
    """A document per file."""
    files = transcript_files(folder, given)
    texts = [_read_whole(Source(path, options), given, is_reference) for path in files.values()]
    names = [str(path.relative_to(folder)) for path in files.values()]
    return Transcripts(str(folder), "folder", texts, list(files), names.__getitem__)


def _read_whole(source: Source, given: str | None, is_reference: bool) -> Text:
    format = given or _certain_format(source)
    if format is None:
        id_signs.refuse_possible_ids([source])
    side, *others = _read_side(source, format or "lines", is_reference)
    if others:
        raise source.error("a file in a folder is one document, and this has several systems")
    if None in side.texts:
        raise InputError(f"{side.place(side.texts.index(None))}: the text is null or absent")
    return joined(side.texts)
