"""A board dealt for a level of logic needs that level and no more."""

import numpy as np
import penrose
import pytest
from cases import VARIED
from oracles.reasoning import least_level
from penrose import Board, Game, Tiling, deal, deal_many, solve

from logic.boards import described

each_logic = pytest.mark.parametrize("logic", ["single", "pair", "deep"])


@each_logic
@pytest.mark.parametrize("name", Tiling.names())
def test_every_tiling_deals_exactly_that_level(name, logic):
    for level, tiles in [("expert", 480), ("intermediate", 256)]:
        tiling = Tiling(name, tiles, seed=1)
        mines = tiling.mines_for(level)
        boards = deal_many(tiling, mines, 4, start="random", logic=logic, seed=1, timeout=30)
        for board in boards:
            assert (board.mines.sum(), board.clues[board.start]) == (mines, 0)
            assert solve(Board(tiling, board.mines, board.start)).logic == logic, described(board)
    if name in VARIED:
        assert least_level(boards[0]) == logic, described(boards[0])


@each_logic
@pytest.mark.parametrize("opening", [True, False])
def test_small_boards_where_the_counter_matters_are_graded_right(logic, opening):
    options = {"logic": logic, "opening": opening, "timeout": 30}
    for board in deal_many(Tiling.grid(6, 5), 6, 25, start="random", seed=2, **options):
        assert least_level(board) == logic, described(board)


@each_logic
def test_a_graded_board_depends_only_on_its_seed_and_place(logic):
    request, options = (Tiling("p3", 256), 40), {"logic": logic, "seed": 3, "timeout": 30}
    stream = deal_many(*request, 12, threads=1, **options).mines
    assert len(np.unique(stream, axis=0)) == 12
    assert (deal_many(*request, 7, first=5, threads=3, **options).mines == stream[5:]).all()
    assert (deal(*request, **options).mines == stream[0]).all()


@pytest.mark.parametrize(("mines", "logic"), [(0, "pair"), (0, "deep"), (1, "deep"), (72, "pair")])
def test_a_level_that_cannot_be_had_gives_no_board(mines, logic):
    with pytest.raises((penrose.Impossible, penrose.Timeout)):
        deal(Tiling.grid(9, 9), mines, logic=logic, seed=1, timeout=0.05)


@each_logic
def test_a_game_keeps_its_level_through_a_save(logic, tmp_path):
    Game(Tiling("p2", 80), 14, logic=logic, seed=1).save(tmp_path / "game.json")
    game = Game.load(tmp_path / "game.json")
    game.reveal(game.tiling.center_tile)
    assert least_level(game.board) == logic


@pytest.mark.parametrize("make", [deal, Game, lambda *a, **k: deal_many(*a, 1, **k)])
def test_a_level_that_makes_no_sense_is_refused(make):
    grid = Tiling.grid(9, 9)
    with pytest.raises(ValueError, match="no_guess"):
        make(grid, 10, logic="pair", no_guess=False)
    with pytest.raises(ValueError, match="deep"):
        make(grid, 10, logic="depe")
    with pytest.raises(TypeError, match="logic"):
        make(grid, 10, logic=2)
