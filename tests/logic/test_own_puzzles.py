"""A puzzle is as complete as a board: it is built, coded, played, saved and drawn."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from cases import in_turn
from oracles import puzzles as oracle
from penrose import HIDDEN, MUTE, Board, Game, Puzzle, Tiling, deal, explain, puzzle, solve

from logic.boards import scattered
from logic.test_puzzle import bricks

SAMPLES = Path(__file__).parents[1] / "samples"
ROWS = Tiling.grid(5, 2)
MINES = [0, 0, 0, 0, 1] + [0] * 5
START = [0] + [HIDDEN] * 9


def mask(*tiles):
    return np.isin(range(10), tiles)


def test_random_puzzles_have_the_level_and_stalls_that_a_sat_solver_finds():
    tiling, rng, met = Tiling("3.4.6.4", 30), np.random.default_rng(1), set()
    for number, board in enumerate(scattered(tiling, 8, 240, opening=False)):
        is_paper, counter = number % 2, [True, False, "kinds"][number % 3]
        view = np.where(~board.mines & (rng.random(30) < 0.6), board.clues.astype(int), HIDDEN)
        mute = None if is_paper else (view == HIDDEN) & ~board.mines & (rng.random(30) < 0.6)
        own = Puzzle(tiling, board.mines, view, mute=mute, counter=counter)
        solution = solve(own)
        assert (own.logic, solution.stalls) == oracle.level_and_stalls(own), own.code
        assert solution.logic == own.logic and (solution.view[own.mute] < 0).all()
        assert Puzzle(tiling, own.mines, own.view, mute=own.mute, counter=own.counter) == own
        met.add(own.logic)
    assert met == {"single", "pair", "deep", None}


def test_zeros_spread_but_not_through_a_mute_tile():
    screen = Puzzle(ROWS, MINES, START, mute=mask(2, 7))
    assert screen.view.tolist() == [0, 0, MUTE, -1, -1] * 2
    paper = Puzzle(ROWS, MINES, START)
    assert paper.view.tolist() == START and paper.mute.tolist() == (~mask(0, 4)).tolist()
    assert Game.from_puzzle(paper).view.tolist() == [0, MUTE, -1, -1, -1, MUTE, MUTE, -1, -1, -1]


def test_a_game_on_a_puzzle():
    own = Puzzle(ROWS, MINES, START, mute=mask(2, 7, 8), counter=False)
    game = Game.from_puzzle(own)
    assert (game.status, game.puzzle, game.board, game.totals) == ("playing", own, None, None)
    assert (game.moves, game.can_undo, game.view.tolist()) == ([], False, own.view.tolist())
    assert len(game.chord(2)) == 0 and game.reveal(8).tolist() == [8] and game.view[8] == MUTE
    assert game.flag(4) and not game.flag(8) and len(game.chord(8)) == 0
    assert game.reveal(3).tolist() == [3] and game.chord(3).tolist() == [9]
    assert game.status == "won"
    while game.undo():
        pass
    assert game.view.tolist() == own.view.tolist()
    game.reveal(4)
    assert (game.status, game.exploded) == ("lost", [4])
    assert (Game(ROWS, 2).puzzle, Game(ROWS, 2).totals) == (None, 2)


def test_the_screen_needs_only_the_safe_tiles_and_paper_needs_them_all():
    """No clue tells of the last mine on this path."""
    path = Tiling.from_graph(np.array([range(5), range(1, 6)]))
    mines, view = [0, 1, 0, 0, 1, 1], [1, -1, 1, -1, -1, -1]
    screen = Puzzle(path, mines, view, mute=[0] * 6, counter=False)
    assert screen.logic == "single" and solve(screen).steps[-1].safe.tolist() == [3]
    assert Puzzle(path, mines, view, counter=False).logic is None


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"view": [1] + [-1] * 9}, "tile 0 shows 1, but the mines around it make 0"),
        ({"view": [-1] * 4 + [0] + [-1] * 5}, "tile 4 is open, but is a mine"),
        ({"mute": mask(4)}, "tile 4 is mute, but is a mine"),
        ({"mute": mask(0)}, "whether tile 0 shows a number"),
        ({"mute": mask(), "view": [MUTE] + [-1] * 9}, "whether tile 0 shows a number"),
        ({"mute": [0]}, "mute must have shape"),
        ({"mines": [1] * 10, "view": [-1] * 10}, "needs a safe tile"),
    ],
)
def test_a_puzzle_that_lies_is_refused(changes, cause):
    with pytest.raises(ValueError, match=cause):
        Puzzle(**{"tiling": ROWS, "mines": MINES, "view": START} | changes)


TILINGS = [
    Tiling("p2", 40),
    Tiling("voronoi", 41, seed=5),
    Tiling("hat", 40, shape=(2, 1), patch=3),
    Tiling.grid(7, 6, wrap=True),
    Tiling("3.4.6.4", 39),
    Tiling("p3", 40),
]


@pytest.mark.parametrize(
    ("tiling", "counter", "reveals"), in_turn(TILINGS, ["kinds", False, True], [True, False])
)
def test_codes_pickles_and_saves_give_it_back(tiling, counter, reveals, tmp_path):
    made = puzzle(tiling, 12, counter=counter, reveals=reveals, seed=1)
    wrapped = f"Try this one:\n> {made.code[:30].upper()}\n> {made.code[30:]}. Good luck!"
    assert Puzzle.from_code(wrapped) == pickle.loads(pickle.dumps(made)) == made
    game = Game.from_puzzle(made)
    while game.status == "playing":
        for tile in explain(tiling, game.view, game.totals)[-1].safe:
            game.reveal(tile)
    assert game.status == "won" and game.undo()
    game.save(tmp_path / "game.json")
    for twin in (Game.load(tmp_path / "game.json"), pickle.loads(pickle.dumps(game)), game.copy()):
        assert (twin.puzzle, twin.moves, twin.totals) == (made, game.moves, made.totals)
        assert twin.view.tolist() == game.view.tolist() and twin.redo() and twin.status == "won"


def test_a_custom_tiling_has_saves_but_no_code():
    made = puzzle(bricks(6, 6), 10, counter="kinds", reveals=True, seed=1)
    assert pickle.loads(pickle.dumps(Game.from_puzzle(made))).puzzle == made
    assert made.totals["quadrilateral"] == sum(made.totals.values()) == 10
    with pytest.raises(ValueError, match="a puzzle on a custom tiling has no code"):
        _ = made.code


def test_a_code_of_the_other_sort_or_with_a_slip_is_refused():
    code = Puzzle(ROWS, MINES, START).code
    with pytest.raises(ValueError, match="a puzzle's code"):
        Board.from_code(code)
    with pytest.raises(ValueError, match="a board's code"):
        Puzzle.from_code(deal(Tiling("p3", 30), 3).code)
    with pytest.raises(ValueError, match="cut short or mistyped"):
        Puzzle.from_code(code[:-12] + code[-11:])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"mute": [4]}, "tile 4 is mute, but is a mine"),
        ({"open": [10]}, "no tile 10"),
        ({"mines": [4, 9]}, "has 2 mines, but the game has 1"),
        ({"totals": 3}, "totals of an unknown sort"),
    ],
)
def test_a_damaged_save_is_refused(change, cause, tmp_path):
    Game.from_puzzle(Puzzle(ROWS, MINES, START, mute=mask(2, 7))).save(path := tmp_path / "game")
    save = json.loads(path.read_text())
    save["puzzle"] |= change
    path.write_text(json.dumps(save))
    with pytest.raises(ValueError, match=cause):
        Game.load(path)


def test_a_picture_shows_the_totals_and_gives_nothing_away():
    made = puzzle(Tiling("p2", 40), 12, counter="kinds", reveals=True, seed=1)
    signs = ["?" if seen == MUTE else str(seen) for seen in made.view if seen not in (HIDDEN, 0)]
    totals = [f"{mines} in the {name}s" for name, mines in made.totals.items()]
    assert re.findall(">([^<]*)</text>", made.to_svg()) == [*signs, "12 mines", *totals]
    answer = made.to_svg(solution=True)
    assert (answer.count(">?<"), answer.count("<path")) == (made.mute.sum(), 12)


def test_the_samples_stay_readable():
    codes = (SAMPLES / "codes-v3.txt").read_text().split()
    stored = pickle.loads((SAMPLES / "puzzles-v2.pickle").read_bytes())
    assert [Puzzle.from_code(code) for code in codes] == stored
    assert [each.code for each in stored] == codes
    assert stored[0] == Puzzle(ROWS, MINES, START, mute=mask(2, 7), counter=False)
    assert (stored[1].totals, stored[1].logic) == ({"kite": 10, "dart": 2}, "pair")
    game = Game.load(SAMPLES / "puzzle-game-v3.json")
    assert (game.puzzle, game.moves) == (stored[0], [("reveal", 8), ("flag", 4)])
    assert game.redo() and game.view[3] == 1
