"""What scripts/test says of skipped tests. Only pytest is real here, on a project of one file."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.posix_only  # The script is for bash.

SCRIPTS = Path(__file__).parent.parent / "scripts"
SETUP = """
root=$PWD venv=$PWD
say() { echo "$*" >&2; }
for name in have cargo ruff mypy lint-imports need_{compilers,venv,debian_packages,dev_tools,build}
do eval "$name() { :; }"; done
window_packages=(none)
python() { [[ $* == *stubtest* ]] || "$REAL_PYTHON" "$@"; }
"""
TESTS = """
import pytest
def test_fine(): assert True
def test_broken(): assert False
def test_tool(): pytest.skip("needs a tool")
"""


@pytest.mark.posix_only
@pytest.mark.parametrize(
    ("chosen", "ci", "status"),
    [("fine", "", 0), ("fine", "1", 0), ("tool", "", 0), ("tool", "1", 1), ("not fine", "", 1)],
)
def test_a_skip_is_named_and_fails_only_ci(tmp_path, chosen, ci, status):
    (tmp_path / "scripts").mkdir()
    for name in ("test", "name_skips.py"):
        shutil.copy(SCRIPTS / name, tmp_path / "scripts")
    (tmp_path / "scripts/setup.sh").write_text(SETUP)
    (tmp_path / "test_some.py").write_text(TESTS)
    done = subprocess.run(
        ["bash", "scripts/test", "-k", chosen],
        cwd=tmp_path,
        env=os.environ | {"CI": ci, "REAL_PYTHON": sys.executable},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status
    assert ("All checks passed" in done.stderr) == (chosen == "fine")
    assert ("SKIPPED: test_some::test_tool (needs a tool)" in done.stderr) == (chosen != "fine")
