"""Failures, numbers, groups and tests in the report, and what can be taken out of it."""

import csv
from pathlib import Path

import pytest

import werdict
from reporting.html.pages import scored_report
from support.commands import in_empty_folder, output  # noqa: F401
from support.made_up_speech import pairs
from werdict.reporting import generate_report
from werdict.reporting.summary import comparison_cells

REFERENCES, FLAWED = pairs(80, shortest=2)
SYSTEMS = {"old": FLAWED, "best": REFERENCES, "new": REFERENCES[:20] + FLAWED[20:]}
ROOMS = ["hall", "yard"] * 40


@pytest.fixture
def report(open_report):
    return open_report(scored_report(REFERENCES, SYSTEMS, columns={"room": ROOMS}))


def test_a_click_on_a_failure_or_a_number_lists_its_utterances(open_report):
    rows = (
        "id,ref,hyp\np,take 15 mg,take 50 mg\nq,,oh\nr,a b,a b"
        + " ha" * 8
        + "\ns,15 mg,fifty mg or 3\n"
    )
    output("t.csv --numbers --report r.html --title 'A <b>title'", {"t.csv": rows})
    report = open_report(Path("r.html").read_text("utf-8"))
    assert report.texts("h1") == ["A <b>title"]
    assert report.ranking("failures") == [
        ("Looped", "1"),
        ("Invented", "1"),
        ("Added", "1"),
        ("Dropped", "0"),
        ("Empty", "0"),
    ]
    assert report.click("#failures button", "Looped").ids() == ["r"]
    assert report.ranking("numbers") == [("15 mg → 50 mg", "2")]
    assert report.click("#numbers button").ids() == ["s", "p"]
    assert report.ranking("invented-numbers") == [("3", "1")]
    assert report.click("#invented-numbers button").ids() == ["s"]


def test_any_two_systems_are_tested(report):
    scores = {name: werdict.score(REFERENCES, texts) for name, texts in SYSTEMS.items()}
    test = werdict.compare(scores["best"], scores["new"])
    for system, against, expected in (("new", "best", test), ("best", "new", test.reversed())):
        [shown] = report.choose("System", system).choose("Against", against).texts("#chosen-test")
        cells = comparison_cells(expected)
        assert shown.startswith(
            f"{cells['Verdict'].capitalize()}{cells['Difference']}"
            f"95% interval {cells['95% interval']}"
        )


def test_systems_and_groups_are_sorted_by_rate(report):
    report.page.get_by_label("Sort systems by rate").check()
    assert report.texts(".result h2") == ["best", "new", "old"]
    groups = werdict.score(REFERENCES, FLAWED).by(ROOMS)
    rising = sorted(groups, key=lambda room: groups[room].rate)
    assert report.click("#matrix thead button", "old").texts("#matrix tbody th") == rising
    assert report.texts("#matrix tbody td:nth-of-type(1)") == [
        f"{groups[room].rate:.2%}" for room in rising
    ]
    assert report.click("#matrix thead button", "old").texts("#matrix tbody th") == rising[::-1]
    assert (
        report.texts("#matrix tfoot td")[0]
        == f"{sum(each.rate for each in groups.values()) / 2:.2%}"
    )


def reopened(report):
    """Gives what the list shows, and what a new page at the same address shows."""
    report.settle().page.wait_for_timeout(250)
    before, address = (report.ids(), report.texts("#found")), report.page.url
    report.page.goto("about:blank")
    report.page.goto(address)
    return before, (report.ids(), report.texts("#found"))


def test_the_address_keeps_the_view(report):
    report.choose("System", "new").choose("Against", "Nothing").choose(
        "Sort by", "Lowest error rate"
    )
    before, after = reopened(report.click("#next"))
    assert before == after
    assert report.page.locator("#page").input_value() == "2"
    report.click("#substitutions button").choose("room", "yard").search("a").show_original()
    before, after = reopened(report)
    assert before == after
    assert "with the substitution" in after[1][0]
    assert report.page.get_by_label("Original text").is_checked()


def test_a_mangled_address_opens_the_usual_view(report):
    usual = report.ids()
    report.page.goto(
        report.page.url.partition("#")[0]
        + "#system=x&show=%&page=-3&focus=constructor&at=<&in.room=9"
    )
    assert report.ids() == usual


def test_the_listed_rows_are_exported(open_report):
    report = open_report(scored_report(["=1+1", 'say "é",\nok', "fine"], ["@x", "say", "fine"]))
    report.choose("Show", "With errors").choose("Sort by", "Input order").settle()
    with report.page.expect_download() as download:
        report.click("#export")
    with Path(download.value.path()).open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["ref"], row["hyp"], row["errors"]) for row in csv.DictReader(file)]
    assert rows == [("'=1+1", "'@x", "1"), ('say "é",\nok', "say", "2")]


@pytest.mark.parametrize(
    ("reference", "hypothesis", "marked"),
    [
        ("विद्यालय", "विधालय", ["द्या", "धा"]),
        ("संबोधित", "सम्बोधित", ["संबो", "सम्बो"]),
        ("น้ำดี", "น้ำดู", ["ดี", "ดู"]),
    ],
)
def test_a_syllable_is_marked_whole(open_report, reference, hypothesis, marked):
    report = open_report(generate_report(werdict.align(reference, hypothesis, unit="char")))
    assert report.texts("#list del, #list ins") == marked


def test_silence_is_in_no_mean_chart_or_ranking(open_report):
    rows = "ref,good,bad,set\na b c d,a b c d,a x y z,speech\n,thank you,,noise\n"
    output("t.csv --hyp-col bad --hyp-col good --by set --report r.html", {"t.csv": rows})
    report = open_report(Path("r.html").read_text("utf-8"))
    assert report.texts("#matrix tbody tr:first-child td") == [
        "0 words invented",
        "2 words invented",
    ]
    assert report.texts("#matrix .best") == ["0.00%", "0.00%"]
    assert report.texts("#matrix tfoot td") == ["75.00%", "0.00%"]
    assert report.texts("#groups .name bdi") == ["speech"]
    assert report.texts("#spread .counts :last-child") == ["1", "0"]
    assert report.choose("Sort by", "Highest error rate").ids() == ["1", "2"]
    assert report.texts(".result .failed") == ["Failures: 1 invented"]
    assert report.texts(".result .silence") == ["2 ins on silence; 0.00% on speech alone"]


def test_whole_runs_and_missed_terms_and_folded_readings(open_report):
    files = {"t.csv": "ref,hyp\ntake metformin now,take met forming now\na,a\n", "t": "metformin"}
    output("t.csv --terms t --report r.html", files)
    report = open_report(Path("r.html").read_text("utf-8"))
    assert report.ranking("substitutions") == [("metformin → met forming", "1")]
    assert report.ranking("insertions") == []
    assert report.click("#substitutions button").ids() == ["1"]
    assert len(report.texts("#list .sought")) == 2
    colors = [
        report.page.locator(selector).first.evaluate("node => getComputedStyle(node).color")
        for selector in ("#list mark.missed", ".missed-terms")
    ]
    assert colors[0] == colors[1]
    assert report.page.get_by_text("Read t.csv as").is_hidden()
    assert report.click(".notes summary").page.get_by_text("Read t.csv as").is_visible()
