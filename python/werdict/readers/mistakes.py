"""Signs that separate files would be paired in the wrong order, or scored by the wrong column."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from werdict import _core
from werdict.readers.columns import (
    EITHER_SIDE,
    HYPOTHESIS,
    REFERENCE,
    UNNAMED_INDEX,
    fold,
    names_of,
)
from werdict.readers.messages import InputError, quoted
from werdict.readers.order import find_misfit, likeness, spread
from werdict.readers.segments import Column, Segments, as_list, for_core, take
from werdict.readers.sides import Side


def trusts_position(sides: Sequence[Side]) -> bool:
    options = [side.source.options for side in sides]
    return any(it.format == "lines" or it.id_col == "" for it in options)


def refuse_other_order(reference: Side, hypothesis: Side, rows: Sequence[Segments]) -> None:
    """`rows` are the two sides, as they are about to be paired by position."""
    misfit = find_misfit(rows[0].text, rows[1].text)
    if misfit is None:
        return
    plain = [side.source for side in (reference, hypothesis) if side.column is None]
    if len(plain) == 2:
        remedy = plain[0].advise("format", "lines", plain)
    else:
        remedy = reference.source.spell("id_col", "")
    if misfit.is_shift:
        distance = abs(misfit.partner - misfit.row)
        problem = f"are shifted by {distance}, as by a line too many or too few"
    else:
        problem = "are in different orders"
    raise InputError(
        f"{reference.title} and {hypothesis.title} {problem}: {rows[0].locate(misfit.row)} of the "
        f"first matches {rows[1].locate(misfit.partner)} of the second, and so on; put them in "
        f"one order or give each row an id, or give {remedy} to pair them as they stand"
    )


def use_index_as_ids(sides: Sequence[Side]) -> None:
    """pandas keeps each row's index when it sorts or samples, unless it is told to number anew."""
    tables = [side.segments for side in sides if side.column is not None]
    if len(tables) < len(sides) or any(
        it.id is not None or UNNAMED_INDEX not in it.columns for it in tables
    ):
        return
    indexes = [for_core(table.columns[UNNAMED_INDEX]) for table in tables]
    if any(map(_core.first_repeat, indexes)):
        return

    def is_better(other: Segments, index: Column) -> bool:
        found = _core.find_rows(indexes[0], index)
        moved = [row for row, at in enumerate(found) if at not in (None, row)]
        if len(other) != len(tables[0]):
            # Rows that were numbered anew after some were dropped show as a poor match.
            moved = [row for row, at in enumerate(found) if at is not None]
        rows = [moved[at] for at in spread(len(moved))]
        by_index = likeness(tables[0].text, rows, other.text, [found[row] or 0 for row in rows])
        if len(other) != len(tables[0]):
            return 4 * sum(alike > 0.2 for alike, _ in by_index) > 3 * len(rows)
        return sum(it for it, _ in by_index) > sum(
            it for it, _ in likeness(tables[0].text, rows, other.text)
        )

    if any(map(is_better, tables[1:], indexes[1:])):
        for side, index in zip(sides, indexes, strict=True):
            side.segments = replace(side.segments, id=index)
            side.reading.columns[UNNAMED_INDEX] = "id"


def refuse_reordered_columns(first: Side, second: Side) -> None:
    """Tables are not paired by position when each has the same ids, in a different order."""
    for name, own in _possible_ids(first).items():
        for other_name, theirs in _possible_ids(second).items():
            if _core.first_difference(own, theirs) is None:
                continue
            found = _core.find_rows(own, theirs)
            shared = len(found) - found.count(None)
            # Two unrelated columns of small numbers overlap by chance, but are seldom equal.
            is_numeric = name != other_name and all(
                str(own[row]).isdecimal() for row in spread(len(own))
            )
            enough = len(own) == shared == len(theirs) if is_numeric else len(own) < 2 * shared
            moved = [row for row, at in enumerate(found) if at not in (None, row)]
            if enough and moved and not _is_in_place(first, second, moved, found):
                ids = {first.source.name: name, second.source.name: other_name}
                named = quoted(name) + f" and {quoted(other_name)}" * (name != other_name)
                raise InputError(
                    f"{first.title} and {second.title} have the values of {named} in different "
                    f"orders: give {first.source.spell('id_col', ids)} to pair rows by them, or "
                    f"{first.source.spell('id_col', '')} to pair them by position"
                )


