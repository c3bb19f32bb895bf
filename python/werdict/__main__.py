"""The `werdict` command, and `python -m werdict`."""

import gc
import os
import sys


def main() -> None:
    """Runs the command, in a process that is set up to start and end quickly."""
    # The process is short and makes few cycles, so looking for them only slows its start and end.
    gc.set_threshold(100_000, 100)
    # NumPy's BLAS is not used here. Its threads are slow to start, and exit with 1 if they cannot.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from werdict import cli
    except BaseException as error:
        # Python would exit with 1, which means that a gate failed.
        print(f"Error: werdict cannot start: {error!r}", file=sys.stderr)
        sys.exit(130 if isinstance(error, KeyboardInterrupt) else 2)
    try:
        cli.main(prog_name="werdict")
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
