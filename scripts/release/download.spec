# PyInstaller's recipe for a download, which scripts/build-download runs. It gives the names that
# begin with a capital.

import os
import platform
import shutil
import sys
from pathlib import Path

from penrose import __version__
from PyInstaller.utils.hooks import collect_data_files, get_package_paths

sys.path.insert(0, SPECPATH)
from licenses import write_licenses

SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
MACHINE = platform.machine().lower().replace("amd64", "x86_64")
NAME = f"penrose-{__version__}-{SYSTEM}-{MACHINE}"
LARGEST_BYTES = 60_000_000
UNUSED = [
    *("gymnasium", "reasoning_gym", "setuptools", "tkinter", "readline", "curses"),
    *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingtk", "pyglet.media"),
]

if SYSTEM == "windows":
    # conda-forge keeps the libraries of Python's modules there, and PyInstaller must find them.
    os.environ["PATH"] = f"{Path(sys.prefix, 'Library', 'bin')};{os.environ['PATH']}"


def modules_of(package):
    """They are chosen at run time, and most can be imported only on one system."""
    parent, folder = map(Path, get_package_paths(package))
    paths = (path.relative_to(parent).with_suffix("") for path in folder.rglob("*.py"))
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return [name for name in names if not name.startswith(tuple(UNUSED))]


def is_ours(name, path):
    """The graphics driver needs the system's own C++ runtime, which may be newer than ours."""
    return Path(path).is_relative_to(sys.prefix) and not name.startswith(("libstdc++", "libgcc_s"))


found = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    hiddenimports=[*modules_of("penrose"), *modules_of("pyglet"), *modules_of("pymupdf_fonts")],
    datas=collect_data_files("penrose"),
    excludes=UNUSED,
    # The LGPL asks that users can replace it.
    module_collection_mode={"fpdf": "py"},
)
binaries = [it for it in found.binaries if is_ours(*it[:2])]
programs = {"penrose": True} | ({} if SYSTEM == "linux" else {"penrose-game": False})
modules = PYZ(found.pure)
executables = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=has_console)
    for name, has_console in programs.items()
]
collected = COLLECT(*executables, binaries, found.datas, name=NAME)
folder = Path(DISTPATH, NAME)
if SYSTEM == "macos":
    start = {"CFBundleExecutable": "penrose-game", "LSBackgroundOnly": False}
    BUNDLE(collected, name="Penrose.app", version=__version__, info_plist=start)
    shutil.rmtree(folder)
    shutil.move(Path(DISTPATH, "Penrose.app"), folder / "Penrose.app")

sources = [it[1] for it in (*found.scripts, *found.pure, *binaries, *found.datas)]
write_licenses(folder / "licenses", sources, Path(DISTPATH, "crates.json"))
shutil.copy(Path(SPECPATH, "README.txt"), folder)
kind = "zip" if SYSTEM == "windows" else "xztar"
packed = Path(shutil.make_archive(str(Path(DISTPATH, "packed", NAME)), kind, DISTPATH, NAME))
print(f"{packed.name}: {packed.stat().st_size:,} bytes")
if packed.stat().st_size > LARGEST_BYTES:
    sys.exit(f"a download may have at most {LARGEST_BYTES:,} bytes")
