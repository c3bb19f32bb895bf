"""A progress bar on standard error, for a terminal and for work that takes a while."""

from __future__ import annotations

import sys
import threading
from typing import TYPE_CHECKING

from werdict.reporting.escaping import escape_controls

if TYPE_CHECKING:
    import rich.progress

# Quick runs then neither flicker nor wait for rich to load.
_DELAY_SECONDS = 0.5


class Progress:
    def __init__(self) -> None:
        self._description = "Reading"
        self._bar: rich.progress.Progress | None = None
        self._timer = threading.Timer(_DELAY_SECONDS, self._show)

    def __enter__(self) -> Progress:
        if sys.stderr is not None and sys.stderr.isatty():
            self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()
        if self._bar is not None:
            self._bar.stop()

    def begin(self, description: str) -> None:
        self._description = description = escape_controls(description)
        if (bar := self._bar) is not None:
            bar.update(bar.task_ids[0], description=description)

    def _show(self) -> None:
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task(self._description, total=None)
        self._bar = bar
        bar.start()
