"""Comparing systems, and the gates."""

import csv
import io
import json

import pytest
from markdown_it import MarkdownIt

import werdict
from support.commands import output, refusal, run, systems, write
from support.made_up_speech import pairs

REFERENCES, FLAWED = pairs(60, shortest=3)
ROOMS = ["hall"] * 40 + ["yard"] * 19 + ["attic"]


def table(**columns):
    text = io.StringIO()
    csv.writer(text).writerows([list(columns), *zip(*columns.values(), strict=True)])
    write({"t.csv": text.getvalue()})
    return "t.csv " + " ".join(
        f"--hyp-col {name}" for name in columns if name not in ("ref", "room")
    )


@pytest.fixture
def two():
    return table(ref=REFERENCES, old=FLAWED, new=REFERENCES[:30] + FLAWED[30:], room=ROOMS)


def test_names_and_the_baseline(two):
    first, second = systems(f"{two} --name A --name B --baseline B")
    assert (first["name"], first["comparison"]["against"], "comparison" in second) == (
        "A",
        "B",
        False,
    )
    assert first["comparison"]["difference"] == pytest.approx(first["rate"] - second["rate"])
    assert "Against new" in output(f"{two} --baseline new")
    assert "'old', 'new'" in refusal(f"{two} --baseline newer")
    assert "once for each system" in refusal(f"{two} --name A")


def test_the_gate_fails_only_a_system_that_is_clearly_worse(two):
    assert run(f"{two} --fail-if-worse").exit_code == 0
    result = run(f"{two} --fail-if-worse --baseline new --json")
    assert (result.exit_code, len(json.loads(result.stdout)["systems"])) == (1, 2)
    assert "Failed: old is worse than new in WER: +" in result.stderr
    slightly = table(ref=REFERENCES, old=FLAWED, new=["", *FLAWED[1:]])
    assert run(f"{slightly} --fail-if-worse -a").exit_code == 0


def test_the_gate_watches_term_recall_too():
    line = table(ref=["a b aspirin"] * 20, old=["x y aspirin"] * 20, new=["a b aspen"] * 20)
    result = run(f"{line} --terms terms.txt --fail-if-worse", {"terms.txt": "aspirin"})
    assert result.exit_code == 1
    assert result.stderr.count("Failed") == result.stderr.count("in term recall: -100.00") == 1


def test_a_gate_that_could_not_fail_is_refused():
    files = {"r": "a b\n", "h": "a\n"}
    assert "two or more systems" in refusal("-r r -h h --fail-if-worse", files)
    assert "cannot show a difference on 1 utterance" in run("-r r -h h -h r --fail-if-worse").stderr


def test_groups_have_intervals_and_a_plain_mean(two):
    system, groups = systems(f"{two} --by room")[0], werdict.score(REFERENCES, FLAWED).by(ROOMS)
    assert system["groups"]["room"]["yard"]["interval"] == groups["yard"].interval()._asdict()
    assert system["groups"]["room"]["attic"]["interval"] is None
    mean = sum(each.rate for each in groups.values()) / 3
    assert system["group_means"] == {"room": pytest.approx(mean)}
    assert f"{mean:.2%}" in output(f"{two} --by room")
    assert f"{groups['yard'].interval().low:.2%} to" in output(f"{two} --by room --markdown")


@pytest.mark.parametrize(
    "name",
    [
        "a|b",
        "<img src=x>",
        "*a* _b_",
        "[a](http://b)",
        "`a``",
        "@all #1",
        "a\\|b",
        "www.a.example",
        ":smile: $x$",
    ],
)
def test_users_text_stays_text_in_markdown(name):
    line = table(ref=["a", "b"], hyp=["a", "c"], room=[name, "hall"])
    tokens = (
        MarkdownIt()
        .enable("table")
        .parse(output(f"{line} --by room --markdown --name '{name}' --title '{name}'"))
    )
    cells = [token.children for token in tokens if token.type == "inline"]
    assert (
        sum(
            [(part.type, part.content) for part in cell] == [("code_inline", name)]
            for cell in cells
        )
        == 4
    )
    assert {part.type for cell in cells for part in cell} == {"text", "code_inline"}


def test_each_unit_and_normalizer_gives_a_rate():
    write({"r": "Ten cats.\n", "h": "10 cats\n"})
    line = "-r r -h h --normalize none --normalize fair --unit word --unit char"
    [system] = systems(line)
    assert [system["rate"], *(each["rate"] for each in system["also"])] == [1, 4 / 9, 0, 0]
    assert "unit=char normalize=fair" in system["also"][2]["settings"]
    assert "44.44%" in output(line)
    assert run(f"{line} --fail-above 0.5").exit_code == 1


@pytest.mark.parametrize("flag", ["--missing skip", "--missing empty --skip-empty"])
def test_a_group_that_is_left_out_is_named(flag):
    files = {
        "r.csv": "id,text,room\n1,a,hall\n2,b,hall\n3,,attic\n",
        "h.csv": "id,text\n1,a\n2,c\n",
    }
    assert "group 'attic'" in output(f"-r r.csv -h h.csv --by room {flag}", files)
    assert "group 'attic'" in run(f"-r r.csv -h h.csv --by room {flag} --json").stderr


def test_failures_and_numbers():
    line = table(ref=["take 15 mg", "", "ten"], hyp=["take fifty mg", "oh", "10"])
    assert not {"failures", "numbers"} & set(systems(line)[0])
    [system] = systems(f"{line} --failures --numbers")
    assert system["failures"] == {"looped": 0, "invented": 1, "added": 0, "dropped": 0, "empty": 0}
    missed = [{"reference": "15 mg", "hypothesis": "50 mg", "count": 1}]
    assert system["numbers"] == {
        "recall": 0.5,
        "precision": 0.5,
        "occurrences": 2,
        "missed": missed,
        "invented": [],
    }
    summary = output(f"{line} --failures --numbers")
    assert all(text in summary for text in ("Invented", "Number recall", "Numbers missed"))
