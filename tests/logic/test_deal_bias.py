"""Uniform dealing has no bias, and repair stays close to it."""

from collections import Counter
from functools import cache
from itertools import combinations
from math import sqrt

import numpy as np
import pytest
from oracles.reasoning import brute_force, pair, play, play_with_sat, single
from penrose import Board, Tiling, Timeout, deal, deal_many, solve

EXPERT_GRID = Tiling.grid(30, 16)
TINY_GRID, TINY_MINES = Tiling.grid(4, 4), 4
LADDERS = {"single": [single], "pair": [single, pair], "deep": [single, pair, brute_force]}


@cache
def guess_free_layouts(start, opening):
    """Every layout of the tiny grid that needs no guess, with the least level that clears it."""
    spared = {start, *TINY_GRID.neighbors(start).tolist()} if opening else {start}
    tiles, levels = range(len(TINY_GRID)), {}
    for mined in combinations(set(tiles) - spared, TINY_MINES):
        board = Board(TINY_GRID, np.isin(tiles, mined), start)
        for level, rules in LADDERS.items():
            if play(board, *rules).status == "won":
                levels[bytes(board.mines)] = level
                break
    return levels


@pytest.mark.slow
@pytest.mark.parametrize("logic", [None, *LADDERS])
@pytest.mark.parametrize(("start", "opening"), [(0, True), (1, False)])
def test_uniform_deals_every_guess_free_layout_equally_often(start, opening, logic):
    levels = guess_free_layouts(start, opening)
    wanted, each = {layout for layout in levels if logic in (None, levels[layout])}, 100
    assert len(wanted) > 1
    options = {"start": start, "opening": opening, "logic": logic, "method": "uniform"}
    boards = deal_many(TINY_GRID, TINY_MINES, each * len(wanted), seed=1, **options)
    seen = Counter(map(bytes, boards.mines))
    assert set(seen) == wanted
    freedom = len(wanted) - 1
    chi_squared = sum((count - each) ** 2 / each for count in seen.values())
    assert chi_squared < freedom + 4 * sqrt(2 * freedom)


@pytest.mark.parametrize(("tiling", "mines"), [(EXPERT_GRID, 99), (Tiling("p3", 80), 9)], ids=str)
def test_a_sat_solver_clears_uniform_boards(tiling, mines):
    for board in deal_many(tiling, mines, 5, start="random", method="uniform", seed=1):
        assert (board.mines.sum(), play_with_sat(board).status) == (mines, "won")


def test_uniform_times_out_where_repair_succeeds():
    assert deal(EXPERT_GRID, 170, seed=1).no_guess
    with pytest.raises(Timeout, match="board 7"):
        deal_many(EXPERT_GRID, 170, 1, first=7, method="uniform", seed=1, timeout=0.05)


def test_an_unknown_method_is_refused():
    with pytest.raises(ValueError, match="uniform"):
        deal(EXPERT_GRID, 99, method="unifrom")
    with pytest.raises(TypeError, match="method"):
        deal(EXPERT_GRID, 99, method=1)


def mean_bbbv(boards):
    return np.mean([board.bbbv for board in boards])


def mean_mines_next_to_a_mine(boards):
    return boards.clues[boards.mines].mean()


def mean_pair_stalls(boards):
    return np.mean([solve(board).stalls["pair"] for board in boards])


@pytest.mark.slow
def test_repaired_expert_boards_are_close_to_uniform_ones():
    repaired = deal_many(EXPERT_GRID, 99, 10_000, seed=1)
    uniform = deal_many(EXPERT_GRID, 99, 10_000, seed=2, method="uniform")
    for trait, share in (
        (mean_bbbv, 0.01),
        (mean_mines_next_to_a_mine, 0.03),
        (mean_pair_stalls, 0.07),
    ):
        assert trait(repaired) == pytest.approx(trait(uniform), rel=share), trait.__name__


@pytest.mark.parametrize("name", sorted(set(Tiling.names()) - {"3.12.12", "triakis"}))
def test_repaired_beginner_boards_have_the_3bv_of_uniform_ones(name):
    tiling = Tiling(name, 80, seed=0)
    request = tiling, tiling.mines_for("beginner"), 10_000
    uniform = deal_many(*request, seed=2, method="uniform")
    # Three percent, and two standard errors.
    assert mean_bbbv(deal_many(*request, seed=1)) == pytest.approx(mean_bbbv(uniform), rel=0.04)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["4.8.8", "dodecagonal"])
def test_so_do_intermediate_boards_where_repair_strays_most(name):
    tiling = Tiling(name, 256)
    request = tiling, tiling.mines_for("intermediate"), 4000
    uniform = deal_many(*request, seed=2, method="uniform")
    assert mean_bbbv(deal_many(*request, seed=1)) == pytest.approx(mean_bbbv(uniform), rel=0.04)


@pytest.mark.parametrize(("name", "least"), [("3.12.12", 185), ("triakis", 130)])
def test_tilings_that_need_much_repair_stay_hard(name, least):
    tiling = Tiling(name, 480)
    assert mean_bbbv(deal_many(tiling, tiling.mines_for("expert"), 1000, seed=1)) >= least


def test_dense_repaired_boards_stay_hard():
    assert mean_bbbv(deal_many(EXPERT_GRID, 170, 300, seed=1)) >= 220


@pytest.mark.parametrize("name", ["grid", *Tiling.names()])
def test_with_random_starts_every_tile_is_sometimes_a_mine_and_sometimes_not(name):
    tiling = EXPERT_GRID if name == "grid" else Tiling(name, 480, seed=1)
    mines = deal_many(tiling, tiling.mines_for("expert"), 1000, start="random", seed=1).mines
    assert np.flatnonzero(~mines.any(axis=0) | mines.all(axis=0)).tolist() == []
