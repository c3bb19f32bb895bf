"""What every format is read into."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from werdict._support.alternatives import Alternatives

Text: TypeAlias = "str | Alternatives"
Kind = Literal["lines", "table", "document", "kaldi", "trn", "ctm", "folder"]

CHANNEL_MARK = " channel "


class Transcripts(NamedTuple):
    """One side of one system, in the order of its file."""

    origin: str
    """The file, for messages."""
    kind: Kind
    texts: list[Any]
    """Each is a `Text`, or `None` where a table has a null."""
    ids: list[str] | None = None
    locate: Callable[[int], str] = lambda row: f"line {row + 1}"
    columns: Mapping[str, list[Any]] = {}
    system: str | None = None
    """The name that a system column or a choice of hypothesis columns gave it."""

    @property
    def title(self) -> str:
        return self.origin if self.system is None else f"system {self.system!r} of {self.origin}"

    def place(self, row: int) -> str:
        return f"{self.origin}, {self.locate(row)}"

    def take(self, rows: Sequence[int]) -> Transcripts:
        def pick(values: list[Any]) -> list[Any]:
            return [values[row] for row in rows]

        return self._replace(
            texts=pick(self.texts),
            ids=None if self.ids is None else pick(self.ids),
            locate=lambda row: self.locate(rows[row]),
            columns={name: pick(values) for name, values in self.columns.items()},
        )


def is_blank(text: Text | None) -> bool:
    return isinstance(text, str) and not text.strip()


def has_choices(texts: Sequence[Text]) -> bool:
    return not set(map(type, texts)) <= {str}


def joined(texts: Sequence[Any]) -> Text:
    """The texts as one, with a space between them."""
    if not has_choices(texts):
        return " ".join(texts)
    from werdict._support.alternatives import Alternatives

    parts = (part for text in texts for part in ([text] if isinstance(text, str) else text.parts))
    return Alternatives(tuple(parts))
