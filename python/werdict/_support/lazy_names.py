"""Package attributes that are imported on first use, so that a first `wer()` is quick.

Editors learn these names from a stub, which tools/write_stubs.py makes of a package's `_NAMES`.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping


def lazy_names(
    package: str, names: Mapping[str, Iterable[str]], submodules: Iterable[str] = ()
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Returns a package's `__getattr__` and `__dir__`. `names` has each submodule's names."""
    homes = {name: module for module, provided in names.items() for name in provided}
    modules = {*submodules, *(module.partition(".")[0] for module in names)}
    namespace = vars(sys.modules[package])

    def get(name: str) -> object:
        """Imports a name's module, and stores the value so that the next access is direct."""
        if name not in homes and name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = __import__(f"{package}.{homes.get(name, name)}", fromlist=["__name__"])
        value = namespace[name] = getattr(module, name) if name in homes else module
        return value

    return get, lambda: sorted({*namespace, *homes, *modules})
