"""A dataset's alignments as columns, with the place of every token in the standardized text."""

from __future__ import annotations

from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from werdict._support.columns import Side
from werdict.dataset.alignments import (
    ErrorAlignedRow,
    ErrorAlignments,
    WordAlignments,
    count_per_row,
)
from werdict.dataset.corpus import Compared
from werdict.metrics.alignments import ExampleAlignment
from werdict.metrics.base import Metric
from werdict.preprocessing.batch import offsets_of
from werdict.reporting.html.contents import Originals, Spans
from werdict.reporting.step_columns import StepColumns
from werdict.reporting.steps import Kind, describe, mark_cuts


class Drawn(NamedTuple):
    steps: StepColumns
    references: Originals
    hypotheses: Originals


def drawn_alignments(metric: Metric) -> Drawn:
    alignment = getattr(metric.example_cls, "alignment", None)
    if alignment is None:
        raise ValueError(f"{metric.name} gives no alignments; try 'levenshtein' or 'error_align'")
    if alignment is not ExampleAlignment.alignment:
        return _custom(metric)
    aligned = metric._aligned  # type: ignore[attr-defined]
    return _by_word(aligned) if isinstance(aligned, WordAlignments) else _by_error(aligned)


def originals(compared: Compared, side: Side) -> tuple[list[str], Spans]:
    texts = compared.standardized(side)
    starts, ends = compared.tokenized.spans(side, texts).T
    return texts, Spans(compared.tokens.rows[side].offsets(), starts, ends)


def _by_word(aligned: WordAlignments) -> Drawn:
    compared = aligned.compared
    return Drawn(
        StepColumns.from_ops(compared.tokens.strings, *compared.sides, aligned.ops),
        Originals(*originals(compared, "reference")),
        Originals(*originals(compared, "hypothesis")),
    )


def _by_error(aligned: ErrorAlignments) -> Drawn:
    """Most steps take one whole hypothesis token. Only the others are made one by one."""
    compared, kinds, offsets = aligned.compared, aligned.ops.ops(), aligned.ops.offsets()
    references, hypotheses = compared.sides
    texts, token_spans = originals(compared, "hypothesis")
    places = chain.from_iterable(map(aligned.heard.row, range(len(texts))))
    fields = np.fromiter(chain.from_iterable(places), np.int32, 6 * len(kinds)).reshape(-1, 6)
    steps = np.flatnonzero(kinds != Kind.DELETION)
    rows = np.searchsorted(offsets, steps, side="right") - 1
    first, _, last, _, left_cut, right_cut = fields[steps].T
    tokens = token_spans.offsets[rows] + first

    said, heard = np.zeros((2, len(kinds)), np.uint32)
    said[kinds != Kind.INSERTION] = references.ids() + 1
    heard[steps] = hypotheses.ids()[tokens] + 1
    starts, ends = token_spans.starts[tokens], token_spans.ends[tokens]
    words = ["", *compared.tokens.strings]
    part_ids: dict[str, int] = {}
    parted = np.flatnonzero((first != last) | (left_cut > 0) | (right_cut > 0))
    for row, indexes in groupby(parted.tolist(), rows.item):
        aligned_row = ErrorAlignedRow(aligned, row)
        for index in indexes:
            *place, left, right = fields[steps[index]].tolist()
            text, span = aligned_row._hypothesis_part(*place)
            part = mark_cuts(text, left, right)
            heard[steps[index]] = part_ids.setdefault(part, len(words) + len(part_ids))
            starts[index], ends[index] = span.start, span.stop
    part_offsets = offsets_of(count_per_row(kinds != Kind.DELETION, offsets))
    return Drawn(
        StepColumns([*words, *part_ids], kinds, said, heard, offsets),
        Originals(*originals(compared, "reference")),
        Originals(texts, Spans(part_offsets, starts, ends)),
    )


def _custom(metric: Metric) -> Drawn:
    compared = metric._compared
    return Drawn(
        StepColumns.from_steps(describe(example.alignment) for example in metric),
        Originals(compared.standardized("reference")),
        Originals(compared.standardized("hypothesis")),
    )
