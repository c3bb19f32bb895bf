"""Scores each system of a job as the request asks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from werdict import _core
from werdict.evaluation import inputs
from werdict.evaluation.groups import read_groupings, within_recordings
from werdict.evaluation.job import Job
from werdict.evaluation.scoring_options import Keywords
from werdict.evaluation.secondary import SecondaryMetric, score_failures, score_values
from werdict.evaluation.systems import System, against
from werdict.scoring import Scores, align, score


def score_systems(job: Job) -> list[System]:
    request, pairs = job.request, job.pairs
    # Whatever can be refused is refused before the long work.
    groupings, blocks = read_groupings(job), inputs.read_blocks(pairs, request)
    terms = None if request.terms is None else inputs.read_terms(request)
    is_aligned = request.caller.shows_alignments or any(
        (request.report, terms, request.numbers, request.failures and not job.skipped)
    )
    by_system = []
    for place, each in enumerate(pairs.systems):
        request.caller.on_step(f"Scoring {each.name}")
        others = [_other_rate(job, place, options) for options in job.options[1:]]
        by_system.append([_score(job, place, job.options[0], is_aligned), *others])
    by_options = [_alike(scores, request.skip_empty) for scores in zip(*by_system, strict=True)]
    systems = []
    for place, each in enumerate(pairs.systems):
        main, *also = (scores[place] for scores in by_options)
        system = System(
            each.name,
            main,
            pairs.ids,
            each.columns,
            groupings[place],
            {name: getattr(main, method)() for name, method in within_recordings(job).items()},
            blocks,
            also,
            references=pairs.references,
            realign=None if is_aligned else partial(_score, job, place, job.options[0], True),
            segments=inputs.segments_of(pairs, place),
        )
        systems.append(replace(system, secondary=list(_secondary(job, place, system, terms))))
    return against(systems[job.baseline], systems)


def _score(job: Job, system: int, options: Keywords, is_aligned: bool = False) -> Scores:
    if job.meetings:
        return job.meetings.score(system, options)
    sides = job.pairs.references, job.pairs.systems[system].hypotheses
    if not job.request.best_of:
        return (align if is_aligned else score)(*sides, **options)
    from werdict.scoring import best_of

    best = best_of(*sides, **options)
    if not is_aligned:
        return best
    chosen = (
        [cell if isinstance(cell, str) else cell[at] for cell, at in zip(*side, strict=True)]
        for side in zip(sides, best.chosen, strict=True)
    )
    return align(*chosen, **options).with_options(best_of=True)


def _other_rate(job: Job, system: int, options: Keywords) -> Scores:
    """Under `skip_empty`, each normalizer leaves out the references that it empties."""
    if job.unskipped is None:
        return _score(job, system, options)
    language = job.unskipped.options[0]["language"]
    scores = _score(job.unskipped, system, options | {"language": language})
    return scores[scores.per_pair.reference_length > 0]


def _alike(scores: Sequence[Scores], skip_empty: bool) -> list[Scores]:
    """Gives all systems one line of settings, though only some may have an unspaced script."""
    is_mixed = any(each.options.unit == "mixed" for each in scores)
    changes = {"skip_empty": skip_empty} | ({"unit": "mixed"} if is_mixed else {})
    return [each.with_options(**changes) for each in scores]


def _secondary(
    job: Job, place: int, system: System, terms: Sequence[str] | None
) -> Iterator[SecondaryMetric]:
    request, normalize = job.request, job.options[0]["normalize"] or "basic"
    if terms:
        from werdict.evaluation.terms import score_terms

        request.caller.on_step(f"Matching the terms of {system.name}")
        source = Path(request.terms).name if isinstance(request.terms, str) else f"{len(terms):,}"
        how = "whatever their case and punctuation" if normalize == "basic" else "after normalizing"
        alignments, options = _by_word(job, system, normalize)
        metric = score_terms(alignments, terms, options, f"Terms: {source}, matched {how}")
        yield metric._replace(blocks=system.blocks)
    if request.numbers:
        request.caller.on_step(f"Matching the numbers of {system.name}")
        yield score_values(_by_word(job, system, "fair")[0])._replace(blocks=system.blocks)
    if request.failures and job.unskipped and job.skipped:
        whole = System(system.name, _score(job.unskipped, place, job.unskipped.options[0], True))
        metric = score_failures(whole.failures, "Failures: with the pairs that were left out")
        yield metric._replace(blocks=inputs.read_blocks(job.unskipped.pairs, request))
    elif request.failures:
        yield score_failures(system.failures, None)._replace(blocks=system.blocks)


def _by_word(job: Job, system: System, normalize: Any) -> tuple[_core.Alignments, Keywords]:
    """Returns word alignments under a normalizer, and their options.

    They are those that were scored or, if those are of another kind, new ones of the same wording.
    """
    scored, main = system.alignments, job.options[0]
    options: Keywords = main | {"normalize": normalize, "unit": None}
    if main["normalize"] == normalize and main["unit"] in (None, "mixed"):
        return scored, options
    references: Any = scored.references.texts()
    if system.scores.options.alternatives and not job.meetings:
        references = [
            text if isinstance(text, str) else _blanked(str(text), scored.references.spans(row))
            for row, text in enumerate(job.pairs.references)
        ]
    return align(references, scored.hypotheses.texts(), **options).packed, options


def _blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """Blanks out the options that were not chosen, so that the rest keeps its place in the text."""
    kept = [" "] * len(text)
    for start, end in spans:
        kept[start:end] = text[start:end]
    return "".join(kept)
