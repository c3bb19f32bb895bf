"""Each system's numbers, computed once for every kind of output."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from werdict.cli.inputs import side_file
from werdict.cli.progress import Progress
from werdict.cli.request import Request
from werdict.readers.columns import columns_found, matching
from werdict.readers.messages import InputError, listed, quoted
from werdict.readers.pairing import Paired, System
from werdict.readers.segments import as_list
from werdict.reporting.summary import SystemSummary
from werdict.scoring import AlignedPairs, Scores, align, compare, score

if TYPE_CHECKING:
    from werdict.cli.terms import TermScores


class Result(NamedTuple):
    system: System
    summary: SystemSummary
    aligned: AlignedPairs | None
    terms: TermScores | None


def evaluate(request: Request, pairs: Paired, progress: Progress) -> list[Result]:
    # Whatever can be refused is refused before the long work.
    groups = [
        dict(_labels(system, name, "--by") for name in request.by) for system in pairs.systems
    ]
    blocks = _blocks(request, pairs)
    vocabulary = None
    if request.terms is not None:
        from werdict.cli import terms

        vocabulary = terms.read_vocabulary(side_file(request, request.terms))
    shows_interval = request.json or request.report or request.wants_summary(len(pairs.systems))
    resample = bool(shows_interval) and len(pairs.references) > 1
    steps = len(pairs.systems) * (1 + resample + (vocabulary is not None))
    progress.expect(steps + bool(request.per_pair) + bool(request.report))

    scored = _scored(request, pairs)
    results: list[Result] = []
    for number, (system, columns) in enumerate(zip(pairs.systems, groups, strict=True), 1):
        which = f" system {number} of {len(pairs.systems)}" if len(pairs.systems) > 1 else ""
        progress.begin(f"Scoring{which}")
        scores, aligned = next(scored)
        interval = comparison = term_scores = None
        if resample:
            progress.begin(f"Resampling{which}")
            interval = scores.interval(blocks=blocks)
            if results:
                comparison = compare(results[0].summary.scores, scores, blocks=blocks)
        if vocabulary is not None:
            progress.begin(f"Matching terms{which and ' for' + which}")
            term_scores = terms.score_terms(
                pairs.references, system.hypotheses, vocabulary, request
            )
        summary = SystemSummary(
            system.name,
            scores,
            interval,
            comparison,
            term_scores.figures if term_scores else {},
            {name: scores.by(labels) for name, labels in columns.items()},
        )
        results.append(Result(system, summary, aligned, term_scores))
    return results


def _scored(request: Request, pairs: Paired) -> Iterator[tuple[Scores, AlignedPairs | None]]:
    references, hypotheses = pairs.references, [system.hypotheses for system in pairs.systems]
    if request.align or request.report:
        for heard in hypotheses:
            aligned = align(references, heard, **request.scoring)
            yield aligned.scores, aligned
    elif request.normalize == "whisper":
        # It is slow, and within one call it runs once per distinct text, whichever system has it.
        together = score(
            as_list(references) * len(hypotheses), chain(*hypotheses), **request.scoring
        )
        systems = [number for number in range(len(hypotheses)) for _ in references]
        yield from ((scores, None) for scores in together.by(systems).values())
    else:
        yield from ((score(references, heard, **request.scoring), None) for heard in hypotheses)


def _blocks(request: Request, pairs: Paired) -> list[str | None] | None:
    if request.blocks is None:
        return None
    name, labels = _labels(pairs.systems[0], request.blocks, "--blocks")
    if len(set(labels)) < 2:
        raise InputError(f"--blocks needs at least two different values in {quoted(name)}")
    return labels


def _labels(system: System, wanted: str, flag: str) -> tuple[str, list[str | None]]:
    """The column's own name, and its values as they would be in a CSV file."""
    names = list(system.columns)
    found = matching(names, wanted)
    if not found:
        others = columns_found(names).replace("columns", "other columns", 1)
        raise InputError(f"{flag}: there is no column {quoted(wanted)} to group by; {others}")
    if len(found) > 1:
        raise InputError(f"{flag}: {quoted(wanted)} could be any of {listed(found)}")
    return found[0], list(map(_label, as_list(system.columns[found[0]])))


def _label(value: Any) -> str | None:
    return None if value is None or value != value else str(value).strip() or None
