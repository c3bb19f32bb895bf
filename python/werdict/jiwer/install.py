"""Stands in for the jiwer package, for libraries that import it by name."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from importlib.metadata import Distribution, DistributionFinder
from pathlib import Path
from typing import Any

import werdict.jiwer as jiwer

_FILES = {
    "METADATA": "Metadata-Version: 2.1\nName: jiwer\nVersion: 4.0.0\nSummary: werdict\n",
    "top_level.txt": "jiwer\n",
}


class _JiwerDistribution(Distribution):
    """The package metadata that reports jiwer 4.0.0 as installed."""

    def read_text(self, filename: str) -> str | None:
        """Returns the content of one of jiwer's metadata files, or `None` for any other."""
        return _FILES.get(filename)

    def locate_file(self, path: Any) -> Any:
        """Returns the path of a file, relative to the `werdict` package."""
        return Path(jiwer.__file__).parents[1] / path


class _JiwerFinder(DistributionFinder):
    """A finder that gives that metadata to `importlib.metadata`, and finds no modules."""

    def find_spec(self, *args: object, **kwargs: object) -> None:
        """Returns `None`, since this finder supplies only metadata and no modules."""

    def find_distributions(self, context: Any = None) -> Iterator[Distribution]:
        """Yields jiwer's metadata, if the search is for jiwer or for every package."""
        if (getattr(context, "name", None) or "jiwer").lower() == "jiwer":
            yield _JiwerDistribution()


def install_as_jiwer() -> None:
    """Makes `import jiwer` give `werdict.jiwer` in this process, reported as version 4.0.0."""
    installed = sys.modules.get("jiwer")
    if installed is jiwer:
        return
    if installed is not None:
        raise RuntimeError(
            "the real jiwer is already imported: call werdict.install_as_jiwer() "
            "before importing jiwer or anything that uses it"
        )
    sys.modules["jiwer"] = jiwer
    # Imported afresh under jiwer's name, these would define second copies of their classes.
    for name in ("alignment", "measures", "process", "transformations", "transforms"):
        sys.modules[f"jiwer.{name}"] = getattr(jiwer, name)
    sys.meta_path.insert(0, _JiwerFinder())
