"""The forms that results take."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from werdict._support.files import write_whole
from werdict.cli.job import Job
from werdict.cli.progress import Progress
from werdict.reporting.escaping import escape_controls
from werdict.reporting.evaluation import SystemResult, method_notes
from werdict.scoring.statistics import METHOD


def write_files(job: Job, results: list[SystemResult], progress: Progress) -> None:
    """Makes every file before it writes one, so that a refusal leaves none behind."""
    request, contents = job.request, {}
    if request.per_pair is not None:
        from werdict.reporting.per_pair import per_pair_table

        progress.begin("Writing the pairs")
        scores = [result.scores for result in results]
        contents[request.per_pair] = per_pair_table(job.pairs, scores, request.per_pair)
    if request.report is not None:
        progress.begin("Writing the report")
        contents[request.report] = _report(job, results, request.report)
    for path, content in contents.items():
        write_whole(path, content, overwrite=True)


def _report(job: Job, results: list[SystemResult], path: str) -> str:
    from werdict.reporting.html.audio import find_clips
    from werdict.reporting.html.page import render_page

    request, clips = job.request, None
    ordered = sorted(results, key=lambda result: result is not results[job.baseline])
    if request.audio is not None:
        # A manifest's paths start from its own folder.
        folders = [Path(each).parent for each in request.paths if each != "-"]
        id_columns = [
            name for it in job.pairs.inputs for name, role in it.columns.items() if role == "id"
        ]
        clips = find_clips(ordered[0], request.audio, id_columns, path, folders)
        job.pairs.notes.extend(clips.notes())
    return render_page(ordered, title=request.title, notes=_notes(job, results), clips=clips)


def printer(job: Job, results: list[SystemResult]) -> Callable[[], object]:
    """Returns what will print all that goes to standard output."""
    request, notes = job.request, _notes(job, results)
    if request.json:
        return partial(print, json.dumps(_as_json(job, results), indent=2, allow_nan=False))
    if request.markdown:
        from werdict.reporting.markdown import summary_markdown

        return partial(sys.stdout.write, summary_markdown(results, notes, request.title))
    if not request.wants_summary(len(results)):
        text = _alignments(results) if request.align else f"{results[0].scores.rate}\n"
        return partial(sys.stdout.write, text)
    from werdict.reporting.terminal.tables import print_summary

    text = _alignments(results) + "\n" if request.align else ""

    def show() -> None:
        sys.stdout.write(text)
        print_summary(results, notes)

    return show


def _notes(job: Job, results: list[SystemResult]) -> list[str]:
    """Says what shaped the numbers, beyond the settings of `score()`."""
    request, normalize = job.request, results[0].scores.options.normalize
    notes = [*job.notes, *(reading.describe() for reading in job.pairs.inputs)]
    if request.whole:
        notes.append("Each side is scored as one text")
    notes += method_notes(results, request.blocks)
    if request.terms is not None:
        is_basic = normalize in (None, "basic")
        how = "whatever their case and punctuation" if is_basic else "after normalizing"
        notes.append(f"Terms: {Path(request.terms).name}, matched {how}")
    if request.numbers:
        notes.append(f"Numbers: as {normalize or 'fair'} writes them")
    return notes


def _alignments(results: list[SystemResult]) -> str:
    from werdict.cli.alignments import alignment_text

    texts = [alignment_text(each.alignments, each.scores.options) for each in results]
    if len(texts) == 1:
        return texts[0]
    return "\n".join(
        f"=== SYSTEM {escape_controls(result.name)} ===\n\n{text}"
        for result, text in zip(results, texts, strict=True)
    )


def _as_json(job: Job, results: list[SystemResult]) -> dict[str, object]:
    from werdict.reporting.plain import system_values

    request = job.request
    return {
        "settings": results[0].scores.settings,
        "global": request.whole,
        "blocks": request.blocks,
        "interval_method": METHOD,
        **({"skipped_empty": job.skipped} if request.skip_empty else {}),
        "missing": {"policy": request.missing, "utterances": job.pairs.incomplete},
        "inputs": [reading.to_json() for reading in job.pairs.inputs],
        "systems": list(map(system_values, results)),
    }
