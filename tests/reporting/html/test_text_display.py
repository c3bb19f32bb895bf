"""How text looks in the page: any script, any length, either form, and always as text."""

import re

import pytest

from reporting.html.pages import scored_report

MARKUP = "</script><img src=x onerror=alert(1)>\"'&amp;{{7*7}}"
PHONE = {"width": 360, "height": 740}


def words_only(text):
    return re.sub(r"[^\w\s]", " ", text.lower())


def test_markup_stays_text_everywhere(open_report):
    word = MARKUP.replace(" ", "/")
    columns = {MARKUP: [MARKUP, MARKUP, "plain", "plain"], "other": [1, 2, 1, 2]}
    systems = {"plain": ["a", "b", "c", "d"], MARKUP: ["a", f"b {word}", "c", "d"]}
    report = open_report(scored_report([word, "b", "c", "d"], systems, [MARKUP] * 4, columns))
    assert report.ids() == [MARKUP] * 4
    assert report.texts(".result h2") == report.texts("#system option") == ["plain", MARKUP]
    assert MARKUP in report.texts("#column option")
    assert MARKUP in report.texts(".name bdi")
    assert report.click("#insertions button").texts("#found bdi") == [word]
    assert report.show_original().texts("#list ins") == [word]
    assert report.page.locator("img").count() == 0


def test_control_characters_are_spelled_out(open_report):
    report = open_report(
        scored_report(["a\x1b b\u202e \ud800"], {"\x07\udfff": ["a b \0"]}, ["\n"])
    )
    assert report.texts("#list del") == [r"a\x1b", r"b\u202e", r"\ud800"]
    assert report.show_original().texts("#list ins") == ["a", "b", r"\x00"]
    assert report.texts(".result h2") == [r"\x07\udfff"]
    assert report.ids() == [r"\n"]


def test_original_text_keeps_the_marks_where_a_normalizer_rewrites(open_report):
    def normalize(text):
        text = text.lower().replace("twenty five", "25").replace("won't", "will not")
        return re.sub(r"\b(um|ah)\b", "", words_only(text).replace("é", "e"))

    references = ['Um, 😀 "Café" won\'t cost twenty five dollars, ah, a day.', "Um..."]
    report = open_report(
        scored_report(
            references, ["cafe will not cost 26 dollars the day", ""], normalize=normalize
        )
    )
    assert report.texts("#list del") == ["25", "a"]
    assert report.show_original().texts("#list del") == ["twenty five", "a"]
    for cells, reference in zip(report.cells(), references, strict=True):
        assert "".join(said for _, said, _ in cells).replace(" ", "") == reference.replace(" ", "")


def test_original_text_is_whole_when_no_token_resembles_it(open_report):
    report = open_report(scored_report(["Раз, два три!"], ["Раз две три"], normalize=ascii_codes))
    assert report.show_original().cells() == [
        [["hit", "Раз,", "Раз"], ["substitution", "два", "две"], ["hit", "три!", "три"]]
    ]


def ascii_codes(text):
    return " ".join(word.encode().hex() for word in words_only(text).split())


def test_characters_are_marked_within_whole_words(open_report):
    report = open_report(scored_report(["the colour लड़का a b"], ["the color लड़की ab"], unit="char"))
    assert [said for _, said, _ in report.cells()[0]] == ["the", "colour", "लड़का", "a␣b"]
    assert report.texts("#list del") == ["u", "का", "␣"]
    assert all(mark.bounding_box()["width"] > 2 for mark in report.page.locator("#list del").all())


def left_to_right(report):
    cells = report.page.locator("#list .said").all()
    return [
        cell.text_content() for cell in sorted(cells, key=lambda cell: cell.bounding_box()["x"])
    ]


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("Big Data שלום לך חבר", "חבר לך שלום Big Data"),
        ("he said مرحبا بكم to us", "he said بكم مرحبا to us"),
    ],
)
def test_each_script_runs_in_its_own_direction(open_report, text, seen):
    assert left_to_right(open_report(scored_report([text], [text]))) == seen.split()


