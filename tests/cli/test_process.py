"""The command as a process: what it loads, and how it ends."""

import contextlib
import errno
import io
import os
import select
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.exceptions import Exit

from support.commands import WERDICT, write
from werdict.cli import command
from werdict.cli.streams import clean_failures

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's devices and signals")

PAIR = [*WERDICT, "-r", "r", "-h", "h"]
OUTPUTS = [[], ["-a"], ["--json"], ["--summary"]]


@pytest.fixture(autouse=True)
def files(in_empty_folder, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    write({"r": "a b\n" * 300, "h": "a é\n" * 300})


def finished(line, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run(line, text=True, timeout=60, **options)


def test_a_plain_rate_loads_no_large_library():
    result = finished([sys.executable, "-X", "importtime", *PAIR[1:]])
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.stdout == "0.5\n"
    assert "click" in loaded
    assert not loaded & {"numpy", "rich", "regex", "jinja2"}


@pytest.mark.parametrize("flags", OUTPUTS)
def test_a_full_disk_under_standard_output(flags):
    with Path("/dev/full").open("w") as full:
        result = finished([*PAIR, *flags], stdout=full)
    assert result.returncode == 2
    assert result.stderr == "Error: standard output: No space left on device\n"


@pytest.mark.parametrize("flag", ["--per-pair", "--report"])
def test_a_file_that_cannot_be_finished_is_left_as_it_was(flag):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    assert finished([*PAIR, flag, "out"]).returncode == 0
    old = Path("out").read_text()
    write({"h": "a c\n" * 300})
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    result = finished([*PAIR, flag, "out"], preexec_fn=limit_file_size, env=environment)
    assert (result.returncode, result.stderr) == (2, "Error: out: File too large\n")
    assert Path("out").read_text() == old
    assert sorted(path.name for path in Path().iterdir()) == ["h", "out", "r"]


@pytest.mark.parametrize("flags", OUTPUTS)
def test_a_closed_pipe_is_silent(flags):
    reader, writer = os.pipe()
    os.close(reader)
    result = finished([*PAIR, *flags], stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, "")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_a_failure(unbuffered):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    write({"r": "a b\n" * 9000, "h": "a c\n" * 9000})
    environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
    with Path("out").open("w") as out:
        result = finished([*PAIR, "-a"], stdout=out, preexec_fn=limit_file_size, env=environment)
    assert (result.returncode, result.stderr) == (2, "Error: standard output: File too large\n")
    with subprocess.Popen([*PAIR, "-a"], stdout=subprocess.PIPE, env=environment) as process:
        process.stdout.read(1)
        process.stdout.close()
    assert process.returncode == 141


def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    with pytest.raises(Exit) as stop, clean_failures():
        raise OSError(errno.EINVAL, "Invalid argument")
    assert stop.value.exit_code == 141


def test_text_that_the_output_cannot_encode_is_escaped():
    result = finished([*PAIR, "-a"], env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0
    assert "\\xe9" in result.stdout


@contextlib.contextmanager
def waiting_for_input(stderr):
    """The command, once it has opened a pipe to which nothing has been written yet."""
    os.mkfifo("slow")
    line = [*WERDICT, "-r", "r", "-h", "slow"]
    with (
        subprocess.Popen(line, stdout=subprocess.PIPE, stderr=stderr) as process,
        Path("slow").open("w") as pipe,
    ):
        yield process, pipe


def test_ctrl_c():
    with waiting_for_input(subprocess.PIPE) as (process, pipe):
        process.send_signal(signal.SIGINT)
        pipe.close()
        assert process.communicate(timeout=60) == (b"", b"Interrupted.\n")
    assert process.returncode == 130


def test_long_work_shows_a_bar_on_a_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = os.openpty()
    shown = b""
    with waiting_for_input(terminal) as (process, pipe):
        while b"Reading" not in shown:
            assert select.select([screen], [], [], 60)[0]
            shown += os.read(screen, 4096)
        pipe.write("a b\n" * 300)
        pipe.close()
        assert process.communicate(timeout=60)[0] == b"0.0\n"
    while select.select([screen], [], [], 0)[0]:
        shown += os.read(screen, 4096)
    assert b"\x1b[?25h" in shown, "the cursor is back"
    os.close(screen)
    os.close(terminal)


def test_long_work_shows_no_bar_in_a_log(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    with waiting_for_input(subprocess.PIPE) as (process, pipe):
        assert not select.select([process.stderr], [], [], 1)[0]
        pipe.write("a b\n" * 300)
        pipe.close()
        assert process.communicate(timeout=60) == (b"0.0\n", b"")


def test_output_to_a_pipe_is_utf_8_whatever_the_locale():
    narrow = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    options = {"env": {**os.environ, **narrow}, "encoding": "utf-8"}
    assert "HYP: a é" in finished([*PAIR, "-a"], **options).stdout
    write({"t.csv": "ref,hyp,да\na,a,a\n"})
    assert "'да'" in finished([*WERDICT, "t.csv", "--by", "x"], **options).stderr


def test_on_windows_only_paths_that_do_not_exist_are_expanded(monkeypatch, capsys):
    write({"h[1].txt": "a b\n" * 300, "h1.txt": "x\n" * 300, "home/p1.csv": "ref,hyp\na,b\n"})
    write({"home/p2.csv": "ref,hyp\na,a\n"})
    monkeypatch.setenv("HOME", str(Path("home").absolute()))
    monkeypatch.setattr(command, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))

    def printed(*arguments):
        monkeypatch.setattr(sys, "argv", ["werdict", *arguments])
        assert command.main(standalone_mode=False) == 0
        return capsys.readouterr().out

    assert printed("-r", "r", "-h", "h[1].txt") == "0.0\n"
    assert printed("-r", "r", "-h", "h?.txt") == "1.0\n"
    assert printed("~/p*.csv", "--markdown", "--title", "~").startswith("### `~`\n")
    assert "p2.csv" in printed("~/p*.csv", "--report", "~/r.html")
    assert Path("home/r.html").exists()


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("MemoryError()", "not enough memory"),
        ("KeyError(1)", "crashed: KeyError(1)"),
        ("type('PanicException', (BaseException,), {})()", "crashed: PanicException"),
        ("SystemExit(1)", "ended the run early"),
    ],
)
@pytest.mark.parametrize("place", ["werdict.cli.run.evaluate", "builtins.__import__"])
def test_a_crash_is_not_taken_for_a_failed_gate(fault, message, place):
    script = f"""
import builtins, werdict.__main__, werdict.cli.run
def crash(*_, **__): raise {fault}
{place} = crash
werdict.__main__.main()
"""
    result = finished([sys.executable, "-c", script, "-r", "r", "-h", "h"])
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr or place == "builtins.__import__"


@pytest.mark.parametrize("megabytes", range(60, 180, 20))
def test_too_little_memory_is_not_taken_for_a_failed_gate(megabytes):
    import resource

    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))

    assert finished([*PAIR, "--json"], preexec_fn=limit_memory).returncode != 1
