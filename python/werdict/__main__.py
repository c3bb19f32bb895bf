"""The `werdict` command, and `python -m werdict`."""

import gc


def main() -> None:
    # The process is short and makes few cycles, so looking for them only slows its start and end.
    gc.set_threshold(100_000, 100)
    from werdict import cli

    try:
        cli.main(prog_name="werdict")
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
