"""Signs that separate files would be scored or paired by the wrong column."""

from __future__ import annotations

from typing import Any

from werdict.readers.headers import REFERENCE, fold, names_of
from werdict.readers.source import InputError, ReadOptions, quoted
from werdict.readers.transcripts import Transcripts

_SAMPLED_ROWS = 100


def refuse_mistaken_columns(
    references: list[Transcripts], hypotheses: list[Transcripts], options: ReadOptions
) -> None:
    sides = [*references, *hypotheses]
    _refuse_unused_columns(sides, options)
    if options.id_col is None:
        _refuse_reordered_rows(sides)
    if not options.hyp_cols:
        for side in hypotheses:
            _refuse_copied_references(references[0], side)


def _refuse_reordered_rows(sides: list[Transcripts]) -> None:
    """Tables are not paired by position when a column that they share shows another order."""
    if all(side.ids is not None for side in sides):
        return
    first, *others = sides
    for side in others:
        for name in filter(first.columns.__contains__, side.columns):
            if first.columns[name] == side.columns[name]:
                continue
            own, theirs = (list(map(str, each.columns[name])) for each in (first, side))
            shared = set(own).intersection(theirs)
            are_ids = len(set(own)) == len(own) < 2 * len(shared)
            if are_ids and any(a != b and b in shared for a, b in zip(own, theirs, strict=False)):
                raise InputError(
                    f"{first.title} and {side.title} have the values of {quoted(name)} in "
                    "different orders: name it with --id-col to pair rows by it, or give "
                    "--id-col '' to pair them by position"
                )


def _refuse_unused_columns(sides: list[Transcripts], options: ReadOptions) -> None:
    """Whoever names a column believes that a file is a table."""
    named = options.ref_col or options.hyp_cols or options.id_col or options.system_col
    if named and not any(side.kind in ("table", "folder", "document") for side in sides):
        raise InputError(
            f"a column is named, but {sides[0].origin} and {sides[-1].origin} are not read as "
            "tables; give --format csv or --format tsv if they are"
        )


def _refuse_copied_references(reference: Transcripts, side: Transcripts) -> None:
    """Recognizers often add their output to a copy of the manifest, whose `text` would score 0."""
    if not side.columns or side.texts != reference.texts:
        return
    said = _some_words(reference.texts)
    for name, values in side.columns.items():
        is_own = side.origin == reference.origin or name not in reference.columns
        if is_own and fold(name) not in names_of(REFERENCE):
            heard = _some_words(values)
            if 2 * len(said & heard) >= max(len(said), len(heard), 1):
                raise InputError(
                    f"{side.title}: the column taken for the hypotheses is a copy of the "
                    f"references, and {quoted(name)} holds transcripts too: choose with --hyp-col"
                )


def _some_words(values: list[Any]) -> set[str]:
    texts = (value for value in values[:_SAMPLED_ROWS] if isinstance(value, str))
    return {word.strip(".,?!") for text in texts for word in text.casefold().split()}
