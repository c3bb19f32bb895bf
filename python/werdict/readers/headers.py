"""Which column of a table holds what."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from werdict.readers.source import ReadOptions, Source, listed, quoted


class Role(NamedTuple):
    name: str
    option: str
    tiers: tuple[tuple[str, ...], ...]
    """Folded column names. A tier counts only if no column has a name from those before it."""


_EITHER_SIDE = ("text", "sentence", "transcript", "transcription")
# These name a recording, which several rows may share.
AUDIO_NAMES = ("audio_filepath", "audio_path", "path", "file", "filename", "file_name")

REFERENCE = Role(
    "reference",
    "ref_col",
    (
        ("ref", "reference", "text", "sentence"),
        ("references", "ref_text", "reference_text", "gold", "gold_text", "ground_truth"),
        _EITHER_SIDE,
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
LONE_HYPOTHESIS = HYPOTHESIS._replace(tiers=(*HYPOTHESIS.tiers, _EITHER_SIDE))
ID = Role(
    "id",
    "id_col",
    (("id",), ("utt_id", "utterance_id", "uttid", "utt", "segment_id", "audio_id"), AUDIO_NAMES),
)
SYSTEM = Role("system", "system_col", (("system",),))


def fold(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").split())


def names_of(*roles: Role) -> set[str]:
    return {name for role in roles for tier in role.tiers for name in tier}


def expected_names(options: ReadOptions) -> set[str]:
    """The folded names by which a header is known."""
    given = options.ref_col, *options.hyp_cols, options.id_col, options.system_col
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
            raise source.error(f"there is no column {quoted(given)}; {columns_found(names)}")
    else:
        free = [name for name in names if name not in taken]
        by_tier = ([name for name in free if fold(name) in tier] for tier in role.tiers)
        found = next(filter(None, by_tier), [])
    if len(found) > 1 and (given or fold(found[0]) not in AUDIO_NAMES):
        raise source.error(
            f"the {role.name} could be any of {listed(found)}: "
            f"choose with {source.options.spell(role.option)}; {columns_found(names)}"
        )
    return found[0] if found else None


def require_column(
    source: Source, names: Sequence[str], role: Role, given: str | None, taken: Sequence[str] = ()
) -> str:
    found = find_column(source, names, role, given, taken)
    if found is None:
        raise source.error(
            f"no column has a usual name for the {role.name} ({', '.join(role.tiers[0])}): "
            f"choose one with {source.options.spell(role.option)}; {columns_found(names)}"
        )
    return found


def columns_found(names: Sequence[str]) -> str:
    return f"the columns are {listed(names, 40)}" if names else "there are no columns"
