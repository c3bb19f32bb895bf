"""Prints `metrics/calls.pyi`, from which editors learn each metric's arguments and result.

Run it after adding a metric or a parameter; a test fails until then:

    python tools/write_metric_calls.py > python/werdict/metrics/calls.pyi
"""

import inspect
import re
import sys

import werdict
from werdict.metrics import METRIC_REGISTRY, list_registered_metrics


def importable(kind: type) -> str:
    """Returns the name of the nearest class that a module holds, as some are made at run time."""
    base = next(
        it for it in kind.__mro__ if vars(sys.modules[it.__module__]).get(it.__name__) is it
    )
    return f"{base.__module__}.{base.__name__}"


def stub() -> str:
    metrics, of_dataset, of_example = werdict.Dataset().metrics, [], []
    for name in list_registered_metrics():
        kind = METRIC_REGISTRY.metric_classes[name]
        if kind.__module__.startswith("werdict."):
            call = inspect.signature(metrics.get(name)).replace(return_annotation=inspect._empty)  # noqa: SLF001
            start = f"    def {name}(self, {str(call)[1:].replace('typing.', '')} -> "
            of_dataset.append(f"{start}{importable(kind)}: ...")
            of_example.append(f"{start}{importable(kind.example_cls)}: ...")
    lines = ["class DatasetCalls:", *of_dataset, "", "class ExampleCalls:", *of_example, ""]
    modules = sorted(set(re.findall(r"-> ([\w.]+)\.", "\n".join(lines))))
    header = ["# Written by tools/write_metric_calls.py.", "from typing import Literal", ""]
    return "\n".join([*header, *(f"import {module}" for module in modules), "", *lines])


if __name__ == "__main__":
    print(stub(), end="")
