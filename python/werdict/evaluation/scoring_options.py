"""From a request to the `Options` of each rate."""

from __future__ import annotations

import sys
from functools import cache
from typing import Any

from werdict.evaluation.inputs import read_replacements
from werdict.evaluation.request import Request
from werdict.preprocessing.languages import primary_language
from werdict.preprocessing.options import Options
from werdict.preprocessing.preprocessor import normalize
from werdict.preprocessing.presets import REVISIONS
from werdict.readers.messages import InputError, quoted


def read_options(request: Request) -> list[Options]:
    """Returns the options for each unit and normalizer, the main rate's first."""
    shared = dict(request.scoring)
    primary_language(shared.get("language"))
    if request.replace is not None:
        shared["replacements"] = read_replacements(request, request.replace)
    units = dict.fromkeys(request.unit) or ["char" if request.cer else None]
    names = {name if isinstance(name, str) else id(name): name for name in request.normalize}
    option = request.caller.spell("normalize")
    normalizers = [_normalizer(name, option) for name in names.values() or [None]]
    return [Options.of(shared | {"unit": u, "normalize": n}) for n in normalizers for u in units]


def normalized(texts: list[str], options: Options) -> list[str]:
    """Returns the texts as they are scored under those options."""
    phrases = dict(options.replacements)
    return normalize(texts, options.normalize, language=options.language, replacements=phrases)


def _normalizer(name: Any, option: str) -> Any:
    """Returns `normalize` for `score()`, loading a function that is named as MODULE:FUNCTION."""
    if not isinstance(name, str):
        return name
    if name.lower() in ("none", *REVISIONS):
        return None if name.lower() == "none" else name.lower()
    module, _, attribute = name.rpartition(":")
    if not (module and attribute):
        raise ValueError(
            f"{option} takes none, {', '.join(REVISIONS)} or MODULE:FUNCTION, not {name!r}"
        )
    from pkgutil import resolve_name

    from werdict.scoring.identity import IdentifiedFunction, identify

    # It comes last, so that no file in the folder can stand in for a library.
    if "" not in sys.path:
        sys.path.append("")
    try:
        found = resolve_name(name)
        # Normalizers are often classes, whose objects are called.
        function = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        problem = f"{error} ({type(error).__name__})"
        raise InputError(f"{option} cannot load {quoted(name)}: {problem}") from None
    if not callable(function):
        raise InputError(f"{option}: {quoted(name)} is {type(function).__name__}, not a function")

    # The references go through it once, however many systems there are.
    @cache
    def call(text: str) -> str:
        """Calls the user's function, and turns a failure into an error that names the text."""
        try:
            result = function(text)
        except (Exception, SystemExit) as error:
            problem = f"raised {type(error).__name__} for {quoted(text)}: {error}"
            raise InputError(f"{option}: {name} {problem}") from None
        if not isinstance(result, str):
            problem = f"gave {type(result).__name__} for {quoted(text)}, not a string"
            raise InputError(f"{option}: {name} {problem}")
        return result

    return IdentifiedFunction(call, identify(function)._replace(name=name))
