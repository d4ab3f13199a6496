"""Views with mute tiles, totals by kind, and flags, against brute force and a SAT solver."""

import math
import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from oracles import reasoning
from oracles.arguments import NUMBER, NUMBERS, Reader, form_of
from oracles.position import Position
from penrose import (
    HIDDEN,
    MUTE,
    Board,
    Game,
    Tiling,
    analyze,
    analyze_many,
    best_move,
    deal,
    explain,
)
from penrose._reasoning import argument_of

from logic.boards import scattered
from logic.test_explain import check_proof, check_step

SHAPED = ["p2", "3.4.6.4", "hat", "heptagonal"]


def totals_of(board):
    tiling = board.tiling
    names = enumerate(tiling.kind_names)
    return {name: int(board.mines[tiling.kinds == kind].sum()) for kind, name in names}


def positions(tiling, mines, count, hidden):
    """Boards, each with a view in which about this share of the safe tiles is hidden."""
    rng = np.random.default_rng(1)
    for board in scattered(tiling, mines, count, opening=False):
        view = np.where(rng.random(len(tiling)) < 0.5, board.clues.astype(int), MUTE)
        yield board, np.where(board.mines | (rng.random(len(tiling)) < hidden), HIDDEN, view)


def every_layout(position, mines):
    said = position.constraints()
    layouts = map(set, combinations(position.hidden, mines))
    fitting = [it for it in layouts if all(len(tiles & it) == count for tiles, count in said)]
    return np.array([[tile in it for tile in range(len(position.view))] for it in fitting])


@pytest.mark.parametrize("name", SHAPED)
@pytest.mark.parametrize("by_kind", [False, True])
def test_the_odds_are_those_of_brute_force(name, by_kind):
    tiling, differs = Tiling(name, 30), 0
    for board, view in positions(tiling, 4, 12, 0.6):
        totals = totals_of(board) if by_kind else 4
        layouts, found = (
            every_layout(Position(tiling, view, totals), 4),
            analyze(tiling, view, totals),
        )
        odds = layouts.mean(axis=0)
        assert found.probabilities == pytest.approx(odds)
        assert found.safe.tolist() == np.flatnonzero((odds == 0) & (view == HIDDEN)).tolist()
        assert found.log_layouts == pytest.approx(math.log(len(layouts)), abs=1e-9)
        assert {*map(bytes, found.sample(20, seed=1))} <= {*map(bytes, layouts)}
        tile = int(view.tolist().index(HIDDEN))
        around = tiling.neighbors(tile)
        shown = np.bincount(
            layouts[~layouts[:, tile]][:, around].sum(axis=1), None, len(around) + 1
        )
        assert found.clue_probabilities(tile) == pytest.approx(shown / len(layouts))
        differs += not np.allclose(odds, analyze_many(tiling, [view], 4)[0])
    assert bool(differs) == by_kind


@pytest.mark.parametrize("tiles", [480, 5000])
def test_totals_by_kind_are_counted_on_a_large_board(tiles):
    tiling = Tiling("p2", tiles)
    board = deal(tiling, tiling.mines_for("expert"), seed=1)
    view, totals = Game.from_board(board).view, totals_of(board)
    found = analyze(tiling, view, totals)
    for kind, name in enumerate(tiling.kind_names):
        assert found.probabilities[tiling.kinds == kind].sum() == pytest.approx(totals[name])
    layouts = found.sample(3, seed=1)
    assert all(totals_of(Board(tiling, it, board.start)) == totals for it in layouts)
    sizes = zip(np.bincount(tiling.kinds).tolist(), totals.values(), strict=True)
    untouched = analyze(tiling, [HIDDEN] * tiles, totals).log_layouts
    assert untouched == pytest.approx(sum(math.log(math.comb(*each)) for each in sizes))
    assert explain(tiling, view, totals) == explain(tiling, view, sum(totals.values()))


@pytest.mark.parametrize("name", ["p2", "3.4.6.4", "heptagonal"])
def test_proofs_with_totals_by_kind_are_sound_minimal_and_of_the_lowest_level(name):
    tiling, met = Tiling(name, 36), Counter()
    for board, view in positions(tiling, 11, 60, 0.4):
        # Tiles that are proved safe become mute, until nothing more follows.
        while True:
            position = Position(tiling, view, totals_of(board))
            steps, known = explain(*position.arguments), set()
            check_proof(position, steps)
            if not steps:
                break
            for step in steps:
                met[step.logic] += bool(step.totals)
                if form_of(argument_of(step)) != "trial":
                    Reader(position, known, step).check()
                known |= set(step.mined.tolist())
            view[steps[-1].safe] = MUTE
        if len(+met) == 3 and met.total() > 12:
            break
    assert len(+met) == 3


