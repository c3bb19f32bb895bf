"""Standard output and standard error, and how the command ends when something goes wrong."""

from __future__ import annotations

import errno
import io
import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TextIO

from click.exceptions import Exit

from werdict.preprocessing.languages import LanguageNeededError
from werdict.reporting.escaping import escape_controls

FAILED_GATE = 1
NO_VERDICT = 2
"""Bad input, a crash, or a gate that had too little to decide on."""
# What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED = 130
CLOSED_PIPE = 141


def print_to_stderr(message: str) -> None:
    """Writes a line to standard error, and ignores a failure to do so."""
    if sys.stderr is None:
        return
    try:
        print(escape_controls(message), file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


@contextmanager
def shown_notes() -> Iterator[None]:
    """Shows warnings as plain notes once the work is done. A failure has only its own message."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
    # `score()` gives its advice as a keyword argument.
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        print_to_stderr("Note: " + re.sub(r'unit="(\w+)"', r"--unit \1", message))


@contextmanager
def clean_failures() -> Iterator[None]:
    """Sets up the streams, and turns any failure into one message and a status other than 1."""
    if sys.stdout is None:
        _fail("standard output is closed")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a pipe or a file in a code page that lacks most scripts.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        _buffer_standard_output(sys.stdout)
    try:
        yield
        sys.stdout.flush()
    except KeyboardInterrupt:
        print_to_stderr("Interrupted.")
        raise Exit(INTERRUPTED) from None
    except SystemExit as stop:
        # This is how rich answers a closed pipe.
        if isinstance(stop.__context__, BrokenPipeError):
            raise Exit(CLOSED_PIPE) from None
        _fail(f"something ended the run early, with {stop.code!r}")
    except OSError as error:
        if error.filename is None or isinstance(error, BrokenPipeError):
            _discard(sys.stdout)
        if _is_closed_pipe(error):
            raise Exit(CLOSED_PIPE) from None
        _fail(f"{error.filename or 'standard output'}: {error.strerror or error}")
    except MemoryError:
        _fail("there is not enough memory; score the files in parts")
    except LanguageNeededError as error:
        _fail(error.describe("--language", "--language {}"))
    except (ValueError, ImportError) as error:
        _fail(str(error))
    except BaseException as error:  # A panic in the core is no `Exception`.
        if sys.flags.dev_mode:
            sys.excepthook(type(error), error, error.__traceback__)
        _fail(f"werdict crashed: {error!r}; `python -X dev -m werdict` shows where")


def _buffer_standard_output(stream: io.TextIOWrapper) -> None:
    """Adds a buffer, since under `PYTHONUNBUFFERED` Python drops the rest of a short write."""
    if isinstance(stream.buffer, io.RawIOBase):
        sys.stdout = open(  # noqa: SIM115
            stream.fileno(), "w", encoding=stream.encoding, errors=stream.errors, closefd=False
        )


def _is_closed_pipe(error: OSError) -> bool:
    """Returns whether a write met a closed pipe, which Windows calls an invalid argument."""
    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid_write)


def _fail(message: str) -> NoReturn:
    """Prints an error, and exits with the status for no verdict."""
    print_to_stderr(f"Error: {message}")
    raise Exit(NO_VERDICT) from None


def _discard(stream: TextIO) -> None:
    """Redirects a stream to the null device, so that Python's flush at exit cannot fail."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
