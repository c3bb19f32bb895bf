"""Error rates over all words, characters, insertions or punctuation marks."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from werdict import _core
from werdict.dataset.corpus import LanguagePart
from werdict.metrics.base import Metric
from werdict.metrics.counting import Counts, Rate, count
from werdict.metrics.params import MetricParams, unlisted
from werdict.metrics.registry import METRIC_REGISTRY
from werdict.preprocessing.built_in import PUNCTUATION
from werdict.preprocessing.options import Costs


@dataclass
class NormalizedParams(MetricParams):
    normalized: bool = True


@dataclass
class WordParams(NormalizedParams):
    costs: Costs = unlisted("unit")
    merge_compounds: bool = unlisted(False)


def conventions_of(metric: Metric) -> tuple[Costs, bool]:
    """Returns the costs, and whether compounds are merged. A subclass may declare neither."""
    return metric._arguments.get("costs", "unit"), metric._arguments.get("merge_compounds", False)


@METRIC_REGISTRY.register("wer")
class WER(Rate):
    """The word error rate: substitutions, deletions and insertions per reference token.

    The value is `num_edits / ref_length`.

    Keyword Args:
        normalized (bool): Whether tokens go through the normalizer before they are compared.
        costs (str): `"unit"` gives jiwer's counts, and `"sclite"` gives sclite's.
        merge_compounds (bool): Whether `ice cream` matches `icecream`.
    """

    short_name_base = "WER"
    long_name_base = "Word Error Rate"
    description = "Token edits per reference token."
    param_schema = WordParams
    higher_is_better = False
    _numerator, _denominator = "num_edits", "ref_length"
    _over_zero = "numerator"

    num_edits = count("The number of substitutions, deletions and insertions.")
    ref_length = count("The number of reference tokens.")

    def _count(self) -> Counts:
        tokenization, conventions = self._tokenization, conventions_of(self)
        if conventions == ("unit", False):
            edits, lengths = _core.pair_distances(*tokenization.sides)
        else:
            edits = tokenization.levenshtein(*conventions).counts()[1:].sum(axis=0)
            lengths = tokenization.sides[0].lengths()
        return {"num_edits": edits, "ref_length": lengths}


@METRIC_REGISTRY.register("cer")
class CER(Rate):
    """The character error rate, between the two sides' joined tokens.

    The value is `num_edits / ref_length`. The dataset's `spaces` says which spaces count.
    """

    short_name_base = "CER"
    long_name_base = "Character Error Rate"
    description = "Character edits per reference character, between the joined tokens."
    param_schema = NormalizedParams
    higher_is_better = False
    _numerator, _denominator = "num_edits", "ref_length"
    _over_zero = "numerator"

    num_edits = count("The number of substitutions, deletions and insertions.")
    ref_length = count("The number of reference characters.")

    def _count(self) -> Counts:
        edits, lengths = self._tokenization.per_row(LanguagePart.character_distances)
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
    """Insertions per reference token. Long runs of them suggest hallucination.

    The value is `num_insertions / ref_length`.

    Keyword Args:
        min_run_length (int): Only insertions in a run of at least this many count.
        normalized (bool): Whether tokens go through the normalizer before they are compared.
        alignment (str): `"levenshtein"` or `"error_align"`.
    """

    short_name_base = "IR"
    long_name_base = "Insertion Rate"
    description = "Insertions per reference token. Long runs of them suggest hallucination."
    param_schema = InsertionRateParams
    higher_is_better = False
    _numerator, _denominator = "num_insertions", "ref_length"
    _over_zero = "numerator"

    num_insertions = count("The insertions in runs that are long enough.")
    ref_length = count("The number of reference tokens.")

    def _count(self) -> Counts:
        alignments = getattr(self._tokenization, self.params.alignment)()
        return {
            "num_insertions": alignments.insertions_in_runs(min(self.params.min_run_length, 2**32)),
            "ref_length": self._tokenization.sides[0].lengths(),
        }


@dataclass
class PunctuationParams(MetricParams):
    punct_chars: tuple[str, ...] = PUNCTUATION
    normalized: bool = True


@METRIC_REGISTRY.register("per", tokenizer="with_punctuation")
class PER(Rate):
    """The punctuation error rate: the share of marks that are wrong (Meister et al., 2023).

    Tokens are aligned with all marks treated as equal. The value is
    `num_edits / (num_edits + num_correct)`.

    Keyword Args:
        punct_chars (tuple[str, ...]): The marks to score.
        normalized (bool): Whether tokens go through the normalizer before they are compared.
    """

    short_name_base = "PER"
    long_name_base = "Punctuation Error Rate"
    description = "The share of punctuation marks that are wrong (Meister et al., 2023)."
    param_schema = PunctuationParams
    higher_is_better = False
    _is_share = True
    _over_zero = "zero"

    num_substitutions = count("The marks that were replaced by another mark.")
    num_insertions = count("The marks that only a hypothesis has.")
    num_deletions = count("The marks that only a reference has.")
    num_correct = count("The marks that are right.")
    num_punct_ref = count("The marks in the references.")
    num_punct_hyp = count("The marks in the hypotheses.")
    num_edits = count("The marks that were replaced, inserted or deleted.")

    def _ratio(self, read: Callable[[str], Any]) -> tuple[Any, Any]:
        return read("num_edits"), read("num_edits") + read("num_correct")

    def _count(self) -> Counts:
        marks = set("".join(self.params.punct_chars))

        def count_marks(part: LanguagePart) -> Any:
            forms = part.forms(part.written[0])
            tokens = zip(part.written[0].lexicon().to_list(), forms.to_lists(), strict=True)
            is_mark = [_is_mark(token, form, marks) for token, [form] in tokens]
            return _core.count_marks(*part.written, forms, is_mark)

        in_ref, in_hyp, pairs, correct = self._tokenization.per_row(count_marks)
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
    """Returns whether a token is one of the punctuation `marks`.

    A symbol is not, even if it is normalized to one, as `÷` is to `/`.
    """
    if marks.issuperset(token):
        return bool(form)
    is_punctuation = (unicodedata.category(letter)[0] != "S" for letter in token)
    return bool(form) and marks.issuperset(form) and all(is_punctuation)
