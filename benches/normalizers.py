"""The job as people run it: texts as they come, normalized and then scored."""

import string
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import werx
from whisper_normalizer.english import EnglishTextNormalizer

import werdict
from corpus import Corpus, Pairs
from timing import Case
from werdict.preprocessing.presets import number_rules

Texts = list[str]

_PUNCTUATION = str.maketrans("", "", string.punctuation)
_LANGUAGES = "ar cs de es fi fr he hi hu it ja ko nl pl pt ru sk th tr uk zh"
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


def by_hand(references: Texts, hypotheses: Texts, *_: Texts) -> float:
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


def against_cleaning_by_hand(
    work: str, pairs: Pairs, target: int, ours: Callable[..., float], **options: Any
) -> Case:
    """Returns a case whose answer is held to werx's on the words that we align.

    The peer's rules are cruder, so its own answer is another.
    """
    sides = [list(side) for side in zip(*pairs, strict=True)]
    aligned = werdict.align(*sides[:2], **options)._core_alignments
    words = [side.spelled().to_list() for side in (aligned.references, aligned.hypotheses)]
    known = werx.wer(*words), by_hand(*sides)
    return Case(
        work,
        pairs,
        ours,
        {_BY_HAND: by_hand},
        target,
        agree=lambda expected, answer: expected == known[0] and answer in known,
    )


def rate_by_language(references: Texts, hypotheses: Texts, languages: Texts) -> float:
    return werdict.score(references, hypotheses, normalize="fair", language=languages).rate


def slowest_rules() -> tuple[str, float]:
    """Returns the language whose number rules take the longest to load, and their seconds."""
    seconds = {}
    for language in _LANGUAGES.split():
        start = time.perf_counter()
        number_rules.__wrapped__(language)
        seconds[language] = time.perf_counter() - start
    return max(seconds.items(), key=lambda item: item[1])


def as_written(data: Corpus) -> Pairs:
    return [(row["ref"], row["hyp"]) for row in data.rows]


def normalizer_cases(data: Corpus, others: list[Corpus]) -> Iterator[Case]:
    """Of `others`, those whose rows name their languages are scored as multilingual text."""
    pairs, openai = as_written(data), openai_normalizer()
    peer = {
        "whisper-normalizer on each distinct text, then werx": partial(each_distinct_text, openai)
    }
    yield (
        Case('`score(normalize="whisper")`', pairs, partial(rate, normalize="whisper"), peer, 150)
    )
    for preset, target in (("basic", 10), ("fair", 5)):
        work, ours = f'`score(normalize="{preset}")`', partial(rate, normalize=preset)
        yield against_cleaning_by_hand(work, pairs, target, ours, normalize=preset)

    # werx has no rate for an empty reference.
    some = [pair for pair in pairs[:: len(pairs) // 2000 + 1] if openai(pair[0]).strip()]
    peer = {"whisper-normalizer twice, then werx": partial(one_pair_a_call_in_python, openai)}
    yield Case("One pair a call under `whisper`", some, one_pair_a_call, peer, 20)
    for other in others:
        if "language" in other.rows[0]:
            work = f'{other.name} under `basic`, `language="mul"`'
            options = {"normalize": "basic", "language": "mul"}
            ours = partial(rate, **options)
            yield against_cleaning_by_hand(work, as_written(other), 4, ours, **options)
            work = f"{other.name} under `fair`, a language per row"
            rows = [(row["ref"], row["hyp"], row["language"]) for row in other.rows]
            options = {"normalize": "fair", "language": [row[2] for row in rows]}
            yield against_cleaning_by_hand(work, rows, 2, rate_by_language, **options)
