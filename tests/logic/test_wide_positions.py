"""Frontiers too wide to count in one piece still get answers, which a SAT solver confirms."""

import numpy as np
import pytest
from cases import VARIED
from oracles import reasoning
from penrose import Board, Tiling, analyze, explain, solve

from logic.boards import peeked, scattered, seen
from logic.test_explain import check_step, holds, verdicts

PATIENCE = 60


def check_proof_of_a_safe_tile(position, steps):
    assert verdicts(steps[-1])[0] and holds(position, steps)


def all_but_the_coin_flips(board, also_hidden=()):
    """The view of a player who puts off every guess between twins until the end."""
    tiling, hidden, twins = board.tiling, board.mines.copy(), {}
    for tile in range(len(tiling)):
        twins.setdefault(frozenset([tile, *tiling.neighbors(tile).tolist()]), []).append(tile)
    for alike in twins.values():
        hidden[alike] = board.mines[alike].any()
    hidden[list(also_hidden)] = True
    return seen(board, np.where(hidden, -1, board.clues.astype(int)))


@pytest.mark.slow
def test_coin_flips_all_over_the_board_leave_the_odds_exact():
    for board in scattered(Tiling("triakis", 4000), 500, 3):
        position = all_but_the_coin_flips(board)
        analysis = analyze(*position.arguments, timeout=PATIENCE)
        # By the clues alone, since a SAT solver cannot count hundreds of mines.
        found = reasoning.sat_without_counter(position.constraints())
        assert all(found.values()) and set(found) <= set(analysis.mined)
        assert board.mines[analysis.mined].all()
        assert not len(analysis.safe) and explain(*position.arguments, timeout=PATIENCE) == []
        assert analysis.probabilities.sum() == pytest.approx(500)
        for tiles, mines in position.constraints():
            assert analysis.probabilities[list(tiles)].sum() == pytest.approx(mines)
        assert np.count_nonzero(np.isclose(analysis.probabilities, 0.5)) > 700


@pytest.mark.slow
@pytest.mark.parametrize("name", VARIED)
def test_large_plain_games_get_answers(name):
    tiling = Tiling(name, 10_000, seed=1)
    for level in ("beginner", "intermediate", "expert"):
        for board in scattered(tiling, tiling.mines_for(level), 3):
            view = solve(board, timeout=PATIENCE).view
            assert explain(tiling, view, board.mines.sum(), timeout=PATIENCE) == []
    for share in (0.05, 0.3):  # As after many lucky guesses.
        position = peeked(board, share)
        steps = explain(*position.arguments, timeout=PATIENCE)
        check_proof_of_a_safe_tile(position, steps)


@pytest.mark.parametrize("seed", range(2))
def test_a_part_too_wide_to_count_hides_no_simple_proof(seed):
    (board,) = scattered(Tiling.grid(100, 100), 3333 + seed, 1)
    position = peeked(board, 0.5)
    check_proof_of_a_safe_tile(position, explain(*position.arguments, timeout=PATIENCE))


def beyond_two_clues(board, share):
    """Scattered clues, played on for as long as one or two of them prove a tile safe."""
    view = np.array(peeked(board, share).view)
    while True:
        steps = explain(board.tiling, view, board.mines.sum(), timeout=PATIENCE)
        if not steps or len(steps[-1].clues) > 2:
            yield seen(board, view), steps
        if not steps:
            return
        view[steps[-1].safe] = board.clues[steps[-1].safe]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "mines"), [("kisrhombille", 190), ("3.3.3.3.3.3", 220)])
def test_deep_proofs_come_out_of_a_wide_part_until_none_is_left(name, mines):
    (board,) = scattered(Tiling(name, 600), mines, 1)
    *deep, (last, _) = beyond_two_clues(board, 0.4)
    assert deep
    for position, steps in deep:
        check_proof_of_a_safe_tile(position, steps)
        check_step(position, {tile for step in steps[:-1] for tile in step.mined}, steps[-1])
    assert not any(
        not mined for mined in reasoning.sat_without_counter(last.constraints()).values()
    )


@pytest.mark.slow
def test_the_counter_proves_a_tile_safe_past_hundreds_of_coin_flips():
    tiling = Tiling("triakis", 10_000)
    (board,) = scattered(tiling, 786, 1)
    mines, enclosed = board.mines.copy(), int(np.diff(tiling.adjacency[0]).argmin())
    mines[tiling.neighbors(enclosed)], mines[enclosed] = True, False
    position = all_but_the_coin_flips(Board(tiling, mines, board.start), [enclosed])
    assert len(position.hidden) - position.mines > 600
    last = explain(*position.arguments, timeout=PATIENCE)[-1]
    assert last.uses_counter and last.safe.tolist() == [enclosed]


@pytest.mark.parametrize("call", [analyze, explain])
def test_a_wrong_count_for_a_wide_part_is_refused(call):
    (board,) = scattered(Tiling("triakis", 4000), 500, 1)
    with pytest.raises(ValueError, match="no layout"):
        call(board.tiling, all_but_the_coin_flips(board).view, 490, timeout=PATIENCE)
