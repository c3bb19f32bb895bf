"""A progress bar on standard error, for a terminal and for work that takes a while."""

from __future__ import annotations

import sys
import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

# Quick runs then neither flicker nor wait for rich to load.
_DELAY_SECONDS = 0.5


class Progress:
    def __init__(self) -> None:
        self._description = ""
        self._started_steps = 0
        self._total: int | None = None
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

    def expect(self, further_steps: int) -> None:
        self._total = self._started_steps + further_steps

    def begin(self, description: str) -> None:
        self._description = description
        self._started_steps += 1
        self._update()

    def _update(self) -> None:
        if (bar := self._bar) is not None:
            done = self._started_steps - 1
            bar.update(
                bar.task_ids[0], description=self._description, completed=done, total=self._total
            )

    def _show(self) -> None:
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description}"),
            progress.BarColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task("", total=None)
        self._bar = bar
        self._update()
        bar.start()
