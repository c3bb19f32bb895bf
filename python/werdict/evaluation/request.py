"""The arguments of `evaluate()`, checked."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from werdict._support.columns import check_indexes
from werdict._support.meeting_metrics import MEETING_METRICS
from werdict._support.reprs import cut
from werdict.preprocessing.options import NAMES
from werdict.readers.formats import FORMATS
from werdict.readers.pairing import Missing

if TYPE_CHECKING:
    from decimal import Decimal

FOUND_FORMAT = "auto"
_NOT_TEXT = ("normalize", "unit", "collar", "fail_above")


def _as_keyword(option: str, *values: str) -> str:
    """Formats an option and its values as a keyword argument of `evaluate()`."""
    name = "global_" if option == "whole" else option
    if values:
        return f"{name}={values[0] if len(values) == 1 else list(values)!r}"
    return f"{name}=True" if Request._field_defaults.get(option) is False else f"{name}="


class Caller(NamedTuple):
    """What differs between the command and a call from Python."""

    spell: Callable[..., str] = _as_keyword
    """Writes an option and any values as the user would type them."""
    shows_more_than_rate: bool = True
    """Without that, a single system's rate or alignments are found without NumPy."""
    shows_alignments: bool = False
    on_step: Callable[[str], object] = id


class Paths(tuple[str, ...]):
    """Several files, as opposed to several texts."""


class Input(NamedTuple):
    """One side or table."""

    name: str
    """What messages call it."""
    value: Any
    """A path as a string, or the transcripts themselves."""


class Request(NamedTuple):
    """The checked arguments of `evaluate()`.

    A field is named as its keyword is, and one that may be repeated is a tuple.
    """

    tables: Sequence[Input] = ()
    reference: Input | None = None
    hypotheses: Sequence[Input] = ()
    scoring: Mapping[str, Any] = {}
    """The keywords that go to `score()` as they are."""
    caller: Caller = Caller()
    whole: bool = False
    cer: bool = False
    unit: tuple[str, ...] = ()
    normalize: tuple[Any, ...] = ()
    language_col: str | None = None
    replace: str | None = None
    skip_empty: bool = False
    best_of: bool = False
    metric: str | None = None
    collar: float | None = None
    uem: str | None = None
    optional_words: bool = False
    fragments: bool = False
    failures: bool = False
    numbers: bool = False
    suspects: bool = False
    terms: str | Sequence[str] | None = None
    by: tuple[str, ...] = ()
    blocks: str | None = None
    name: tuple[str, ...] = ()
    baseline: str | None = None
    ref_col: str | None = None
    hyp_col: tuple[str, ...] = ()
    id_col: tuple[str, ...] = ()
    system_col: str | None = None
    format: tuple[str, ...] = ()
    encoding: tuple[str, ...] = ()
    missing: Missing = "error"
    per_pair: str | None = None
    report: str | None = None
    title: str | None = None
    audio: str | None = None
    fail_above: Decimal | None = None
    fail_if_worse: bool = False

    @property
    def inputs(self) -> Sequence[Input]:
        """The tables, or the reference and then the hypotheses."""
        return self.tables if self.reference is None else [self.reference, *self.hypotheses]

    @property
    def paths(self) -> list[str]:
        """The inputs that are files or folders."""
        return [each.value for each in self.inputs if isinstance(each.value, str)]

    @property
    def side_files(self) -> list[str]:
        """The files of terms, replacements and UEM spans that were given."""
        return [path for path in (self.terms, self.replace, self.uem) if isinstance(path, str)]

    def with_option_names(self, message: str) -> str:
        """Spells each `{option}` and `{option value}` in a message as the caller would."""
        return re.sub(r"\{(.+?)\}", lambda found: self.caller.spell(*found[1].split()), message)

    def refuse(self, problems: Mapping[str, object]) -> None:
        """Raises `ValueError` with the first message of `problems` whose condition is true."""
        if problem := next(filter(problems.get, problems), None):
            raise ValueError(self.with_option_names(problem))


def read_request(
    reference: object, hypothesis: object, systems: object, keywords: dict[str, Any]
) -> Request:
    """Returns the request for the arguments of `evaluate()`, or refuses them."""
    fields = _read_sides(reference, hypothesis, systems)
    fields["scoring"] = {}
    for keyword, value in keywords.items():
        name = "whole" if keyword in ("global", "global_") else keyword
        if name in fields or name not in (*Request._fields, *NAMES):
            raise TypeError(f"evaluate() cannot take the keyword {keyword!r} here")
        if value is not None:
            (fields if name in Request._fields else fields["scoring"])[name] = _read(name, value)
    request = Request(**fields)
    for each in request.hypotheses:
        check_indexes(reference, each.value)
    _check(request)
    return request._replace(fail_above=_read_rate(request))


