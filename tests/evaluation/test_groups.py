"""Groups: bins of a measurement, and silence."""

import random

import pytest

from support.commands import output, run, systems, write


def groups_of(labels):
    write({"t.csv": "ref,hyp,x\n" + "".join(f"a,a,{label}\n" for label in labels)})
    return {
        label: each["pairs"] for label, each in systems("t.csv --by x")[0]["groups"]["x"].items()
    }


def test_a_measurement_is_put_in_rising_bins_of_equal_size():
    durations = [step / 4 for step in range(1, 41)]
    random.Random(0).shuffle(durations)
    names = ["0.25 to 2.50", "2.75 to 5.00", "5.25 to 7.50", "7.75 to 10.00"]
    expected = [*((name, 10) for name in names), ("", 1), ("nan", 1)]
    assert list(groups_of(["", *durations, "nan"]).items()) == expected
    assert "'x' has many fractional values: grouped in 4 bins" in output("t.csv --by x")
    assert "4 bins" in run("t.csv --by x --json --report r.html").stderr


@pytest.mark.parametrize(
    "labels",
    [
        range(40),
        [f"{n}.0" for n in range(40)],
        [0.5, 1.5, 2.5] * 9,
        [f"v{n / 7}" for n in range(30)],
    ],
)
def test_other_values_are_labels(labels):
    assert set(groups_of(labels)) == set(map(str, labels))


def test_bins_keep_equal_values_together_and_close_ones_apart():
    assert list(groups_of([0] * 60 + [n / 3 for n in range(1, 21)]).values()) == [60, 20]
    assert len(groups_of([1 + n / 1e6 for n in range(40)])) == 4


def test_silence_has_no_rate():
    write({"t.csv": "ref,hyp,set\na b c d,a b c x,speech\n,thank you,noise\n,,noise\n"})
    [system] = systems("t.csv --by set")
    noise = system["groups"]["set"]["noise"]
    assert (noise["rate"], noise["interval"], noise["insertions"]) == (None, None, 2)
    assert system["group_means"] == {"set": 0.25}
    for flags in ("", "--markdown", "--hyp-col hyp --hyp-col ref --ref-col ref --markdown"):
        [line] = [it for it in output(f"t.csv --by set {flags}").splitlines() if "noise" in it]
        assert "2 words invented" in line
        assert "%" not in line


def test_a_test_set_of_silence_has_no_rate():
    write({"t.csv": "ref,hyp,set\n,thank you,noise\n,,noise\n"})
    [system] = systems("t.csv --by set --report r.html")
    assert (system["rate"], system["mean_rate"], system["group_means"]["set"]) == (None,) * 3
    assert "%" not in output("t.csv --by set")
    assert "2 insertions, and nothing was said" in run("t.csv --fail-above 50%").stderr
