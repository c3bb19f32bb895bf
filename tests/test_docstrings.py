"""Every public name has help of its own, and the examples in it are right."""

import doctest
import importlib
import inspect
from functools import cached_property
from typing import get_origin

import pytest

from werdict.metrics import metric_value

MODULES = [
    importlib.import_module(f"werdict{name}")
    for name in (
        *("", ".alignment", ".dask", ".dataset", ".extractors", ".jiwer", ".meetings", ".metrics"),
        *(".preprocessing", ".reporting", ".reporting.html", ".scoring"),
    )
]
PUBLIC = {
    name: value
    for module in MODULES
    for name in module.__all__
    if inspect.isclass(value := getattr(module, name)) or inspect.isfunction(value)
    # Python 3.10 takes a type alias for a class.
    if get_origin(value) is None
} | {"score": MODULES[0].score, "dask.score": MODULES[2].score}


def members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("werdict")]
    return {
        name
        for base in own
        for name, value in vars(base).items()
        if name[0] != "_"
        and (
            inspect.isroutine(value) or isinstance(value, (property, cached_property, metric_value))
        )
    }


def test_every_public_name_has_a_docstring():
    # A dataclass or a named tuple without one gets its signature.
    lacking = [
        name for name, it in PUBLIC.items() if (it.__doc__ or f"{name}(").startswith(f"{name}(")
    ]
    for name, kind in PUBLIC.items():
        if inspect.isclass(kind):
            helps = {
                member: inspect.getdoc(getattr(kind, member, kind)) for member in members(kind)
            }
            lacking += [f"{name}.{member}" for member, text in helps.items() if not text]
    assert not lacking


@pytest.mark.parametrize(
    "name", [name for name, it in PUBLIC.items() if ">>>" in (it.__doc__ or "")]
)
def test_examples(name):
    [examples] = doctest.DocTestFinder(recurse=False).find(PUBLIC[name], name, globs=PUBLIC)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0
