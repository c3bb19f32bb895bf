# Written by tools/write_stubs.py.
from werdict.jiwer.measures import cer as cer
from werdict.jiwer.measures import mer as mer
from werdict.jiwer.measures import wer as wer
from werdict.jiwer.measures import wil as wil
from werdict.jiwer.measures import wip as wip
from werdict.jiwer.transformations import cer_contiguous as cer_contiguous
from werdict.jiwer.transformations import cer_default as cer_default
from werdict.jiwer.transformations import wer_contiguous as wer_contiguous
from werdict.jiwer.transformations import wer_default as wer_default
from werdict.jiwer.transformations import wer_standardize as wer_standardize
from werdict.jiwer.transformations import wer_standardize_contiguous as wer_standardize_contiguous
from werdict.jiwer.transforms import AbstractTransform as AbstractTransform
from werdict.jiwer.transforms import Compose as Compose
from werdict.jiwer.transforms import ExpandCommonEnglishContractions as ExpandCommonEnglishContractions
from werdict.jiwer.transforms import ReduceToListOfListOfChars as ReduceToListOfListOfChars
from werdict.jiwer.transforms import ReduceToListOfListOfWords as ReduceToListOfListOfWords
from werdict.jiwer.transforms import ReduceToSingleSentence as ReduceToSingleSentence
from werdict.jiwer.transforms import RemoveEmptyStrings as RemoveEmptyStrings
from werdict.jiwer.transforms import RemoveKaldiNonWords as RemoveKaldiNonWords
from werdict.jiwer.transforms import RemoveMultipleSpaces as RemoveMultipleSpaces
from werdict.jiwer.transforms import RemovePunctuation as RemovePunctuation
from werdict.jiwer.transforms import RemoveSpecificWords as RemoveSpecificWords
from werdict.jiwer.transforms import RemoveWhiteSpace as RemoveWhiteSpace
from werdict.jiwer.transforms import Strip as Strip
from werdict.jiwer.transforms import SubstituteRegexes as SubstituteRegexes
from werdict.jiwer.transforms import SubstituteWords as SubstituteWords
from werdict.jiwer.transforms import ToLowerCase as ToLowerCase
from werdict.jiwer.transforms import ToUpperCase as ToUpperCase
from werdict.jiwer.alignment import collect_error_counts as collect_error_counts
from werdict.jiwer.alignment import visualize_alignment as visualize_alignment
from werdict.jiwer.alignment import visualize_error_counts as visualize_error_counts
from werdict.jiwer.process import AlignmentChunk as AlignmentChunk
from werdict.jiwer.process import CharacterOutput as CharacterOutput
from werdict.jiwer.process import WordOutput as WordOutput
from werdict.jiwer.process import process_characters as process_characters
from werdict.jiwer.process import process_words as process_words

__all__ = ['AbstractTransform', 'AlignmentChunk', 'CharacterOutput', 'Compose', 'ExpandCommonEnglishContractions', 'ReduceToListOfListOfChars', 'ReduceToListOfListOfWords', 'ReduceToSingleSentence', 'RemoveEmptyStrings', 'RemoveKaldiNonWords', 'RemoveMultipleSpaces', 'RemovePunctuation', 'RemoveSpecificWords', 'RemoveWhiteSpace', 'Strip', 'SubstituteRegexes', 'SubstituteWords', 'ToLowerCase', 'ToUpperCase', 'WordOutput', 'cer', 'cer_contiguous', 'cer_default', 'collect_error_counts', 'mer', 'process_characters', 'process_words', 'visualize_alignment', 'visualize_error_counts', 'wer', 'wer_contiguous', 'wer_default', 'wer_standardize', 'wer_standardize_contiguous', 'wil', 'wip']
name: str
