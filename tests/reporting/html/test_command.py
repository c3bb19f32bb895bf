"""`--report` shows what the command scored."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture
def run(open_report, tmp_path):
    def run_command(*arguments):
        command = [sys.executable, "-m", "werdict", *arguments, "--json", "--report"]
        page = tmp_path / "out.html"
        printed = subprocess.run([*command, page], capture_output=True, check=True).stdout
        return json.loads(printed)["systems"], open_report(page.read_text(encoding="utf-8"))

    return run_command


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write_file


@pytest.mark.parametrize(
    "flags", [["--unit", "char", "--costs", "sclite"], ["--merge-compounds", "--blocks", "speaker"]]
)
def test_the_page_has_the_commands_numbers(run, flags):
    terms = EXAMPLES / "terms.txt"
    systems, report = run(EXAMPLES / "results.csv", "--by", "domain", "--terms", terms, *flags)
    for system, shown in zip(systems, report.texts(".result"), strict=True):
        assert f"{system['rate']:.2%}" in shown
        assert "{low:.2%} to {high:.2%}".format(**system["interval"]) in shown
    system = systems[1]
    rates = zip(report.texts(".name bdi"), report.texts(".after .value"), strict=True)
    assert dict(rates) == {k: f"{v['rate']:.2%}" for k, v in system["groups"]["domain"].items()}
    misses = sum(int(figure.split()[0]) for _, figure in report.ranking("terms"))
    assert misses == round(system["terms"]["occurrences"] * (1 - system["terms"]["recall"]))
    report.choose("Against", "Nothing")
    assert len(report.texts("#list del.substitution")) == system["substitutions"]


def test_terms_are_marked_in_text_that_was_scored_in_another_form(run, write):
    references = write(
        "ref.trn", "cafe\u0301 cafe\u0301 { one / a } Cre\u0300me { uh / @ } to go (u1)\n"
    )
    hypotheses = write("hyp.trn", "café café a cream to go (u1)\n")
    terms = write("terms.txt", "crème\ngo\n")
    _, report = run("-r", references, "-h", hypotheses, "--terms", terms)
    assert report.texts("#list mark.missed") == ["Crème"]
    assert report.texts("#list mark:not(.missed)") == ["go"]
