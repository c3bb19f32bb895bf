"""Examples, their texts and tokens, and the vocabularies matched against them."""

from werdict.dataset.dataset import Dataset, DatasetFrozenError
from werdict.dataset.example import Example
from werdict.dataset.text import KeyTerm, KeyTermMatch, Text, TextList, TextTokenList, TextType
from werdict.dataset.tokens import Token, TokenList
from werdict.dataset.vocabulary import (
    ExtractorFn,
    Vocabulary,
    VocabularyExtractorError,
    VocabularyFrozenError,
)

__all__ = [
    "Dataset",
    "DatasetFrozenError",
    "Example",
    "ExtractorFn",
    "KeyTerm",
    "KeyTermMatch",
    "Text",
    "TextList",
    "TextTokenList",
    "TextType",
    "Token",
    "TokenList",
    "Vocabulary",
    "VocabularyExtractorError",
    "VocabularyFrozenError",
]
