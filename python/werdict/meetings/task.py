"""What is asked of a meeting metric."""

from __future__ import annotations

import numbers
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from werdict import _core
from werdict._support.meeting_metrics import MEETING_METRICS
from werdict.preprocessing.options import Options
from werdict.scoring.scorer import References, Scorer, scorer
from werdict.scoring.settings import Settings

if TYPE_CHECKING:
    from werdict.meetings.corpus import Spans

DEFAULT_COLLAR = 5


SpeakerMap = Mapping[Any, Mapping[Any, Any]]


@dataclass
class Task:
    """A metric and its options."""

    name: str
    options: Options
    spans: Spans | None = None
    collar: Any = None
    speaker_map: SpeakerMap | None = None
    exact: bool | None = None
    optional_words: bool = False
    fragments: bool = False

    def __post_init__(self) -> None:
        self.metric = MEETING_METRICS[self.name]
        if self.metric.has_collar:
            if type(self.collar) is bool or not isinstance(self.collar, (numbers.Real, Decimal)):
                raise TypeError(f"collar must be a number of seconds, not {self.collar!r}")
            self.collar = float(self.collar)
            if not 0 <= self.collar <= _core.MAX_SECONDS:
                raise ValueError(f"collar must be from 0 to 4e9 seconds, not {self.collar}")
        if not isinstance(self.options.language, str | None):
            raise TypeError("language must be one code for all the recordings")
        # A space between two segments is in neither, so counting spaces would count the cuts.
        if self.options.unit in ("char", "grapheme"):
            self.options = replace(self.options, spaces="ignore")
        self.scorer: Scorer = scorer(self.options)

    def settings(self, has_unspaced: bool, references: References) -> Settings:
        """Returns the settings that took effect on these references."""
        has_unspaced &= self.options.unit in (None, "word")
        return replace(
            self.scorer.settings(has_unspaced, references),
            alternatives=isinstance(references, list),
            metric=self.name,
            collar=self.collar,
            uem=self.spans is not None,
            speaker_map=self.speaker_map is not None,
            optional_words=bool(self.optional_words),
            fragments=bool(self.fragments),
        )
