"""An analysis counts, splits and samples the layouts as brute force and big integers do."""

import copy
import math
import pickle
from collections import Counter
from pathlib import Path

import numpy as np
import penrose
import pytest
from oracles.reasoning import every_layout
from penrose import Analysis, Tiling, analyze
from scipy.stats import chisquare

from logic.boards import peeked, scattered, seen

SMALL = [Tiling.grid(5, 4), Tiling("p3", 30), Tiling("6.6.6", 30), Tiling.grid(4, 4, wrap=True)]


def positions_on(tiling):
    yield from (peeked(board, 0.25) for board in scattered(tiling, 3, 6, opening=False))
    yield from (peeked(board, 0.6) for board in scattered(tiling, 6, 6, opening=False))
    dense = scattered(tiling, len(tiling) - 5, 4, opening=False)
    yield from (peeked(board, 0.6) for board in dense)


def fits(tiling, view, mines, layouts):
    indptr, indices = tiling.adjacency
    clues = np.add.reduceat(layouts[:, indices].astype(np.int8), indptr[:-1], axis=1)
    shown = np.asarray(view) >= 0
    agrees = (clues == view)[:, shown].all() and not layouts[:, shown].any()
    return agrees and (layouts.sum(axis=1) == mines).all()


@pytest.mark.parametrize("tiling", SMALL, ids=repr)
def test_the_count_and_every_tiles_clues_equal_brute_force(tiling):
    for position in positions_on(tiling):
        layouts, analysis = every_layout(position.constraints()), analyze(*position.arguments)
        assert analysis.log_layouts == pytest.approx(math.log(len(layouts)), abs=1e-12), position
        for tile in position.hidden:
            around = set(tiling.neighbors(tile).tolist())
            shows = Counter(len(around.intersection(it)) for it in layouts if tile not in it)
            expected = np.array([shows[clue] / len(layouts) for clue in range(len(around) + 1)])
            found = analysis.clue_probabilities(tile)
            np.testing.assert_allclose(found, expected, rtol=1e-12, err_msg=f"{position} {tile}")
            assert ((found == 1) == (expected == 1)).all()


@pytest.mark.parametrize("tiling", SMALL, ids=repr)
def test_every_layout_is_drawn_as_often_as_any_other(tiling):
    tested = 0
    for seed, position in enumerate(positions_on(tiling)):
        layouts = {frozenset(layout) for layout in every_layout(position.constraints())}
        if len(layouts) < 400:
            rows = analyze(*position.arguments).sample(40 * len(layouts), seed=seed)
            drawn = Counter(frozenset(np.flatnonzero(row).tolist()) for row in rows)
            assert drawn.keys() == layouts, position
            assert len(drawn) == 1 or chisquare([*drawn.values()]).pvalue > 1e-4, position
            tested += len(layouts) > 3
    assert tested >= 4


def test_far_apart_clues_share_the_mines_fairly():
    view = np.full((3, 17), -1)
    view[1, [1, 3, 7, 9, 13, 15]] = 1
    tiling = Tiling.grid(17, 3)
    analysis = analyze(tiling, view, 5)
    rows = analysis.sample(20_000, seed=1)
    assert fits(tiling, view.ravel(), 5, rows)
    # Each pair of clues has one mine on 3 shared tiles, or two on 5 tiles each. 6 tiles are free.
    doubled = ~rows.reshape(-1, 3, 17)[:, :, [2, 8, 14]].any(axis=1)
    extras = [pattern.bit_count() for pattern in range(7)]
    ways = np.array([25**k * 3 ** (3 - k) * math.comb(6, 2 - k) for k in extras])
    assert analysis.log_layouts == pytest.approx(math.log(ways.sum()))
    drawn = np.bincount(doubled @ [1, 2, 4])
    assert chisquare(drawn, ways / ways.sum() * len(rows)).pvalue > 1e-4


