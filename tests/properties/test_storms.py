"""Random input neither crashes the game nor spoils its files. `STORMS=100` tries more seeds."""

import json
import os
import random
import secrets
from datetime import date
from types import SimpleNamespace

import pytest
from custom.shapes import chairs
from formats.test_save import state
from penrose import Game
from penrose._spec import GameSpec
from penrose.ui.features.daily import schedule as daily
from penrose.ui.store.profile import Profile
from penrose.ui.toolkit import worker
from ui.desktop import wait_for
from ui.test_dialogs_on_x11 import smallest

from .storm import Storm

STORMS = int(os.environ.get("STORMS", 5))
FILES = {"game.json", "settings.json", "games.sqlite", "games.backup.sqlite"}

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")


@pytest.fixture
def jobs(monkeypatch):
    waiting = []

    def thread(target):
        return SimpleNamespace(start=lambda: waiting.append(target))

    monkeypatch.setattr(worker, "threading", SimpleNamespace(Thread=thread))
    return waiting


def assert_files_are_sound(folder):
    names = {path.name for path in folder.iterdir() if path.suffix != ".csv"}
    assert {name for name in names if "lock" not in name} <= FILES
    (profile := Profile(folder)).flush()
    assert profile.send_warnings_to(print) == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(STORMS))
def test_a_storm_without_a_window(seed, launch, data_dir, jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(secrets, "randbits", random.Random(seed).getrandbits)
    sizes = GameSpec.sizes
    # Just past the boards that are built on the spot.
    monkeypatch.setattr(GameSpec, "sizes", lambda *asked: sizes(*asked)[:6000])
    # Some boards on offer do not exist, so the search is kept short.
    monkeypatch.setattr(GameSpec.game_on, "__defaults__", (None, 0.1))
    monkeypatch.setattr(daily, "today", lambda: date(2027, 3, 2))
    polygons = tmp_path / "chairs.json"
    polygons.write_text(json.dumps([[list(map(float, at)) for at in tile] for tile in chairs()]))
    boards = ["--level beginner", f"--polygons {polygons}", "--tiling voronoi --tiles 60 --plain"]
    boards += ["--grid 8x6 --wrap", "--tiling hat --tiles 60 --shape 3:2 --patch random"]
    player = launch(boards[seed % len(boards)])
    player.model.moves.flag(0)  # Nothing is saved before the first move.
    storm = Storm(player, seed, jobs, tmp_path)
    for _ in range(30):
        for _ in range(20):
            storm.blow()
        player.flush()
        saved = Game.load(data_dir / "game.json")
        # A lesson leaves the save to the game that it interrupts.
        game = player.app.lessons._left[0] if player.app.lessons.lesson else player.game
        assert (state(saved), saved.board) == (state(game), game.board)
        assert (saved.tiling, saved.can_redo) == (game.tiling, game.can_redo)
        assert_files_are_sound(data_dir)
    assert len(storm.seen) > 3, "the storm was stuck on one screen"


def test_a_storm_on_a_real_x_server(desktop, data_dir):
    rng = random.Random(1)
    window = smallest(desktop, "--level", "beginner", "--seed", 1)
    window.click((320, 240))
    wait_for((data_dir / "game.json").exists, lambda: "the first save")
    keys = "h h o z y f c m n r p s t l g w x space Return Escape Escape Tab Left Up F1 F10 comma"
    keys += " d d 1 2 F11 F2 ctrl+d"
    keys = [*keys.split(), "ctrl+c", "ctrl+v", "ctrl+h", "b", "plus", "question"]
    words = ["windowfocus", window.id]
    for _ in range(150):
        words += ["mousemove", "--window", window.id, rng.randrange(640), rng.randrange(480)]
        words += rng.choice(
            [
                ["key", rng.choice(keys)],
                ["key", rng.choice(keys), "sleep", 0.02],
                ["click", "--delay", 0, rng.randint(1, 7)],
                [rng.choice(["mousedown", "mouseup"]), rng.randint(1, 3)],
            ]
        )
        if rng.random() < 0.04:
            words += ["windowsize", window.id, rng.randint(640, 900), rng.randint(480, 700)]
    desktop.xdotool(*words, "mouseup", 1, "mouseup", 2, "mouseup", 3)
    # The game is still listening if it takes this order.
    window.press("Escape", "Escape", "Escape", "t", "3", "Return")
    window.wait_for_title("Large - Ready")
    window.process.terminate()
    window.process.wait(30)
    saved = Game.load(data_dir / "game.json")
    assert (saved.status, len(saved.tiling)) == ("ready", 480)
    assert_files_are_sound(data_dir)
