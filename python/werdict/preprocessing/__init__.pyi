# Written by tools/write_stubs.py.
from werdict.preprocessing.context import set_pipeline as set_pipeline
from werdict.preprocessing.normalization import Normalizer as Normalizer
from werdict.preprocessing.pipelines import Pipelines as Pipelines
from werdict.preprocessing.tokenization import Tokenizer as Tokenizer

__all__ = ['Normalizer', 'Pipelines', 'Tokenizer', 'normalization', 'set_pipeline', 'tokenization']
