"""Searching, sorting, filtering and clicking through a report."""

import random
from collections import Counter
from itertools import groupby, zip_longest

import jiwer
import pytest

import werdict
from reporting.html.pages import scored_report
from werdict.evaluation.systems import System
from werdict.reporting.html.page import render_page
from werdict.scoring import align

IDS = ["a", "b", "c", "d", "e"]
ROOMS = {"room": ["hall", "hall", "yard", "yard", None], "path": [f"/audio/{i}" for i in IDS]}
REFERENCES = ["Ring the bell.", "the cat sat on the mat", "shut the <i>gate</i>", "a cat", "yes"]
OLD = ["ring the bell", "the hat sat on mat", "shut a late now", "a hat", "yes"]
NEW = ["ring the well", "the cat sat on the mat", "shut the late", "a hat", "yes"]


def tidy(text):
    return text.lower().replace(".", "")


@pytest.fixture
def one(open_report):
    return open_report(scored_report(REFERENCES, OLD, IDS, ROOMS, normalize=tidy))


@pytest.fixture
def two(open_report):
    return open_report(scored_report(REFERENCES, {"old": OLD, "new": NEW}, IDS, normalize=tidy))


def test_sorting(one):
    assert one.ids() == ["c", "b", "d", "a", "e"]
    assert one.choose("Sort by", "Fewest errors").ids() == ["a", "e", "d", "b", "c"]
    assert one.choose("Sort by", "Highest error rate").ids() == ["c", "d", "b", "a", "e"]
    assert one.choose("Sort by", "Input order").ids() == IDS


def test_search_is_literal_and_covers_both_sides_and_both_forms(one):
    assert one.search("HAT").ids() == ["b", "d"]
    assert one.search("  cat   sat ").ids() == ["b"]
    assert one.texts(".sought .said") == ["cat", "sat"]
    assert one.search("bell.").ids() == ["a"]
    assert one.texts(".sought .said") == ["bell"]
    assert one.search("<i>").ids() == ["c"]
    assert one.search(".*(").ids() == []
    assert one.texts("#found") == ["0 of 5 utterances"]


def test_filters_combine_and_clear(one):
    assert one.choose("room", "yard").ids() == ["c", "d"]
    assert one.search("cat").ids() == ["d"]
    assert one.choose("Show", "Without errors").ids() == []
    assert len(one.click("#clear").ids()) == 5
    assert one.choose("room", "(none)").ids() == ["e"]


def test_a_column_that_makes_no_groups_stays_out(one):
    assert one.texts("#filters label > span") == ["Search", "Sort by", "Show", "room"]


def test_a_click_on_a_bar_lists_all_that_it_counts(one):
    assert one.search("bell").click("#groups button", "hall").ids() == ["b", "a"]
    assert one.click(".bin >> nth=5").ids() == ["d"]
    assert one.texts("#found") == ["1 of 5 utterances with an error rate above 40% and up to 50%"]


def test_a_click_on_an_error_lists_its_utterances_and_points_at_it(one):
    assert one.ranking("substitutions")[0] == ("cat → hat", "2")
    assert one.choose("room", "yard").click("#substitutions button", "hat").ids() == ["b", "d"]
    assert one.texts(".sought .heard") == ["hat", "hat"]
    assert one.click("#deletions button", "the").ids() == ["b"]
    assert one.texts(".sought del") == ["the"]


def test_the_keyboard_reaches_an_error_and_lands_on_its_list(one):
    for _ in range(40):
        one.page.keyboard.press("Tab")
        if one.page.locator("#substitutions :focus").count():
            break
    one.page.keyboard.press("Enter")
    assert one.ids() == ["b", "d"]
    assert one.texts(":focus") == ["2 of 5 utterances with the substitution cat → hat"]


def test_better_and_worse(two):
    assert (two.ids("#better"), two.ids("#worse")) == (["b", "c"], ["a"])
    assert two.texts("#changes-summary") == [
        "From old to new, 2 utterances got better, 1 got worse "
        "and 2 kept the same number of errors."
    ]
    assert two.click("#all-worse").ids() == ["a"]
    assert [cells[-1] for cells in two.cells("#list .alignment")] == [
        ["hit", "bell", "bell"],
        ["substitution", "bell", "well"],
    ]
    old, new = (side.bounding_box() for side in two.page.locator("#list .alignment").all())
    assert old["y"] == new["y"]
    assert old["x"] + old["width"] < new["x"]


