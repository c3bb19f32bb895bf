"""Which column of a table holds what: one choice for files, data frames and data sets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from werdict.readers.messages import listed, quoted
from werdict.readers.names import (
    AUDIO_NAMES,
    EITHER_SIDE,
    HYPOTHESIS,
    ID,
    LONE_HYPOTHESIS,
    REFERENCE,
    SYSTEM,
    Role,
    columns_found,
    fold,
    is_per_pair_table,
    matching,
    names_of,
)
from werdict.readers.source import Source
from werdict.readers.table import Table

# The folded names of the columns that `Segments` knows, in order of preference.
_KNOWN_NAMES = {
    "recording": ("recording", "recording_id", "session_id", *AUDIO_NAMES),
    "channel": ("channel",),
    "speaker": ("speaker", "speaker_id", "spk_id"),
    "start": ("start", "start_time"),
    "end": ("end", "end_time"),
}
# The folded keys of a stream's log, and the values that show a result which a later one replaces.
_INTERIM = {
    **{key: {"false"} for key in ("final", "isfinal", "is_final", "end_of_turn")},
    **{key: {"true"} for key in ("ispartial", "is_partial")},
    "turn_is_formatted": {"false", "true"},
    "message_type": {"partialtranscript"},
}


class ChosenColumns(NamedTuple):
    """The columns that have a role."""

    references: Sequence[str]
    hypotheses: Sequence[str]
    id: str | None = None
    id_is_path: bool = False
    """Whether audio paths stand in for ids. They say more than that, so they stay a column."""
    system: str | None = None
    known: Mapping[str, str] = {}
    """The column for each field of `Segments` that the table has."""

    @property
    def roles(self) -> dict[str, str]:
        """The role of each chosen column, by its name."""
        roles: dict[str | None, str] = dict.fromkeys(self.references, "reference")
        roles |= {name: roles.get(name, "hypothesis") for name in self.hypotheses}
        roles |= {self.id: "id", self.system: "system"}
        return {name: role for name, role in roles.items() if name is not None}


def choose_columns(table: Table, role: str) -> ChosenColumns:
    """Chooses the columns of a table that holds the `reference`, the `hypothesis` or `both`."""
    source, names, options = table.source, table.names, table.source.options
    system, is_ours = options.system_col, is_per_pair_table(names)
    if role == "both":
        texts = side_columns(source, names, prefers_short_names=is_ours)
    elif role == "reference":
        given = "ref" if is_ours and options.ref_col is None else options.ref_col
        texts = [require_column(source, names, REFERENCE, given)]
        system = system and (system if matching(names, system) else "")  # Only hypotheses need one.
    else:
        wanted = options.hyp_cols or ["hyp" if is_ours else None]
        texts = [require_column(source, names, LONE_HYPOTHESIS, name) for name in wanted]
    if role == "hypothesis" and fold(texts[0]) not in names_of(HYPOTHESIS):
        _refuse_interim_results(table)
    free = [name for name in names if name not in texts]
    known = {
        field: found[0]
        for field, usual in _KNOWN_NAMES.items()
        if (found := [name for wanted in usual for name in matching(free, wanted)])
    }
    split = int(role != "hypothesis")
    system = find_column(source, names, SYSTEM, system, texts)
    return ChosenColumns(texts[:split], texts[split:], *find_id(table, texts), system, known)


def find_id(
    table: Table, taken: Sequence[str], *, may_have_gaps: bool = False
) -> tuple[str | None, bool]:
    """Returns the id column, and whether it is one of audio paths."""
    given = table.source.options.id_col
    name = find_column(table.source, table.names, ID, given, taken)
    is_path = not given and fold(name) in AUDIO_NAMES
    if name and not given and (is_path or may_have_gaps) and table.has_gaps(name):
        return None, False
    return name, is_path


def _refuse_interim_results(table: Table) -> None:
    """Raises if a table is the log of a stream, with interim results among its rows."""
    for name in table.names:
        wanted = _INTERIM.get(fold(name))
        if wanted and wanted <= {str(it).lower().replace("_", "") for it in table.columns[name]}:
            raise table.source.error(
                "this is the log of a stream, in which later results replace interim ones; "
                f"remove the rows in which {quoted(name)} is {min(wanted)}"
            )


def is_seglst(table: Table) -> bool:
    """Returns whether a table has SegLST's keys, and is not to be read by a usual text column."""
    options, columns = table.source.options, {fold(name): it for name, it in table.columns.items()}
    if options.text_cols or not (len(table) and {"session_id", "words"} <= columns.keys()):
        return False
    has_text = names_of(REFERENCE, LONE_HYPOTHESIS) & columns.keys()
    return not has_text or (options.wants_segments and isinstance(columns["words"][0], str))


def find_column(
    source: Source, names: Sequence[str], role: Role, given: str | None, taken: Sequence[str] = ()
) -> str | None:
    """Returns the column that the user named, or else the one not `taken` with a usual name."""
    if given == "":
        return None
    if given is not None:
        found = matching(names, given)
        if not found:
            raise source.error(f"there is no column {given!r}; {columns_found(names)}")
    else:
        free = [name for name in names if name not in taken]
        tiers = [[name for name in free if fold(name) in tier] for tier in role.tiers]
        found = next(filter(None, tiers), [])
        if found and found is tiers[0] and fold(found[0]) in EITHER_SIDE:
            # Beside `ground_truth`, `text` may well be what a recognizer wrote.
            usual = names_of(role)
            found = [name for name in free if fold(name) in usual]
    if len(found) > 1 and (given or fold(found[0]) not in AUDIO_NAMES):
        raise source.error(
            f"the {role.name} could be any of {listed(found)}: "
            f"choose with {source.spell(role.option)}; {columns_found(names)}"
        )
    return found[0] if found else None


def require_column(
    source: Source, names: Sequence[str], role: Role, given: str | None, taken: Sequence[str] = ()
) -> str:
    """Returns the column that the user named or that has a usual name, or raises if none does."""
    found = find_column(source, names, role, given, taken)
    if found is None:
        raise source.error(
            f"no column has a usual name for the {role.name} ({', '.join(role.tiers[0])}): "
            f"choose one with {source.spell(role.option)}; {columns_found(names)}"
        )
    return found


def side_columns(source: Source, names: Sequence[str], *, prefers_short_names: bool) -> list[str]:
    """Returns the reference column, and then the hypothesis columns, of a table that has both."""
    reference, hypotheses = source.options.ref_col, source.options.hyp_cols
    if prefers_short_names:
        reference = "ref" if reference is None and "ref" in names else reference
        hypotheses = hypotheses or (("hyp",) if "hyp" in names else ())
    chosen = [require_column(source, names, HYPOTHESIS, name) for name in hypotheses]
    reference = require_column(source, names, REFERENCE, reference, chosen)
    return [reference, *(chosen or [require_column(source, names, HYPOTHESIS, None, [reference])])]
