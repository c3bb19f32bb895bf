"""The `werdict` command."""

from werdict.cli.command import main

__all__ = ["main"]
