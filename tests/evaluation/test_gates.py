"""A gate passes only if it could have failed."""

import runpy
from pathlib import Path

import pytest

import werdict
from support.commands import output, refusal, run

SAID = "please open the gate and ring the bell"
BOTH = "t.csv --hyp-col old --hyp-col new"


def table(rows):
    header = ["ref", "old", "new", "label"][: len(rows[0])]
    return {"t.csv": "".join(",".join(map(str, row)) + "\n" for row in [header, *rows])}


def gate(rows, flags=""):
    result = run(f"{BOTH} --fail-if-worse {flags}", table(rows))
    assert "Pairs" in result.stdout, result.stderr
    return result.exit_code, result.stderr


@pytest.mark.parametrize(
    ("unit", "old", "new", "status"),
    [
        ("word", 0, 19, 0),
        ("word", 0, 20, 1),
        ("word", 100, 149, 0),
        ("word", 100, 150, 1),
        ("char", 0, 49, 0),
        ("char", 0, 50, 1),
    ],
)
def test_a_gross_excess_fails_whatever_the_test_says(unit, old, new, status):
    rows = [(SAID, SAID + " a" * old, SAID + " a" * new)] + [(SAID, SAID, SAID)] * 9
    found, message = gate(rows, f"--unit {unit}")
    assert found == status
    assert ("% against " in message) == bool(status)


@pytest.mark.parametrize(("units", "status"), [(2, 2), (5, 2), (6, 1)])
def test_too_few_blocks_or_pairs_decide_nothing(units, status):
    rows = [(SAID, SAID, SAID + " now", row) for row in range(units)]
    assert gate(rows)[0] == status
    found, message = gate(rows * 2, "--blocks label")
    assert found == status
    assert (f"on {units} blocks" in message and "--fail-above" in message) == (status == 2)


def test_a_failure_outranks_too_few_blocks():
    assert gate([(SAID, SAID, "", row % 3) for row in range(9)], "--blocks label")[0] == 1
    assert gate([(SAID, SAID, SAID + " now")] * 3, "--fail-above 1%")[0] == 1


def test_python_has_an_undecided_gate_among_the_failed():
    sides = {"old": [SAID] * 3, "new": [SAID] * 3}
    [reason] = werdict.evaluate([SAID] * 3, systems=sides, fail_if_worse=True).failed
    assert reason.startswith("fail_if_worse=True cannot show a difference on 3 utterances")


@pytest.mark.parametrize(("wrong", "status"), [(7, 0), (40, 1)])
def test_values_are_gated_at_99_percent(wrong, status):
    rows = [(f"give {n} mg now", f"give {n} mg how", f"give {n}0 mg now") for n in range(2, 42)]
    rows[wrong:] = [(said, old, old) for said, old, _ in rows[wrong:]]
    assert gate(rows)[0] == 0
    found, message = gate(rows, "--numbers")
    assert (found, "in number recall: -100.00 points, 99%" in message) == (status, bool(status))


@pytest.mark.parametrize(("calls", "status"), [(1, 2), (7, 2), (8, 1)])
def test_wrong_values_in_too_few_blocks_do_not_pass(calls, status):
    doses = [(f"give {n} mg", f"live {n} mg", f"give {n}0 mg", n % calls) for n in range(2, 42)]
    rows = doses + [(SAID, SAID, SAID, call) for call in range(20)]
    found, message = gate(rows, "--numbers --blocks label")
    assert (found, "number recall" in message) == (status, True)
    assert (f"where new did worse, on {calls} block" in message) == (status == 2)
    assert gate(rows, "--numbers --blocks label --baseline new")[0] == 0


def test_silence_is_gated_and_has_no_difference_of_rates():
    sides = {"old": [""] * 8, "new": ["oh"] * 8}
    result = werdict.evaluate([""] * 8, systems=sides, fail_if_worse=True)
    assert result.failed == ["new is worse than old in WER: 8 errors against 0"]
    assert "points" not in str(result) + result.markdown()
    assert "comparison" not in result.to_dict()["systems"][1]


