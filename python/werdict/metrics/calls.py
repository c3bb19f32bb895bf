"""The arguments of each built-in metric, for editors and type checkers.

A test holds them equal to the metrics' own parameters. Every call also takes the names of a
`standardizer`, a `tokenizer` and a `normalizer`.
"""

from __future__ import annotations

from typing import Literal, Protocol, TypeVar

from werdict.scoring.settings import Costs

Result = TypeVar("Result", covariant=True)


class Plain(Protocol[Result]):
    def __call__(self, **stages: str) -> Result: ...


class Normalized(Protocol[Result]):
    def __call__(self, *, normalized: bool = True, **stages: str) -> Result: ...


class Words(Protocol[Result]):
    def __call__(
        self,
        *,
        normalized: bool = True,
        costs: Costs = "unit",
        merge_compounds: bool = False,
        **stages: str,
    ) -> Result: ...


class Insertions(Protocol[Result]):
    def __call__(
        self,
        *,
        min_run_length: int = 1,
        normalized: bool = True,
        alignment: Literal["levenshtein", "error_align"] = "levenshtein",
        **stages: str,
    ) -> Result: ...


class Punctuation(Protocol[Result]):
    def __call__(
        self, *, punct_chars: tuple[str, ...] = ..., normalized: bool = True, **stages: str
    ) -> Result: ...


class Terms(Protocol[Result]):
    def __call__(
        self,
        *,
        vocab: str,
        normalized: bool = True,
        allow_subset_matches: bool = False,
        **stages: str,
    ) -> Result: ...


class CreditedTerms(Protocol[Result]):
    def __call__(
        self,
        *,
        vocab: str,
        normalized: bool = True,
        allow_subset_matches: bool = False,
        partial_credit: bool = ...,
        **stages: str,
    ) -> Result: ...


class WeightedTerms(Protocol[Result]):
    def __call__(
        self,
        *,
        vocab: str,
        normalized: bool = True,
        allow_subset_matches: bool = False,
        partial_credit: bool = False,
        beta: float = 1.0,
        **stages: str,
    ) -> Result: ...


class RelaxedTerms(Protocol[Result]):
    def __call__(
        self,
        *,
        vocab: str,
        normalized: bool = True,
        allow_subset_matches: bool = False,
        threshold: float = 0.0,
        **stages: str,
    ) -> Result: ...


class ComplexTerms(Protocol[Result]):
    def __call__(
        self,
        *,
        vocab: str = ...,
        normalized: bool = True,
        allow_subset_matches: bool = False,
        partial_credit: bool = False,
        **stages: str,
    ) -> Result: ...


class WeightedComplexTerms(Protocol[Result]):
    def __call__(
        self,
        *,
        vocab: str = ...,
        normalized: bool = True,
        allow_subset_matches: bool = False,
        partial_credit: bool = False,
        beta: float = 1.0,
        **stages: str,
    ) -> Result: ...
