"""Which hypothesis goes with which reference. No row is dropped or re-paired silently."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

from werdict import _core
from werdict.readers import ids, mistakes
from werdict.readers.columns import AUDIO_NAMES, fold
from werdict.readers.joining import as_document, joined
from werdict.readers.messages import InputError, Reading, counted, quoted
from werdict.readers.segments import (
    Column,
    LazyColumn,
    Segments,
    as_list,
    for_core,
    has_choices,
    has_none,
    is_blank,
)
from werdict.readers.sides import Side

Missing = Literal["error", "empty", "skip"]


class System(NamedTuple):
    """One system's hypotheses, in the rows of the references."""

    name: str
    segments: Segments

    @property
    def hypotheses(self) -> Column:
        return self.segments.text

    @property
    def columns(self) -> Mapping[str, Column]:
        """The other columns of both sides."""
        return self.segments.columns


class Paired(NamedTuple):
    """The references, and each system's hypotheses for them, row by row."""

    reference: Segments
    ids: Column | None
    systems: list[System]
    incomplete: int
    """How many utterances some side lacked."""
    inputs: list[Reading]
    notes: list[str]
    """What the user should hear of, even if they asked for nothing but a rate."""
    left_out: Sequence[Mapping[str, Column]] = ()
    """The other columns of the rows that are not scored."""

    @property
    def references(self) -> Column:
        return self.reference.text


def pair_up(
    references: Sequence[Side],
    hypotheses: Sequence[Side],
    missing: Missing = "error",
    whole: bool = False,
) -> Paired:
    """`references` has each system's copy, if a table repeats them. `whole` makes a single pair."""
    pairing = _Pairing(references, hypotheses, missing, whole)
    rows = pairing.rows()
    sides = [references[0], *hypotheses]
    rows = [_one_reference(rows[: len(references)]), *rows[len(references) :]]
    rows = pairing.completed(rows)
    reference, *others = map(_as_one_row, rows) if whole else rows
    notes = [note for reading in pairing.readings for note in reading.messages()] + pairing.notes
    if all(map(is_blank, reference.text)):
        if all(is_blank(text) for side in others for text in side.text):
            files = " and ".join(dict.fromkeys(side.source.name for side in sides))
            raise InputError(f"there is no text to score in {files}")
        notes.append(
            f"{reference.origin} has no reference text, so the rate is the number of insertions"
        )
    # A group is a fact about what was said, so a file of references has the last word on it.
    is_apart = references[0].system is None and references[0].source is not hypotheses[0].source
    systems = [
        System(
            name,
            replace(own, columns=_merged(*((own, reference) if is_apart else (reference, own)))),
        )
        for name, own in zip(system_names(hypotheses), others, strict=True)
    ]
    names = next((side.id for side in (reference, *others) if side.id is not None), None)
    return Paired(
        reference, names, systems, pairing.incomplete, pairing.readings, notes, pairing.left_out
    )


