"""The generated stubs are up to date."""

from pathlib import Path

TOOL = Path(__file__).parents[1] / "tools/write_stubs.py"


def test_the_stubs_are_those_that_the_tool_would_write(run_python):
    script = f"""
        import runpy
        stubs = runpy.run_path({str(TOOL)!r})["stubs"]()
        print([str(path) for path, text in stubs.items() if path.read_text("utf-8") != text])
    """
    assert run_python(script) == "[]", "run tools/write_stubs.py"
