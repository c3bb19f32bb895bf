"""An alignment of one example, as a tuple of operations."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cached_property
from os import PathLike
from typing import Any, SupportsIndex, overload

from werdict import _core
from werdict._support.files import write_whole
from werdict._support.reprs import listed

__all__ = ["Alignment", "Op", "OpType"]


class OpType(IntEnum):
    """The kind of an operation. The engine numbers its own in the same way."""

    MATCH = 0
    INSERT = 1
    DELETE = 2
    SUBSTITUTE = 3


_TYPES = tuple(OpType)
_FIELD_NAMES: list[str] = []


def _field(name: str) -> Any:
    """Declares the next field of `Op`. The core computes an alignment's fields when one is read."""
    place = len(_FIELD_NAMES)
    _FIELD_NAMES.append(name)

    def read(op: Any) -> Any:
        """Returns this field of an operation, after computing all the fields if need be."""
        if not hasattr(op, "_fields"):
            alignments, row, form_of = op.src[0]._row
            alignments.describe_ops(op.src, row, form_of)
        return op._fields[place]

    return property(read, doc=f"The field `{name}`, which the help of `Op` describes.")


class Op:
    """One step of an alignment. It cannot be changed.

    Attributes:
        type: Whether it is a match, a substitution, an insertion or a deletion.
        ref: The reference's token as it was compared, or `None` for an insertion.
        hyp: The same for the hypothesis, or `None` for a deletion.
        ref_token_idx: The position of that token in the reference.
        hyp_token_idx: The same for the hypothesis. An error alignment has none.
        ref_span: The slice of the text that was given to `align()`, or of a `Dataset`'s
            standardized text, that the token came from.
        hyp_span: The same for the hypothesis.
        hyp_left_partial: Whether `hyp` was cut from a word that begins before it.
        hyp_right_partial: Whether `hyp` was cut from a word that goes on after it.
        ref_left_partial: The same for `ref`. werdict's own alignments never cut a reference.
        ref_right_partial: Likewise.
        src: The alignment that it is part of.
    """

    # The core sets these directly, and `_fields` only once one of them is read. An alignment's
    # first operation has the `_row` that they come from, since a tuple can have no slots.
    __slots__ = ("_fields", "_row", "src", "type")

    type: OpType
    ref: str | None = _field("ref")
    hyp: str | None = _field("hyp")
    ref_token_idx: int | None = _field("ref_token_idx")
    hyp_token_idx: int | None = _field("hyp_token_idx")
    ref_span: slice | None = _field("ref_span")
    hyp_span: slice | None = _field("hyp_span")
    hyp_left_partial: bool = _field("hyp_left_partial")
    hyp_right_partial: bool = _field("hyp_right_partial")
    ref_left_partial: bool = _field("ref_left_partial")
    ref_right_partial: bool = _field("ref_right_partial")
    src: Alignment | None

    def __init__(
        self,
        type: OpType | int,
        ref: str | None = None,
        hyp: str | None = None,
        ref_token_idx: int | None = None,
        hyp_token_idx: int | None = None,
        ref_span: slice | None = None,
        hyp_span: slice | None = None,
        hyp_left_partial: bool = False,
        hyp_right_partial: bool = False,
        ref_left_partial: bool = False,
        ref_right_partial: bool = False,
        src: Alignment | None = None,
    ) -> None:
        if type not in _TYPES:
            raise ValueError(f"type must be an OpType, not {type!r}")
        kind = OpType(type)
        if (ref is None, hyp is None) != (kind is OpType.INSERT, kind is OpType.DELETE):
            sides = {OpType.INSERT: "hyp and no ref", OpType.DELETE: "ref and no hyp"}
            raise ValueError(f"{kind.name} takes {sides.get(kind, 'both ref and hyp')}")
        fields = tuple(map(locals().get, _FIELD_NAMES))
        for name, value in (("type", kind), ("_fields", fields), ("src", src)):
            object.__setattr__(self, name, value)

    def to_dict(self) -> dict[str, Any]:
        """Returns every field but `src`, with the type's name and with spans as pairs."""
        fields = {name: getattr(self, name) for name in _FIELD_NAMES}
        for name in ("ref_span", "hyp_span"):
            if (span := fields[name]) is not None:
                fields[name] = (span.start, span.stop)
        return {"type": self.type.name, **fields}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("an Op cannot be changed")

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Op) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self.to_dict().values()))

    def __getstate__(self) -> dict[str, Any]:
        return self.to_dict()

    def __setstate__(self, state: dict[str, Any]) -> None:
        spans = {name: slice(*state[name]) for name in ("ref_span", "hyp_span") if state[name]}
        Op.__init__(self, **{**state, **spans, "type": OpType[state["type"]]})

    def __repr__(self) -> str:
        ref = f'{"-" * self.ref_left_partial}"{self.ref}"{"-" * self.ref_right_partial}'
        hyp = f'{"-" * self.hyp_left_partial}"{self.hyp}"{"-" * self.hyp_right_partial}'
        sides = (f"{hyp} == {ref}", hyp, ref, f"{hyp} -> {ref}")[self.type]
        return f"Op({self.type.name}: {sides})"


