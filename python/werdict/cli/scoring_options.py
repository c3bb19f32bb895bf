"""From the flags to the options of `score()`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from click import UsageError

from werdict._support.alternatives import flatten
from werdict.cli.inputs import column_labels, side_file
from werdict.cli.request import Request
from werdict.preprocessing.languages import primary_language
from werdict.preprocessing.preprocessor import normalize
from werdict.preprocessing.presets import REVISIONS
from werdict.readers import Paired
from werdict.readers.messages import InputError, quoted
from werdict.readers.segments import has_choices, take


def read(request: Request) -> list[dict[str, Any]]:
    """Returns the keywords for each unit and normalizer, the main rate's first.

    It refuses a bad one before any transcript is read.
    """
    primary_language(request.language)
    replacements = None
    if request.replace is not None:
        from werdict.readers.replacements import read_replacements

        replacements = read_replacements(side_file(request, request.replace))
    shared = {
        "language": request.language,
        "replacements": replacements,
        "spaces": request.spaces,
        "costs": request.costs,
        "merge_compounds": request.merge_compounds,
    }
    units = dict.fromkeys(request.units) or ["char" if request.cer else None]
    normalizers = map(_normalizer, dict.fromkeys(request.normalizers) or ["none"])
    return [{"unit": unit, "normalize": each, **shared} for each in normalizers for unit in units]


def with_languages(options: dict[str, Any], pairs: Paired, request: Request) -> dict[str, Any]:
    """Returns the options with each row's language, if `--language-col` gives one."""
    if request.language_col is None:
        return options
    column = request.language_col, "--language-col"
    name, languages = column_labels(pairs.systems[0].columns, *column)
    for row in {language: row for row, language in reversed([*enumerate(languages)])}.values():
        try:
            primary_language(languages[row])
        except ValueError as error:
            raise InputError(f"{pairs.reference.place(row)}, in {quoted(name)}: {error}") from None
    return options | {"language": languages}


def without_empty(pairs: Paired, request: Request, options: dict[str, Any]) -> tuple[Paired, int]:
    """Returns the pairs whose normalized reference has a token, and how many others there were."""
    references = pairs.references
    if has_choices(references):
        pieces = (
            [piece for piece in flatten(each) if isinstance(piece, str)] for each in references
        )
        references = list(map(" ".join, pieces))
    options = with_languages(options, pairs, request)
    shared = {name: options[name] for name in ("normalize", "language", "replacements")}
    texts = normalize(references, **shared)
    rows = [row for row, text in enumerate(texts) if text]
    empty = [row for row, text in enumerate(texts) if not text]
    if not rows:
        raise InputError("--skip-empty leaves nothing to score: every reference is empty")
    kept = pairs._replace(
        reference=pairs.reference.take(rows),
        # The rows keep the numbers that they have in the files.
        ids=[row + 1 for row in rows] if pairs.ids is None else take(pairs.ids, rows),
        systems=[each._replace(segments=each.segments.take(rows)) for each in pairs.systems],
        left_out=[*pairs.left_out, pairs.systems[0].segments.take(empty).columns],
    )
    return kept, len(empty)


def _normalizer(name: str) -> str | Callable[[str], str] | None:
    if name.lower() in ("none", *REVISIONS):
        return None if name.lower() == "none" else name.lower()
    module, _, attribute = name.rpartition(":")
    if not (module and attribute):
        raise UsageError(
            f"--normalize takes none, {', '.join(REVISIONS)} or MODULE:FUNCTION, not {name!r}"
        )
    from pkgutil import resolve_name

    from werdict.scoring.identity import IdentifiedFunction, identify

    # It comes last, so that no file in the folder can stand in for a library.
    sys.path.append("")
    try:
        found = resolve_name(name)
        # Normalizers are often classes, whose objects are called.
        function = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        problem = f"{error} ({type(error).__name__})"
        raise InputError(f"--normalize cannot load {quoted(name)}: {problem}") from None
    if not callable(function):
        raise InputError(
            f"--normalize: {quoted(name)} is {type(function).__name__}, not a function"
        )

    # The references go through it once, however many systems there are.
    @cache
    def call(text: str) -> str:
        try:
            result = function(text)
        except Exception as error:
            problem = f"raised {type(error).__name__} for {quoted(text)}: {error}"
            raise InputError(f"--normalize: {name} {problem}") from None
        if not isinstance(result, str):
            problem = f"gave {type(result).__name__} for {quoted(text)}, not a string"
            raise InputError(f"--normalize: {name} {problem}")
        return result

    return IdentifiedFunction(call, identify(function)._replace(name=name))
