import errno
import json
import os
import random
from pathlib import Path

import numpy as np
import pytest
from penrose import Game, Tiling

SAMPLE = Path(__file__).parents[1] / "samples" / "game-v1.json"


def state(game):
    return game.view.tolist(), game.flags.tolist(), game.exploded, game.status, game.moves


@pytest.mark.parametrize("seed", range(12))
def test_undo_redo_and_saves_agree_with_a_list_of_past_states(seed, tmp_path):
    rng = random.Random(seed)
    tiling = Tiling(rng.choice(Tiling.names()), 60, seed=seed)
    game = Game(tiling, 10, seed=seed, no_guess=seed % 2 == 0)
    past, future = [state(game)], []
    for _ in range(150):
        action = rng.choice(["reveal", "flag", "flag", "chord", "undo", "undo", "redo", "save"])
        if action == "undo":
            assert game.undo() == (len(past) > 1)
            future += [past.pop()] if len(past) > 1 else []
        elif action == "redo":
            assert game.redo() == bool(future)
            past += [future.pop()] if future else []
        elif action == "save":
            game.save(tmp_path / "game.json")
            game = Game.load(tmp_path / "game.json")
        else:
            was_ready = game.status == "ready"
            getattr(game, action)(rng.randrange(60))
            if state(game) != past[-1]:
                dealt_now = was_ready and game.status != "ready"
                past, future = [*([] if dealt_now else past), state(game)], []
        assert state(game) == past[-1]
        assert game.mines_left == 10 - game.flags.sum()


def test_a_game_saved_before_the_deal_gets_the_same_board(tmp_path):
    game = Game(Tiling("voronoi", 80), 15)
    game.save(tmp_path / "game.json")
    loaded = Game.load(tmp_path / "game.json")
    game.reveal(7)
    loaded.reveal(7)
    assert loaded.board == game.board


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_save_still_opens(encoding, tmp_path):
    path = tmp_path / "mon jeu é.json"
    path.write_text(SAMPLE.read_text().replace(",", " ,\r\n"), encoding)
    game = Game.load(path)
    assert game.moves == [("flag", 29), ("reveal", 0), ("flag", 17), ("reveal", 23)]
    assert np.flatnonzero(game.view < 0).tolist() == [17, 24, 25, 26, 27, 28, 29]
    assert game.redo()
    assert (game.status, game.exploded) == ("lost", [24])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 4, "moves": "of another kind"}, "newer"),
        ({"format": "other"}, "format"),
        ({"mines": 6}, "5 mines"),
        ({"mines": -1}, "-1"),
        ({"timeout": -1}, "timeout"),
        ({"tiling": {"name": "p3", "tiles": 10**13}}, "tiles must be"),
        ({"tiling": {"name": "voronoi", "tiles": 30}}, "seed"),
        ({"board": None}, "move 2"),
        ({"board": {"start": 0, "mines": [17, 17, 27, 28, 29]}}, "twice"),
        ({"moves": [["reveal", 0], ["reveal", 30]]}, "no tile 30"),
        ({"moves": [["dig", 0]]}, "dig"),
        ({"moves": [], "undone": []}, "first click"),
        ({"moves": [], "undone": [["reveal", 0]]}, "first click"),
    ],
)
def test_a_damaged_save_is_refused_with_its_cause(change, cause, tmp_path):
    path = tmp_path / "save.json"
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | change))
    with pytest.raises(ValueError, match=f"save.json: .*{cause}"):
        Game.load(path)


@pytest.mark.parametrize(
    "data", [b"", b"\xff\x00", b"[" * 100_000, SAMPLE.read_bytes()[:-9]], ids=len
)
def test_what_is_not_a_save_is_refused(data, tmp_path):
    (tmp_path / "save.json").write_bytes(data)
    with pytest.raises(ValueError, match=r"save\.json"):
        Game.load(tmp_path / "save.json")


def test_a_full_disk_leaves_the_old_save_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"game\.json"):
        Game.load(SAMPLE).save(path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("game.json", "old")]