def test_the_best_move_leaves_mute_tiles_alone():
    tiling = Tiling("p3", 30)
    for _, view in positions(tiling, 4, 20, 0.5):
        advice, odds = best_move(tiling, view, 4), analyze(tiling, view, 4).probabilities
        assert view[advice.tile] == HIDDEN
        assert advice.safety == pytest.approx(1 - odds[advice.tile])


def test_a_picture_shows_a_mute_tile():
    board = Board(Tiling.grid(3, 2), [0, 0, 1, 0, 0, 0], 0)
    assert re.findall(">(.)</text>", board.to_svg(view=[0, MUTE, -1, 0, 1, -1])) == ["?", "1"]


@pytest.mark.parametrize(
    ("totals", "cause"),
    [
        ({"kite": 3}, "a total for each of the kinds"),
        ({"kite": 3, "dart": 1, "star": 0}, "a total for each of the kinds"),
        ({"kite": 3, "dart": 30}, r"mines\['dart'\] must be from 0 to"),
        ({"kite": 0, "dart": 0}, "no layout of 0 mines fits"),
    ],
)
@pytest.mark.parametrize("call", [analyze, explain])
def test_totals_that_cannot_be_are_refused(call, totals, cause):
    with pytest.raises(ValueError, match=cause):
        call(Tiling("p2", 30), [1] + [HIDDEN] * 29, totals)


@pytest.mark.parametrize(
    "call", [best_move, lambda *given: analyze_many(given[0], [given[1]], given[2])]
)
def test_the_best_move_and_batches_take_only_numbers(call):
    with pytest.raises(TypeError, match="whole number"):
        call(Tiling("p2", 30), [HIDDEN] * 30, {"kite": 3, "dart": 1})


def provable(position, level):
    """The mines that a level proves, where a tile that it proves safe counts as mute."""
    view, known = list(position.view), set()
    while True:
        said = Position(position.tiling, view, position.mines).constraints(known)
        if not (found := next(filter(None, (rule(said) for rule in reasoning.LADDERS[level])), {})):
            return known
        for tile, is_mine in found.items():
            if is_mine:
                known.add(tile)
            else:
                view[tile] = MUTE


def test_flags_spare_steps_but_are_no_evidence():
    tiling, rng, met = Tiling("p3", 30), np.random.default_rng(1), Counter()
    for board, view in positions(tiling, 9, 80, 0.3):
        flags = (rng.random(30) < np.where(board.mines, 0.7, 0.1)) & (view == HIDDEN)
        flagged = set(np.flatnonzero(flags).tolist())
        while level := (position := Position(tiling, view, 9)).least_level():
            known = provable(position, level) & flagged
            met["spared"] += bool(known)
            for step in (steps := explain(*position.arguments, flags=flags)):
                check_step(position, known, step)
                if left := re.search(rf"(?i){NUMBER} mines? (?:is|are) left", step.text):
                    said = int(NUMBERS.get(left[1].lower(), left[1]))
                    assert said == 9 - len(known)
                    differs = said != 9 - len(flagged)
                    assert differs == (f"counter shows {9 - len(flagged)}, but" in step.text)
                    met[differs] += 1
                known |= set(step.mined.tolist())
            view[steps[-1].safe], flags[steps[-1].safe] = MUTE, False
            flagged -= set(steps[-1].safe.tolist())
        assert explain(*position.arguments, flags=flags) == []
    assert min(met["spared"], met[True], met[False]) > 0, met


@pytest.mark.slow
def test_the_last_stall_of_a_board_counts_as_the_player_does():
    code = "penrose1:p3:256:oeaaagaaacbribaaiibacaaayeaadqaiaacaqqbaeaaiaasllaaaaqaa:57fe8bb9"
    game, counted = Game.from_board(Board.from_code(code)), 0
    while game.status == "playing":
        for tile in provable(Position(game.tiling, game.view, game.mines), "pair"):
            assert game.flags[tile] or game.flag(tile)
        steps = explain(game.tiling, game.view, game.mines, flags=game.flags)
        if (step := steps[0]).uses_counter:
            assert "flag" not in step.text
            left = re.search(rf"(?i){NUMBER} mines? (?:is|are) left", step.text)[1]
            assert NUMBERS[left.lower()] == game.mines_left
            counted += 1
        for tile in steps[-1].safe:
            game.reveal(tile)
    assert counted
