"""What a dataset was made with, and the stages that this gives each of its rows."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from werdict.dataset.rows import Rows
from werdict.preprocessing import languages
from werdict.preprocessing.catalog import Catalog
from werdict.preprocessing.pipelines import Pipelines
from werdict.preprocessing.preprocessor import Normalize, Replacements, Spaces, check_normalize
from werdict.scoring.scorer import Options
from werdict.scoring.settings import Settings


@dataclass
class DatasetOptions:
    config: Pipelines | None
    language: str | list[Any] | None
    language_col: str | None = None
    normalize: Normalize = None
    replacements: Replacements = ()
    spaces: Spaces | None = None
    _catalogs: dict[str | None, Catalog] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        if self.language is not None and self.language_col is not None:
            raise ValueError("give language or language_col, not both")
        check_normalize(self.normalize)
        self.main = self.catalog("mul" if self.is_per_row else self.language)
        """The stages of the one language or, with several, those that keep every letter."""

    @property
    def is_per_row(self) -> bool:
        return self.language_col is not None or isinstance(self.language, list)

    def catalog(self, language: Any) -> Catalog:
        if language not in self._catalogs:
            options = self.normalize, self.replacements, self.spaces
            self._catalogs.setdefault(language, Catalog(self.config, language, *options))
        return self._catalogs[language]

    def catalog_of(self, rows: Rows, row: int) -> Catalog:
        if not self.is_per_row:
            return self.main
        column = self._languages(rows)
        [language] = languages.rows_by_language(column[row : row + 1] or [None], 1)
        return self.catalog(language)

    def groups(self, rows: Rows) -> list[tuple[Catalog, list[int] | None]]:
        """Returns each language's stages and rows. `None` is all the rows."""
        if not self.is_per_row:
            return [(self.main, None)]
        column = (
            self._languages(rows) if self.language_col is None else rows.column(self.language_col)
        )
        groups = languages.rows_by_language(column, len(rows.references))
        return [
            (self.catalog(code), some if len(groups) > 1 else None) for code, some in groups.items()
        ]

    def _languages(self, rows: Rows) -> list[Any]:
        if isinstance(self.language, list):
            return self.language
        return rows.metadata.get(self.language_col or "", [])

    def settings(self) -> Settings:
        """Returns the settings of `score()` that give the counts of the default `wer`."""
        language = languages.PER_ROW if self.is_per_row else self.language
        options: Any = self.normalize or "basic", language, self.replacements, self.spaces
        return Options(None, *options).settings()

    def label(self) -> dict[str, Any]:
        """Returns the options that are not at their defaults, for a metric's label."""
        settings = self.settings()
        shown = {
            "language": settings.language,
            "normalize": self.normalize and settings.normalize,
            "replacements": settings.replacements,
            "spaces": settings.spaces,
        }
        return {name: value for name, value in shown.items() if value is not None}
