"""Writes the stubs from which editors learn the lazy names, and each metric's arguments.

Run it after adding a public name, a metric or a parameter. A test fails until then.
"""

import importlib
import inspect
import re
import sys
from pathlib import Path

import werdict
from werdict.metrics import METRIC_REGISTRY, list_registered_metrics

# The module that defines a name, where `_NAMES` has one that only passes it on.
ORIGINS = {"Alternatives": "werdict._support.alternatives"}


def importable(kind: type) -> str:
    """Returns the name of the nearest class that a module holds, as some are made at run time."""
    base = next(
        it for it in kind.__mro__ if vars(sys.modules[it.__module__]).get(it.__name__) is it
    )
    return f"{base.__module__}.{base.__name__}"


def package_stub(name: str) -> list[str]:
    package, lines = importlib.import_module(name), []
    for home, names in vars(package)["_NAMES"].items():
        lines += [f"from {ORIGINS.get(it, f'{name}.{home}')} import {it} as {it}" for it in names]
    version = ["from werdict import jiwer as jiwer", "__version__: str"] * (package is werdict)
    return [*lines, "", *version, f"__all__ = {list(package.__all__)}"]


def metric_stub() -> list[str]:
    metrics, of_dataset, of_example = werdict.Dataset().metrics, [], []
    for name in list_registered_metrics():
        kind = METRIC_REGISTRY.metric_classes[name]
        if kind.__module__.startswith("werdict."):
            call = inspect.signature(metrics.get(name)).replace(return_annotation=inspect._empty)  # noqa: SLF001
            start = f"    def {name}(self, {str(call)[1:].replace('typing.', '')} -> "
            of_dataset.append(f"{start}{importable(kind)}: ...")
            of_example.append(f"{start}{importable(kind.example_cls)}: ...")
    lines = ["class DatasetCalls:", *of_dataset, "", "class ExampleCalls:", *of_example]
    modules = sorted(set(re.findall(r"-> ([\w.]+)\.", "\n".join(lines))))
    return ["from typing import Literal", *(f"import {module}" for module in modules), "", *lines]


def stubs() -> dict[Path, str]:
    contents = {
        "__init__.pyi": package_stub("werdict"),
        "jiwer/__init__.pyi": [*package_stub("werdict.jiwer"), "name: str"],
        "preprocessing/__init__.pyi": package_stub("werdict.preprocessing"),
        "reporting/__init__.pyi": package_stub("werdict.reporting"),
        "scoring/__init__.pyi": package_stub("werdict.scoring"),
        "metrics/calls.pyi": metric_stub(),
    }
    root, header = Path(werdict.__file__).parent, "# Written by tools/write_stubs.py."
    return {root / name: "\n".join([header, *lines, ""]) for name, lines in contents.items()}


if __name__ == "__main__":
    for path, text in stubs().items():
        path.write_text(text, encoding="utf-8", newline="\n")