def test_a_vast_board_equals_big_integers():
    tiling, mines = Tiling.grid(400, 250), 20_000
    view = np.full(len(tiling), -1)
    view[0] = 1
    analysis, free = analyze(tiling, view, mines), len(tiling) - 4
    whole = 3 * math.comb(free, mines - 1)
    assert analysis.log_layouts == pytest.approx(math.log(whole), rel=1e-14)
    far = [3 * math.comb(8, k) * math.comb(free - 9, mines - 1 - k) / whole for k in range(9)]
    np.testing.assert_allclose(analysis.clue_probabilities(50_200), far, rtol=1e-11)
    assert fits(tiling, view, mines, analysis.sample(3, seed=1))


@pytest.mark.parametrize("share", [0.12, 0.8])
def test_samples_of_a_large_board_fit_and_follow_the_odds(share):
    (board,) = scattered(Tiling.grid(50, 50), 600, 1)
    tiling, view, mines = peeked(board, share).arguments
    analysis = analyze(tiling, view, mines)
    rows, odds = analysis.sample(1000, seed=1), analysis.probabilities
    assert fits(tiling, view, mines, rows)
    assert (abs(rows.mean(axis=0) - odds) <= 5 * np.sqrt(odds * (1 - odds) / 1000) + 0.004).all()
    for tile in np.flatnonzero((odds > 0) & (odds < 1))[:3]:
        assert analysis.clue_probabilities(tile).sum() == pytest.approx(1 - odds[tile])


def test_a_seed_fixes_the_sample_and_tells_nothing_of_the_board_that_it_dealt():
    board = penrose.deal(Tiling.grid(30, 16), 99, seed=1, no_guess=False, opening=False)
    analysis = analyze(*seen(board, [-1] * 480).arguments)
    rows = analysis.sample(20, seed=1)
    assert (rows.dtype, rows.shape, analysis.sample(0).shape) == (bool, (20, 480), (0, 480))
    assert (rows[:5] == analysis.sample(5, seed=1)).all()
    assert (rows != analysis.sample(20, seed=2)).any() and (rows != analysis.sample(20)).any()
    assert (rows & board.mines).sum(axis=1).max() < 40


def test_an_analysis_keeps_its_position_through_a_pickle_and_a_change_to_the_view():
    view = np.array([1, -1, -1, -1, -1, -1], np.int8)
    analysis = analyze(Tiling.grid(3, 2), view, 2)
    rows, clues = analysis.sample(9, seed=1), analysis.clue_probabilities(2)
    view[0] = 0
    for same in (analysis, pickle.loads(pickle.dumps(analysis)), copy.deepcopy(analysis)):
        assert same.log_layouts == pytest.approx(math.log(6))
        assert (same.sample(9, seed=1) == rows).all()
        assert (same.clue_probabilities(2) == clues).all()


def test_an_analysis_of_three_fields_says_what_it_lacks():
    released = pickle.loads((Path(__file__).parents[1] / "samples/analysis-v1.pickle").read_bytes())
    for bare in (released, Analysis(released.safe, released.mined, released.probabilities)):
        assert (bare.mined.tolist(), bare.probabilities.tolist()) == ([0, 2], [1, 0, 1, 0, 0, 0])
        with pytest.raises(ValueError, match="made by hand"):
            _ = bare.log_layouts
        for method in (bare.sample, bare.clue_probabilities):
            with pytest.raises(ValueError, match="get one from analyze"):
                method(1)


@pytest.mark.parametrize(
    ("method", "argument", "error", "words"),
    [
        ("clue_probabilities", 0, ValueError, "tile 0 is not hidden"),
        ("clue_probabilities", 6, IndexError, "from 0 to 5"),
        ("clue_probabilities", 1.0, TypeError, "whole number"),
        ("sample", -1, ValueError, "count must be"),
        ("sample", 10**15, MemoryError, "draw fewer"),
    ],
)
def test_bad_arguments_are_named(method, argument, error, words):
    analysis = analyze(Tiling.grid(3, 2), [1, -1, -1, -1, -1, -1], 2)
    with pytest.raises(error, match=words):
        getattr(analysis, method)(argument)
