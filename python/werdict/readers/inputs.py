"""Reads the inputs: detects each one's format, parses it, and takes out what is not speech."""

from __future__ import annotations

from collections.abc import Sequence

from werdict.readers.detect.formats import (
    format_by_content,
    format_by_name,
    recognize,
    resolve_formats,
)
from werdict.readers.folders import merge_files, read_folder, stack_tables, transcript_files
from werdict.readers.formats import FORMATS, Parsed, parse
from werdict.readers.labels import without_labels
from werdict.readers.memory import read_memory
from werdict.readers.messages import InputError
from werdict.readers.sides import Side, read_file, sides_of
from werdict.readers.source import InMemory, Source, load
from werdict.readers.table import Table


def read_both_sides(sources: Sequence[Source]) -> tuple[list[Side], list[Side]]:
    """Returns the references and the hypotheses of each system, from tables that have both."""
    load(list(filter(_is_text, sources)))
    references, hypotheses = [], []
    for source in sources:
        try:
            own, *others = sides_of(source, read_table(source), "both")
        except InputError as error:
            if len(sources) > 1 and _is_text(source) and format_by_name(source) is None:
                raise InputError(f"{error}; if this is not a table, {_two_sides(source)}") from None
            raise
        references += own
        hypotheses += [side for systems in others for side in systems]
    return references, hypotheses


def read_table(source: Source) -> Parsed:
    """Parses a table, whatever it is called, or the parts of one as Dask and Spark write them."""
    parsed = None
    if isinstance(source, InMemory):
        parsed = read_memory(source)
    elif source.is_folder:
        files, left_out = transcript_files(source)
        parts = [part for same in files.values() for part in same]
        if all(FORMATS[format_by_name(part) or "lines"].is_table for part in parts):
            parsed = stack_tables(source, list(map(read_table, parts)), left_out)
    elif FORMATS[format := format_by_name(source) or format_by_content(source) or "csv"].is_table:
        parsed = parse(source, "jsonl" if format == "json" else format)._replace(title=format)
    if parsed is None or not isinstance(parsed.content, Table):
        raise source.error(f"this holds one side only: {_two_sides(source)}")
    return parsed


def _two_sides(source: Source) -> str:
    """Returns advice to give the reference and the hypothesis apart."""
    return f"give the two sides with {source.spell('reference')} and {source.spell('hypothesis')}"


def _is_text(source: Source) -> bool:
    """Returns whether an input is a file of text, and not a folder, binary or in memory."""
    is_file = not (isinstance(source, InMemory) or source.is_folder)
    return is_file and not FORMATS[format_by_name(source) or "lines"].is_binary


def read_sides(sources: Sequence[Source]) -> tuple[list[Side], list[Side]]:
    """Reads the first input as the references, and the others as the systems' hypotheses."""
    first, *others = sources
    first = first.with_options(hyp_cols=(), is_reference=True)
    sources = [first, *(it.with_options(ref_col=None) for it in others)]
    load(list(filter(_is_text, sources)))
    roles = dict.fromkeys(sources, "hypothesis") | {sources[0]: "reference"}
    # What is certain is read first, since it is the evidence for the rest.
    read: dict[Source, list[Side]] = {}
    folders, undecided = {}, {}
    for source, role in roles.items():
        if isinstance(source, InMemory):
            read[source] = [it for own in sides_of(source, read_memory(source), role) for it in own]
        elif source.is_folder:
            folders[source] = read_folder(source, role)
            read[source] = folders[source].sides
        elif isinstance(found := recognize(source), str):
            read[source] = read_file(source, found, role)
        else:
            undecided[source] = found
    files = [side for sides in read.values() for side in sides]
    if not (folders or any(side.column for side in files)):
        _refuse_named_columns(sources)
    if undecided:
        stems = [stem for folder in folders.values() for stem in folder.stems]
        formats = resolve_formats(undecided, [side.segments for side in files], stems)
        read |= {it: read_file(it, format, roles[it]) for it, format in formats.items()}
    inputs = zip(sources, without_labels([read[source] for source in sources]), strict=True)
    references, *hypotheses = (
        merge_files(source, folders[source]._replace(sides=sides)) if source in folders else sides
        for source, sides in inputs
    )
    return references, [side for sides in hypotheses for side in sides]


def _refuse_named_columns(sources: Sequence[Source]) -> None:
    """Refuses an option that names a column, where no input is read as a table."""
    options = [source.options for source in sources]
    if any(it.text_cols or it.id_col or it.system_col for it in options):
        first, *others = sources
        raise InputError(
            f"a column is named, but {first.name} and {sources[-1].name} are not read as tables; "
            f"give {first.advise('format', 'csv', others)} or "
            f"{first.advise('format', 'tsv', others)} if they are"
        )