class _Pairing:
    """The work of one `pair_up`, and what there is to say about it."""

    def __init__(
        self, references: Sequence[Side], hypotheses: Sequence[Side], missing: Missing, whole: bool
    ) -> None:
        self.references, self.hypotheses = references, hypotheses
        self.sides = [*references, *hypotheses]
        self.missing, self.whole = missing, whole
        self.readings = list(dict.fromkeys(side.reading for side in self.sides))
        self.notes: list[str] = []
        self.incomplete = 0
        self.left_out: list[Mapping[str, Column]] = []
        # In a table with both sides, a row's two texts are known to belong together.
        self.is_apart = all(side.source is not references[0].source for side in hypotheses)

    def rows(self) -> list[Segments]:
        """The sides with the same rows, and `None` for a text that a side lacks."""
        if self.is_apart:
            self._look_over_tables()
        units = ids.first_units(self.sides)
        rows = [each.segments for each in units]
        for side, own in zip(self.hypotheses, rows[len(self.references) :], strict=True):
            if side.column is None and has_choices(own.text):
                row = [isinstance(text, (str, type(None))) for text in own.text].index(False)
                raise InputError(f"{own.place(row)}: only a reference may hold alternatives")
        if (
            len(self.readings) == 1
            and self.sides[0].system is None
            and self._repeats_paths(rows[0])
        ):
            rows = [replace(own, id=None) for own in rows]
        if all(own.id is not None for own in rows):
            return self._by_id(units)
        if self.whole or _are_documents(rows):
            return self._as_documents(rows)
        return self._by_position(rows)

    def _look_over_tables(self) -> None:
        if any(side.column is not None or side.files for side in self.sides):
            from werdict.readers.cuts import mark_recordings

            mark_recordings(self.sides)
        reference = self.references[0]
        for side in self.hypotheses:
            mistakes.refuse_copied_text(side, reference, is_reference=False)
            mistakes.refuse_copied_text(reference, side, is_reference=True)
        if not mistakes.trusts_position(self.sides):
            mistakes.use_index_as_ids(self.sides)

    def _repeats_paths(self, rows: Segments) -> bool:
        """Rows may share an audio path, which does no harm where nothing is paired by it."""
        columns = self.readings[0].columns
        name = next((name for name, role in columns.items() if role == "id"), "")
        if self.sides[0].source.options.id_col or fold(name) not in AUDIO_NAMES:
            return False
        return _core.first_repeat(for_core(rows.id)) is not None and bool(columns.pop(name))

    def _paired_by(self, keys: Sequence[str] | str) -> None:
        for place, side in enumerate(self.sides):
            side.reading.paired_by = keys if isinstance(keys, str) else keys[place]

    def _by_id(self, units: list[ids.Units]) -> list[Segments]:
        units, joined = ids.by_id(self.sides, units)
        rows = [each.segments for each in units]
        is_empty = not all(map(len, rows))
        if not joined.is_complete and (self.missing == "error" or not (joined.shared or is_empty)):
            if not (self.whole and self._may_join_unpaired(joined)):
                raise ids.unmatched(self.sides, units, joined)
            self.notes.append("the files differ in their ids, so each is joined in its own order")
            return self._as_documents(rows)
        self._paired_by([each.key for each in units])
        if "," in units[0].key:
            self.notes.append(f"the ids differ, so rows are paired by {units[0].key}")
        return [
            replace(own if isinstance(places, range) else own.take(places), id=joined.ids)
            for own, places in zip(rows, joined.rows, strict=True)
        ]

    def _may_join_unpaired(self, joined: ids.Join) -> bool:
        """Files may cut one recording differently, but the ids that they share keep one order."""
        if not self.is_apart or any(side.files or side.segments.continuous for side in self.sides):
            return False
        own = sum(row is not None for row in joined.rows[0])
        shared = ([row for row in rows[:own] if row is not None] for rows in joined.rows)
        return all(rows == sorted(rows) for rows in shared)

    def _as_documents(self, rows: list[Segments]) -> list[Segments]:
        self._paired_by("taking each side whole")
        if len(set(map(len, rows))) == 1:
            rows = self.completed(rows)
        elif self.missing == "skip" and (
            lacking := next((it for it in rows if has_none(it.text)), None)
        ):
            raise InputError(
                f"{lacking.place(as_list(lacking.text).index(None))}: a transcript is null or "
                "absent, and the files' rows do not pair up, so it cannot be left out of both; "
                f"give {self.sides[0].source.spell('missing', 'empty')}"
            )
        else:
            rows = [self.completed([own])[0] for own in rows]
        are_cuts = any(own.pieces is not None for own in rows)
        return [
            as_document(own) if are_cuts and own.pieces is None else _as_one_row(own)
            for own in rows
        ]

    def _by_position(self, rows: list[Segments]) -> list[Segments]:
        self._paired_by("position")
        sides, spell = self.sides, self.sides[0].source.spell
        named = [
            (side, own.id) for side, own in zip(sides, rows, strict=True) if own.id is not None
        ]
        unnamed = next(side for side, own in zip(sides, rows, strict=True) if own.id is None)
        for side, names in named:
            if side.column is None:
                raise InputError(
                    f"{side.title} has ids ({side.reading.format}) and {unnamed.title} has none, "
                    f"so they cannot be paired; {spell('format')} says how to read each, and "
                    f"{spell('whole')} scores each as a whole"
                )
            if _core.first_difference(for_core(names), for_core(named[0][1])) is not None:
                raise InputError(
                    f"{named[0][0].title} and {side.title} differ in their ids or their order, "
                    f"so {unnamed.title}, which has none, cannot be paired with both"
                )
        is_checked = self.is_apart and not mistakes.trusts_position(sides)
        separate = [
            place
            for place, side in enumerate(sides)
            if is_checked
            and place >= len(self.references)
            and side.source.name != sides[0].source.name
        ]
        for place in separate:
            mistakes.refuse_reordered_columns(sides[0], sides[place])
        rows = self._equally_long(rows)
        for place in separate:
            mistakes.refuse_other_order(sides[0], sides[place], [rows[0], rows[place]])
        return rows

    def _equally_long(self, rows: list[Segments]) -> list[Segments]:
        """A blank line may be stray, but a table's row with an empty cell was put there."""
        shortest = min(map(len, rows))
        surplus = [own for own in rows if len(own) > shortest]
        if all(
            _is_bare(own) and is_blank(own.text[row])
            for own in surplus
            for row in range(shortest, len(own))
        ):
            return [own if len(own) == shortest else own.take(range(shortest)) for own in rows]
        spoken = [
            own.take([row for row, text in enumerate(own.text) if not is_blank(text)])
            if _is_bare(own)
            else own
            for own in rows
        ]
        if len(set(map(len, spoken))) == 1:
            self.notes.append(
                "the line counts differ only by blank lines, so the other lines are paired in order"
            )
            for side, own, kept in zip(self.sides, rows, spoken, strict=True):
                if len(kept) < len(own):
                    side.reading.paired_by = (
                        f"position, without {counted(len(own) - len(kept), 'blank line')}"
                    )
            return spoken
        sizes = [
            f"{side.title} has "
            + counted(len(own), "row" if side.column else "document" if own.pieces else "line")
            for side, own in zip(self.sides, rows, strict=True)
        ]
        other = next(place for place, own in enumerate(rows) if len(own) != len(rows[0]))
        raise InputError(
            f"{sizes[0]} but {sizes[other]}; to pair them, give each an id, "
            f"or use {self.sides[0].source.spell('whole')} to score each file as a whole"
        )

    def completed(self, rows: list[Segments]) -> list[Segments]:
        """Without a `None` among the texts."""
        lacking = [own for own in rows if has_none(own.text)]
        if not lacking:
            return rows
        if self.missing == "error":
            place = lacking[0].place(as_list(lacking[0].text).index(None))
            raise InputError(
                f"{place}: a transcript is null or absent; {ids.missing_hint(self.sides[0])}"
            )
        absent = {row for own in lacking for row, text in enumerate(own.text) if text is None}
        self.incomplete += len(absent)
        if self.missing == "skip":
            kept = [row for row in range(len(rows[0])) if row not in absent]
            self.left_out += [own.take(sorted(absent)).columns for own in rows]
            return [own.take(kept) for own in rows]
        return [replace(own, text=_filled(own.text, [""] * len(own))) for own in rows]


