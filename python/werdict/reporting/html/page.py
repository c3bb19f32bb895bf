"""Fills the template. The results are plain HTML; the script draws the rest from the payload."""

from __future__ import annotations

import json
import re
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
from werdict.reporting.html.audio import Clips
from werdict.reporting.html.groups import group_columns
from werdict.reporting.html.looks import Looks
from werdict.reporting.html.payload import pack

_STYLES = ("base.css", "charts.css", "utterances.css", "timeline.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)


def render_page(
    systems: Sequence[SystemResult],
    *,
    title: str | None,
    notes: Sequence[str],
    looks: Looks | None = None,
    metadata: Mapping[str, object] | None = None,
    clips: Clips | None = None,
) -> str:
    """Returns the page. The first system is the baseline."""
    marks = [system.term_marks() for system in systems]
    groups = group_columns(systems)
    looks = looks or Looks()
    colors = looks.colors()
    script = _bundle("main.js", {})
    row_name = systems[0].row_name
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
        facts=[
            ("Date", date.today().isoformat()),
            (f"{row_name.capitalize()}s", _sizes(systems)),
            *(metadata or {}).items(),
        ],
        rate_name=systems[0].scores.options.rate_name,
        results=_results(systems),
        figures=summary.figures_table(systems, with_other_rates=True),
        row_name=row_name,
        has_timeline=bool(systems[0].scores.options.metric),
        has_numbers=any(system.numbers for system in systems),
        has_audio=clips is not None,
        # The script must define these as the engine does.
        kinds=json.dumps({kind.name: kind.value for kind in OpType}),
        unspaced=unspaced_class(),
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
            pack(systems, marks, groups, [str(looks.labels.REF), str(looks.labels.HYP)], clips)
        ),
    )


def _bundle(name: str, done: dict[str, str]) -> str:
    """Joins a module and all that it imports into one, since a page may have no other files."""
    done[name] = source = _read(name)
    imported = [_bundle(each, done) for each in _IMPORT.findall(source) if each not in done]
    return "".join([*imported, re.sub("(?m)^export ", "", _IMPORT.sub("", source))])


def _read(*names: str) -> str:
    assets = files("werdict.reporting.html") / "assets"
    return "\n".join((assets / name).read_text(encoding="utf-8") for name in names)


def _as_text(value: object) -> object:
    return value if isinstance(value, (Markup, Undefined)) else escape_controls(str(value))


def _sizes(systems: Sequence[SystemResult]) -> str:
    sizes = sorted({len(system.scores) for system in systems})
    return f"{sizes[0]:,}" if len(sizes) == 1 else f"{sizes[0]:,} to {sizes[-1]:,}"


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
            "exact_rate": scores.rate,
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