def _is_in_place(first: Side, second: Side, moved: list[int], found: list[int | None]) -> bool:
    """Whether the texts themselves show that the position is right, and the column is not."""
    references, hypotheses = first.segments.text, second.segments.text
    rows = [row for at in spread(len(moved)) if (row := moved[at]) < len(hypotheses)]
    by_column = likeness(references, rows, hypotheses, [found[row] or 0 for row in rows])
    in_place = likeness(references, rows, hypotheses)
    return sum(alike for alike, _ in in_place) > 2 * sum(alike for alike, _ in by_column) + 1


def _possible_ids(side: Side) -> dict[str, Column]:
    segments = side.segments
    columns = dict(segments.columns)
    for name, role in side.reading.columns.items():
        if role == "id" and name not in columns:
            columns[name] = segments.id
    sides = names_of(REFERENCE, HYPOTHESIS)
    as_text = {
        name: for_core(values) for name, values in columns.items() if fold(name) not in sides
    }
    return {name: ids for name, ids in as_text.items() if _core.first_repeat(ids) is None}


def refuse_copied_text(side: Side, other: Side, *, is_reference: bool) -> None:
    """Recognizers often add their output to a copy of the manifest, whose `text` would score 0."""
    options = side.source.options
    if fold(side.column) not in EITHER_SIDE or options.text_cols or other.files is not None:
        return
    segments = side.segments
    rows = spread(len(segments))
    texts = for_core(take(segments.text, rows))
    is_same_file = side.source.name == other.source.name
    known = names_of(HYPOTHESIS if is_reference else REFERENCE)
    rivals = [
        name
        for name, values in segments.columns.items()
        if fold(name) not in known
        and (name not in other.segments.columns or (is_same_file and not is_reference))
        and _holds_transcripts(for_core(take(values, rows)), texts)
    ]
    if not rivals:
        return
    spoken = [text for text in as_list(texts) if any(map(str.isalnum, text))]
    copies = sum(found[3] > 0 for found in _core.nearest(spoken, for_core(other.segments.text)))
    # The other file may have only some of the rows, and then it is the one to sample.
    theirs = [
        it for it in for_core(take(other.segments.text, spread(len(other.segments)))) if it.strip()
    ]
    if 10 * copies < 9 * len(spoken) and len(other.segments) < len(segments):
        copies = sum(found[3] > 0 for found in _core.nearest(theirs, for_core(segments.text)))
        spoken = theirs
    if spoken and 10 * copies >= 9 * len(spoken):
        own, copied = ("references", "hypotheses") if is_reference else ("hypotheses", "references")
        option = "ref_col" if is_reference else "hyp_col"
        raise InputError(
            f"{side.title}: the column taken for the {own} is a copy of the {copied}, and "
            f"{quoted(rivals[0])} holds transcripts too: choose with "
            f"{side.source.spell(option, rivals[0])} or {side.source.spell(option, side.column)}"
        )


def _holds_transcripts(values: Column, texts: Column) -> bool:
    """Whether a column has much the same words as the texts, or at least is of their make."""
    alike = [likeness for likeness, _ in _core.likeness(values, texts)]
    words = [
        {word for text in side for word in text.casefold().split()} for side in (values, texts)
    ]
    if sum(alike) > 0.1 * len(alike) or 2 * len(words[0] & words[1]) >= max(len(words[1]), 1):
        return True
    spaces = [sum(text.strip().count(" ") for text in side) for side in (values, texts)]
    return (
        len(set(values)) > 1
        and len(alike) <= spaces[0]
        and spaces[1] <= 2 * spaces[0] <= 4 * spaces[1]
    )
