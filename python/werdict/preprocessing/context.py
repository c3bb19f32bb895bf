"""Which stages texts and tokens go through, for the current thread or task."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

StageNames = tuple[str, str, str]
STAGES = ("standardizer", "tokenizer", "normalizer")
DEFAULT_NAMES = ("default", "default", "default")

ACTIVE: ContextVar[StageNames] = ContextVar("werdict_pipeline", default=DEFAULT_NAMES)


@contextmanager
def set_pipeline(
    standardizer: str | None = None, tokenizer: str | None = None, normalizer: str | None = None
) -> Iterator[None]:
    """Selects the stages that texts and tokens show. A stage that is left out stays as it was.

    Metrics are not affected: each has its own pipeline.
    """
    outer = ACTIVE.get()
    token = ACTIVE.set(
        (
            outer[0] if standardizer is None else standardizer,
            outer[1] if tokenizer is None else tokenizer,
            outer[2] if normalizer is None else normalizer,
        )
    )
    try:
        yield
    finally:
        ACTIVE.reset(token)
