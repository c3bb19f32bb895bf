"""On clean files, the command prints what jiwer's prints."""

import locale
import random
import subprocess
import sys

import jiwer.cli
import pytest
from click.testing import CliRunner

from support.commands import EXAMPLES, WERDICT, output, write

FLAGS = ["", "-c", "-a", "-g", "-a -c", "-g -c", "-g -a", "--global --align --cer"]
WORDS = ["an", "the", "door", "Door", "it's", "naïve", "дом", "42", "well-known", "no,"]
# jiwer reads files in the locale's encoding, which on Windows garbles the other words.
if locale.getpreferredencoding().lower() != "utf-8":
    WORDS = list(filter(str.isascii, WORDS))


@pytest.mark.parametrize("flags", FLAGS)
def test_random_files(flags):
    generator = random.Random(flags)

    def text(lines):
        sentences = (generator.choices(WORDS, k=generator.randint(1, 40)) for _ in range(lines))
        return "".join(" ".join(words) + "\n" for words in sentences)

    for _ in range(15):
        lines = generator.randint(1, 6)
        reference = text(lines)
        hypothesis = text(generator.randint(1, 6) if "-g" in flags else lines)
        write({"r": reference, "h": reference if generator.random() < 0.2 else hypothesis})
        line = f"--reference r --hypothesis h {flags}"
        assert output(line) == CliRunner().invoke(jiwer.cli.cli, line).stdout


@pytest.mark.parametrize("flags", ["", "-a"])
def test_the_real_commands(flags):
    files = ["-r", EXAMPLES / "reference.txt", "-h", EXAMPLES / "hypothesis.txt", *flags.split()]
    theirs = [sys.executable, "-c", "from jiwer.cli import cli; cli()"]
    by_jiwers_name = [sys.executable, "-m", "werdict.jiwer.cli"]
    expected = subprocess.check_output([*theirs, *files])
    for command in (WERDICT, by_jiwers_name):
        assert subprocess.check_output([*command, *files]) == expected


@pytest.mark.parametrize("flags", ["", "-c"])
def test_control_characters_are_escaped_and_columns_still_line_up(flags):
    shown = output(f"-r r -h h -a {flags}", {"r": "a\x1b[2J b\u202e c\n", "h": "a b x\n"})
    assert "\x1b" not in shown
    assert "\u202e" not in shown
    said, heard = shown.splitlines()[2:4]
    assert "\\x1b[2J" in said
    assert len(said) == len(heard)


def test_align_shows_what_was_scored():
    files = {"r": "Ice cream, for someone\na b c\n", "h": "icecream or some one\na bc\n"}
    shown = output("-r r -h h -a --normalize basic --merge-compounds", files)
    assert shown.splitlines()[2:4] == ["REF: ice cream for  someone", "HYP:  icecream  or some one"]
    assert "SENTENCE 2" not in shown
    assert "substitutions=1 deletions=0 insertions=0" in shown


def test_align_names_each_of_several_systems():
    shown = output("-r r -h a -h b -a", {"r": "x y\n", "a": "x y\n", "b": "x\n"})
    assert shown == f"=== SYSTEM a ===\n\n{output('-r r -h a -a')}\n=== SYSTEM b ===\n\n" + output(
        "-r r -h b -a"
    )
