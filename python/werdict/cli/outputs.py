"""The forms that results take."""

from __future__ import annotations

import json
import math
from pathlib import Path
from typing import Any

from werdict._support.files import write_whole
from werdict.cli.evaluation import Result
from werdict.cli.progress import Progress
from werdict.cli.request import Request
from werdict.readers import Paired
from werdict.readers.segments import as_list
from werdict.reporting.escaping import escape_controls
from werdict.scoring import Scores
from werdict.scoring.measures import MEASURES


def write_files(
    request: Request, pairs: Paired, results: list[Result], notes: list[str], progress: Progress
) -> None:
    if request.per_pair is not None:
        from werdict.reporting.per_pair import per_pair_table

        progress.begin("Writing the pairs")
        table = per_pair_table(
            pairs, [result.summary.scores for result in results], request.per_pair
        )
        write_whole(request.per_pair, table, overwrite=True)
    if request.report is not None:
        progress.begin("Writing the report")
        write_whole(request.report, _report(request, pairs, results, notes), overwrite=True)


def text(request: Request, pairs: Paired, results: list[Result]) -> str:
    """All that goes to standard output before the summary's tables."""
    if request.json:
        return json.dumps(_as_json(request, pairs, results), indent=2, allow_nan=False) + "\n"
    if request.align:
        return _alignments(results) + "\n" * request.wants_summary(len(results))
    return "" if request.wants_summary(len(results)) else f"{results[0].summary.scores.rate}\n"


def print_tables(request: Request, pairs: Paired, results: list[Result], notes: list[str]) -> None:
    from werdict.reporting.terminal.tables import print_summary

    print_summary(
        [result.summary for result in results], [*notes, *_methods(request, pairs, results)]
    )


def _methods(request: Request, pairs: Paired, results: list[Result]) -> list[str]:
    """What shaped the numbers, beyond the settings of `score()`."""
    methods = [reading.describe() for reading in pairs.inputs]
    if request.whole:
        methods.append("Each side is scored as one text")
    if results[0].summary.interval is not None:
        methods.append(f"Intervals: bootstrap by {request.blocks or 'utterance'}")
    if request.terms is not None:
        methods.append(
            f"Terms: {Path(request.terms).name}, matched whatever their case and punctuation"
        )
    return methods


def _alignments(results: list[Result]) -> str:
    from werdict.cli.alignments import alignment_text

    texts = [alignment_text(result.aligned) for result in results if result.aligned]
    if len(texts) == 1:
        return texts[0]
    return "\n".join(
        f"=== SYSTEM {escape_controls(result.summary.name)} ===\n\n{text}"
        for result, text in zip(results, texts, strict=True)
    )


def _report(request: Request, pairs: Paired, results: list[Result], notes: list[str]) -> str:
    from werdict.reporting.html.from_scores import ScoredSystem, render_scored_report

    references = list(map(str, pairs.references))
    systems = [
        ScoredSystem(
            result.summary,
            result.aligned,
            references,
            as_list(result.system.hypotheses),
            pairs.ids and as_list(pairs.ids),
            {name: as_list(values) for name, values in result.system.columns.items()},
            result.terms.dataset if result.terms else None,
        )
        for result in results
        if result.aligned
    ]
    return render_scored_report(systems, notes=[*notes, *_methods(request, pairs, results)])


def _as_json(request: Request, pairs: Paired, results: list[Result]) -> dict[str, Any]:
    return {
        "settings": results[0].summary.scores.settings,
        "global": request.whole,
        "blocks": request.blocks,
        "missing": {"policy": request.missing, "utterances": pairs.incomplete},
        "inputs": [reading.to_json() for reading in pairs.inputs],
        "systems": [_system_json(result, results[0].summary.name) for result in results],
    }


def _system_json(result: Result, first_name: str) -> dict[str, Any]:
    summary = result.summary
    system = {"name": summary.name, **_measures(summary.scores)}
    system["interval"] = summary.interval and summary.interval._asdict()
    if (comparison := summary.comparison) is not None:
        fields = ("difference", "low", "high", "p_value")
        system["comparison"] = {"against": first_name} | {f: getattr(comparison, f) for f in fields}
    if summary.groups:
        system["groups"] = {
            column: {label or "": _measures(scores) for label, scores in groups.items()}
            for column, groups in summary.groups.items()
        }
    if (terms := result.terms) is not None:
        values = {name: getattr(terms, name) for name in terms._fields if name != "dataset"}
        system["terms"] = {name: None if math.isnan(v) else v for name, v in values.items()}
    return system


def _measures(scores: Scores) -> dict[str, Any]:
    return {"pairs": len(scores)} | {name: getattr(scores, name) for name in MEASURES}
