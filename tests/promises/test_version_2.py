"""The stored samples of shapes, patches, wrapped grids and graphs."""

import pickle
from pathlib import Path

import pytest
from penrose import Board, Boards, Game, Tiling

SAMPLES = Path(__file__).parents[1] / "samples"
TILINGS = {
    "cutout": Tiling("p3", 30, shape=(3, 2), patch=7),
    "torus": Tiling.grid(5, 4, wrap=True),
    "graph": Tiling.from_graph([[0, 1, 2, 3, 4, 0], [1, 2, 3, 4, 5, 5]]),
}
BOARDS = {
    name: Board(tiling, [tile in (1, 4) for tile in range(len(tiling))], 2)
    for name, tiling in TILINGS.items()
}


@pytest.mark.parametrize("name", BOARDS)
def test_saves_and_batches_stay_readable(name):
    game = Game.load(SAMPLES / f"{name}-game-v2.json")
    assert (game.board, game.moves[0]) == (BOARDS[name], ("reveal", 2))
    boards = Boards.load(SAMPLES / f"{name}-v2.npz")
    assert (boards.tiling, boards.seed, boards.mines.sum()) == (TILINGS[name], 1, 2)


def test_a_game_without_an_opening_stays_readable():
    game = Game.load(SAMPLES / "no-opening-game-v2.json")
    assert (game.status, game.mines) == ("ready", 40)
    game.reveal(40)
    assert game.view[40] > 0


def test_codes_and_pickles_stay_readable():
    codes = (SAMPLES / "codes-v2.txt").read_text().split()
    assert [*map(Board.from_code, codes)] == [BOARDS["cutout"], BOARDS["torus"]]
    assert [BOARDS["cutout"].code, BOARDS["torus"].code] == codes
    assert pickle.loads((SAMPLES / "objects-v2.pickle").read_bytes()) == BOARDS
