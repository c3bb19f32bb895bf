"""The manual's examples.

`pycon` blocks are doctests, `console` blocks run the command, and a `text` block with a title is a
file for them to read.
"""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pytest.fixture
def beside_the_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for name, text in blocks(page, 'text title="([^"]*)"'):
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
@pytest.mark.usefixtures("beside_the_examples")
def test_python_examples(page):
    # A process for each page, since examples register metrics and stand in for jiwer.
    Path("page.txt").write_text("\n".join(blocks(page, "pycon")), "utf-8")
    run = f"doctest.testfile('page.txt', False, optionflags={FLAGS}, encoding='utf-8')"
    script = f"import doctest; exit({run}.failed)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pages_with("console")
@pytest.mark.usefixtures("beside_the_examples")
def test_command_examples(page):
    examples = re.findall(
        r"^\$ werdict (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M
    )
    assert examples
    for arguments, expected in examples:
        command = [sys.executable, "-m", "werdict", *shlex.split(arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        # A traceback exits with 1 too, so only a gate that says that it failed may.
        has_failed_gate = "--fail-" in arguments and done.stderr.count("Failed: ") > 0
        assert done.returncode == has_failed_gate, done.stderr
        assert "Traceback" not in done.stderr
        assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_python_blocks_are_run(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
    assert not blocks(page, "python"), "write Python examples as pycon blocks"
