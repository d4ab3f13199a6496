import json
from pathlib import Path

from penrose import Tiling
from penrose._internal import load_save, snapshot
from penrose.ui.model.attempt import Attempt
from penrose.ui.storage.documents import dump_attempt, load_attempt

SAMPLE = Path(__file__).parents[1] / "samples" / "window-game-v1.json"


def test_the_sample_is_read_and_written_back_with_nothing_lost():
    game, extras = load_save(SAMPLE)
    attempt = load_attempt(extras, False)
    assert (game.tiling, game.status) == (Tiling("voronoi", 80, seed=7), "playing")
    assert [kind for kind, _ in game.moves] == ["reveal", "flag"]
    assert attempt == Attempt("00c0ffee00c0ffee", 12.5, True, "replay", "pair")
    written = snapshot(game).to_json(dump_attempt(attempt))
    assert json.loads(written) == json.loads(SAMPLE.read_text())
