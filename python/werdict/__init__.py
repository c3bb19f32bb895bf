"""Fast, exact scoring for speech recognition."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from werdict._core import VERSION

if TYPE_CHECKING:
    from werdict.scoring import Scores as Scores
    from werdict.scoring import score as score

__version__ = VERSION

# Each is imported on first use, so that a first `wer()` does not wait for NumPy.
_LAZY_NAMES = {
    "scoring": ("Comparison", "Scores", "compare", "score"),
}
_LAZY_MODULES = ("scoring",)
_HOMES = {name: module for module, names in _LAZY_NAMES.items() for name in names}

__all__ = [*_HOMES]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _LAZY_MODULES:
            return import_module(f"werdict.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'werdict' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"werdict.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES, *_LAZY_MODULES})
