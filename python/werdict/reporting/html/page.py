"""Fills the template. The results are plain HTML; the script draws the rest from the payload."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from datetime import date
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Undefined
from markupsafe import Markup

from werdict._support import rates
from werdict._support.scripts import unspaced_class
from werdict.alignment import OpType
from werdict.reporting import summary
from werdict.reporting.escaping import CONTROLS, escape_controls
from werdict.reporting.evaluation import SystemResult
from werdict.reporting.html.groups import group_columns
from werdict.reporting.html.looks import Looks
from werdict.reporting.html.payload import pack

_STYLES = ("base.css", "charts.css", "utterances.css")
# Joined into one module, so each sees the names of the others.
_SCRIPTS = (
    "dom.js",
    "data.js",
    "pair.js",
    "alignment.js",
    "passages.js",
    "utterance.js",
    "list.js",
    "charts.js",
    "rankings.js",
    "changes.js",
    "main.js",
)


def render_page(
    systems: Sequence[SystemResult],
    *,
    title: str | None,
    notes: Sequence[str],
    looks: Looks | None = None,
    metadata: Mapping[str, object] | None = None,
) -> str:
    marks = [system.term_marks() for system in systems]
    groups = group_columns(systems)
    looks = looks or Looks()
    colors = looks.colors()
    script = _constants() + _read(*_SCRIPTS)
    settings: dict[str, list[str]] = {}
    for each in systems:
        settings.setdefault(each.scores.settings, []).append(each.name)
    environment = Environment(
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.from_string(_read("report.html.jinja")).render(
        title=title or "Speech recognition report",
        facts=[("Date", date.today().isoformat()), *_counts(systems), *(metadata or {}).items()],
        rate_name=systems[0].scores.options.rate_name,
        results=_results(systems),
        figures=summary.figures_table(systems),
        notes=notes,
        settings=settings,
        columns=[column.name for column in groups],
        has_terms=any(marks),
        labels=looks.labels,
        colors=colors,
        # Colours chosen for one background may be illegible on another.
        follows_dark_mode=colors == Looks().colors(),
        controls=CONTROLS.pattern,
        style=Markup(_read(*_STYLES)),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        payload=Markup(
            pack(systems, marks, groups, [str(looks.labels.REF), str(looks.labels.HYP)])
        ),
    )


def _constants() -> str:
    """What the script must define as the engine does."""
    codes = {
        "HIT": OpType.MATCH,
        "INSERTION": OpType.INSERT,
        "DELETION": OpType.DELETE,
        "SUBSTITUTION": OpType.SUBSTITUTE,
    }
    lines = [f"const {name} = {code:d};" for name, code in codes.items()]
    return "\n".join(
        [*lines, f'const UNSPACED = new RegExp({json.dumps(unspaced_class())}, "u");\n']
    )


def _read(*names: str) -> str:
    assets = files("werdict.reporting.html") / "assets"
    return "\n".join((assets / name).read_text(encoding="utf-8") for name in names)


def _as_text(value: object) -> object:
    return value if isinstance(value, (Markup, Undefined)) else escape_controls(str(value))


def _counts(systems: Sequence[SystemResult]) -> list[tuple[str, str]]:
    sizes = sorted({len(system.scores) for system in systems})
    utterances = f"{sizes[0]:,}" if len(sizes) == 1 else f"{sizes[0]:,} to {sizes[-1]:,}"
    return [("Utterances", utterances)]


def _results(systems: Sequence[SystemResult]) -> list[dict[str, object]]:
    """The figures of each system, with the sizes of its bars on a scale that all share."""
    highest = max(
        max(each.scores.rate, each.interval.high if each.interval else 0) for each in systems
    )

    def size(rate: float) -> str:
        return f"{rate / (highest or 1):.2%}"

    def result(system: SystemResult) -> dict[str, object]:
        scores, interval = system.scores, system.interval
        split = {
            "substitution": scores.substitutions,
            "deletion": scores.deletions,
            "insertion": scores.insertions,
        }
        return {
            "name": system.name,
            "rate": summary.format_rate(scores.rate),
            "interval": summary.format_interval(interval),
            "whisker": interval and (size(interval.low), size(interval.high - interval.low)),
            "split": [
                (kind, f"{count:,}", size(rates.error_rate(count, scores.reference_length)))
                for kind, count in split.items()
            ],
            "length": f"{scores.reference_length:,} {summary.token_name(scores)}s",
            "comparison": system.comparison and summary.comparison_cells(system.comparison),
        }

    return [result(system) for system in systems]
