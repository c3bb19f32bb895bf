"""Views of results: for the terminal, for notebooks, and as an HTML report."""

from werdict.reporting.terminal.alignment import display_basic_aligned
from werdict.reporting.terminal.colors import ColorScheme, DefaultColorScheme

__all__ = ["ColorScheme", "DefaultColorScheme", "display_basic_aligned"]
