"""Scores each system of a job as the request asks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from traceback import walk_tb
from typing import Any

import numpy as np

from werdict import _core
from werdict._support.columns import SIDES, read_texts
from werdict.evaluation import inputs
from werdict.evaluation.groups import read_groupings, within_recordings
from werdict.evaluation.job import Job
from werdict.evaluation.request import Request
from werdict.evaluation.secondary import Failures, Ints, SecondaryMetric, ValueRecall, joined
from werdict.evaluation.suspects import find_suspects
from werdict.evaluation.systems import System, alignments_of, with_baseline
from werdict.evaluation.terms import score_terms
from werdict.preprocessing.options import Options
from werdict.scoring import Scores
from werdict.scoring.batch import align_pairs, count_pairs, run
from werdict.scoring.best import score_best
from werdict.scoring.scorer import read_sides
from werdict.scoring.values import find_values

# Where no view shows the alignments, so many pairs are aligned at a time, to bound the memory.
_BATCH_ROWS = 50_000

_Scored = tuple[Scores, list[SecondaryMetric]]


def score_systems(job: Job) -> list[System]:
    """Scores each system on every rate and metric asked for, and sets its baseline."""
    request, pairs = job.request, job.pairs
    # Whatever can be refused is refused before the long work.
    groupings, blocks = read_groupings(job), inputs.read_blocks(pairs, request)
    terms = [] if request.terms is None else inputs.read_terms(request)
    by_system, secondary = [], []
    for place, each in enumerate(pairs.systems):
        request.caller.on_step(f"Scoring {each.name}")
        main, metrics = _main_rate(job, place, terms)
        by_system.append([main, *(_other_rate(job, place, options) for options in job.options[1:])])
        secondary.append([replace(metric, blocks=blocks) for metric in metrics])
        if request.failures and job.unskipped and job.skipped:
            secondary[-1][-1] = _failures_before_skipping(job.unskipped, place)
    by_options = [
        _with_shared_settings(scores, request.skip_empty) for scores in zip(*by_system, strict=True)
    ]
    systems, within = [], within_recordings(job)
    for place, each in enumerate(pairs.systems):
        main, *also = (scores[place] for scores in by_options)
        system = System(
            each.name,
            main,
            pairs.ids,
            each.columns,
            groupings[place],
            {name: main._by_recording(kind) for name, kind in within.items()},  # type: ignore[attr-defined]  # noqa: SLF001
            blocks,
            also,
            secondary[place],
            references=pairs.references,
            segments=(pairs.reference, each.segments),
        )
        systems.append(system)
    if request.suspects:
        # A report shows them in the alignments of its first system, which is the baseline.
        baseline = systems[job.baseline]
        alignments = [
            each.alignments for each in sorted(systems, key=lambda it: it is not baseline)
        ]
        found = find_suspects(alignments, pairs.ids, baseline.scores.options.is_by_word)
        systems = [replace(each, suspects=found) for each in systems]
    return with_baseline(systems[job.baseline], systems)


def _score(job: Job, system: int, options: Options, is_aligned: bool = False) -> Scores:
    """Scores one system under `options`, keeping the alignments if `is_aligned`."""
    if job.meetings:
        return job.meetings.score(system, options)
    sides = job.pairs.references, job.pairs.systems[system].hypotheses
    if not job.request.best_of:
        return run(align_pairs if is_aligned else count_pairs, *read_sides(*sides), options)
    best = score_best(*sides, options)
    if not is_aligned:
        return best
    chosen = (
        [cell if isinstance(cell, str) else cell[at] for cell, at in zip(*side, strict=True)]
        for side in zip(sides, best.chosen, strict=True)
    )
    return run(align_pairs, *read_sides(*chosen), options)._with_options(best_of=True)


def _main_rate(job: Job, system: int, terms: Sequence[str]) -> _Scored:
    """Scores one system under the main options, with its secondary metrics."""
    request, options = job.request, job.options[0]
    is_shown = request.caller.shows_alignments or request.report is not None or request.suspects
    if not (terms or request.numbers or request.failures):
        return _score(job, system, options, is_shown), []
    if not (is_shown or job.meetings) and len(job.pairs.references) > _BATCH_ROWS:
        try:
            return _in_batches(job, system, terms)
        except (TypeError, ValueError) as error:
            # What werdict refuses is judged below, on the whole and with the right row's number.
            frame, _ = list(walk_tb(error.__traceback__))[-1]
            if not frame.f_globals.get("__name__", "").startswith("werdict."):
                raise
    scores = _score(job, system, options, is_aligned=True)
    return scores, list(_secondary(request, scores, options, terms, job.pairs.references))


def _in_batches(job: Job, system: int, terms: Sequence[str]) -> _Scored:
    """Scores one system's main rate and secondary metrics in batches, to bound the memory."""
    main, given = job.options[0], (job.pairs.references, job.pairs.systems[system].hypotheses)
    first, second = map(read_texts, given, SIDES)
    batches = np.array_split(np.arange(len(first)), 2 * -(-len(first) // (2 * _BATCH_ROWS)))

    def score_batch(rows: Ints) -> _Scored:
        """Scores some consecutive rows, and drops their alignments."""
        own = main.language[rows[0] : rows[-1] + 1] if isinstance(main.language, list) else None
        options = replace(main, language=own or main.language, threads=None)
        scores = run(align_pairs, first.take(rows), second.take(rows), options)
        return scores.without_alignments(), list(_secondary(job.request, scores, options, terms))

    # A fifth of a batch's work cannot be shared, so two batches run side by side. But a user's
    # function stays on the user's thread, as does the warning that splitting by word can give.
    at_once = 1 if callable(main.normalize) or main.unit == "word" else 2
    each = partial(_core.map_side_by_side, at_once=at_once)
    counts, metrics = zip(*each(score_batch, batches), strict=True)
    scores = sum(counts[1:], counts[0])
    joins = [partial(joined, parts, batches) for parts in zip(*metrics, strict=True)]
    # A sum joins its counts when they are first read, which can be done beside the other joins.
    _, *whole = each(lambda join: join(), [lambda: scores.per_pair, *joins])
    return scores, whole


def _failures_before_skipping(job: Job, system: int) -> SecondaryMetric:
    """Counts one system's failures over all pairs, with those that `skip_empty` left out."""
    job = job._replace(request=job.request._replace(numbers=False, suspects=False, report=None))
    _, [metric] = _main_rate(job, system, ())
    blocks = inputs.read_blocks(job.pairs, job.request)
    return replace(metric, blocks=blocks, note="Failures: with the pairs that were left out")


def _other_rate(job: Job, system: int, options: Options) -> Scores:
    """Scores one system under a further unit or normalizer.

    Under `skip_empty`, each normalizer leaves out the references that it empties.
    """
    if job.unskipped is None:
        return _score(job, system, options)
    language = job.unskipped.options[0].language
    scores = _score(job.unskipped, system, replace(options, language=language))
    return scores[scores.per_pair.reference_length > 0]


def _with_shared_settings(scores: Sequence[Scores], skip_empty: bool) -> list[Scores]:
    """Gives all systems one line of settings, though only some may have an unspaced script."""
    is_mixed = any(each.options.unit == "mixed" for each in scores)
    changes = {"skip_empty": skip_empty} | ({"unit": "mixed"} if is_mixed else {})
    return [each._with_options(**changes) for each in scores]


def _secondary(
    request: Request, scores: Scores, main: Options, terms: Sequence[str], references: Any = None
) -> Iterator[SecondaryMetric]:
    """Yields the metrics for terms, numbers and failures that the request asks for.

    `main` made the scores. `references` are needed where some may hold alternatives.
    """
    scored = alignments_of(scores)

    def by_word(normalize: Any) -> tuple[_core.Alignments, Options]:
        """Returns word alignments under a normalizer: the scored ones if they fit, or new ones."""
        options = replace(main, normalize=normalize, unit=None)
        if main.normalize == normalize and main.unit in (None, "mixed"):
            return scored, options
        texts: Any = scored.references.texts()
        if scores.options.alternatives and not scores.options.metric:
            texts = [
                text if isinstance(text, str) else _blanked(str(text), scored.references.spans(row))
                for row, text in enumerate(references)
            ]
        return run(
            align_pairs, *read_sides(texts, scored.hypotheses.texts()), options
        )._core_alignments, options

    if terms:
        alignments, options = by_word(main.normalize or "basic")
        source = Path(request.terms).name if isinstance(request.terms, str) else f"{len(terms):,}"
        is_basic = options.normalize == "basic"
        how = "whatever their case and punctuation" if is_basic else "after normalizing"
        metric = score_terms(alignments, terms, options, with_marks=request.report is not None)
        yield replace(metric, note=f"Terms: {source}, matched {how}")
    if request.numbers:
        found = find_values(by_word("fair")[0], main.language)
        yield ValueRecall(*found, note="Numbers: whole values, in any writing that fair accepts")
    if request.failures:
        yield Failures(scored.failures(scores.options.is_by_word))


def _blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """Blanks out the options that were not chosen, so that the rest keeps its place in the text."""
    kept = [" "] * len(text)
    for start, end in spans:
        kept[start:end] = text[start:end]
    return "".join(kept)
