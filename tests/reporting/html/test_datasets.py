"""`generate_report`."""

import inspect
import os
import random
import re

import pytest

from werdict import Dataset, Vocabulary, reporting, set_pipeline
from werdict.metrics import METRIC_REGISTRY, ExampleMetric, Metric, metric_value
from werdict.preprocessing.pipelines import Pipelines
from werdict.reporting import (
    ReportAlignment,
    ReportMetric,
    ReportSummaryItem,
    generate_report,
    render_report_html,
)
from werdict.reporting.html import HTMLAlignmentLabels, HTMLBaseColors
from werdict.reporting.steps import to_steps


def dataset_of(*pairs, terms=(), config=None, **columns):
    dataset = Dataset(config)
    dataset.extend(*zip(*pairs, strict=True), **columns)
    if terms:
        dataset.add_vocabulary(Vocabulary("terms").add_terms(terms))
    return dataset


def figures(report):
    return dict(zip(report.texts("thead th")[1:], report.texts("tbody td"), strict=True))


@pytest.mark.parametrize(
    "name",
    [
        "generate_report",
        "render_report_html",
        "display_basic_aligned",
        "ReportMetric",
        "ReportSummaryItem",
        "ReportAlignment",
    ],
)
def test_arguments_are_bewers(name):
    ours, theirs = (
        inspect.signature(getattr(m, name))
        for m in (reporting, pytest.importorskip("bewer.reporting"))
    )
    assert list(ours.parameters) == list(theirs.parameters)


def test_the_default_page(open_report):
    dataset = dataset_of(("Hi,  it’s 😀 (well-known)!", "hi its well known"), ("Yes.", "yes"))
    report = open_report(generate_report(dataset, title="<T>", metadata={"<k>": "<v>"}))
    assert (report.page.title(), report.texts(".facts bdi")[-2:]) == ("<T>", ["<k>", "<v>"])
    assert report.texts(".headline strong") == [f"{dataset.metrics.wer().value:.2%}"]
    assert figures(report) == {
        "WER": "20.00%",
        "CER": f"{dataset.metrics.cer().value:.2%}",
        "# Examples": "2",
        "# Ref. words": "5",
        "# Ref. chars": "29",
        "# Hyp. words": "5",
        "# Hyp. chars": "20",
    }
    assert report.ids() == ["1", "2"]
    assert report.texts("#list .said") == ["hi", "it's", "well", "known", "yes"]
    original = [text.strip() for text in report.show_original().texts("#list .said")]
    assert original == ["Hi,", "it's 😀", "(well-", "known)!", "Yes."]


def test_specifications_choose_the_figures(open_report):
    html = render_report_html(
        dataset_of(("A b", "a b"), terms=["unsaid"]),
        report_metrics=[
            ReportMetric("wer"),
            ReportMetric("wer", normalizer="cased", format=".1f"),
            ReportMetric("ktr", label="Recall", vocab="terms"),
        ],
        report_summary=[ReportSummaryItem("num_ref_words", format=".1f")],
        report_alignment=ReportAlignment("levenshtein", normalized=False),
    )
    report = open_report(html)
    shown = figures(report)
    assert list(shown.values()) == ["0.00%", "0.5", "n/a", "2.0"]
    assert "normalizer=cased" in list(shown)[1]
    assert (report.texts(".headline strong"), report.texts("#list del")) == (["50.00%"], ["A"])


CLASSES = {
    "MATCH": "hit",
    "SUBSTITUTE": "substitution",
    "DELETE": "deletion",
    "INSERT": "insertion",
}


@pytest.mark.parametrize("name", ["levenshtein", "error_align"])
def test_the_page_shows_the_metrics_own_alignments(open_report, name):
    rng = random.Random(0)
    words = ["Some", "things,", "something", "the", "cat", "thecat", "Straße", "𝒳y", "i-bu", "ibu"]
    pairs = [[" ".join(rng.choices(words, k=rng.randrange(6))) for _ in "rh"] for _ in range(25)]
    dataset = dataset_of(*pairs)
    report = open_report(generate_report(dataset, report_alignment=ReportAlignment(name)))
    alignments = [example.alignment for example in dataset.metrics.get(name)()]
    assert report.texts(".headline strong") == [f"{dataset.metrics.wer().value:.2%}"]
    assert report.choose("Sort by", "Input order").cells() == [
        [[CLASSES[kind.name], *sides] for kind, *sides in to_steps(alignment)]
        for alignment in alignments
    ]
    assert report.show_original().texts("#list ins") == [
        example.hyp.standardized[op.hyp_span]
        for example, alignment in zip(dataset, alignments, strict=True)
        for op in alignment
        if op.type and op.hyp
    ]


