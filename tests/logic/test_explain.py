"""Proofs are sound, as simple as can be, and free of padding, by the verdict of a SAT solver."""

from collections import Counter

import pytest
from cases import VARIED
from oracles import reasoning
from oracles.position import COUNTER, Position, sources
from penrose import Tiling, deal_many, explain, solve
from penrose._reasoning import explain_tile

from logic.boards import described, drawn, peeked, scattered, stuck, walk

LEVELS = ["single", "pair", "deep"]


def graded(tiling, logic, count):
    return deal_many(tiling, tiling.mines_for("expert"), count, logic=logic, seed=1, timeout=30)


def verdicts(step):
    return [*map(int, step.safe)], [*map(int, step.mined)]


def level_of(steps):
    return LEVELS[min(max(len(sources(step)) for step in steps), 3) - 1] if steps else None


def check_step(position, known, step):
    cited, (safe, mined) = sources(step), verdicts(step)
    case = position, known, step
    assert safe or mined, case
    assert {*safe, *mined} <= position.hidden - known, case
    assert position.hidden.isdisjoint(cited), case
    assert position.follows(cited, known, safe, mined), case
    for index in range(len(cited)):
        assert not position.follows(cited[:index] + cited[index + 1 :], known, safe, mined), case


def holds(position, steps):
    known = set()
    for step in steps:
        if not position.follows(sources(step), known, *verdicts(step)):
            return False
        known.update(verdicts(step)[1])
    return True


def check_proof(position, steps, tile=None):
    """Returns the proof's level, which is None if there is no proof."""
    assert level_of(steps) == position.least_level(tile), (position, tile, steps)
    known = set()
    for step in steps:
        check_step(position, known, step)
        known.update(verdicts(step)[1])
    for index in range(len(steps) - 1):
        assert not holds(position, steps[:index] + steps[index + 1 :]), (position, tile, index)
    if steps:
        safe, mined = verdicts(steps[-1])
        assert safe if tile is None else tile in safe + mined, (position, tile)
    return level_of(steps)


@pytest.mark.parametrize("name", VARIED)
def test_a_proof_is_sound_minimal_and_of_the_lowest_level(name):
    tiling = Tiling(name, 80, seed=1)
    boards = list(scattered(tiling, tiling.mines_for("expert"), 12))
    dense = scattered(tiling, 2 * tiling.mines_for("expert"), 3)
    positions = [
        *stuck(boards[:4]),
        *stuck(graded(tiling, "pair", 8), reasoning.single),
        *stuck([*boards, *dense, *graded(tiling, "deep", 8)], reasoning.single, reasoning.pair),
        *(peeked(board, 0.5) for board in boards[:4]),
    ]
    levels = {check_proof(each, explain(*each.arguments)) for each in positions}
    assert levels == {*LEVELS, None}


@pytest.mark.slow
def test_proofs_on_classic_expert():
    boards = list(scattered(Tiling.grid(30, 16), 99, 16))
    positions = [
        *stuck(boards[:4], reasoning.single),
        *stuck(boards, reasoning.single, reasoning.pair),
    ]
    levels = {check_proof(each, explain(*each.arguments)) for each in positions}
    assert levels == {"pair", "deep", None}


@pytest.mark.slow
def test_a_proof_goes_by_way_of_a_mine_where_that_keeps_its_steps_small():
    tiling, detours = Tiling("3.3.3.3.3.3", 60), 0
    for board in deal_many(tiling, 16, 300, logic="deep", seed=1, timeout=30):
        for position, _, _ in walk(board, solve(board).steps, "deep"):
            steps = explain(*position.arguments)
            if any(step.logic == "deep" for step in steps[:-1]):
                assert check_proof(position, steps) == "deep"
                detours += steps[-1].logic != "deep"
    assert detours >= 5


@pytest.mark.slow
def test_endings_that_need_the_counter_cite_it():
    boards, levels = scattered(Tiling.grid(6, 5), 6, 900), Counter()
    for position in stuck(boards, reasoning.sat_without_counter):
        steps = explain(*position.arguments)
        levels[check_proof(position, steps)] += 1
        assert not steps or any(step.uses_counter for step in steps), position
    assert set(levels) == {*LEVELS, None}


def test_a_finished_or_untouched_board_has_nothing_to_explain():
    grid = Tiling.grid(2, 2)
    assert explain(grid, [1, 1, 1, -1], 1) == explain(grid, [-1] * 4, 1) == []
    empty = Position(grid, [-1] * 4, 0)
    assert check_proof(empty, explain(*empty.arguments)) == "single"


@pytest.mark.parametrize("name", ["p3", "6.6.6"])
def test_the_proof_of_one_tile_is_about_that_tile(name):
    tiling, levels = Tiling(name, 36), set()
    boards = list(scattered(tiling, tiling.mines_for("expert"), 14))
    for position in [*stuck(boards, reasoning.single), *(peeked(each, 0.5) for each in boards[:4])]:
        for tile in sorted(position.hidden):
            steps = explain_tile(*position.arguments, tile, 5.0)
            levels.add(check_proof(position, steps, tile))
    assert levels == {*LEVELS, None}


@pytest.mark.parametrize("name", ["p3", "3.12.12", "pinwheel"])
def test_the_steps_of_a_solution_lead_to_its_view(name):
    tiling, levels = Tiling(name, 80), set()
    dealt = [board for logic in LEVELS for board in graded(tiling, logic, 5)]
    for board in [*dealt, *scattered(tiling, tiling.mines_for("expert"), 10)]:
        solution, opened = solve(board), [board.start]
        for position, known, step in walk(board, solution.steps):
            check_step(position, known, step)
            opened += verdicts(step)[0]
        assert sorted(opened) == (solution.view >= 0).nonzero()[0].tolist(), described(board)
        if solution.solved:
            assert (level_of(solution.steps) or "single") == solution.logic, described(board)
        levels.add(solution.logic)
    assert levels == {*LEVELS, None}


def test_the_last_step_of_an_enclosed_tile_is_the_counters():
    last = solve(drawn("S.... ..... ..... ...** ...*.")).steps[-1]
    assert (verdicts(last), sources(last)) == (([24], []), [COUNTER])
