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
from werdict.evaluation.systems import System
from werdict.reporting import summary
from werdict.reporting.escaping import CONTROLS, escape_controls
from werdict.reporting.html.audio import Clips
from werdict.reporting.html.groups import group_columns
from werdict.reporting.html.payload import pack
from werdict.reporting.html.theme import Theme

_STYLES = ("base.css", "charts.css", "utterances.css", "timeline.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)


def render_page(
    systems: Sequence[System],
    *,
    title: str | None,
    notes: Sequence[str],
    readings: Sequence[str] = (),
    theme: Theme | None = None,
    metadata: Mapping[str, object] | None = None,
    clips: Clips | None = None,
) -> str:
    """Renders the report's HTML. The first system is the baseline."""
    marks = [
        [*system.term_marks(), *(mark for each in system.secondary for mark in each.marks)]
        for system in systems
    ]
    groups = group_columns(systems)
    theme = theme or Theme()
    colors = theme.colors()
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
        rate_name=systems[0].rate_name,
        results=_results(systems),
        figure_tables=summary.figure_tables(systems),
        row_name=row_name,
        has_timeline=bool(systems[0].scores.options.metric),
        has_numbers=any(metric.key == "numbers" for metric in systems[0].secondary),
        suspects=systems[0].suspects,
        has_audio=clips is not None,
        # The script must define these as the engine does.
        kinds=json.dumps({kind.name: kind.value for kind in OpType}),
        unspaced=unspaced_class(),
        notes=notes,
        readings=readings,
        settings=settings,
        columns=[column.name for column in groups],
        has_terms=any(marks),
        labels=theme.labels,
        colors=colors,
        # Colours chosen for one background may be illegible on another.
        follows_dark_mode=colors == Theme().colors(),
        controls=CONTROLS.pattern,
        style=Markup(_read(*_STYLES)),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        payload=Markup(
            pack(systems, marks, groups, [str(theme.labels.REF), str(theme.labels.HYP)], clips)
        ),
    )


def _bundle(name: str, done: dict[str, str]) -> str:
    """Joins a module and all that it imports into one, since a page may have no other files."""
    done[name] = source = _read(name)
    imported = [_bundle(each, done) for each in _IMPORT.findall(source) if each not in done]
    return "".join([*imported, re.sub("(?m)^export ", "", _IMPORT.sub("", source))])


def _read(*names: str) -> str:
    """Returns the text of those asset files, joined."""
    assets = files("werdict.reporting.html") / "assets"
    return "\n".join((assets / name).read_text(encoding="utf-8") for name in names)


def _as_text(value: object) -> object:
    """Escapes the control characters of a template value, unless it is markup."""
    return value if isinstance(value, (Markup, Undefined)) else escape_controls(str(value))


def _sizes(systems: Sequence[System]) -> str:
    """Formats the systems' number of rows, as a range if they differ."""
    sizes = sorted({len(system.scores) for system in systems})
    return f"{sizes[0]:,}" if len(sizes) == 1 else f"{sizes[0]:,} to {sizes[-1]:,}"


def _results(systems: Sequence[System]) -> list[dict[str, object]]:
    """Returns each system's figures, with the sizes of its bars on a scale that all share."""
    highest = max(
        max(each.scores.rate, each.interval.high if each.interval else 0) for each in systems
    )

    def size(rate: float) -> str:
        """Returns a rate as a CSS width."""
        return f"{rate / (highest or 1):.2%}"

    def result(system: System) -> dict[str, object]:
        """Returns one system's values for the template."""
        scores, interval = system.scores, system.interval
        split = {
            "substitution": scores.substitutions,
            "deletion": scores.deletions,
            "insertion": scores.insertions,
        }
        return {
            "name": system.name,
            "exact_rate": scores.rate,
            "rate": summary.rate_cell(scores),
            "has_rate": scores.reference_length > 0,
            "failures": _failures(system),
            "on_silence": _on_silence(system),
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


def _failures(system: System) -> list[str]:
    """Returns the count of each kind of failure that occurs, in skipped pairs too."""
    asked = [metric.values for metric in system.secondary if metric.key == "failures"]
    counts = asked[0] if asked else {name: it.sum() for name, it in system.failures.items()}
    return [f"{count:,} {name}" for name, count in counts.items() if count]


def _on_silence(system: System) -> str | None:
    """Describes how much of a rate is insertions where the reference is empty, if any."""
    scores, pairs = system.scores, system.scores.per_pair
    invented = int(pairs.insertions[pairs.reference_length == 0].sum())
    if not (invented and scores.reference_length):
        return None
    rate = summary.format_rate((scores.errors - invented) / scores.reference_length)
    return f"{invented:,} ins on silence; {rate} on speech alone"
