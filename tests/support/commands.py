"""Runs the command on files written for the occasion."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from werdict.cli import main
from werdict.readers import ReadOptions, Source, read_sides, records

WERDICT = [sys.executable, "-m", "werdict"]
EXAMPLES = Path(__file__).parents[2] / "examples"


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def run(line, files=None, stdin=None):
    write(files or {})
    return CliRunner().invoke(main, shlex.split(line), input=stdin, catch_exceptions=False)


def output(line, files=None, stdin=None):
    result = run(line, files, stdin)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def systems(line, files=None, stdin=None):
    return json.loads(output(f"{line} --json", files, stdin))["systems"]


def counts(line, files=None, stdin=None):
    """Errors, reference length and pairs."""
    (system,) = systems(line, files, stdin)
    return system["errors"], system["reference_length"], system["pairs"]


def refusal(line, files=None, stdin=None):
    result = run(line, files, stdin)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.count("Error: ") == 1
    return result.stderr


def advice(message):
    """Each run of flags with values that a message suggests."""
    flag = r"--[a-z-]+ (?:'[^']*'|(?!(?:to|if|or|and|says|tells)\b)[\w.\[\]-]*\w)"
    return re.findall(rf"{flag}(?: {flag})*|(?<= )-g\b", message)


def read_segments(path):
    (side,), _ = read_sides([Source(path, ReadOptions())])
    return side.segments


def rows_of(segments, fields):
    return list(zip(*(getattr(segments, field) for field in fields.split()), strict=True))


def read_records(file, **options):
    return records.read_records(Source(file, ReadOptions(**options)))[0]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
