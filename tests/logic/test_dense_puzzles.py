"""Puzzles with stalls, played by naive rules and a SAT solver from what their player sees."""

from itertools import groupby

import networkx as nx
import numpy as np
import pytest
from cases import VARIED, in_turn
from oracles import puzzles as oracle
from oracles.arguments import Reader
from oracles.position import Position, sources
from penrose import HIDDEN, MUTE, Impossible, Tiling, Timeout, explain, puzzle, solve

from logic.test_explain import check_step
from logic.test_puzzle import bricks

COUNTERS = [True, "kinds", False]


def made(tiling, mines, logic="pair", seed=1, **options):
    """A puzzle that is what it claims to be."""
    found = puzzle(tiling, mines, logic=logic, seed=seed, timeout=20, **options)
    level, stalls = oracle.level_and_stalls(found)
    assert (found.logic, level, found.mines.sum()) == (logic, logic, mines)
    assert solve(found).stalls == stalls and stalls.get(logic, 0) >= options.get("stalls", 0)
    is_paper = (found.mute | found.mines | (found.view != HIDDEN)).all()
    assert is_paper != options.get("reveals", False)
    return found


def moments(found):
    """Each step of the solution, after the position and the proved mines that it starts from."""
    view, known, around = found.view.copy(), set(), oracle.neighbors(found.tiling)
    for step in solve(found).steps:
        yield Position(found.tiling, view, found.totals), known, step
        for tile in step.safe:
            view[tile] = MUTE if found.mute[tile] else found.mines[list(around[tile])].sum()
        known = known | set(step.mined.tolist())
    assert ((view == HIDDEN) == found.mines).all()


def check_steps(found):
    for moment in moments(found):
        check_step(*moment)
        Reader(*moment).check()


def check_deep_steps(steps):
    deep = [step for step in steps if step.logic == "deep"]
    assert all(len(sources(step)) <= 5 and "each way" not in step.text for step in deep)
    return sum(len(sources(step)) > len(step.clues) for step in deep)


@pytest.mark.parametrize("name", Tiling.names())
def test_every_tiling_has_puzzles_that_take_thought_all_the_way(name):
    found = made(Tiling(name, 64, seed=1), 21, reveals=True, stalls=9)
    hidden = (found.view == HIDDEN).sum()
    runs = [
        (level, sum(len(decided) for *_, decided in run))
        for level, run in groupby(oracle.rounds(found), lambda each: each[0])
    ]
    assert hidden >= 48 and 2 * sum(size for level, size in runs if level == "pair") >= hidden
    assert max(size for level, size in runs if level == "single") <= 8
    for zero in np.flatnonzero(found.view == 0):
        assert HIDDEN not in found.view[found.tiling.neighbors(zero)]


@pytest.mark.parametrize(
    ("name", "counter", "reveals"),
    in_turn(["p2", "3.4.6.4", "hat", "heptagonal", "voronoi", "p3"], COUNTERS, [True, False]),
)
def test_each_deep_stall_has_a_short_argument_and_at_most_one_a_total(name, counter, reveals):
    options = {"counter": counter, "reveals": reveals, "stalls": 4 if reveals else 1}
    found = made(Tiling(name, 64, seed=1), 21, "deep", **options)
    check_steps(found)
    assert check_deep_steps(solve(found).steps) <= 1
    with_total = 0
    for level, position, known, _ in oracle.rounds(found):
        if level == "deep":
            flags = np.isin(range(64), list(known))
            with_total += check_deep_steps(explain(*position.arguments, flags=flags)) > 0
    assert with_total <= 1


@pytest.mark.parametrize("name", VARIED)
def test_a_deep_puzzle_for_paper_has_short_arguments_too(name):
    tiling = Tiling(name, 80, seed=1)
    assert check_deep_steps(solve(made(tiling, tiling.mines_for("expert"), "deep")).steps) <= 1


@pytest.mark.parametrize("reveals", [True, False])
@pytest.mark.parametrize("counter", COUNTERS)
@pytest.mark.parametrize("logic", ["single", "pair"])
def test_every_step_is_sound_with_any_totals(logic, counter, reveals):
    check_steps(made(Tiling("3.4.6.4", 48), 15, logic, counter=counter, reveals=reveals))


@pytest.mark.parametrize("name", VARIED)
def test_paper_takes_stalls_too(name):
    made(Tiling(name, 80, seed=1), 20, stalls=7)


def test_totals_by_kind_take_part():
    tiling = Tiling("p2", 48)
    puzzles = [made(tiling, 16, seed=seed, counter="kinds", reveals=True) for seed in range(6)]
    steps = [step for each in puzzles for step in solve(each).steps if step.totals]
    assert {step.totals for step in steps} == {("kite",), ("dart",)}
    assert {step.logic for step in steps} == {"single", "pair"}
    assert all(f"{step.totals[0]}s" in step.text for step in steps)
    for each in puzzles:
        assert each.counter == "kinds" and each.totals == {
            name: each.mines[tiling.kinds == kind].sum()
            for kind, name in enumerate(tiling.kind_names)
        }


@pytest.mark.parametrize(
    ("tiling", "stalls"),
    [
        (Tiling("p3", 30), 4),
        (Tiling("hat", 65), 8),
        (Tiling("p2", 200), 20),
        (Tiling.grid(20, 15), 5),
        (Tiling.grid(8, 8, wrap=True), 8),
        (bricks(8, 8), 6),
        (Tiling.from_graph(nx.random_regular_graph(6, 50, seed=1)), 6),
    ],
)
def test_any_size_and_kind_of_tiling(tiling, stalls):
    made(tiling, len(tiling) // 3, reveals=True, stalls=stalls)


def test_with_no_stalls_asked_for_it_is_still_dense():
    puzzles = [puzzle(Tiling.grid(8, 8), 26, reveals=True, seed=seed) for seed in range(50)]
    assert min(solve(each).stalls["pair"] for each in puzzles) >= 6
    assert len(set(puzzles)) == 50 and puzzles[7] == made(
        Tiling.grid(8, 8), 26, seed=7, reveals=True
    )


def test_one_shape_has_only_the_counter():
    grid = Tiling.grid(6, 6)
    by_kind = puzzle(grid, 12, counter="kinds", reveals=True, seed=1)
    assert by_kind == puzzle(grid, 12, reveals=True, seed=1)
    assert (by_kind.counter, by_kind.totals) == (True, 12)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"stalls": 64}, Impossible, "64 tiles cannot have 64 stalls"),
        ({"stalls": 50, "timeout": 0.3}, Timeout, r"most stalls reached were \d+"),
        ({"stalls": 2, "logic": "deep", "reveals": False}, Impossible, "only one deep stall"),
        ({"stalls": 2, "logic": "single"}, ValueError, '"pair" or "deep"'),
        ({"stalls": -1}, ValueError, "stalls must be from 0"),
        ({"reveals": "yes"}, TypeError, "reveals must be True or False"),
        ({"counter": "shapes"}, ValueError, 'True, False or "kinds"'),
        ({"tiling": Tiling("p3", 513)}, ValueError, "at most 512 tiles"),
        ({"tiling": Tiling.from_graph(nx.path_graph(40)), "counter": "kinds"}, ValueError, "graph"),
    ],
)
def test_errors_name_their_cause(options, error, cause):
    with pytest.raises(error, match=cause):
        puzzle(**{"tiling": Tiling("p3", 64), "mines": 21, "reveals": True} | options)
