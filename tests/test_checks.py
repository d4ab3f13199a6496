"""No failure or skip goes unseen, and pytest's options choose the tests that they say."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TESTS = """
import signal
import pytest

@pytest.fixture(autouse=True)
def everywhere(tmp_path): pass
@pytest.fixture
def folder(tmp_path): pass
@pytest.fixture
def new_desktop(): pass

@pytest.mark.parametrize("case", range(3))
def test_cases(case): pass
def test_file(folder): pass
def test_signal(): signal.SIGINT
def test_window(new_desktop): pass
@pytest.mark.slow
def test_slow(tmp_path): pass
@pytest.mark.slow
@pytest.mark.system
def test_marked(): pass
@pytest.mark.windows_only
def test_windows(): pass
def test_tool(): pytest.skip("needs a tool")
"""

pytestmark = pytest.mark.linux_only


def run_pytest(folder, *options, ci=""):
    for name in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / name, folder)
    (folder / "test_some.py").write_text(TESTS)
    command = [sys.executable, "-m", "pytest", "test_some.py", *options]
    environment = os.environ | {"CI": ci}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_skip_is_named_and_fails_only_ci(tmp_path, ci, status):
    done = run_pytest(tmp_path, "-n1", ci=ci)
    assert done.returncode == status, done.stdout
    assert re.search("SKIPPED test_some.py::test_tool .*needs a tool", done.stdout)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ([], "cases cases cases file signal window slow marked tool"),
        (["--quick"], "cases file signal tool"),
        (["--system"], "marked file signal"),
    ],
)
def test_the_options_choose_tests(tmp_path, options, chosen):
    listed = run_pytest(tmp_path, "--collect-only", "-q", *options).stdout
    assert re.findall(r"::test_(\w+)", listed) == chosen.split()


@pytest.mark.parametrize(
    ("checks", "status"),
    [
        ("check true; in_background check true", 0),
        ("check false; in_background check true", 1),
        ("check true; in_background check false", 1),
        ("check true; in_background exit 3", 1),
    ],
)
def test_any_failed_check_fails_the_run_but_stops_no_other(checks, status):
    script = f"source scripts/checks.sh; {checks}; in_background echo last; conclude Fine"
    done = subprocess.run(["bash", "-euc", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == status
    assert "last" in done.stderr and ("Fine" in done.stderr) == (status == 0)
