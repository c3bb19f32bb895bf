"""What cells show in a real kernel."""

import re

import pytest
from nbclient import NotebookClient
from nbformat import v4

CELLS = {
    "setup": """
import werdict
from werdict.reporting import generate_report
dataset = werdict.Dataset()
dataset.add("take ibuprofen", "take i bu profen", metadata={"room": "a"})
dataset.add("pay 5", "pay 6", metadata={"room": "b"})
dataset.add_vocabulary(werdict.Vocabulary("v").add_terms(["ibuprofen"]))
""",
    "display": "dataset[0].metrics.levenshtein().alignment.display()",
    "written": "generate_report(dataset, 'report.html')",
    "framed": "generate_report(dataset)",
    "groups": "dataset.metrics.wer().by('room')",
    "terms": "dataset.metrics.per_term(vocab='v')",
    "numbers": "dataset.metrics.number_recall()",
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebook")
    notebook = v4.new_notebook(cells=list(map(v4.new_code_cell, CELLS.values())))
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    return {
        name: cell.outputs[-1].data
        for name, cell in zip(CELLS, notebook.cells, strict=True)
        if cell.outputs
    }


def luminance(colour):
    red, green, blue = ((int(colour[at : at + 2], 16) / 255) ** 2.2 for at in (0, 2, 4))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_an_alignment_can_be_read_on_white_and_on_black(shown):
    colours = re.findall(r'"color: #(\w{6})', shown["display"]["text/html"])
    assert len(set(colours)) >= 3
    for light in map(luminance, colours):
        assert min(1.05 / (light + 0.05), (light + 0.05) / 0.05) > 3


def test_a_report_does_not_print_its_source(shown):
    assert shown["written"]["text/html"].startswith('Report written to <a href="report.html"')
    assert shown["framed"]["text/html"].startswith("<iframe")
    assert all(len(shown[name]["text/plain"]) < 100 for name in ("written", "framed"))


def test_values_are_shown(shown):
    assert "<td>1.5000</td>" in shown["groups"]["text/html"]
    assert "1.5" in shown["groups"]["text/plain"]
    assert "i bu profen ×1" in shown["terms"]["text/html"]
    assert "5 → 6 ×1" in shown["numbers"]["text/html"]
