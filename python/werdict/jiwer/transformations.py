"""Ready-made pipelines. The contiguous ones score each side as one text."""

from werdict.jiwer import transforms as tr

__all__ = [
    "cer_contiguous",
    "cer_default",
    "wer_contiguous",
    "wer_default",
    "wer_standardize",
    "wer_standardize_contiguous",
]


def _standardize() -> list[tr.AbstractTransform]:
    """Returns the steps that lower case, expand contractions and remove tags."""
    return [
        tr.ToLowerCase(),
        tr.ExpandCommonEnglishContractions(),
        tr.RemoveKaldiNonWords(),
        tr.RemoveWhiteSpace(replace_by_space=True),
    ]


def _by_word(*, contiguous: bool) -> list[tr.AbstractTransform]:
    """Returns the steps that split into words, after joining the texts if `contiguous`."""
    joining = [tr.ReduceToSingleSentence()] if contiguous else []
    return [tr.RemoveMultipleSpaces(), tr.Strip(), *joining, tr.ReduceToListOfListOfWords()]


wer_default = tr.Compose(_by_word(contiguous=False))
"""Splits each text at white space."""
wer_contiguous = tr.Compose(_by_word(contiguous=True))
"""Joins a side's texts into one, and splits it at white space."""
wer_standardize = tr.Compose(_standardize() + _by_word(contiguous=False))
"""Lowers the case, expands contractions and drops tags such as `[laugh]`, and then splits."""
wer_standardize_contiguous = tr.Compose(_standardize() + _by_word(contiguous=True))
"""Does what `wer_standardize` does, and joins a side's texts into one."""
cer_default = tr.Compose([tr.Strip(), tr.ReduceToListOfListOfChars()])
"""Trims each text, and splits it into characters."""
cer_contiguous = tr.Compose(
    [tr.Strip(), tr.ReduceToSingleSentence(), tr.ReduceToListOfListOfChars()]
)
"""Joins a side's texts into one, and splits it into characters."""
