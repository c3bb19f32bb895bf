"""MkDocs hooks that bring the README and the files beside it into the manual."""

from __future__ import annotations

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).parents[1]
PLACES = {"README.md": "index.md"} | {name: name for name in ("CHANGELOG.md", "LICENSE", "NOTICE")}


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for name, place in PLACES.items():
        files.append(File.generated(config, place, abs_src_path=str(ROOT / name)))
    return files


def on_page_markdown(markdown: str, **_: object) -> str:
    """In the manual, those files and the pages of `docs/` share one folder."""
    return markdown.replace("](docs/", "](").replace("](../", "](")