def test_an_alignment_of_the_users_own(open_report):
    class OnlyErrors(ExampleMetric):
        @metric_value(main=True)
        def alignment(self):
            return [op for op in self.example.metrics.levenshtein().alignment if op.type]

    class Errors(Metric):
        short_name_base = long_name_base = description = "Errors alone"
        example_cls = OnlyErrors

    METRIC_REGISTRY.register_metric(Errors, "_errors_alone", allow_override=True)
    dataset = dataset_of(("a b c", "a x c"))
    report = open_report(
        generate_report(dataset, report_alignment=ReportAlignment("_errors_alone"))
    )
    assert report.cells() == [[["substitution", "b", "x"]]]


def test_highlights_are_what_was_scored_whatever_ran_before(open_report):
    def made():
        pairs = (
            ("the MRI shows Crohn's disease", "the MRI shows Crohn disease"),
            ("take aspirin", "aspirin daily"),
        )
        return dataset_of(
            *pairs,
            ("Blood-sugar is up", "blood pressure is up"),
            terms=["Crohn", "aspirin", "blood sugar"],
        )

    fresh, used = made(), made()
    assert used.metrics.orthographically_complex_term_recall().num_ref_terms == 1
    assert used[0].ref.get_key_term_matches("terms") == []
    with set_pipeline(tokenizer="with_punctuation", normalizer="cased"):
        html = generate_report(used)
    assert html == generate_report(fresh)

    report = open_report(html).choose("Sort by", "Input order")
    assert report.texts("#list mark:not(.missed)") == ["crohn's", "aspirin"]
    assert report.texts("#list mark.missed") == ["blood", "sugar"]
    assert fresh.metrics.ktr(vocab="terms").value == 2 / 3
    assert report.ranking("terms") == [("blood sugar", "1 of 1")]
    assert report.click("#terms button").ids() == ["3"]
    assert report.show_original().texts(".sought mark") == ["Blood", "sugar"]


def test_highlights_follow_the_metric_that_is_reported(open_report):
    dataset = dataset_of(("an MRI of the Bell", "an mri of the bell"), terms=["Bell"])
    metrics = [
        ReportMetric("ktr", vocab="terms", normalizer="cased"),
        ReportMetric("orthographically_complex_term_recall"),
    ]
    report = open_report(generate_report(dataset, report_metrics=metrics))
    assert report.texts("#list mark.missed") == ["mri", "bell"]


def test_highlights_are_placed_in_text_that_another_standardizer_made(open_report):
    config = Pipelines({"terse": lambda text: re.sub(r"(um|uh), ", "", text)}, {}, {})
    said = " ".join(f"um, the drug{n % 50} is in, uh, box {n}" for n in range(300))
    dataset = dataset_of((said, said), terms=["drug7 is"], config=config)
    metrics = [ReportMetric("ktr", vocab="terms", standardizer="terse")]
    report = open_report(generate_report(dataset, report_metrics=metrics))
    assert report.search("drug7 is").texts(".sought mark") == ["drug7", "is"] * 6
    assert len(report.texts("#list mark")) == 12


