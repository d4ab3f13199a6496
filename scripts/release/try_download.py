"""Unpacks a download, prints a booklet with it and wins a game. See scripts/check-platforms.

The game needs an X server and xdotool; `--no-window` leaves it out. On Linux, a .zip runs in Wine.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from try_installed import PATIENCE, click_middle, find_window, output, wait_for


def inherited(*starts: str) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name.startswith(starts)}


def try_download(archive: Path, folder: Path, has_window: bool) -> None:
    shutil.unpack_archive(archive, folder / "a folder")
    (unpacked,) = (folder / "a folder").iterdir()
    licenses = " ".join(path.name.lower() for path in (unpacked / "licenses").iterdir())
    for part in ("penrose", "python-", "numpy", "pyglet", "fpdf2", "rust-pyo3"):
        assert part in licenses, f"no license of {part}"
    programs = unpacked / "Penrose.app/Contents/MacOS" if sys.platform == "darwin" else unpacked
    environment = inherited("DISPLAY", "XAUTHORITY", "SYSTEMROOT") | {
        "PATH": str(folder),
        "PENROSE_DATA_DIR": str(folder),
    }
    command = game = [str(programs / "penrose")]
    if archive.suffix == ".zip" and sys.platform == "linux":
        environment |= inherited("WINE", "PATH", "HOME")
        # Windows has its own C library. Wine's lacks what NumPy needs.
        shutil.copy(unpacked / "_internal/ucrtbase.dll", programs)
        command, game = (["wine", f"{programs / name}.exe"] for name in ("penrose", "penrose-game"))

    for name, start in (("book.pdf", b"%PDF"), ("book.html", b"<!DOCTYPE html>")):
        words = [*command, "booklet", "--count", "2", "-o", name]
        done = subprocess.run(
            words, env=environment, cwd=folder, input=b"", capture_output=True, timeout=PATIENCE
        )
        assert done.returncode == 0, done.stderr.decode()
        assert (folder / name).read_bytes().startswith(start)
    print(f"{archive.name} made a booklet and a page.")
    if has_window:
        win_game([*game, "--level", "beginner", "--seed", "1"], environment, archive)


def win_game(command: list[str], environment: dict[str, str], archive: Path) -> None:
    """By one click, and then by hints."""
    # Under Wine, Python can use pipes but not files.
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=environment, **pipes) as game:
        try:
            window = wait_for("its window", find_window, game)

            def has_title(words: str) -> bool:
                return words in output("xdotool", "getwindowname", window)

            def is_cleared_after_a_hint() -> bool:
                output("xdotool", "key", "h")
                return has_title("Cleared")

            wait_for("it to be ready", lambda: has_title("Ready"), game)
            output("xdotool", "windowfocus", window)
            wait_for("the first move", lambda: click_middle(window) or has_title("left"), game)
            wait_for("the win", is_cleared_after_a_hint, game)
            loaded = Path(f"/proc/{game.pid}/maps").read_text()
            assert sys.prefix not in loaded, "it uses the Python that built it"
        finally:
            game.kill()
    print(f"{archive.name} opened its window, and a game was won in it.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        try_download(Path(sys.argv[1]), Path(name), "--no-window" not in sys.argv)