@pytest.mark.parametrize("unit", ["word", "char", "mixed"])
@pytest.mark.filterwarnings("ignore::werdict.scoring.UnspacedTextWarning")
def test_nothing_is_wider_than_a_phone(open_report, unit):
    long = "x" * 150
    references = ["今天天气很好" * 20, long, "a", "b"]
    systems = {long: ["今天天汽很好" * 20, "y" * 150, "a", "b"], "new": ["", "", "a", long]}
    columns = {long: [long, long, "b", "b"], "other": [1, 2, 1, 2]}
    html = scored_report(references, systems, [long] * 4, columns, unit=unit)
    assert not open_report(html, viewport=PHONE).overflows()


CONTRAST = """nodes => nodes.map(node => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const paint = (color) => {
        pen.fillStyle = color;
        pen.fillRect(0, 0, 1, 1);
        const pixel = [...pen.getImageData(0, 0, 1, 1).data];
        const [r, g, b] = pixel.map(value => ((value / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const layers = [];
    for (let at = node; at; at = at.parentElement) {
        layers.unshift(getComputedStyle(at).backgroundColor);
    }
    const [back, front] = [layers.map(paint).at(-1), paint(getComputedStyle(node).color)];
    return [Math.max(back / front, front / back), front > back];
})"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_the_contrast_that_wcag_asks(open_report, scheme):
    systems = {"old": ["a x c y", "d", "f"], "new": ["a b c", "d e", "z"]}
    report = open_report(scored_report(["a b c", "d e", "f"], systems), color_scheme=scheme)
    text = report.page.locator("h1, a, small, del, ins, .said, .heard, .badge, .note, .tick")
    contrasts, lighter = zip(*text.evaluate_all(CONTRAST), strict=True)
    assert min(contrasts) >= 4.5
    assert set(lighter) == {scheme == "dark"}


SHAPES = """nodes => nodes.map(node => {
    const { outlineStyle, textDecorationLine } = getComputedStyle(node);
    return [node.className, `${outlineStyle} ${textDecorationLine}`];
})"""


def test_errors_differ_in_more_than_colour(open_report):
    report = open_report(scored_report(["a b c d e"], ["x b d e y"]))
    marks = report.page.locator("#list del, #list ins").evaluate_all(SHAPES)
    assert dict(marks) == {
        "substitution": "solid none",
        "deletion": "none line-through",
        "insertion": "none underline",
    }


def test_the_results_need_no_script(open_report):
    html = scored_report(["a b", "c d"], ["a b", "c"])
    report = open_report(html, wait=False, java_script_enabled=False)
    assert report.page.locator(".headline strong").inner_text() == "25.00%"


def test_empty_and_perfect_pairs(open_report):
    report = open_report(scored_report(["", "a"], ["", "a"]))
    assert report.texts("#list .line") == ["Both are empty.", "aa"]
    assert report.texts("#substitutions li") == ["None"]


def test_a_whole_recording_is_read_in_passages(open_report):
    said = [f"w{number}" for number in range(3000)]
    old = ["oops" if number == 2500 else word for number, word in enumerate(said)]
    new = said[:100] + said[400:]
    report = open_report(
        scored_report([" ".join(said)], {"old": [" ".join(old)], "new": [" ".join(new)]})
    )
    passages = report.page.locator("#list .passage")
    assert 1 <= passages.count() < 20

    report.search("oops").settle()
    assert passages.count() == 1
    left, right = report.cells("#list .alignment")
    assert ["substitution", "w2500", "oops"] in left
    assert [cell[1] for cell in left] == [cell[1] for cell in right]

    slider = report.page.locator("#list").get_by_role("slider")
    slider.press("End")
    assert report.show_original().texts("#list .said")[-1].strip() == "w2999"

    slider.press("Home")
    passages.nth(11).wait_for()
    report.click("#list button", "Show all")
    passages.nth(49).wait_for()
    assert report.texts("#list .passage > :last-child .said") == said


def test_a_looping_hypothesis_is_shown_a_part_at_a_time(open_report):
    report = open_report(scored_report(["hello"], ["again " * 1000]))
    assert len(report.cells()[0]) == 800
    assert len(report.click("#list button", "200 more").cells()[0]) == 1000
