"""`analyze` is exact, by the count of programs that are not ours."""

from collections import Counter

import ms_toollib
import numpy as np
import penrose
import pytest
from oracles import counting, reasoning
from oracles.position import Position
from penrose import Tiling, analyze, explain

from logic.boards import peeked, scattered, seen, stuck

SMALL = ["p3", "p2", "6.6.6", "3.12.12", "3.3.3.3.3.3", "pinwheel", "voronoi"]


def assert_exact(position, chances):
    analysis = analyze(*position.arguments)
    expected = np.array([float(chances.get(tile, 0)) for tile in range(len(position.view))])
    found = analysis.probabilities
    assert found.dtype == np.float64
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=0, err_msg=repr(position))
    for tiles, certain in ((analysis.safe, 0), (analysis.mined, 1)):
        decided = sorted(tile for tile, chance in chances.items() if chance == certain)
        assert sorted(tiles) == decided, position
        assert [tile for tile in sorted(chances) if found[tile] == certain] == decided, position
    assert found.sum() == pytest.approx(position.mines, rel=1e-11)


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL)
def test_small_boards_equal_brute_force(name):
    tiling = Tiling(name, 30, seed=1)
    positions = [
        *stuck(scattered(tiling, 4, 12), reasoning.single),
        *(peeked(board, 0.3) for board in scattered(tiling, 3, 15)),
        *(peeked(board, 0.7) for board in scattered(tiling, 6, 15, opening=False)),
        *(peeked(board, 0.6) for board in scattered(tiling, 23, 10, opening=False)),
    ]
    for position in positions:
        assert_exact(position, counting.by_brute_force(position))


@pytest.mark.parametrize("share", [0, 0.3, 0.6, 1])
def test_every_density_equals_brute_force(share):
    for mines in range(12):
        for board in scattered(Tiling.grid(4, 3), mines, 8, opening=False):
            position = peeked(board, share)
            assert_exact(position, counting.by_brute_force(position))


@pytest.mark.slow
def test_expert_positions_equal_ms_toollib():
    boards = scattered(Tiling.grid(30, 16), 99, 30)
    positions = list(stuck(boards, reasoning.single, reasoning.pair))
    assert len(positions) > 20
    for position in positions:
        view = np.array(position.view)
        rows = np.where(view < 0, 10, view).reshape(16, 30).tolist()
        theirs = np.ravel(ms_toollib.cal_probability_onboard(rows, 99)[0])
        ours = analyze(*position.arguments).probabilities
        np.testing.assert_allclose(ours[view < 0], theirs[view < 0], atol=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tiling", "mines"),
    [(Tiling.grid(100, 100), 2000), (Tiling("p3", 10_000), 1200), (Tiling("6.6.6", 10_000), 8000)],
    ids=repr,
)
def test_ten_thousand_tiles_equal_big_integers(tiling, mines):
    (board,) = scattered(tiling, mines, 1)
    view, taken = np.full(len(tiling), -1), set()
    # Islands of up to three clues, with no hidden tile between two islands.
    for tile in np.random.default_rng(1).choice(np.flatnonzero(~board.mines), 400).tolist():
        island = [tile, *(each for each in tiling.neighbors(tile) if not board.mines[each])][:3]
        shore = {each for clue in island for each in tiling.neighbors(clue)} | {tile}
        if taken.isdisjoint(shore):
            taken |= shore
            view[island] = board.clues[island]
    assert (view >= 0).sum() > 400
    position = seen(board, view)
    assert_exact(position, counting.by_parts(position))


def test_a_large_game_in_progress_adds_up_and_tells_no_lie():
    for board in scattered(Tiling("p3", 10_000), 1900, 3):
        view = penrose.solve(board).view
        analysis = analyze(board.tiling, view, 1900)
        assert analysis.probabilities.sum() == pytest.approx(1900, rel=1e-11)
        assert len(analysis.safe) == 0
        assert board.mines[analysis.mined].all()
        assert (analysis.probabilities[view < 0] > 0).all()
        for clue in np.flatnonzero(view > 0):
            around = analysis.probabilities[board.tiling.neighbors(clue)]
            assert abs(around.sum() - view[clue]) < 1e-9


