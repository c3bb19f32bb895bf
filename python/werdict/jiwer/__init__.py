"""jiwer 4.0.0's API, under jiwer's module names."""

from typing import TYPE_CHECKING

from werdict._support.lazy_names import lazy_names
from werdict.jiwer.measures import cer, mer, wer, wil, wip
from werdict.jiwer.transformations import (
    cer_contiguous,
    cer_default,
    wer_contiguous,
    wer_default,
    wer_standardize,
    wer_standardize_contiguous,
)
from werdict.jiwer.transforms import (
    AbstractTransform,
    Compose,
    ExpandCommonEnglishContractions,
    ReduceToListOfListOfChars,
    ReduceToListOfListOfWords,
    ReduceToSingleSentence,
    RemoveEmptyStrings,
    RemoveKaldiNonWords,
    RemoveMultipleSpaces,
    RemovePunctuation,
    RemoveSpecificWords,
    RemoveWhiteSpace,
    Strip,
    SubstituteRegexes,
    SubstituteWords,
    ToLowerCase,
    ToUpperCase,
)

if TYPE_CHECKING:
    from werdict.jiwer.alignment import (
        collect_error_counts,
        visualize_alignment,
        visualize_error_counts,
    )
    from werdict.jiwer.process import (
        AlignmentChunk,
        CharacterOutput,
        WordOutput,
        process_characters,
        process_words,
    )
else:
    # These need `dataclasses`, which takes as long to import as all the rest.
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "alignment": ("collect_error_counts", "visualize_alignment", "visualize_error_counts"),
            "process": (
                "AlignmentChunk",
                "CharacterOutput",
                "WordOutput",
                "process_characters",
                "process_words",
            ),
        },
    )

name = "jiwer"

__all__ = [
    "AbstractTransform",
    "AlignmentChunk",
    "CharacterOutput",
    "Compose",
    "ExpandCommonEnglishContractions",
    "ReduceToListOfListOfChars",
    "ReduceToListOfListOfWords",
    "ReduceToSingleSentence",
    "RemoveEmptyStrings",
    "RemoveKaldiNonWords",
    "RemoveMultipleSpaces",
    "RemovePunctuation",
    "RemoveSpecificWords",
    "RemoveWhiteSpace",
    "Strip",
    "SubstituteRegexes",
    "SubstituteWords",
    "ToLowerCase",
    "ToUpperCase",
    "WordOutput",
    "cer",
    "cer_contiguous",
    "cer_default",
    "collect_error_counts",
    "mer",
    "process_characters",
    "process_words",
    "visualize_alignment",
    "visualize_error_counts",
    "wer",
    "wer_contiguous",
    "wer_default",
    "wer_standardize",
    "wer_standardize_contiguous",
    "wil",
    "wip",
]
