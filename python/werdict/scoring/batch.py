"""From two columns of transcripts to counts and alignments."""

from __future__ import annotations

import operator
from dataclasses import dataclass, replace

from werdict import _core
from werdict._support.columns import Side, read_texts
from werdict._support.unspaced import has_unspaced_script, warn_if_unspaced
from werdict.scoring.alternatives import Alternatives, encode_with_choices
from werdict.scoring.normalizers import Normalize, batch_normalizer, normalizer_name
from werdict.scoring.scores import Scores
from werdict.scoring.settings import Costs, Settings, Unit

_References = _core.Texts | list[object]
"""A list where some are `Alternatives`."""


@dataclass(frozen=True)
class AlignedPairs:
    """What `score()` counts, in columns. The views are drawn from it."""

    tokens: list[str]
    """The normalized tokens, by id."""
    references: _core.TokenRows
    """Where a reference has alternatives, the wording that was scored."""
    hypotheses: _core.TokenRows
    ops: _core.OpRows
    scores: Scores


def score(
    references: object,
    hypotheses: object,
    *,
    unit: Unit = "word",
    normalize: Normalize = None,
    language: str | None = None,
    costs: Costs = "unit",
    merge_compounds: bool = False,
    threads: int | None = None,
) -> Scores:
    """Counts the hits, substitutions, deletions and insertions of each pair.

    Each side is one string, any iterable of them, or a NumPy, pandas, polars, Arrow or Hugging
    Face column. Text is compared in NFC, and any run of white space is one space.

    Args:
        unit: `"word"`; `"char"`, code points; `"grapheme"`; or `"mixed"`, words except that each
            Han, kana or Thai grapheme is a token.
        normalize: `"basic"`, `"whisper"`, or a function from one text to another.
        language: An ISO 639 code or BCP 47 tag, for the built-in normalizers.
        costs: `"unit"` gives jiwer's counts, and `"sclite"` gives sclite's.
        merge_compounds: Adjacent words that join into one word of the other side match it.
        threads: The most to use; by default, one per core.
    """
    scorer = Scorer(unit, normalize, language, costs, merge_compounds, threads)
    return scorer.score(*scorer.read(references, hypotheses))


def align(
    references: object,
    hypotheses: object,
    *,
    unit: Unit = "word",
    normalize: Normalize = None,
    language: str | None = None,
    costs: Costs = "unit",
    merge_compounds: bool = False,
    threads: int | None = None,
) -> AlignedPairs:
    """As `score()`, keeping the tokens and the operations."""
    scorer = Scorer(unit, normalize, language, costs, merge_compounds, threads)
    lexicon = _core.Lexicon()
    aligned = scorer.align(*scorer.read(references, hypotheses), lexicon)
    return AlignedPairs(lexicon.tokens(), *aligned)


class Scorer:
    """The arguments of `score()`, checked."""

    def __init__(
        self,
        unit: Unit,
        normalize: Normalize,
        language: str | None,
        costs: Costs,
        merge_compounds: bool,
        threads: int | None,
    ) -> None:
        if threads is not None and operator.index(threads) < 1:
            raise ValueError(f"threads must be at least 1, or None for all cores, not {threads}")
        self.options = Settings(
            unit, normalizer_name(normalize), language, costs, bool(merge_compounds)
        )
        self._normalize = None if normalize is None else batch_normalizer(normalize, self.options)
        self._threads = threads

    def read(self, references: object, hypotheses: object) -> tuple[_References, _core.Texts]:
        """Both sides, checked. Plain texts are normalized too."""
        if isinstance(references, Alternatives):
            references = [references]
        heard = read_texts(hypotheses, "hypothesis")
        try:
            said = read_texts(references, "reference")
        except TypeError:
            if not (
                isinstance(references, (list, tuple)) and Alternatives in map(type, references)
            ):
                raise
            return list(references), self._normalized(heard, "hypothesis")
        _core.check_lengths(len(said), len(heard))
        said, heard = self._normalized(said, "reference"), self._normalized(heard, "hypothesis")
        if self.options.unit == "word":
            warn_if_unspaced(said)
        return said, heard

    def score(self, said: _References, heard: _core.Texts) -> Scores:
        if isinstance(said, _core.Texts) and self._is_plain():
            split = _core.Split(self.options.unit)
            return Scores(_core.pair_counts(said, heard, split, self._threads), self.options)
        return self.align(said, heard, _core.Lexicon())[3]

    def align(
        self, said: _References, heard: _core.Texts, lexicon: _core.Lexicon
    ) -> tuple[_core.TokenRows, _core.TokenRows, _core.OpRows, Scores]:
        options = replace(self.options, alternatives=isinstance(said, list))
        if isinstance(said, list) and options.unit not in ("word", "mixed"):
            said = self._choose_by_word(said, heard)
        split = _core.Split(options.unit)
        references = self._encode_references(said, split, lexicon)
        hypotheses = lexicon.encode(heard, split, "hypothesis")
        if isinstance(said, _core.Texts) and self._is_plain():
            ops = _core.align(references, hypotheses, None, self._threads)
        else:
            references, ops = _core.align_general(
                references,
                hypotheses,
                lexicon,
                options.costs,
                options.merge_compounds,
                self._threads,
            )
        return references, hypotheses, ops, Scores(ops.counts(), options)

    def _is_plain(self) -> bool:
        return self.options.costs == "unit" and not self.options.merge_compounds

    def _normalized(self, texts: _core.Texts, side: Side) -> _core.Texts:
        if self._normalize is None:
            return texts
        return _core.Texts(self._normalize(texts.to_list(), side), side)

    def _encode_references(
        self, said: _References, split: _core.Split, lexicon: _core.Lexicon
    ) -> _core.TokenRows:
        def encode(pieces: list[str]) -> _core.TokenRows:
            texts = self._normalized(_core.Texts(pieces, "reference"), "reference")
            return lexicon.encode(texts, split, "reference")

        if isinstance(said, list):
            return encode_with_choices(said, encode)
        return lexicon.encode(said, split, "reference")

    def _choose_by_word(self, said: list[object], heard: _core.Texts) -> _core.Texts:
        """Options are words, so they are chosen as words even where characters are counted."""
        lexicon, split = _core.Lexicon(), _core.Split("word")
        sides = (
            self._encode_references(said, split, lexicon),
            lexicon.encode(heard, split, "hypothesis"),
        )
        if has_unspaced_script(" ".join(lexicon.tokens())):
            raise ValueError(
                "alternatives are chosen by word, so in Chinese, Japanese or Thai they cannot be "
                'scored by character: use unit="mixed"'
            )
        chosen, _ = _core.align_general(*sides, lexicon, self.options.costs, False, self._threads)
        return _core.Texts(map(" ".join, _core.token_lists(chosen, lexicon)), "reference")