@pytest.mark.parametrize("function", [analyze, explain])
@pytest.mark.parametrize(
    ("view", "mines"),
    [
        pytest.param([4, -1, -1, -1, -1, -1], 4, id="a clue above its neighbors"),
        pytest.param([1, 0, -1, 0, 0, -1], 0, id="a clue with nothing hidden around it"),
        pytest.param([0, -1, -1, 1, -1, -1], 1, id="two clues"),
        pytest.param([2, -1, -1, -1, -1, -1], 1, id="too few mines"),
        pytest.param([1, -1, -1, -1, -1, -1], 4, id="too many mines"),
        pytest.param([0, 0, 0, 0, 0, 0], 1, id="nothing hidden"),
        pytest.param([-1] * 6, 7, id="more mines than tiles"),
        pytest.param([-1] * 6, -1, id="fewer than none"),
        pytest.param([-3] * 6, 1, id="not a clue"),
        pytest.param([257, -1, -1, -1, -1, -1], 1, id="a clue that would wrap"),
        pytest.param([-1] * 5, 1, id="too short"),
    ],
)
def test_an_impossible_view_is_refused(function, view, mines):
    with pytest.raises(ValueError, match=r"view|mines|clue"):
        function(Tiling.grid(3, 2), view, mines)


@pytest.mark.parametrize("tiling", [Tiling.grid(4, 4), Tiling("p3", 30), Tiling("6.6.6", 30)])
def test_a_damaged_view_is_refused_exactly_when_no_layout_fits(tiling):
    rng, verdicts = np.random.default_rng(len(tiling)), Counter()
    for trial, board in enumerate(scattered(tiling, 4, 400, opening=False)):
        view = np.array(peeked(board, 0.5).view)
        if trial % 4 == 0:
            view = np.where(rng.random(len(view)) < 0.3, rng.integers(4, size=len(view)), -1)
        elif trial % 4 < 3:
            view[rng.integers(len(view))] = rng.integers(3)
        position = Position(tiling, view, 4 + rng.integers(-2, 3))
        constraints = position.constraints()
        fits = all(0 <= mines <= len(tiles) for tiles, mines in constraints)
        if fits:
            with reasoning.sat_solver(constraints) as solver:
                fits = solver.solve()
        verdicts[fits] += 1
        for function in (analyze, explain):
            try:
                function(*position.arguments)
            except ValueError:
                assert not fits, (function, position)
            else:
                assert fits, (function, position)
    assert min(verdicts[True], verdicts[False]) > 40


def test_a_view_too_tangled_to_count_is_a_timeout():
    (board,) = scattered(Tiling.grid(101, 101), 4000, 1)
    rows, columns = np.divmod(np.arange(101 * 101), 101)
    lattice = (rows % 2 == 1) & (columns % 2 == 1) & ~board.mines
    with pytest.raises(penrose.Timeout, match="try a longer timeout"):
        analyze(board.tiling, np.where(lattice, board.clues.astype(int), -1), 4000, timeout=0.3)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.uint64])
def test_a_minus_one_that_wrapped_is_named_as_the_cause(dtype):
    (board,) = scattered(Tiling.grid(9, 9), 10, 1)
    view = np.where(board.mines, -1, board.clues.astype(int)).astype(dtype)
    with pytest.raises(ValueError, match=f"-1 wraps to that in {view.dtype}"):
        analyze(board.tiling, view, 10)


@pytest.mark.parametrize("byte", [-3, 65])
def test_the_extension_refuses_a_byte_that_is_no_state(byte):
    view = np.array([byte] + [-1] * 59, np.int8)
    with pytest.raises(ValueError, match=f"from -2 to 64, not {byte}"):
        penrose._core.analyze(penrose.Tiling("p3", 60)._core, view, 5, None)