class Alignment(tuple[Op, ...]):
    """A tuple of operations whose slices are alignments too."""

    _src: Any = None

    def __new__(cls, iterable: Iterable[Op] = (), *, src: Any = None) -> Alignment:
        alignment = super().__new__(cls, iterable)
        alignment._src = src
        for op in alignment:
            if op.src is None:
                object.__setattr__(op, "src", alignment)
        return alignment

    @property
    def src(self) -> Any:
        """The `Example`. A pickle leaves it out, since it would bring the whole dataset."""
        return self._src

    @cached_property
    def _counts(self) -> Counter[OpType]:
        return Counter(op.type for op in self)

    @property
    def num_matches(self) -> int:
        """The number of operations whose two sides are equal."""
        return self._counts[OpType.MATCH]

    @property
    def num_substitutions(self) -> int:
        """The number of substitutions."""
        return self._counts[OpType.SUBSTITUTE]

    @property
    def num_insertions(self) -> int:
        """The number of insertions."""
        return self._counts[OpType.INSERT]

    @property
    def num_deletions(self) -> int:
        """The number of deletions."""
        return self._counts[OpType.DELETE]

    @property
    def num_edits(self) -> int:
        """The number of substitutions, deletions and insertions."""
        return len(self) - self.num_matches

    @property
    def num_ops(self) -> int:
        """The number of operations, matches included."""
        return len(self)

    @cached_property
    def _op_of_ref_token(self) -> dict[int, int]:
        return {op.ref_token_idx: i for i, op in enumerate(self) if op.ref_token_idx is not None}

    @property
    def ref_index_mapping(self) -> dict[int, int]:
        """A dict from each reference token's index to its operation's."""
        return dict(self._op_of_ref_token)

    @property
    def hyp_index_mapping(self) -> dict[int, int]:
        """A dict from each hypothesis token's index to its operation's.

        It is empty for an error alignment, which cuts tokens.
        """
        return {op.hyp_token_idx: i for i, op in enumerate(self) if op.hyp_token_idx is not None}

    def ops_from_ref_index(self, start: int, stop: int | None = None) -> Alignment:
        """Returns the operations from reference token `start` to `stop`, both included."""
        stop = start if stop is None else stop
        for index in (start, stop):
            if index not in self._op_of_ref_token:
                raise ValueError(f"the alignment has no reference token {index}")
        if stop < start:
            raise ValueError(f"stop ({stop}) comes before start ({start})")
        return self[self._op_of_ref_token[start] : self._op_of_ref_token[stop] + 1]

    @cached_property
    def _ops_by_offset(self) -> tuple[dict[int, Op], dict[int, Op]]:
        """The operations by where their reference span starts, and by where it ends."""
        spans = [(op.ref_span, op) for op in self if op.ref_span is not None]
        return {span.start: op for span, op in spans}, {span.stop: op for span, op in spans}

    def start_index_to_op(self, char_index: int) -> Op | None:
        """Returns the operation whose reference span starts at this offset."""
        return self._ops_by_offset[0].get(char_index)

    def end_index_to_op(self, char_index: int) -> Op | None:
        """Returns the operation whose reference span ends at this offset."""
        return self._ops_by_offset[1].get(char_index)

    def to_dicts(self) -> list[dict[str, Any]]:
        """Returns `to_dict()` of each operation."""
        return [op.to_dict() for op in self]

    def to_json(
        self, path: str | PathLike[str] | None = None, allow_overwrite: bool = False
    ) -> str:
        """Returns the operations as JSON, which is also written to `path` if one is given."""
        text = json.dumps(self.to_dicts(), indent=2)
        if path is not None:
            write_whole(path, [text], overwrite=allow_overwrite)
        return text

    def display(self, max_line_length: float = 0.5, color_scheme: Any = None) -> None:
        """Prints the two sides, one above the other.

        Args:
            max_line_length: An int is a number of columns, and a float is a share of the window.
            color_scheme: A subclass of `werdict.reporting.DefaultColorScheme`.
        """
        from werdict.reporting import display_basic_aligned

        title = None if self._src is None else f"Example {self._src.index}"
        display_basic_aligned(self, max_line_length, title, color_scheme)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Op: ...
    @overload
    def __getitem__(self, index: slice) -> Alignment: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Op | Alignment:
        if isinstance(index, slice):
            return Alignment(super().__getitem__(index), src=self._src)
        return super().__getitem__(index)

    def __reduce__(self) -> tuple[Any, ...]:
        return Alignment, (list(self),)

    def _repr_html_(self) -> str:
        from werdict.reporting.notebook import alignment_html

        return alignment_html(self)

    def __repr__(self) -> str:
        return listed("Alignment", self)


def alignment_of_row(
    alignments: _core.Alignments,
    row: int,
    src: Any = None,
    form_of: Callable[[str], str] | None = None,
) -> Alignment:
    """Builds the `Alignment` of one row. An error alignment needs its normalizer as `form_of`."""
    alignment = alignments.ops(row, Op, _TYPES, Alignment, form_of)
    if src is not None:
        alignment._src = src
    return alignment


def mark_cuts(op: Op) -> tuple[str, str]:
    """Returns an operation's two texts, with a hyphen where a word was split."""
    return (
        f"{'-' * op.ref_left_partial}{op.ref or ''}{'-' * op.ref_right_partial}",
        f"{'-' * op.hyp_left_partial}{op.hyp or ''}{'-' * op.hyp_right_partial}",
    )
