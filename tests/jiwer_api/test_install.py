from pathlib import Path

import pytest

import werdict

WRITTEN_FOR_JIWER = """
    import importlib.metadata, importlib.util
    import werdict
    werdict.install_as_jiwer()
    werdict.install_as_jiwer()

    import jiwer
    import jiwer.transforms as tr
    from jiwer.process import process_words

    class Lower(tr.AbstractTransform):
        def process_string(self, s):
            return s.lower()

    steps = tr.Compose([Lower(), tr.ReduceToListOfListOfWords()])
    assert tr.Compose is jiwer.Compose is werdict.Compose
    assert importlib.util.find_spec("jiwer")
    print(importlib.metadata.version("jiwer"), process_words("A b", "a c", steps, steps).hits)
"""


def test_beside_the_real_jiwer(run_python):
    assert run_python(WRITTEN_FOR_JIWER) == "4.0.0 1"


def test_without_the_real_jiwer(run_python):
    # -S leaves out every installed package.
    only_ours = str(Path(werdict.__file__).parents[1])
    assert run_python(WRITTEN_FOR_JIWER, "-S", PYTHONPATH=only_ours) == "4.0.0 1"


def test_after_the_real_jiwer_was_imported():
    import jiwer

    with pytest.raises(RuntimeError, match="already imported"):
        werdict.install_as_jiwer()
    assert jiwer.wer is not werdict.wer


def test_a_first_score_imports_no_library(run_python):
    script = """
        import sys, werdict
        werdict.process_words(["a", "b"], ["a", "c"]).alignments
        print({"numpy", "regex", "click", "rich", "jinja2"} & set(sys.modules))
    """
    assert run_python(script) == "set()"
