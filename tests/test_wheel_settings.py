"""The tests that cibuildwheel runs on each wheel need only the libraries that it installs."""

import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_the_wheel_tests_for_windows_on_arm_load_without_table_libraries(run_python):
    tomllib = pytest.importorskip("tomllib")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    overrides = project["tool"]["cibuildwheel"]["overrides"]
    (settings,) = (found for found in overrides if "*-win_arm64" in found["select"])
    missing = ["datasets", "pandas", "polars", "pyarrow"]
    assert not set(missing) & set(settings["test-requires"])
    commands = map(shlex.split, settings["test-command"])
    files = [file for name, *files in commands if name == "pytest" for file in files]
    script = f"""
        import sys, pytest
        sys.modules.update(dict.fromkeys({missing}))
        sys.exit(pytest.main(["--collect-only", *{[file.format(project=ROOT) for file in files]}]))
    """
    assert "tests collected" in run_python(script, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
