import os
import shutil
import subprocess
import sys
import textwrap

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# bewer does not install on these versions.
collect_ignore = ["dataset/test_against_bewer.py"] if sys.version_info >= (3, 15) else []


@pytest.fixture
def run_python():
    """Runs a script in a fresh interpreter, and returns what it printed."""

    def run(script, *flags, timeout=120, **environment):
        done = subprocess.run(
            [sys.executable, *flags, "-c", textwrap.dedent(script)],
            capture_output=True,
            text=True,
            timeout=timeout,
            env=os.environ | environment,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


@pytest.fixture
def sctk():
    """The path of NIST's scoring toolkit. CI must have it."""
    path = shutil.which("sctk")
    if path is None and not os.environ.get("CI"):
        pytest.skip("sctk is not installed")
    assert path is not None
    return path
