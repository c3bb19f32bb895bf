"""The forms that results take."""

from __future__ import annotations

import json
import math
from pathlib import Path
from typing import Any

from werdict._support.files import write_whole
from werdict.cli.progress import Progress
from werdict.cli.request import Request
from werdict.readers import Paired
from werdict.reporting.escaping import escape_controls
from werdict.reporting.evaluation import SystemResult, method_notes
from werdict.scoring import AlignedScores, Scores
from werdict.scoring.statistics import METHOD


def write_files(
    request: Request,
    pairs: Paired,
    results: list[SystemResult],
    notes: list[str],
    progress: Progress,
) -> None:
    if request.per_pair is not None:
        from werdict.reporting.per_pair import per_pair_table

        progress.begin("Writing the pairs")
        table = per_pair_table(pairs, [result.scores for result in results], request.per_pair)
        write_whole(request.per_pair, table, overwrite=True)
    if request.report is not None:
        from werdict.reporting.html.page import render_page

        progress.begin("Writing the report")
        page = render_page(results, title=None, notes=[*notes, *_methods(request, pairs, results)])
        write_whole(request.report, page, overwrite=True)


def text(request: Request, pairs: Paired, results: list[SystemResult], skipped: int) -> str:
    """All that goes to standard output before the summary's tables."""
    if request.json:
        return (
            json.dumps(_as_json(request, pairs, results, skipped), indent=2, allow_nan=False) + "\n"
        )
    if request.align:
        return _alignments(results) + "\n" * request.wants_summary(len(results))
    return "" if request.wants_summary(len(results)) else f"{results[0].scores.rate}\n"


def print_tables(
    request: Request, pairs: Paired, results: list[SystemResult], notes: list[str]
) -> None:
    from werdict.reporting.terminal.tables import print_summary

    print_summary(results, [*notes, *_methods(request, pairs, results)])


def _methods(request: Request, pairs: Paired, results: list[SystemResult]) -> list[str]:
    """What shaped the numbers, beyond the settings of `score()`."""
    methods = [reading.describe() for reading in pairs.inputs]
    if request.whole:
        methods.append("Each side is scored as one text")
    methods += method_notes(results, request.blocks or "utterance")
    if request.terms is not None:
        is_basic = results[0].scores.options.normalize in (None, "basic")
        how = "whatever their case and punctuation" if is_basic else "after normalizing"
        methods.append(f"Terms: {Path(request.terms).name}, matched {how}")
    return methods


def _alignments(results: list[SystemResult]) -> str:
    from werdict.cli.alignments import alignment_text

    aligned = [result.scores for result in results if isinstance(result.scores, AlignedScores)]
    texts = [alignment_text(scores.packed, scores.options) for scores in aligned]
    if len(texts) == 1:
        return texts[0]
    return "\n".join(
        f"=== SYSTEM {escape_controls(result.name)} ===\n\n{text}"
        for result, text in zip(results, texts, strict=True)
    )


def _as_json(
    request: Request, pairs: Paired, results: list[SystemResult], skipped: int
) -> dict[str, Any]:
    return {
        "settings": results[0].scores.settings,
        "global": request.whole,
        "blocks": request.blocks,
        "interval_method": METHOD,
        **({"skipped_empty": skipped} if request.skip_empty else {}),
        "missing": {"policy": request.missing, "utterances": pairs.incomplete},
        "inputs": [reading.to_json() for reading in pairs.inputs],
        "systems": [_system_json(result, results[0].name) for result in results],
    }


def _system_json(result: SystemResult, first_name: str) -> dict[str, Any]:
    system = {"name": result.name, **_measures(result.scores)}
    system["interval"] = result.interval and result.interval._asdict()
    if (comparison := result.comparison) is not None:
        fields = ("difference", "low", "high", "p_value")
        system["comparison"] = {"against": first_name} | {f: getattr(comparison, f) for f in fields}
    if result.groups:
        system["groups"] = {
            column: {label or "": _measures(scores) for label, scores in groups.items()}
            for column, groups in result.groups.items()
        }
    if result.terms is not None:
        values = result.terms.to_dict().items()
        system["terms"] = {name: None if math.isnan(value) else value for name, value in values}
    return system


def _measures(scores: Scores) -> dict[str, Any]:
    return scores.totals().to_dict()
