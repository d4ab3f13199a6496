import json
from pathlib import Path

import pytest
from penrose import Tiling
from penrose.ui.session.attempt import Origin
from penrose.ui.store.saves import frozen_save, read_save

SAMPLES = Path(__file__).parents[1] / "samples"


def test_the_sample_of_version_1_is_read():
    game, attempt = read_save(SAMPLES / "window-game-v1.json")
    assert (game.tiling, game.status) == (Tiling("voronoi", 80, seed=7), "playing")
    assert [kind for kind, _ in game.moves] == ["reveal", "flag"]
    assert (attempt.id, attempt.seconds) == ("00c0ffee00c0ffee", 12.5)
    assert attempt.origin is Origin.REPLAY
    assert (attempt.spec.no_guess, attempt.spec.logic) == (True, "pair")


def test_so_is_the_sample_with_a_difficulty():
    game, attempt = read_save(SAMPLES / "window-game-v2.json")
    assert (game.tiling, game.status) == (Tiling("hat", 80), "playing")
    assert (attempt.spec.difficulty, attempt.seconds, attempt.unranked) == ("fiendish", 4, None)


@pytest.mark.parametrize(
    "path",
    [*SAMPLES.glob("window-game*"), SAMPLES / "daily-game-v2.json"],
    ids=lambda path: path.name,
)
def test_each_is_written_back_with_nothing_lost(path):
    written, stored = json.loads(frozen_save(*read_save(path))()), json.loads(path.read_text())
    for save in (written, stored):
        save["window"].setdefault("logic", None)
    assert written | {"version": 2} == stored | {"version": 2}