def test_choosing_the_systems(two):
    assert two.choose("System", "old").ids("#better") == ["a"]
    assert two.ranking("substitutions")[0] == ("cat → hat", "2")
    assert len(two.choose("Against", "Nothing").cells("#list .alignment")) == 5
    assert two.page.locator("#changes").is_hidden()


def test_systems_are_paired_by_id_and_reference(open_report):
    def system(name, rows):
        ids, references, hypotheses = zip(*rows, strict=True)
        return System(name, align(references, hypotheses), ids)

    old = system("old", [("p", "a b", "a b"), ("q", "c d", "x x"), ("r", "e", "x")])
    new = system("new", [("s", "g", "x"), ("r", "f", "f"), ("q", "c d", "c d"), ("p", "a b", "a")])
    report = open_report(render_page([old, new], title=None, notes=[]))
    assert (report.ids("#better"), report.ids("#worse")) == (["q"], ["p"])
    assert "Another 2 cannot be paired" in report.texts("#changes-summary")[0]


def test_every_figure_and_alignment_of_a_larger_report(open_report):
    rng = random.Random(0)
    words = [f"w{number}" for number in range(200)]
    references = [" ".join(rng.choices(words, k=rng.randint(1, 12))) for _ in range(110)]

    def mishear(word):
        return rng.choices([word, "", "w0", f"{word} w1"], [12, 1, 1, 1])[0]

    old, new = ([" ".join(map(mishear, text.split())) for text in references] for _ in range(2))
    sites = rng.choices("xyz", k=110)
    report = open_report(scored_report(references, {"old": old, "new": new}, None, {"site": sites}))

    before, after = werdict.score(references, old), werdict.score(references, new)
    low, high = after.interval()
    [result] = report.texts(".result >> nth=1")
    for expected in (
        f"{after.rate:.2%} WER",
        f"{low:.2%} to {high:.2%}",
        f"{after.substitutions} sub",
        f"{after.deletions} del",
        f"{after.insertions} ins",
        f"{100 * (after.rate - before.rate):+.2f} points against old",
        f"{werdict.compare(before, after).p_value:.3f}",
    ):
        assert expected in result
    assert report.texts("#results code") == [after.settings]

    for bars, scores in (("before", before), ("after", after)):
        rates = zip(report.texts(".name bdi"), report.texts(f".{bars} .value"), strict=True)
        assert dict(rates) == {site: f"{s.rate:.2%}" for site, s in scores.by(sites).items()}
    tenths = -(-10 * after.per_pair.errors // after.per_pair.reference_length)
    bins = Counter(tenths.clip(max=11).tolist())
    labels = [each.get_attribute("aria-label") for each in report.page.locator(".bin").all()]
    assert [int(label.split()[0]) for label in labels] == [bins[index] for index in range(12)]

    report.choose("Against", "Nothing").choose("Sort by", "Input order")
    drawn = report.cells()
    while report.page.locator("#next").is_enabled():
        drawn += report.click("#next").cells()
    expected = jiwer_cells(references, new)
    assert drawn == expected
    runs = [list(run) for row in expected for _, run in groupby(row, lambda it: it[0] == "hit")]
    alone = sum(run == [["insertion", "", "w1"]] for run in runs)
    assert report.ranking("insertions")[0] == ("w1", str(alone))


def jiwer_cells(references, hypotheses):
    kinds = {
        "equal": "hit",
        "substitute": "substitution",
        "delete": "deletion",
        "insert": "insertion",
    }
    output = jiwer.process_words(references, hypotheses)
    rows = []
    for chunks, said, heard in zip(
        output.alignments, output.references, output.hypotheses, strict=True
    ):
        rows.append([])
        for chunk in chunks:
            sides = (
                said[chunk.ref_start_idx : chunk.ref_end_idx],
                heard[chunk.hyp_start_idx : chunk.hyp_end_idx],
            )
            rows[-1] += [[kinds[chunk.type], *pair] for pair in zip_longest(*sides, fillvalue="")]
    return rows


def test_a_half_is_rounded_as_in_the_terminal(open_report):
    report = open_report(scored_report(["a " * 32], ["a " * 31]))
    assert report.texts(".headline strong") == ["3.12%"]
    assert "3.12%" in report.texts("#list .outcome span")
