"""Results by label, which show and export their values."""

from __future__ import annotations

import math
from typing import Any, Protocol, TypeVar


class Summable(Protocol):
    """A result that can be shown as one row of a table."""

    def to_row(self) -> dict[str, Any]: ...


Result = TypeVar("Result", bound=Summable)


class Groups(dict[Any, Result]):
    """A dict from each label to the result for its pairs, as `by` returns it."""

    def to_dict(self) -> dict[str, list[Any]]:
        """Returns a column of labels and one for each value, from which to build a data frame."""
        rows = [result.to_row() for result in self.values()]
        names = dict.fromkeys(name for row in rows for name in row)
        return {"group": list(self)} | {
            name: [row.get(name, math.nan) for row in rows] for name in names
        }

    def to_pandas(self) -> Any:
        """Returns a pandas data frame with a row for each group."""
        import pandas as pd

        return pd.DataFrame(self.to_dict()).set_index("group")

    def _repr_html_(self) -> str | None:
        from werdict.reporting.notebook import groups_html

        return groups_html(self)
