"""From the inputs to each system's transcripts: which format each is in, and which columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath, PureWindowsPath

from werdict.readers import line_fields
from werdict.readers.columns import (
    LONE_HYPOTHESIS,
    REFERENCE,
    has_header,
    matching,
    require_column,
    side_columns,
)
from werdict.readers.formats import FORMATS, format_by_content, format_by_name, refusal_by_content
from werdict.readers.joining import concatenated
from werdict.readers.line_fields import Finding
from werdict.readers.messages import InputError, Reading
from werdict.readers.segments import LazyColumn, Segments, as_list, for_core
from werdict.readers.source import File, InMemory, ReadOptions, Source, load
from werdict.readers.table import Table

_TWO_SIDED_FORMATS = ("csv", "tsv", "jsonl", "json", "parquet", "icefall")


class Side:
    """The references, or the hypotheses, of one system."""

    def __init__(
        self,
        source: Source,
        content: Segments | dict[str, Segments],
        system: str | None = None,
        column: str | None = None,
    ) -> None:
        """`content` is a file's rows, or those of each of a folder's files by its stem."""
        self.source = source
        self.system = system
        """The name that a system column or a choice of hypothesis columns gave it."""
        self.column = column
        """The table's column that has the text."""
        self.files = content if isinstance(content, dict) else None
        if not isinstance(content, dict):
            self.segments = content

    @cached_property
    def segments(self) -> Segments:
        """Every row. In a folder, a file that names no recordings is one, named by its stem."""
        parts = [in_folder(stem, part) for stem, part in (self.files or {}).items()]
        return concatenated(self.source.name, parts)

    @property
    def reading(self) -> Reading:
        return self.source.reading

    @property
    def name(self) -> str:
        return self.system or PurePath(self.source.name).name or self.source.name

    @property
    def title(self) -> str:
        """What a message calls it."""
        file = self.source.name
        return file if self.system is None else f"system {self.system!r} of {file}"


def in_folder(stem: str, part: Segments) -> Segments:
    """A file's rows, each of which says what file it is from."""
    name, rows = PurePath(part.origin).name, range(len(part))
    return replace(
        part,
        recording=[stem] * len(part) if part.recording is None else part.recording,
        line=LazyColumn(len(part), lambda: [f"{name}, {part.locate(row)}" for row in rows]),
    )


def read_segments(
    file: File, format: str | None = None, *, encoding: str | None = None
) -> Segments:
    """The rows of a file or a folder that holds one side of one system."""
    if format is not None and format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    source = Source(file, ReadOptions(encoding, format))
    (side, *others), _ = read_sides([source])
    if others:
        raise source.error("this holds several systems")
    return side.segments


def read_both_sides(sources: Sequence[Source]) -> tuple[list[Side], list[Side]]:
    """The references and the hypotheses of each system, from tables that have both."""
    load([source for source in sources if _is_text(source)])
    references, hypotheses = [], []
    for source in sources:
        try:
            table = _folder_table(source) if source.is_folder else read_table(source)
            columns = side_columns(source, table.names)
        except InputError as error:
            if len(sources) > 1 and not source.is_folder and format_by_name(source) is None:
                raise InputError(f"{error}; if this is not a table, {_one_side(source)}") from None
            raise
        source.reading.columns = {**dict.fromkeys(columns, "hypothesis"), columns[0]: "reference"}
        own, *others = table.systems(columns)
        references += _named(source, columns[:1], [own])
        hypotheses += _named(source, columns[1:], others)
    return references, hypotheses


def _one_side(source: Source) -> str:
    return f"give the two sides with {source.spell('reference')} and {source.spell('hypothesis')}"


def read_table(source: Source) -> Table:
    """A file that is known to be a table, whatever it is called."""
    format = format_by_name(source) or format_by_content(source) or "csv"
    source.reading.format = format
    if format in _TWO_SIDED_FORMATS:
        table = FORMATS["jsonl" if format == "json" else format].read(source)
        if isinstance(table, Table) and not table.names:
            raise source.error("there are no rows")
        if isinstance(table, Table):
            return table
    raise source.error(f"this holds one side only: {_one_side(source)}")


def _folder_table(folder: Source) -> Table:
    """The parts of one table, as Dask and Spark write them."""
    from werdict.readers.folders import stacked, transcript_files

    files = [source for same in transcript_files(folder).values() for source in same]
    if any(format_by_name(source) not in _TWO_SIDED_FORMATS for source in files):
        raise folder.error(f"this holds one side only: {_one_side(folder)}")
    return stacked(folder, list(map(read_table, files)))


def read_sides(sources: Sequence[Source]) -> tuple[list[Side], list[Side]]:
    """As `read_both_sides`, where the first input is the reference and the rest are hypotheses."""
    load([source for source in sources if _is_text(source)])
    read: dict[int, list[Side]] = {}
    undecided: dict[int, Finding | None] = {}
    for place, source in enumerate(sources):
        if isinstance(source, InMemory):
            from werdict.readers.memory import read_memory

            source.reading.format = "texts in memory"
            read[place] = [Side(source, read_memory(source))]
        elif source.is_folder:
            from werdict.readers.folders import read_folder

            read[place] = read_folder(source, is_reference=place == 0)
        elif isinstance(found := recognize(source), str):
            read[place] = read_side(source, found, is_reference=place == 0)
        else:
            undecided[place] = found
    known = next(filter(None, (_known_ids(sides[0]) for sides in read.values() if undecided)), None)
    for place in list(undecided) if known else ():
        source = sources[place]
        if format := _format_with_ids(source, known or ()):
            read[place] = read_side(source, format, is_reference=place == 0)
            del undecided[place]
    _refuse_unused_columns(sources, read)
    _refuse_doubts({sources[place]: finding for place, finding in undecided.items()})
    for place in undecided:
        read[place] = read_side(sources[place], "lines", is_reference=place == 0)
    return read[0], [side for place in range(1, len(sources)) for side in read[place]]