def _read(name: str, value: Any) -> Any:
    """Returns a keyword's value as its field holds it."""
    value = os.fspath(value) if isinstance(value, os.PathLike) else value
    is_repeated = Request._field_defaults.get(name) == ()
    values = tuple(value) if is_repeated and isinstance(value, (list, tuple)) else (value,)
    if name == "terms" and not isinstance(value, str):
        value = values = tuple(value)
    is_text = Request._field_defaults.get(name, False) in ((), None) and name not in _NOT_TEXT
    if is_text and not all(isinstance(each, str) for each in values):
        raise TypeError(f"{name} takes strings, as its flag does, not {cut(repr(value))}")
    return values if is_repeated else value


def _read_sides(reference: object, hypothesis: object, systems: object) -> dict[str, Any]:
    """Returns the fields of `Request` that hold the tables, or the reference and hypotheses."""
    if systems is not None:
        if hypothesis is not None or not (isinstance(systems, Mapping) and systems):
            raise ValueError("give a hypothesis, or systems= as a dict of them by name")
        names = tuple(map(str, systems))
        hypotheses = list(map(_input, names, systems.values()))
        return {
            "reference": _input("reference", reference),
            "hypotheses": hypotheses,
            "name": names,
        }
    if hypothesis is None:
        tables = reference if isinstance(reference, (list, tuple)) else [reference]
        return {"tables": [_input("table", each) for each in tables]}
    is_listed = isinstance(hypothesis, (list, tuple)) and len(hypothesis) > 0
    listed: Any = hypothesis if is_listed else [hypothesis]
    if not (isinstance(listed, Paths) or all(isinstance(each, os.PathLike) for each in listed)):
        is_file = (isinstance(each, str) and os.path.exists(each) for each in listed)  # noqa: PTH110
        if is_listed and isinstance(reference, (str, os.PathLike)) and all(is_file):
            raise ValueError("a list of strings is a list of texts; give files as systems={...}")
        listed = [hypothesis]
    hypotheses = [_input("hypothesis", each) for each in listed]
    return {"reference": _input("reference", reference), "hypotheses": hypotheses}


def _input(name: str, value: object) -> Input:
    """Wraps one input, naming it by its path if it is one."""
    if isinstance(value, (str, os.PathLike)):
        name = value = os.fspath(value)
    return Input(name, value)


def _check(request: Request) -> None:
    """Raises `ValueError` for an unknown choice, or for options that cannot go together."""
    choices = {
        "format": (request.format, (FOUND_FORMAT, *FORMATS)),
        "missing": ([request.missing], get_args(Missing)),
        "metric": (filter(None, [request.metric]), MEETING_METRICS),
    }
    for option, (values, allowed) in choices.items():
        if not set(values) <= set(allowed):
            raise ValueError(f"{request.caller.spell(option)} takes one of {', '.join(allowed)}")
    files, count = [*request.paths, *request.side_files], len(request.inputs)
    units, names, scoring = set(request.unit), request.name, request.scoring
    single = "{whole} makes a single pair"
    problems = {
        "there is no table to score": not count,
        "a path is empty": "" in files,
        "only one file can be standard input": files.count("-") > 1,
        "{format} is given more often than there are files": len(request.format) > count,
        "{id_col} is given more often than there are files": len(request.id_col) > count,
        # The last encoding may be that of the terms and the replacements.
        "{encoding} is given more often than there are files": len(request.encoding)
        > count + bool(request.side_files),
        "{cer} means {unit char}, so it cannot go with another unit": request.cer
        and units - {"char"},
        "{merge_compounds} joins words, so it needs {unit word} or {unit mixed}": (
            scoring.get("merge_compounds") and (request.cer or units & {"char", "grapheme"})
        ),
        "give {language} or {language_col}, not both": "language" in scoring
        and request.language_col is not None,
        "give {replace} or {replacements}, not both": "replacements" in scoring and request.replace,
        "{audio} is for the report, so it needs {report}": request.audio is not None
        and request.report is None,
        "each {name} must be different, and not empty": len(set(names)) < len(names)
        or not all(map(str.strip, names)),
        "{metric} needs each side apart: {reference} and {hypothesis}": request.metric
        and request.tables,
        single + ", on which {fail_if_worse} can test nothing": request.whole
        and request.fail_if_worse,
    }
    for option in ("language_col", "by", "blocks", "best_of") if request.whole else ():
        problems[f"{single}, so it cannot go with {{{option}}}"] = getattr(request, option)
    request.refuse(problems)


def _read_rate(request: Request) -> Decimal | None:
    """Parses `fail_above`, which is a fraction or a percentage, as an exact decimal."""
    if request.fail_above is None:
        return None
    from decimal import Decimal

    text, option = str(request.fail_above), request.caller.spell("fail_above")
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)([eE]-\d\d?)?%?", text):
        raise ValueError(f"{option}: {text!r} is not a rate, such as 0.15 or 15%")
    rate = Decimal(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if rate > 1 and not text.endswith("%"):
        # Taken as it stands, a percentage would make a gate that never closes.
        raise ValueError(f"{option}: write {text}%, or {rate * 100:f}% if you do mean that much")
    return rate