def _are_documents(rows: list[Segments]) -> bool:
    def is_one_recording(own: Segments) -> bool:
        return (
            len(own) == 1
            and own.pieces is not None
            and (own.id is None or own.recording is not None)
        )

    return any(map(is_one_recording, rows)) and all(own.id is None or len(own) == 1 for own in rows)


def _is_bare(rows: Segments) -> bool:
    return rows.pieces is None and rows.id is None and not rows.columns


def _as_one_row(rows: Segments) -> Segments:
    if len(rows) == 1:
        return Segments(rows.origin, rows.text, pieces=rows.pieces or [rows])
    return Segments(rows.origin, [joined(rows.text)], pieces=[rows])


def system_names(sides: Sequence[Side]) -> list[str]:
    """The shortest that tell the systems apart. Reports get sent on, so paths are a last resort."""
    names = [side.name for side in sides]
    if len(set(names)) < len(names):
        paths = [PurePath(side.source.name).parts for side in sides]
        folders = zip(*(parts[:-1] for parts in paths), strict=False)
        shared = len(list(takewhile(lambda level: len(set(level)) == 1, folders)))
        names = [
            str(PurePath(*parts[shared:])) + (f": {side.system}" if side.system else "")
            for side, parts in zip(sides, paths, strict=True)
        ]
    if len(set(names)) < len(names):
        names = [f"{name} ({number})" for number, name in enumerate(names, 1)]
    return names


def _one_reference(copies: list[Segments]) -> Segments:
    """Systems can be compared only on the same references."""
    merged, *others = copies
    for other in others:
        if _core.first_difference(
            for_core(merged.text), for_core(other.text)
        ) is None and not has_none(merged.text):
            continue
        for row, (first, second) in enumerate(zip(merged.text, other.text, strict=True)):
            if first != second and None not in (first, second) and _words(first) != _words(second):
                raise InputError(
                    f"{other.place(row)}: the reference is {quoted(second)}, but another system's "
                    f"{'at this position' if other.id is None else 'for this id'} "
                    f"is {quoted(first)}"
                )
        merged = replace(
            merged, text=_filled(merged.text, other.text), columns=_merged(other, merged)
        )
    return merged


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFC", str(text)).split()


def _filled(values: Column, others: Column) -> Any:
    if not has_none(values):
        return values
    return [other if value is None else value for value, other in zip(values, others, strict=True)]


def _merged(fallback: Segments, chosen: Segments) -> dict[str, Column]:
    """The columns of both, with the values of `chosen` where it has them."""

    def both(name: str) -> Column:
        own, other = chosen.columns[name], fallback.columns.get(name)
        if other is None or other is own:
            return own
        return LazyColumn(len(own), lambda: as_list(_filled(own, other)))

    return {**fallback.columns, **{name: both(name) for name in chosen.columns}}