def _is_text(source: Source) -> bool:
    return not source.is_folder and format_by_name(source) != "parquet"


def recognize(source: Source) -> str | Finding | None:
    """The file's format where it is certain, and otherwise any doubt about its lines."""
    named = format_by_name(source)
    if named and (named != "tsv" or source.options.format):
        return named
    if not named and (reason := refusal_by_content(source)):
        return Finding(reason, is_explained=True)
    if not named and (format := format_by_content(source) or has_header(source.sample)):
        return format
    finding = line_fields.examine(source.sample)
    if finding and finding.is_certain:
        return finding.formats[0]
    return named or finding


def _known_ids(side: Side) -> Sequence[str]:
    parts = side.files.values() if side.files is not None else [side.segments]
    columns = [part.id if part.id is not None else part.recording for part in parts]
    names = [name for column in columns if column is not None for name in as_list(for_core(column))]
    names += side.files or ()
    if names and any(mark in names[0] for mark in "./\\"):
        names += [PureWindowsPath(name).name.partition(".")[0] for name in names]
    return list(dict.fromkeys(names))


def _format_with_ids(source: Source, known: Sequence[str]) -> str | None:
    """The format in which the file has the ids of another, and nothing else beside speech."""
    if not source.content.text(4):
        return "kaldi"  # An empty file lacks every id, which the policy for missing ones settles.
    format = line_fields.format_with_ids(source.sample, known)
    more = format and line_fields.beside_ids(source.sample, format)
    if more:
        raise refusal(more, [source])
    return format


def _refuse_doubts(findings: dict[Source, Finding | None]) -> None:
    doubted = {source: finding for source, finding in findings.items() if finding}
    is_shared = len(doubted) == len(findings) > 1
    for finding in doubted.values():
        if is_shared or not finding.is_faint:
            alike = [source for source, its in doubted.items() if its.formats == finding.formats]
            raise refusal(finding, alike)
    if shared := line_fields.examine_together([source.sample for source in findings]):
        raise refusal(shared, list(findings))


def refusal(finding: Finding, sources: Sequence[Source]) -> InputError:
    """The error for files whose lines may hold more than speech."""
    first, *others = sources
    as_words = f"{first.advise('format', 'lines', others)} if all of it is speech"
    if finding.is_explained:
        return first.error(f"{finding.problem}; or give {as_words}")
    if finding.formats:
        flags = " or ".join(first.advise("format", format, others) for format in finding.formats)
        return first.error(
            f"{finding.problem}: give {flags} to score all but the ids, or {as_words}"
        )
    return first.error(
        f"{finding.problem}: remove them, or save the file as CSV with a header that names its "
        f"columns, such as id and text; or give {as_words}"
    )


def _refuse_unused_columns(sources: Sequence[Source], read: dict[int, list[Side]]) -> None:
    """Whoever names a column believes that a file is a table."""
    options = [source.options for source in sources]
    if not any(it.text_cols or it.id_col or it.system_col for it in options):
        return
    if not any(side.column or side.files for sides in read.values() for side in sides):
        first, *others = sources
        raise InputError(
            f"a column is named, but {first.name} and {sources[-1].name} are not read as tables; "
            f"give {first.advise('format', 'csv', others)} or "
            f"{first.advise('format', 'tsv', others)} if they are"
        )


def read_side(source: Source, format: str, *, is_reference: bool) -> list[Side]:
    """One file, which may hold several systems."""
    options = source.options
    source.options = (
        options._replace(hyp_cols=()) if is_reference else options._replace(ref_col=None)
    )
    source.reading.format = format
    table = FORMATS[format].read(source)
    if isinstance(table, Segments):
        return [Side(source, table)]
    if not table.names:
        raise source.error("there are no rows")
    if "session_id" in table.names and len(table):
        from werdict.readers.seglst import from_table, is_seglst

        if is_seglst(table):
            return [Side(source, from_table(table))]
    if is_reference:
        if options.system_col and not matching(table.names, options.system_col):
            source.options = source.options._replace(system_col="")  # Only hypotheses need one.
        columns = [require_column(source, table.names, REFERENCE, options.ref_col)]
    else:
        wanted = options.hyp_cols or [None]
        columns = [require_column(source, table.names, LONE_HYPOTHESIS, name) for name in wanted]
    source.reading.columns = dict.fromkeys(columns, "reference" if is_reference else "hypothesis")
    return _named(source, columns, table.systems(columns))


def _named(
    source: Source, columns: list[str], systems: list[dict[str | None, Segments]]
) -> list[Side]:
    sides = []
    for column, by_name in zip(columns, systems, strict=True):
        for name, segments in by_name.items():
            if len(columns) > 1:
                name = column if name is None else f"{name} {column}"
            sides.append(Side(source, segments, name, column))
    return sides
