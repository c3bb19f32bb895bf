"""Scores each system as the flags ask, and has the results evaluated."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from werdict.cli.inputs import column_labels, side_file
from werdict.cli.job import Job
from werdict.cli.progress import Progress
from werdict.cli.request import Request
from werdict.readers import Paired, Source
from werdict.readers.columns import fold, matching
from werdict.readers.messages import InputError, quoted
from werdict.reporting.evaluation import System, SystemResult, alignments_of, evaluate
from werdict.reporting.summary import comparison_cells
from werdict.scoring import Scores, align, score

if TYPE_CHECKING:
    from werdict.dataset import Vocabulary

# What `--by` can name in a meeting beside its columns, and the method that gives those groups.
_WITHIN_RECORDINGS = {"speaker": "by_speaker", "label": "by_label", "labels": "by_label"}


def results_of(job: Job, progress: Progress) -> list[SystemResult]:
    request, pairs = job.request, job.pairs
    # Whatever can be refused is refused before the long work.
    within = [name for name in request.by if _is_within_recordings(job, name)]
    labels = [
        dict(column_labels(each.columns, name, "--by") for name in request.by if name not in within)
        for each in pairs.systems
    ]
    blocks = _blocks(request, pairs)
    vocabulary = _read_vocabulary(side_file(request, request.terms)) if request.terms else None
    shows_interval = request.json or request.report or request.wants_summary(len(pairs.systems))
    resample = bool(shows_interval or request.fail_if_worse) and len(pairs.references) > 1
    steps = len(pairs.systems) * (1 + resample + bool(vocabulary or request.numbers))
    progress.expect(steps + bool(request.per_pair) + bool(request.report))

    def begin(step: str, name: str) -> None:
        progress.begin(f"{step} {name}" if len(pairs.systems) > 1 else step)

    by_system = []
    for place, each in enumerate(pairs.systems):
        begin("Scoring", each.name)
        by_system.append([_score(job, place, options) for options in job.options])
    by_options = [_alike(list(scores), request) for scores in zip(*by_system, strict=True)]
    systems = []
    for place, (each, groups) in enumerate(zip(pairs.systems, labels, strict=True)):
        main, *also = (scores[place] for scores in by_options)
        further = {}
        if vocabulary or request.numbers:
            begin("Matching terms" if vocabulary else "Matching numbers", each.name)
            further = _terms_and_numbers(job, place, main, vocabulary)
        system = System(
            each.name,
            main,
            pairs.ids,
            each.columns,
            groups,
            {name: getattr(main, _WITHIN_RECORDINGS[fold(name)])() for name in within},
            also,
            shows_failures=request.failures,
            segments=(pairs.reference, each.segments),
            **further,
        )
        systems.append(system)
    return evaluate(
        systems,
        baseline=job.baseline,
        blocks=blocks,
        resample=resample,
        on_resample=lambda system: begin("Resampling", system.name),
    )


def regressions(results: list[SystemResult]) -> list[str]:
    """Says which systems are clearly worse than the baseline, and in what."""
    messages = []
    for result in results:
        tests = {
            result.scores.options.rate_name: result.comparison,
            "term recall": result.term_comparison,
        }
        for measure, test in tests.items():
            if test is not None and test.verdict == "worse":
                difference, interval, *_ = comparison_cells(test).values()
                messages.append(
                    f"{result.name} is worse than {result.against} in {measure}: {difference}, "
                    f"95% interval {interval}"
                )
    return messages


def _is_within_recordings(job: Job, name: str) -> bool:
    is_column = matching(list(job.pairs.systems[0].columns), name)
    return job.meetings is not None and fold(name) in _WITHIN_RECORDINGS and not is_column


def _score(job: Job, system: int, options: dict[str, Any]) -> Scores:
    if job.meetings:
        return job.meetings.score(system, options)
    request = job.request
    is_shown = options is job.options[0] and (request.align or request.report or request.failures)
    sides = job.pairs.references, job.pairs.systems[system].hypotheses
    return (align if is_shown else score)(*sides, **options)


def _terms_and_numbers(
    job: Job, system: int, scores: Scores, vocabulary: Vocabulary | None
) -> dict[str, Any]:
    """Returns those fields of a `System`."""
    from werdict.reporting.terms import as_dataset, score_terms

    sides = job.pairs.references, job.pairs.systems[system].hypotheses
    if job.meetings:
        told = alignments_of(scores)
        sides = told.references.texts(), told.hypotheses.texts()
    dataset = as_dataset(*sides, job.options[0])
    fields: dict[str, Any] = {}
    if vocabulary:
        terms = score_terms(dataset, vocabulary)
        fields = {"terms": terms, "figures": terms.figures(), "term_marks": terms.marks}
    return fields | {"numbers": dataset.metrics.number_recall() if job.request.numbers else None}


def _alike(scores: list[Scores], request: Request) -> list[Scores]:
    """Gives all systems one line of settings, though only some may have an unspaced script."""
    is_mixed = any(each.options.unit == "mixed" for each in scores)
    changes = {"skip_empty": request.skip_empty} | ({"unit": "mixed"} if is_mixed else {})
    return [each.with_options(**changes) for each in scores]


def _read_vocabulary(source: Source) -> Vocabulary:
    from werdict.dataset import Vocabulary

    terms = [line.strip() for line in source.lines() if line.strip()]
    if not terms:
        raise source.error("there are no terms")
    return Vocabulary("terms").add_terms(terms)


def _blocks(request: Request, pairs: Paired) -> list[str | None] | None:
    if request.blocks is None:
        return None
    name, labels = column_labels(pairs.systems[0].columns, request.blocks, "--blocks")
    if len(set(labels)) < 2:
        raise InputError(f"--blocks needs at least two different values in {quoted(name)}")
    return labels
