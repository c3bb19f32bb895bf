"""Scores each system as the flags ask, and has the results evaluated."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from werdict.cli.inputs import column_labels, side_file
from werdict.cli.progress import Progress
from werdict.cli.request import Request
from werdict.readers import Paired, Source
from werdict.readers.messages import InputError, quoted
from werdict.reporting.evaluation import System, SystemResult, evaluate
from werdict.scoring import Scores, align, score

if TYPE_CHECKING:
    from werdict.dataset import Vocabulary


def results_of(
    request: Request, pairs: Paired, options: dict[str, Any], progress: Progress
) -> list[SystemResult]:
    """`options` are those of `score()`."""
    # Whatever can be refused is refused before the long work.
    labels = [
        dict(column_labels(each.columns, name, "--by") for name in request.by)
        for each in pairs.systems
    ]
    blocks = _blocks(request, pairs)
    vocabulary = request.terms and _read_vocabulary(side_file(request, request.terms))
    shows_interval = request.json or request.report or request.wants_summary(len(pairs.systems))
    resample = bool(shows_interval) and len(pairs.references) > 1
    steps = len(pairs.systems) * (1 + resample + bool(vocabulary))
    progress.expect(steps + bool(request.per_pair) + bool(request.report))

    def begin(step: str, name: str) -> None:
        progress.begin(f"{step} {name}" if len(pairs.systems) > 1 else step)

    scores: list[Scores] = []
    for each in pairs.systems:
        begin("Scoring", each.name)
        scorer = align if request.align or request.report else score
        scores.append(scorer(pairs.references, each.hypotheses, **options))
    systems = []
    for each, own, groups in zip(pairs.systems, _alike(scores, request), labels, strict=True):
        terms: dict[str, Any] = {}
        if vocabulary:
            from werdict.reporting.terms import score_terms

            begin("Matching terms", each.name)
            found = score_terms(pairs.references, each.hypotheses, vocabulary, options)
            terms = {"terms": found, "figures": found.figures(), "term_marks": found.marks}
        systems.append(System(each.name, own, pairs.ids, each.columns, groups, **terms))
    return evaluate(
        systems,
        blocks=blocks,
        resample=resample,
        on_resample=lambda system: begin("Resampling", system.name),
    )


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
