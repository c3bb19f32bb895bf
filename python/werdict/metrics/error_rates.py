"""Error rates over all words, characters, insertions or punctuation marks."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from werdict import _core
from werdict.alignment import OpType
from werdict.dataset.alignments import count_per_row
from werdict.dataset.key_terms import EXACT_CHARACTERS
from werdict.metrics.counting import Counts, Rate, count
from werdict.metrics.params import MetricParams
from werdict.metrics.registry import METRIC_REGISTRY
from werdict.preprocessing.batch import number
from werdict.preprocessing.languages import PUNCTUATION


@dataclass
class NormalizedParams(MetricParams):
    normalized: bool = True


@METRIC_REGISTRY.register("wer")
class WER(Rate):
    short_name_base = "WER"
    long_name_base = "Word Error Rate"
    description = "Token edits per reference token."
    param_schema = NormalizedParams
    _over_zero = "numerator"

    num_edits = count()
    ref_length = count()

    def _count(self) -> Counts:
        edits, lengths = _core.pair_distances(*self._compared.sides)
        return {"num_edits": edits, "ref_length": lengths}


@METRIC_REGISTRY.register("cer")
class CER(Rate):
    short_name_base = "CER"
    long_name_base = "Character Error Rate"
    description = "Character edits per reference character, between the joined tokens."
    param_schema = NormalizedParams
    _over_zero = "numerator"

    num_edits = count()
    ref_length = count()

    def _count(self) -> Counts:
        texts = self._compared.tokenized.joined(self._compared.normalizing)
        edits, lengths = _core.pair_distances(
            texts["reference"], texts["hypothesis"], EXACT_CHARACTERS
        )
        return {"num_edits": edits, "ref_length": lengths}


@dataclass
class InsertionRateParams(MetricParams):
    min_run_length: int = 1
    normalized: bool = True
    alignment: str = "levenshtein"

    def validate(self) -> None:
        if self.min_run_length < 1:
            raise ValueError(f"min_run_length must be at least 1, not {self.min_run_length}")
        if self.alignment not in ("levenshtein", "error_align"):
            raise ValueError(
                f"alignment must be 'levenshtein' or 'error_align', not {self.alignment!r}"
            )


@METRIC_REGISTRY.register("insertion_rate")
class InsertionRate(Rate):
    short_name_base = "IR"
    long_name_base = "Insertion Rate"
    description = "Insertions per reference token. Long runs of them suggest hallucination."
    param_schema = InsertionRateParams
    _over_zero = "numerator"

    num_insertions = count()
    ref_length = count()

    def _count(self) -> Counts:
        ops = getattr(self._compared, self.params.alignment).ops
        inserted = np.flatnonzero(ops.ops() == OpType.INSERT.value)
        rows = np.searchsorted(ops.offsets(), inserted, side="right") - 1
        starts_run = (np.diff(inserted, prepend=-2) > 1) | (np.diff(rows, prepend=-1) > 0)
        runs = np.cumsum(starts_run)
        counted = rows[np.bincount(runs)[runs] >= self.params.min_run_length]
        return {
            "num_insertions": np.bincount(counted, minlength=len(ops)),
            "ref_length": self._compared.lengths("reference"),
        }


@dataclass
class PunctuationParams(MetricParams):
    punct_chars: tuple[str, ...] = PUNCTUATION
    normalized: bool = True


@METRIC_REGISTRY.register("per", tokenizer="with_punctuation")
class PER(Rate):
    short_name_base = "PER"
    long_name_base = "Punctuation Error Rate"
    description = "The share of punctuation marks that are wrong (Meister et al., 2023)."
    param_schema = PunctuationParams
    _over_zero = "zero"

    num_substitutions = count()
    num_insertions = count()
    num_deletions = count()
    num_correct = count()
    num_punct_ref = count()
    num_punct_hyp = count()
    num_edits = count()

    def _ratio(self, read: Callable[[str], Any]) -> tuple[Any, Any]:
        return read("num_edits"), read("num_edits") + read("num_correct")

    def _count(self) -> Counts:
        compared, marks = self._compared, set("".join(self.params.punct_chars))
        tokenized = compared.tokenized
        forms = tokenized.forms(compared.normalizing)
        is_mark = [_is_mark(*pair, marks) for pair in zip(tokenized.distinct, forms, strict=True)]
        # All marks are aligned as the one token 0.
        ids = np.where(is_mark, 0, number(forms)[1] + 1).astype(np.uint32)
        said, heard = tokenized.relabelled([], ids).rows.values()
        ops = _core.align(said, heard).ops()
        said_marks, heard_marks = said.ids() == 0, heard.ids() == 0
        paired = said_marks & (ops[ops != OpType.INSERT.value] == OpType.MATCH.value)
        partners = heard_marks & (ops[ops != OpType.DELETE.value] == OpType.MATCH.value)
        references, hypotheses = compared.sides
        alike = paired.copy()
        alike[paired] = references.ids()[paired] == hypotheses.ids()[partners]
        in_ref, pairs, correct = (
            count_per_row(flags, said.offsets()) for flags in (said_marks, paired, alike)
        )
        in_hyp = count_per_row(heard_marks, heard.offsets())
        return {
            "num_substitutions": pairs - correct,
            "num_insertions": in_hyp - pairs,
            "num_deletions": in_ref - pairs,
            "num_correct": correct,
            "num_punct_ref": in_ref,
            "num_punct_hyp": in_hyp,
            "num_edits": in_ref + in_hyp - pairs - correct,
        }


def _is_mark(token: str, form: str, marks: set[str]) -> bool:
    """A symbol is no mark for being spelled like one, as `÷` is with `/`."""
    if marks.issuperset(token):
        return bool(form)
    is_punctuation = (unicodedata.category(letter)[0] != "S" for letter in token)
    return bool(form) and marks.issuperset(form) and all(is_punctuation)
