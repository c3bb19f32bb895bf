import pytest
from rich.cells import cell_len
from rich.text import Text

import werdict
from werdict.reporting.evaluation import SystemResult
from werdict.reporting.terminal.tables import print_summary
from werdict.scoring import Comparison, Interval

REFERENCES = ["a b c", "d e", "f"]
OLD = werdict.score(REFERENCES, ["a b", "d x", "f"])
NEW = werdict.score(REFERENCES, ["a b c", "d e", "f g"])
SYSTEMS = [
    SystemResult(
        "旧式", OLD, interval=Interval(0.1, 0.5), groups={"room": OLD.by(["hall", "hall", None])}
    ),
    SystemResult(
        "\x1b[b]",
        NEW,
        interval=Interval(0.0, 0.25),
        against="旧式",
        comparison=Comparison(-1 / 6, -0.3, -0.01, 0.0004, 0.95),
        figures={"Term recall": "50.00%"},
        groups={"room": NEW.by(["hall", "hall", "yard"])},
    ),
]


def test_several_systems(capsys):
    print_summary(SYSTEMS, ["A note\x07"])
    assert capsys.readouterr().out.splitlines() == [
        "System      WER      95% interval  Sub  Del  Ins  Words  Pairs",
        "旧式     33.33%  10.00% to 50.00%    1    1    0      6      3",
        r"\x1b[b]  16.67%   0.00% to 25.00%    0    0    1      6      3",
        "",
        "Against 旧式     Difference     95% interval  p-value  Verdict",
        r"\x1b[b]       -16.67 points  -30.00 to -1.00   <0.001  better",
        "",
        "System   Term recall",
        r"\x1b[b]       50.00%",
        "",
        r"room      旧式  \x1b[b]",
        "hall    40.00%    0.00%",
        "(none)   0.00%",
        "yard            100.00%",
        "",
        "System   Mean over room",
        "旧式             20.00%",
        r"\x1b[b]          50.00%",
        "",
        r"A note\x07",
        OLD.settings,
    ]


def test_one_system_has_its_counts_by_group(capsys):
    print_summary([SystemResult("only", OLD, groups=SYSTEMS[0].groups)])
    assert capsys.readouterr().out.splitlines()[:5] == [
        "System     WER  Sub  Del  Ins  Words  Pairs",
        "only    33.33%    1    1    0      6      3",
        "",
        "room       WER  Sub  Del  Ins  Words  Pairs",
        "hall    40.00%    1    1    0      5      2",
    ]


def test_a_pipe_gets_whole_rows_whatever_the_window(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    print_summary(SYSTEMS)
    assert capsys.readouterr().out.splitlines()[0].endswith("Pairs")


@pytest.mark.usefixtures("terminal")
def test_a_narrow_window_gets_every_figure_in_blocks(capsys, monkeypatch):
    def words_at(columns):
        monkeypatch.setenv("COLUMNS", str(columns))
        print_summary(SYSTEMS)
        printed = Text.from_ansi(capsys.readouterr().out).plain.replace(OLD.settings, "")
        assert max(map(cell_len, printed.splitlines())) <= columns
        return set(printed.split())

    assert words_at(34) == words_at(100)
