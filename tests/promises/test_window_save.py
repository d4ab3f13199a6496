import json
from pathlib import Path

from penrose import Tiling
from penrose._game import load_save, snapshot
from penrose.ui.session.attempt import Attempt
from penrose.ui.store.documents import dump_game, load_attempt

SAMPLE = Path(__file__).parents[1] / "samples" / "window-game-v1.json"


def test_the_sample_is_read_and_written_back_with_nothing_lost():
    game, extras = load_save(SAMPLE)
    attempt = load_attempt(extras, False)
    assert (game.tiling, game.status) == (Tiling("voronoi", 80, seed=7), "playing")
    assert [kind for kind, _ in game.moves] == ["reveal", "flag"]
    assert attempt == Attempt("00c0ffee00c0ffee", 12.5, True, "replay", "pair")
    written = dump_game(snapshot(game).to_json, attempt)
    assert json.loads(written) == json.loads(SAMPLE.read_text())


def test_so_is_the_sample_with_a_difficulty():
    sample = SAMPLE.with_name("window-game-v2.json")
    game, extras = load_save(sample)
    attempt = load_attempt(extras, False)
    assert (game.tiling, game.status) == (Tiling("hat", 80), "playing")
    assert (attempt.difficulty, attempt.seconds, attempt.unranked) == ("fiendish", 4, None)
    written = dump_game(snapshot(game).to_json, attempt)
    assert json.loads(written) == json.loads(sample.read_text())
