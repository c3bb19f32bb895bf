"""What a dataset was made with, and the stages that this gives each of its rows."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from werdict.dataset.rows import Rows
from werdict.preprocessing import languages
from werdict.preprocessing.catalog import Catalog
from werdict.preprocessing.options import Options
from werdict.preprocessing.pipelines import Pipelines
from werdict.scoring.settings import Settings, settings_of


@dataclass
class DatasetOptions:
    """A dataset's scoring options and custom stages, with a `Catalog` for each language."""

    config: Pipelines | None
    scoring: Options
    language_col: str | None = None
    _catalogs: dict[str | None, Catalog] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        if self.scoring.language is not None and self.language_col is not None:
            raise ValueError("give language or language_col, not both")
        self.main = self.catalog("mul" if self.is_per_row else self.scoring.language)
        """The stages of the one language or, with several, those that keep every letter."""

    @property
    def is_per_row(self) -> bool:
        """Whether each row has its own language."""
        return self.language_col is not None or isinstance(self.scoring.language, list)

    def catalog(self, language: Any) -> Catalog:
        """Returns the stages of a language, building them on first use."""
        if language not in self._catalogs:
            options = replace(self.scoring, language=language)
            self._catalogs.setdefault(language, Catalog(self.config, options))
        return self._catalogs[language]

    def catalog_of(self, rows: Rows, row: int) -> Catalog:
        """Returns the stages of one row's language."""
        if not self.is_per_row:
            return self.main
        column = self._languages(rows)
        [language] = languages.rows_by_language(column[row : row + 1] or [None], 1)
        return self.catalog(language)

    def groups(self, rows: Rows) -> list[tuple[Catalog, list[int] | None]]:
        """Returns each language's stages and rows. `None` is all the rows."""
        if not self.is_per_row:
            return [(self.main, None)]
        groups = languages.rows_by_language(self.languages(rows), len(rows.references))
        return [
            (self.catalog(code), some if len(groups) > 1 else None) for code, some in groups.items()
        ]

    def languages(self, rows: Rows) -> Any:
        """Returns the one language, or a list with each row's."""
        return (
            self.scoring.language if self.language_col is None else rows.column(self.language_col)
        )

    def _languages(self, rows: Rows) -> list[Any]:
        """Returns the stored column of languages, uncopied. It may be shorter than the rows."""
        if isinstance(self.scoring.language, list):
            return self.scoring.language
        return rows.metadata.get(self.language_col or "", [])

    def settings(self) -> Settings:
        """Returns the settings of `score()` that give the counts of the default `wer`."""
        language = [] if self.is_per_row else self.scoring.language
        normalize = self.scoring.normalize or "basic"
        return settings_of(replace(self.scoring, language=language, normalize=normalize))

    def label(self) -> dict[str, Any]:
        """Returns the options that are not at their defaults, for a metric's label."""
        settings = self.settings()
        shown = {
            "language": settings.language,
            "normalize": self.scoring.normalize and settings.normalize,
            "replacements": settings.replacements,
            "spaces": settings.spaces,
        }
        return {name: value for name, value in shown.items() if value is not None}
