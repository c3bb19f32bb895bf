import pytest
from rich.cells import cell_len
from rich.text import Text

from support.commands import in_empty_folder, output, write  # noqa: F401
from werdict.cli import main

TABLE = "ref,old,new,room\na b c,a b,a b c,hall\nd e,d x,d e,hall\nf,f,f g,\n"
BOTH = ["t.csv", "--hyp-col", "old", "--hyp-col", "new", "--name", "旧式", "--name", "\x1b[b]"]


def print_summary():
    write({"t.csv": TABLE})
    main([*BOTH, "--by", "room"], standalone_mode=False)


def test_several_systems(capsys):
    print_summary()
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].split() == [
        "System",
        "WER",
        "95%",
        "interval",
        "Sub",
        "Del",
        "Ins",
        "Words",
        "Pairs",
    ]
    assert (lines[1][:13], lines[2][:15]) == ("旧式     33.33%", r"\x1b[b]  16.67%")
    assert len(set(map(cell_len, lines[:3]))) == 1
    assert lines[4].startswith("Against 旧式     Difference")
    assert lines[5].startswith(r"\x1b[b]       -16.67 points")
    assert lines[6:14] == [
        "",
        r"room      旧式  \x1b[b]",
        "hall    40.00%    0.00%",
        "(none)   0.00%  100.00%",
        "",
        "System   Mean over room",
        "旧式             20.00%",
        r"\x1b[b]          50.00%",
    ]


def test_one_system_has_its_counts_by_group():
    assert output("t.csv --hyp-col old --by room", {"t.csv": TABLE}).splitlines()[3:5] == [
        "room       WER  Sub  Del  Ins  Words  Pairs",
        "hall    40.00%    1    1    0      5      2",
    ]


def test_a_pipe_gets_whole_rows_whatever_the_window(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    print_summary()
    assert capsys.readouterr().out.splitlines()[0].endswith("Pairs")


@pytest.mark.usefixtures("terminal")
def test_a_narrow_window_gets_every_figure_in_blocks(capsys, monkeypatch):
    def words_at(columns):
        monkeypatch.setenv("COLUMNS", str(columns))
        print_summary()
        printed = Text.from_ansi(capsys.readouterr().out).plain.partition("Read t.csv")[0]
        assert max(map(cell_len, printed.splitlines())) <= columns
        return set(printed.split())

    assert words_at(36) == words_at(100)
