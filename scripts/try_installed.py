"""Uses the installed package as a programmer, then as a player. See scripts/check-install.

The game needs an X server and xdotool; `--no-window` leaves it out.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import numpy as np
import penrose

COMMAND = shutil.which("penrose", path=sysconfig.get_path("scripts"))
PATIENCE = 60


def output(*words):
    return subprocess.check_output(words, text=True, timeout=PATIENCE).strip()


def try_library(folder):
    assert Path(penrose.__file__).is_relative_to(sysconfig.get_path("platlib")), penrose.__file__
    assert output(COMMAND, "--version") == f"penrose {version('penrose-minesweeper')}"

    tiling = penrose.Tiling("p3", 480)
    boards = penrose.deal_many(tiling, tiling.mines_for("expert"), 20, seed=1)
    assert boards.mines.shape == (20, 480)
    assert all(board.no_guess for board in boards)
    assert "pyglet" not in sys.modules

    path = folder / "boards.npz"
    options = ["--tiling", "p3", "--level", "expert", "--count", "20", "--seed", "1"]
    output(COMMAND, "generate", *options, "-o", path)
    with np.load(path, allow_pickle=False) as file:
        assert np.array_equal(file["mines"], boards.mines)
    output(sys.executable, "-I", "-m", "penrose", "solve", boards[0].code)
    output(COMMAND, "booklet", "--count", "1", "-o", folder / "book.pdf")
    assert (folder / "book.pdf").read_bytes().startswith(b"%PDF")
    print("Dealt, saved and solved boards, and made a booklet.")


def wait_for(what, condition, game):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert game.poll() is None, f"the game ended before {what}"
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


def find_window():
    search = ["xdotool", "search", "--onlyvisible", "--name", "Penrose"]
    return subprocess.run(search, capture_output=True, text=True).stdout.strip()


def click_middle(window):
    lines = output("xdotool", "getwindowgeometry", "--shell", window).splitlines()
    geometry = dict(line.split("=") for line in lines)
    middle = (str(int(geometry[side]) // 2) for side in ("WIDTH", "HEIGHT"))
    output("xdotool", "mousemove", "--window", window, *middle, "click", "1")


def try_game(folder):
    save, errors = folder / "game.json", folder / "stderr"
    with errors.open("w") as log:
        environment = os.environ | {"PENROSE_DATA_DIR": str(folder)}
        game = subprocess.Popen([COMMAND], env=environment, stderr=log)
    try:
        click_middle(wait_for("its window", find_window, game))
        wait_for("the first move", lambda: save.exists() and penrose.Game.load(save).moves, game)
    finally:
        game.kill()
        game.wait()
        sys.stderr.write(errors.read_text())
    assert not errors.read_text(), "the game wrote to stderr"
    opened = np.count_nonzero(penrose.Game.load(save).view >= 0)
    assert opened > 1
    print(f"A click in the game's window opened {opened} tiles.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        try_library(Path(name))
        if "--no-window" not in sys.argv:
            try_game(Path(name))
