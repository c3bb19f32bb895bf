"""The job as people run it: texts as they come, normalized and then scored."""

import string
from collections.abc import Callable, Iterator
from functools import partial

import werx
from whisper_normalizer.english import EnglishTextNormalizer

import werdict
from corpus import Corpus, Pairs
from timing import Case

Texts = list[str]

_PUNCTUATION = str.maketrans("", "", string.punctuation)
_BY_HAND = "`lower` and `translate`, then werx"


def openai_normalizer() -> Callable[[str], str]:
    """whisper-normalizer, without the rules and the markup that it adds to OpenAI's."""
    normalizer = EnglishTextNormalizer()
    for word in ("kinda", "sorta", "dunno", "cause"):
        del normalizer.replacers[rf"\b{word}\b"]
    normalizer.standardize_spellings.mapping["archaeology"] = "archeology"
    return normalizer


def rate(references: Texts, hypotheses: Texts, **options: str) -> float:
    return werdict.score(references, hypotheses, **options).rate


def each_distinct_text(
    normalize: Callable[[str], str], references: Texts, hypotheses: Texts
) -> float:
    done = {text: normalize(text) for text in {*references, *hypotheses}}
    return werx.wer([done[text] for text in references], [done[text] for text in hypotheses])


def by_hand(references: Texts, hypotheses: Texts) -> float:
    return werx.wer(
        [text.lower().translate(_PUNCTUATION) for text in references],
        [text.lower().translate(_PUNCTUATION) for text in hypotheses],
    )


def one_pair_a_call(references: Texts, hypotheses: Texts) -> list[float]:
    pairs = zip(references, hypotheses, strict=True)
    return sorted(werdict.score(*pair, normalize="whisper").rate for pair in pairs)


def one_pair_a_call_in_python(
    normalize: Callable[[str], str], references: Texts, hypotheses: Texts
) -> list[float]:
    pairs = zip(references, hypotheses, strict=True)
    return sorted(werx.wer(*map(normalize, pair)) for pair in pairs)


def against_cleaning_by_hand(work: str, pairs: Pairs, target: int, **options: str) -> Case:
    """Returns a case whose answer is held to werx's on the words that we align.

    The peer's rules are cruder, so its own answer is another.
    """
    sides = [list(side) for side in zip(*pairs, strict=True)]
    alignments = werdict.align(*sides, **options)
    references = [" ".join(alignment.reference) for alignment in alignments]
    hypotheses = [" ".join(alignment.hypothesis) for alignment in alignments]
    ours, theirs = werx.wer(references, hypotheses), by_hand(*sides)
    return Case(
        work,
        pairs,
        partial(rate, **options),
        {_BY_HAND: by_hand},
        target,
        agree=lambda expected, answer: expected == ours and answer in (ours, theirs),
    )


def as_written(data: Corpus) -> Pairs:
    return [(row["ref"], row["hyp"]) for row in data.rows]


def normalizer_cases(data: Corpus, others: list[Corpus]) -> Iterator[tuple[str, Case]]:
    """Of `others`, those whose rows name their languages are scored as multilingual text."""
    pairs, openai = as_written(data), openai_normalizer()
    peer = {
        "whisper-normalizer on each distinct text, then werx": partial(each_distinct_text, openai)
    }
    yield (
        "N1",
        Case('`score(normalize="whisper")`', pairs, partial(rate, normalize="whisper"), peer, 150),
    )
    for number, preset, target in (("N2", "basic", 10), ("N3", "fair", 5)):
        work = f'`score(normalize="{preset}")`'
        yield number, against_cleaning_by_hand(work, pairs, target, normalize=preset)

    # werx has no rate for an empty reference.
    some = [pair for pair in pairs[:: len(pairs) // 2000 + 1] if openai(pair[0]).strip()]
    peer = {"whisper-normalizer twice, then werx": partial(one_pair_a_call_in_python, openai)}
    yield "N4", Case("One pair a call under `whisper`", some, one_pair_a_call, peer, 20)
    for other in others:
        if "language" in other.rows[0]:
            work = f'{other.name} under `basic`, `language="mul"`'
            options = {"normalize": "basic", "language": "mul"}
            yield "N5", against_cleaning_by_hand(work, as_written(other), 4, **options)
