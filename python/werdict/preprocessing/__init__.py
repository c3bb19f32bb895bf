"""Pipelines: a text is standardized, cut into tokens, and each token is normalized."""

from werdict.preprocessing import normalization, tokenization
from werdict.preprocessing.context import set_pipeline
from werdict.preprocessing.normalization import Normalizer
from werdict.preprocessing.pipelines import Pipelines
from werdict.preprocessing.tokenization import Tokenizer

__all__ = ["Normalizer", "Pipelines", "Tokenizer", "normalization", "set_pipeline", "tokenization"]
