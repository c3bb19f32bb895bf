"""The `werdict` command, under the name that jiwer gives its own."""

from werdict.cli import main as cli

__all__ = ["cli"]

if __name__ == "__main__":
    cli()
