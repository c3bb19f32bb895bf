"""From two columns of transcripts to counts and alignments."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from werdict import _core
from werdict._support.alternatives import Alternatives
from werdict._support.columns import Values
from werdict.preprocessing import languages
from werdict.preprocessing.languages import Language
from werdict.preprocessing.options import Costs, Normalize, Options, Spaces, Unit
from werdict.scoring.aligned import ALIGNMENTS, AlignedScores
from werdict.scoring.scorer import References, Scorer, read_sides, scorer, scorer_as_written
from werdict.scoring.scores import FINGERPRINTS, Scores

Result = TypeVar("Result", bound=Scores)


def score(
    references: str | Alternatives | Iterable[str | Alternatives] | Values,
    hypotheses: str | Values,
    *,
    unit: Unit | None = None,
    normalize: Normalize = None,
    language: Language = None,
    replacements: Mapping[str, str] | None = None,
    spaces: Spaces | None = None,
    costs: Costs = "unit",
    merge_compounds: bool = False,
    threads: int | None = None,
) -> Scores:
    """Counts the hits, substitutions, deletions and insertions of each pair.

    Text is compared in NFC, and any run of white space is one space.

    Args:
        references: What was said: one string, any iterable of them, or a NumPy, pandas, polars,
            Arrow or Hugging Face column. A list may hold `Alternatives`.
        hypotheses: What the recognizer wrote, in the same order.
        unit: What a token is. By default it is a word, except that each grapheme of a script
            written without spaces is one; `"mixed"` is the same. `"word"` splits at spaces alone.
            `"char"` counts code points, and `"grapheme"` what a reader sees as one character.
        normalize: `"fair"`, `"basic"`, `"whisper"`, or a function from one text to another. By
            default, case and punctuation count.
        language: An ISO 639 code or a BCP 47 tag for the presets, or a column with one per pair.
        replacements: Phrases to replace on both sides after normalizing. `""` drops a phrase.
        spaces: Which spaces count by character or grapheme. By default, all but those beside a
            script written without spaces. `"count"` counts all, and `"ignore"` none.
        costs: `"unit"` gives jiwer's counts, and `"sclite"` gives sclite's.
        merge_compounds: Whether adjacent words that join into one word of the other side match it.
        threads: The most threads to use. The default is one per core.

    Returns:
        The counts of each pair, with their rate, groups and confidence interval.

    Example:
        >>> score(["open the gate", "good day"], ["open a gate", "good day"]).rate
        0.2
    """
    if normalize is language is replacements is None and type(references) is type(hypotheses):
        # The core reads strings and lists fastest as they are. What it refuses is taken up below.
        try:
            how = scorer_as_written(unit, spaces, costs, merge_compounds, threads)
            if how.is_plain and type(references) in (str, list):
                return _count(how, references, hypotheses, references)
        except TypeError:
            pass
    return run(count_pairs, *read_sides(references, hypotheses), Options.of(locals()))


def align(
    references: str | Alternatives | Iterable[str | Alternatives] | Values,
    hypotheses: str | Values,
    *,
    unit: Unit | None = None,
    normalize: Normalize = None,
    language: Language = None,
    replacements: Mapping[str, str] | None = None,
    spaces: Spaces | None = None,
    costs: Costs = "unit",
    merge_compounds: bool = False,
    threads: int | None = None,
) -> AlignedScores:
    """Scores as `score()` does, with the same arguments, and keeps the alignments.

    Returns:
        Scores that also give each pair's alignment and the commonest errors, and from which
        `generate_report` makes a page.

    Example:
        >>> align("open the gate", "open a gate").alignment(0)[1]
        Op(SUBSTITUTE: "a" -> "the")
    """
    if (
        normalize is language is replacements is None
        and type(references) is type(hypotheses) is str
    ):
        try:
            how = scorer_as_written(unit, spaces, costs, merge_compounds, threads)
        except TypeError:
            pass  # An option cannot be hashed. Its own error is raised below.
        else:
            # For one pair, going through `align_pairs` would take a third longer.
            alignments, counts, sums, fingerprints, has_unspaced = _core.Alignments.of_texts(
                references, hypotheses, how.preprocessor.pipeline, how.rules
            )
            extras: dict[str, Any] = {ALIGNMENTS: alignments, FINGERPRINTS: fingerprints}
            return AlignedScores(counts, how.settings(has_unspaced, references), extras, sums)
    return run(align_pairs, *read_sides(references, hypotheses), Options.of(locals()))


def run(
    work: Callable[[Scorer, References, _core.Texts], Result],
    references: References,
    hypotheses: _core.Texts,
    options: Options,
) -> Result:
    """Calls `work` on all the pairs or, where each row has its language, on those of each."""
    if not languages.is_per_row(options.language):
        return work(scorer(options), references, hypotheses)
    groups = languages.rows_by_language(options.language, len(hypotheses))
    if len(groups) == 1 or not isinstance(options.normalize, str):
        whole = work(scorer(replace(options, language=next(iter(groups)))), references, hypotheses)
        return whole._with_options(language=languages.PER_ROW)
    parts = []
    for language, rows in groups.items():
        some = (
            references.take(rows)
            if isinstance(references, _core.Texts)
            else [references[row] for row in rows]
        )
        try:
            part = work(scorer(replace(options, language=language)), some, hypotheses.take(rows))
        except languages.LanguageNeededError as error:
            raise error.among(rows) from None
        except ValueError as error:
            error.args = (f"counting only the rows in {language!r}, {error}",)
            raise
        parts.append(part._with_options(language=languages.PER_ROW))
    order = np.argsort(np.concatenate(list(groups.values())))
    return sum(parts[1:], parts[0])[order]


def count_pairs(how: Scorer, references: References, hypotheses: _core.Texts) -> Scores:
    """Counts each pair's edits, without keeping the alignments."""
    if isinstance(references, list) or not how.is_plain:
        return align_pairs(how, references, hypotheses).without_alignments()
    return _count(how, *how.preprocessor.prepared(references, hypotheses), references)


def _count(how: Scorer, first: Any, second: Any, references: Any) -> Scores:
    """Counts two prepared sides. `references` are the first as it was given."""
    counts, sums, fingerprints, has_unspaced = _core.pair_counts(
        first, second, how.preprocessor.pipeline, how.options.threads
    )
    settings = how.settings(has_unspaced, references)
    return Scores(counts, settings, {FINGERPRINTS: fingerprints}, sums)


def align_pairs(how: Scorer, references: Any, hypotheses: Any) -> AlignedScores:
    """Aligns each pair, and returns scores that keep the alignments."""
    alignments, fingerprints, settings = how.align(references, hypotheses)
    extras: dict[str, Any] = {ALIGNMENTS: alignments}
    if fingerprints is not None:
        extras[FINGERPRINTS] = fingerprints
    counts, sums = alignments.packed_counts(how.options.threads)
    return AlignedScores(counts, settings, extras, sums)
