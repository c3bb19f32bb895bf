import re

import pytest
from rich.cells import cell_len

from werdict.alignment import Alignment, Op, OpType
from werdict.reporting import DefaultColorScheme, display_basic_aligned

EVERY_KIND = Alignment(
    [
        Op(OpType.MATCH, "ring", "ring"),
        Op(OpType.DELETE, "the"),
        Op(OpType.SUBSTITUTE, "bell", "whale"),
        Op(OpType.INSERT, hyp="now"),
        Op(OpType.MATCH, "please", "please"),
    ]
)


def substitutions(*pairs):
    return Alignment(Op(OpType.SUBSTITUTE, *pair) for pair in pairs)


def lines(capsys):
    return [line.rstrip() for line in capsys.readouterr().out.splitlines()]


def test_errors_can_be_told_apart_without_colour(capsys):
    display_basic_aligned(EVERY_KIND, 30, title="A title")
    assert lines(capsys) == [
        "   A title",
        "",
        "   1  Ref.  ring the bell",
        "      Hyp.  ring     whale now",
        "                 D   S     I",
        "",
        "   2  Ref.  please",
        "      Hyp.  please",
        "",
    ]


def test_columns_are_padded_by_display_width(capsys):
    substitutions(("天気", "e\u0301"), ("x", "y")).display()
    assert lines(capsys)[:3] == [
        "   1  Ref.  天気 x",
        "      Hyp.  e\u0301    y",
        "            S    S",
    ]


def test_controls_and_markup_are_shown_as_text(capsys):
    display_basic_aligned(substitutions(("\x1b[2J", "[red]:cat:\u202e\ud800")), title="\x9b[b]")
    title, _, said, heard, *_ = lines(capsys)
    assert (title.strip(), said.split()[-1], heard.split()[-1]) == (
        r"\x9b[b]",
        r"\x1b[2J",
        r"[red]:cat:\u202e\ud800",
    )


@pytest.mark.parametrize(("max_line_length", "columns"), [(25, 25), (0.4, 40), (1.0, 100)])
def test_no_row_is_wider_than_asked_and_nothing_is_lost(capsys, max_line_length, columns):
    pairs = [("天" * length, "x" * length) for length in range(1, 70, 7)]
    substitutions(*pairs).display(max_line_length)
    printed = lines(capsys)
    assert max(map(cell_len, printed)) in (columns - 1, columns)
    assert "".join(printed).count("天") == "".join(printed).count("x") == sum(range(1, 70, 7))


@pytest.mark.parametrize("max_line_length", [0, -3, 0.0, 1.5, float("nan")])
def test_a_width_that_means_nothing_is_refused(max_line_length):
    with pytest.raises(ValueError, match="max_line_length"):
        EVERY_KIND.display(max_line_length)


def test_a_cut_word_is_shown_with_a_hyphen(capsys):
    the = Op(OpType.SUBSTITUTE, "the", "the", hyp_right_partial=True)
    Alignment([the, Op(OpType.SUBSTITUTE, "cat", "cat", hyp_left_partial=True)]).display()
    assert lines(capsys)[1] == "      Hyp.  the- -cat"


@pytest.mark.usefixtures("terminal")
def test_colour_follows_the_scheme_and_no_color(capsys, monkeypatch):
    class GreenSubstitutions(DefaultColorScheme):
        SUB = "green"

    EVERY_KIND.display(color_scheme=GreenSubstitutions)
    printed = capsys.readouterr().out
    for coloured in ("\x1b[38;5;162mthe", "\x1b[32mwhale", "\x1b[38;5;27mnow", "\x1b[48;5;246m   "):
        assert coloured in printed
    monkeypatch.setenv("NO_COLOR", "1")
    EVERY_KIND.display()
    assert set(re.findall(r"\x1b\[([\d;]*)m", capsys.readouterr().out)) <= {"0", "2"}
