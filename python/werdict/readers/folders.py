"""Which files of a folder are its transcripts."""

from __future__ import annotations

import os
from collections import defaultdict
from pathlib import Path
from typing import NoReturn

from werdict.readers.recognition import SUFFIXES
from werdict.readers.source import InputError, listed, note, split_name

_TEXT_SUFFIXES = ("", ".txt", ".text", ".lab", ".ref", ".hyp")


def transcript_files(folder: Path, format: str | None) -> dict[str, Path]:
    """By id, which is the file's path in the folder, without the suffix."""
    by_stem: dict[str, list[Path]] = defaultdict(list)
    left_out = []
    for path in _visible_files(folder):
        stem, suffix = split_name(path.relative_to(folder).as_posix())
        named = SUFFIXES.get(suffix)
        if suffix in _TEXT_SUFFIXES or (named and format in (None, named)):
            by_stem[stem].append(path)
        else:
            left_out.append(path.name)
    for paths in by_stem.values():
        if len(paths) > 1 and format in SUFFIXES.values():
            paths[:] = [path for path in paths if split_name(path.name)[1] not in _TEXT_SUFFIXES]
        if len(paths) != 1:
            raise InputError(
                f"{folder}: {listed([path.name for path in paths])} have one stem; "
                "choose a kind of file with --format, once for each of -r and -h"
            )
    if not by_stem:
        raise InputError(f"{folder}: there are no transcript files in this folder")
    if left_out:
        note(f"{folder}: not read as transcripts: {listed(left_out, 3)}")
    return {stem: paths[0] for stem, paths in by_stem.items()}


def _visible_files(folder: Path) -> list[Path]:
    def fail(error: OSError) -> NoReturn:
        raise error

    paths = []
    for parent, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        paths += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(paths)
