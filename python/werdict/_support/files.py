"""Writing a file whole or not at all."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable
from pathlib import Path


def write_whole(
    path: str | os.PathLike[str], pieces: Iterable[str | bytes], *, overwrite: bool
) -> None:
    """Writes a text's pieces as UTF-8, making folders. After a failure, `path` is as it was.

    A piece that is bytes is written as it is.
    A folder is a `ValueError`, and an existing file is a `FileExistsError` unless `overwrite`.
    """
    target = Path(path)
    if target.is_dir():
        raise ValueError(f"{target} is a folder, not a file")
    if target.exists() and not overwrite:
        raise FileExistsError(f"{target} already exists")
    # Any str can be scored, but UTF-8 has no spelling for a lone surrogate.
    data = (it.encode("utf-8", "backslashreplace") if isinstance(it, str) else it for it in pieces)
    try:
        if target.exists() and not target.is_file():
            with target.open("wb") as file:  # A pipe or a device must not be replaced.
                file.writelines(data)
        else:
            _replace(Path(os.path.realpath(target)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None


def _replace(target: Path, data: Iterable[bytes]) -> None:
    """Writes `data` to a temporary file beside `target`, and then renames it to `target`."""
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".werdict-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.writelines(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
