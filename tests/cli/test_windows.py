"""What Windows gets wrong unless told otherwise, in a real process on any platform."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.commands import WERDICT, write


def printed(*arguments):
    home = dict.fromkeys(["HOME", "USERPROFILE"], str(Path("home").absolute()))
    done = subprocess.run([*WERDICT, *arguments], capture_output=True, env=os.environ | home)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def test_a_file_named_like_a_pattern_and_a_title_are_taken_as_typed():
    write({"r": "a b\n", "h[1].txt": "a b\n", "h1.txt": "x\n"})
    assert printed("-r", "r", "-h", "h[1].txt").strip() == "0.0"
    assert "`~`" in printed("-r", "r", "-h", "h1.txt", "--markdown", "--title", "~")


@pytest.mark.skipif(sys.platform != "win32", reason="the shell expands them")
def test_a_pattern_in_the_home_folder_is_expanded():
    write({"r": "a b\n", "home/h1.txt": "a c\n"})
    assert printed("-r", "r", "-h", "~/h*.txt").strip() == "0.5"


def test_a_pipe_gets_utf_8():
    write({"r": "дом 好\n", "h": "дым 好\n"})
    assert "дым 好" in printed("-r", "r", "-h", "h", "-a")


def test_systems_are_named_with_forward_slashes():
    write({"r": "a b\n", "a/h": "a b\n", "b/h": "a c\n"})
    found = json.loads(printed("-r", "r", "-h", Path("a/h"), "-h", Path("b/h"), "--json"))
    assert [system["name"] for system in found["systems"]] == ["a/h", "b/h"]
