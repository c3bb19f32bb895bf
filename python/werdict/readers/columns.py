"""Which column of a table holds what: one choice for files, data frames and data sets."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from werdict.readers.messages import listed
from werdict.readers.source import ReadOptions, Source


class Role(NamedTuple):
    name: str
    option: str
    tiers: tuple[tuple[str, ...], ...]
    """Folded column names. A tier counts only if no column has a name from those before it."""


# These do not say which side they hold.
EITHER_SIDE = ("text", "sentence", "transcript", "transcription", "wrd")
# These name a recording, which several rows may share.
AUDIO_NAMES = ("audio_filepath", "audio_path", "path", "file", "filename", "file_name")
# What pandas calls the index that it wrote without a name.
UNNAMED_INDEX = "Unnamed: 0"

REFERENCE = Role(
    "reference",
    "ref_col",
    (
        ("ref", "reference", "text", "sentence"),
        ("references", "ref_text", "reference_text", "gold", "gold_text", "ground_truth"),
        EITHER_SIDE,
    ),
)
HYPOTHESIS = Role(
    "hypothesis",
    "hyp_col",
    (
        ("hyp", "hypothesis", "prediction", "pred_text"),
        ("hypotheses", "hyp_text", "hypothesis_text", "predictions", "pred", "predicted_text"),
    ),
)
# In a file that holds hypotheses alone, `text` is the hypothesis.
LONE_HYPOTHESIS = HYPOTHESIS._replace(tiers=(*HYPOTHESIS.tiers, EITHER_SIDE))
ID = Role(
    "id",
    "id_col",
    (("id",), ("utt_id", "utterance_id", "uttid", "utt", "segment_id", "audio_id"), AUDIO_NAMES),
)
SYSTEM = Role("system", "system_col", (("system",),))


def fold(name: Any) -> str:
    return "_".join(str(name).casefold().replace("-", " ").split())


def names_of(*roles: Role) -> set[str]:
    return {name for role in roles for tier in role.tiers for name in tier}


def expected_names(options: ReadOptions) -> set[str]:
    """The folded names by which a header is known."""
    given = *options.text_cols, options.id_col, options.system_col
    return names_of(REFERENCE, HYPOTHESIS, ID) | {fold(name) for name in given if name}


def matching(names: Sequence[str], wanted: str) -> list[str]:
    """The columns with exactly this name or, failing that, with this name in another spelling."""
    exact = [name for name in names if name == wanted]
    return exact or [name for name in names if fold(name) == fold(wanted)]


def find_column(
    source: Source, names: Sequence[str], role: Role, given: str | None, taken: Sequence[str] = ()
) -> str | None:
    """The column that the user named, or else the one not `taken` that has a usual name."""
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
    found = find_column(source, names, role, given, taken)
    if found is None:
        raise source.error(
            f"no column has a usual name for the {role.name} ({', '.join(role.tiers[0])}): "
            f"choose one with {source.spell(role.option)}; {columns_found(names)}"
        )
    return found


def side_columns(source: Source, names: Sequence[str]) -> list[str]:
    """The reference column, and then the hypothesis columns, of a table that has both."""
    options = source.options
    chosen = [require_column(source, names, HYPOTHESIS, name) for name in options.hyp_cols]
    reference = require_column(source, names, REFERENCE, options.ref_col, chosen)
    return [reference, *(chosen or [require_column(source, names, HYPOTHESIS, None, [reference])])]


def columns_found(names: Sequence[str]) -> str:
    return f"the columns are {listed(names, 40)}" if names else "there are no columns"


def has_header(lines: Sequence[str]) -> str | None:
    """`csv` or `tsv`, if the first of a file's lines names the columns of a table."""
    first = lines[0][:2000] if lines else ""
    if not any(mark in first for mark in ",;|\t"):
        return None
    cells = {fold(cell.strip('"')) for cell in re.split("[,;|\t]", first)}
    if not cells & names_of(REFERENCE, HYPOTHESIS):
        return None
    # A line of Kaldi's format may have a tab too, but its id has a digit.
    if re.fullmatch(r"\D*\t\D*", first) and len(lines) > 1 == len({it.count("\t") for it in lines}):
        return "tsv"
    is_header = "id" in cells or cells & set(ID.tiers[1]) or cells & names_of(HYPOTHESIS)
    return "csv" if is_header and len(cells & names_of(REFERENCE, HYPOTHESIS, ID)) > 1 else None