def test_systems_are_tested_in_pairs_whatever_their_order(open_report):
    rows = [(f"u{n}", "word " * n, "word " * (n // 2), "word " * (n - n % 2)) for n in range(1, 21)]

    def system(rows, side):
        return dataset_of(*((row[1], row[side]) for row in rows), ids=[row[0] for row in rows])

    in_order = open_report(generate_report({"old": system(rows, 2), "new": system(rows, 3)}))
    shuffled = open_report(generate_report({"old": system(rows, 2), "new": system(rows[::-1], 3)}))
    assert "Better" in in_order.texts(".test")[1]
    for part in (".result", "#changes-summary"):
        assert in_order.texts(part) == shuffled.texts(part)


def test_systems_with_ids_of_their_own_pair_up_by_position(open_report):
    old = dataset_of(("a", "x"), ("b", "b"), ids=["old-1", "old-2"])
    new = dataset_of(("a", "a"), ("b", "b"), ids=["new-1", "new-2"])
    assert len(open_report(generate_report({"old": old, "new": new})).ids("#better")) == 1


def test_other_references_get_a_warning_and_no_test(open_report):
    systems = {"old": dataset_of(("a", "a"), ("b", "b")), "new": dataset_of(("a", "x"), ("c", "c"))}
    with pytest.warns(UserWarning, match="new against old: their references differ"):
        report = open_report(generate_report(systems))
    assert "points" not in report.texts("#results")[0]
    assert report.ids("#worse") == ["1"]


def test_metadata_makes_groups_and_a_group_makes_a_report(open_report):
    metadata = {"site": ["x", "y", "y", float("nan")], "times": [[1], [2], [3], [4]]}
    dataset = dataset_of(
        ("a", "a"), ("b", "z"), ("c", "c"), ("d", "d"), ids=list("pqrs"), metadata=metadata
    )
    assert open_report(generate_report(dataset)).texts(".name bdi") == ["y", "x", "(none)"]
    group = open_report(generate_report(dataset.metrics.wer().by("site")["y"].dataset))
    assert (group.ids(), group.texts(".headline strong")) == (["q", "r"], ["50.00%"])


def test_colours_and_labels(open_report):
    class Cream(HTMLBaseColors):
        BG_COLOR = "rgb(255, 250, 230)"

    class Danish(HTMLAlignmentLabels):
        REF = "<Sagt>"
        DELETION = "Sletning"

    dataset = dataset_of(("a", "b"))
    html = generate_report(dataset, base_color_scheme=Cream, alignment_labels=Danish)
    report = open_report(html, color_scheme="dark")
    assert report.page.evaluate("getComputedStyle(document.body).backgroundColor") == Cream.BG_COLOR
    assert report.texts(".side-labels bdi") == ["<Sagt>", "Hyp."]
    assert report.texts(".legend .deletion") == ["Sletning"]
    Cream.TEXT_COLOR = "red; } body { display: none"
    with pytest.raises(ValueError, match="not a CSS colour"):
        generate_report(dataset, base_color_scheme=Cream)


def test_the_file_is_written_whole_or_left_alone(tmp_path, monkeypatch):
    dataset, path = dataset_of(("ä", "b")), tmp_path / "new" / "report.html"
    first = generate_report(dataset, path, title="Größe")
    assert path.read_text(encoding="utf-8") == first
    with pytest.raises(FileExistsError):
        generate_report(dataset, path)

    def full_disk(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full_disk)
        with pytest.raises(OSError, match="No space"):
            generate_report(dataset, path, allow_overwrite=True)
    assert [file.read_text(encoding="utf-8") for file in path.parent.iterdir()] == [first]
    assert generate_report(dataset, path, True) == path.read_text(encoding="utf-8") != first


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"dataset": {}}, ValueError, "at least one"),
        ({"dataset": {"new": Dataset()}}, ValueError, "'new' has no examples"),
        ({"dataset": ["a"]}, TypeError, "not list"),
        ({"template": "other"}, ValueError, "report_basic"),
        ({"report_metrics": [ReportMetric("summary")]}, ValueError, "no main value"),
        ({"report_alignment": ReportAlignment("wer")}, ValueError, "no alignments"),
    ],
)
def test_what_cannot_be_reported(arguments, error, message):
    with pytest.raises(error, match=message):
        generate_report(**{"dataset": dataset_of(("a", "b")), **arguments})


def test_a_large_report_is_smaller_than_three_times_its_text():
    rng = random.Random(0)
    words = ["".join(rng.choices("abcdefghij", k=rng.randint(1, 8))) for _ in range(3000)]
    pairs = [[" ".join(rng.choices(words, k=15)) for _ in "rh"] for _ in range(3000)]
    assert len(generate_report(dataset_of(*pairs))) < 3 * sum(len(r + h) for r, h in pairs)
