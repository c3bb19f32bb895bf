"""Finds each utterance's sound file, and the link by which a page reaches it."""

from __future__ import annotations

import os
import re
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple
from urllib.parse import quote

from werdict.evaluation.job import Job
from werdict.evaluation.systems import System
from werdict.readers import Column
from werdict.readers.messages import InputError, counted, quoted
from werdict.readers.names import columns_found, matching
from werdict.readers.times import seconds

SOUND_FILE = re.compile(r"\.(wav|flac|mp3|mp4|m4a|aac|og[ga]|opus|webm|sph)(@[\d.]+)?\Z", re.I)


class Clips(NamedTuple):
    """The sound of each of the first system's rows."""

    links: list[str | None]
    starts: list[float | None] | None
    ends: list[float | None] | None

    def notes(self) -> list[str]:
        """Returns a note if some rows have no sound file."""
        missing = self.links.count(None)
        return [f"there is no sound file for {counted(missing, 'utterance')}"] * bool(missing)


def find_clips(job: Job, system: System) -> Clips:
    """Returns the sound of each row. `audio` is a column of paths, or a folder of files by id.

    A relative path is looked for beside each input, and then in the current folder.
    """
    request, audio = job.request, job.request.audio or ""
    home = Path(request.report or "").absolute().parent
    folders = [*(Path(each).parent for each in request.paths if each != "-"), Path()]
    id_columns = [
        name for it in job.pairs.inputs for name, role in it.columns.items() if role == "id"
    ]

    @cache
    def link(value: str) -> str | None:
        """Returns the link for a URL or a path, or `None` if there is no such file."""
        if re.match("https?://", value, re.I):
            return value
        places = (folder / os.path.expanduser(value) for folder in folders)  # noqa: PTH111
        return next((_link(file, home) for file in places if os.path.isfile(file)), None)  # noqa: PTH113

    if columns := matching(list(system.columns), audio):
        values = list(system.columns[columns[0]])
    elif matching(id_columns, audio):
        values = list(system.ids or ())
    elif Path(audio).is_dir():
        values = _in_folder(system, Path(audio).absolute())
    else:
        others = columns_found(list(system.columns))
        option = request.caller.spell("audio")
        raise InputError(f"{option}: {quoted(audio)} is no column and no folder; {others}")
    return Clips([path and link(path) for path in map(_path, values)], *_time_spans(system))


def _path(value: Any) -> str | None:
    """Returns a cell's path. Hugging Face keeps one in a dict, beside the sound itself."""
    value = value.get("path") if isinstance(value, dict) else value
    return os.fspath(value).strip() or None if isinstance(value, (str, Path)) else None


def _in_folder(system: System, folder: Path) -> list[Path | None]:
    """Returns the file that is named after each row's id or recording, if there is just one."""
    by_name: dict[str, list[Path]] = {}
    for file in sorted(each for each in folder.rglob("*") if SOUND_FILE.search(each.name)):
        within = file.relative_to(folder).with_suffix("").as_posix()
        for name in {within, file.stem}:
            by_name.setdefault(name, []).append(file)

    def file_of(*names: object) -> Path | None:
        """Returns the sound file of the first of `names` that has one in just one folder."""
        for name in (SOUND_FILE.sub("", str(name)) for name in names if name is not None):
            files = by_name.get(name) or by_name.get(PureWindowsPath(name).name, [])
            if len({file.parent for file in files}) == 1:
                return files[0]
        return None

    reference = system.segments[0] if system.segments else None
    columns = [system.ids, reference and reference.recording]
    if reference and len(reference) == 1:
        columns.append([Path(reference.origin).name.partition(".")[0]])
    named = [column for column in columns if column is not None]
    return list(map(file_of, *named)) if named else [None] * len(system.scores)


def _link(file: Path, home: Path) -> str:
    """Returns a relative link, so that the page and the sound can be moved together."""
    file = file.absolute()
    if file.drive != home.drive:
        return file.as_uri()
    relative = os.path.relpath(file.parent.resolve() / file.name, home.resolve())
    return quote(os.fsencode(Path(relative).as_posix()))


def _time_spans(system: System) -> tuple[list[float | None] | None, list[float | None] | None]:
    """Returns where each row lies in its file: by NeMo's `offset`, or by its start and end."""
    if "offset" in system.columns:
        starts, lengths = (
            list(seconds(Column(system.columns.get(name, [None] * len(system.scores)))))
            for name in ("offset", "duration")
        )
        ends = zip(starts, lengths, strict=True)
        return starts, [length and (start or 0) + length for start, length in ends]
    timed = next((each for each in system.segments if None not in (each.start, each.end)), None)
    return (None, None) if timed is None else (list(timed.start), list(timed.end))