@pytest.mark.parametrize(("recordings", "status"), [(7, 0), (8, 1)])
def test_a_meetings_speaker_is_gated_by_recording(recordings, status):
    def stm(guest, host):
        lines = (f"m{n} 1 host 0 9 {host}\nm{n} 1 guest 9 12 {guest}\n" for n in range(recordings))
        return "".join(lines)

    said = "one two three four"
    files = {"r.stm": stm(said, SAID), "a.stm": stm(said, "please"), "b.stm": stm("one", SAID)}
    line = "-r r.stm -h a.stm -h b.stm --metric cpwer --fail-if-worse"
    assert run(line, files).exit_code == 0
    result = run(f"{line} --by speaker")
    assert (result.exit_code, "group 'guest'" in result.stderr) == (status, bool(status))


@pytest.mark.parametrize("flags", ["", "--blocks label"])
def test_failures_are_gated_in_skipped_pairs_too(flags):
    rows = [(SAID, SAID, SAID, row) for row in range(40)] + [("", "", "oh", n) for n in range(12)]
    assert gate(rows, f"--skip-empty {flags}")[0] == 0
    status, message = gate(rows, f"--skip-empty --failures {flags}")
    assert (status, "in failed pairs: +23.08 points" in message) == (1, True)


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        ([(SAID, SAID, "", "cy")] * 12, "group 'cy' of 'label': 100.00% against 0.00%"),
        ([("", "", "thank you", "hum")] * 12, "group 'hum' of 'label': 24 errors against 0"),
        ([(SAID, SAID, "", "cy")] * 7, ""),
        ([(SAID, SAID, SAID + " now", "cy")] * 19, ""),
    ],
)
def test_a_group_fails_with_an_excess_that_its_own_test_shows(group, expected):
    rows = [(SAID, SAID + " now", SAID, "en")] * 400 + group
    assert gate(rows)[0] == 0
    status, message = gate(rows, "--by label")
    assert (status, expected in message) == (bool(expected), True)


@pytest.mark.parametrize(
    ("flags", "status"),
    [("", 1), ("--baseline old", 0), ("--fail-if-worse", 0), ("--baseline new", 1)],
)
def test_the_limit_spares_a_baseline(flags, status):
    files = table([(SAID, SAID + " now", SAID)] * 9)
    assert run(f"{BOTH} --fail-above 5% {flags}", files).exit_code == status
    assert run("t.csv --hyp-col old --name old --baseline old --fail-above 5%").exit_code == 1


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [(9, 7, ["new lacks 2 utterances that old has"]), (7, 7, []), (7, 9, [])],
)
def test_skipping_cannot_hide_what_a_system_lacks(old, new, expected):
    said, *heard = ({f"u{n}": SAID for n in range(count)} for count in (10, old, new))
    sides = dict(zip(("old", "new"), heard, strict=True))
    result = werdict.evaluate(said, systems=sides, missing="skip", fail_if_worse=True)
    assert result.failed == expected


def test_a_rate_just_above_the_limit_is_shown_to_be_above_it():
    result = werdict.evaluate(["a b c"], ["a b"], fail_above="33.33%")
    assert result.failed == ["the rate of hypothesis is 33.333%, above 33.33%"]


def test_a_blank_block_is_refused():
    rows = [(SAID, SAID, SAID, label) for label in ("a", "b", " ")]
    assert "t.csv, line 4: 'label' is blank" in refusal(f"{BOTH} --blocks label", table(rows))


@pytest.mark.parametrize(
    "line",
    [
        "-r r.stm -h none.stm --metric wder",
        "-r r.stm -h r.stm -h none.stm --metric wder",
        "-r r.stm -h r.stm --metric cpwer --uem far.uem",
        "-r um -h um --normalize fair",
    ],
)
def test_a_run_that_scored_nothing_is_refused(line):
    files = {"r.stm": "a 1 s 0 1 hi\n", "none.stm": "a 1 s 0 1\n", "far.uem": "a 1 90 99\n"}
    assert "nothing was scored" in refusal(line, files | {"um": "um\n"})
    assert output("-r r.stm -h r.stm --metric wder") == "0.0\n"


def test_an_equal_system_seldom_fails():
    simulation = runpy.run_path(str(Path(__file__).parents[2] / "tools/simulate_gate.py"))
    # At the rate that the manual gives, 200 runs have more than 20 failures one time in a hundred.
    assert sum(map(bool, simulation["simulate"](200))) <= 20
