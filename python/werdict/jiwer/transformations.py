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
    return [
        tr.ToLowerCase(),
        tr.ExpandCommonEnglishContractions(),
        tr.RemoveKaldiNonWords(),
        tr.RemoveWhiteSpace(replace_by_space=True),
    ]


def _by_word(*, contiguous: bool) -> list[tr.AbstractTransform]:
    joining = [tr.ReduceToSingleSentence()] if contiguous else []
    return [tr.RemoveMultipleSpaces(), tr.Strip(), *joining, tr.ReduceToListOfListOfWords()]


wer_default = tr.Compose(_by_word(contiguous=False))
wer_contiguous = tr.Compose(_by_word(contiguous=True))
wer_standardize = tr.Compose(_standardize() + _by_word(contiguous=False))
wer_standardize_contiguous = tr.Compose(_standardize() + _by_word(contiguous=True))
cer_default = tr.Compose([tr.Strip(), tr.ReduceToListOfListOfChars()])
cer_contiguous = tr.Compose(
    [tr.Strip(), tr.ReduceToSingleSentence(), tr.ReduceToListOfListOfChars()]
)
