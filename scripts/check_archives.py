"""Checks that the wheel and the sdist in a folder hold what they should, and nothing else."""

import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def sources():
    """The checkout's files, less those that git ignores."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listed = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").split("\0")
    return {name for name in listed if (ROOT / name).is_file()}


def compare(archive, held, needed, allowed):
    missing, junk = sorted(needed - held), sorted(held - needed - allowed)
    if missing or junk:
        sys.exit(f"{archive.name} lacks {missing} and should not hold {junk}")
    print(f"{archive.name}: {len(held)} files, {archive.stat().st_size:,} bytes")


def check_wheel(path, files):
    parts = re.fullmatch(r"(penrose_minesweeper-[^-]+)-cp311-abi3-.+\.whl", path.name)
    if not parts:
        sys.exit(f"{path.name} is not a cp311-abi3 wheel")
    with zipfile.ZipFile(path) as wheel:
        held = set(wheel.namelist())
    about = f"{parts[1]}.dist-info/"
    needed = {name.removeprefix("python/") for name in files if name.startswith("python/")}
    needed |= {"penrose/_core.abi3.so", "penrose/_core.pyi", "penrose/py.typed"}
    needed |= {about + name for name in ("METADATA", "entry_points.txt", "licenses/LICENSE")}
    compare(path, held, needed, {name for name in held if name.startswith(about)})


def check_sdist(path, files):
    with tarfile.open(path) as sdist:
        held = {member.name.partition("/")[2] for member in sdist if member.isfile()}
    compare(path, held, {"PKG-INFO", "Cargo.lock", "LICENSE", "README.md"}, files)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (wheel,), (sdist,) = folder.glob("*.whl"), folder.glob("*.tar.gz")
    check_wheel(wheel, sources())
    check_sdist(sdist, sources())
