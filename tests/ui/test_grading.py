"""The grade of every move, against a SAT solver and a count of the layouts."""

import random
from collections import Counter

import pytest
from oracles.counting import by_brute_force
from oracles.position import Position
from oracles.reasoning import sat
from penrose import Game, Tiling, Timeout, deal
from penrose._spec import GameSpec
from penrose.ui.features.replay import grading
from penrose.ui.features.replay.grading import Grader
from penrose.ui.session.attempt import Attempt
from penrose.ui.session.recording import Recording, make
from penrose.ui.toolkit.worker import Worker

from .headless import FakeHost


def careless_game(board, rng):
    """A lucky player's, with each move and what could be seen before it."""
    game, steps = Game.from_board(board), []
    while game.status == "playing":
        tile = rng.randrange(len(board.tiling))
        is_flag = game.flags[tile] or (board.mines[tile] and rng.random() < 0.9)
        kind = "chord" if game.view[tile] >= 0 else "flag" if is_flag else "reveal"
        kind = "flag" if rng.random() < 0.05 else kind
        before = Position(game.tiling, game.view, game.mines), game.flags, (kind, tile)
        make(game, (kind, tile))
        if len(game.moves) > len(steps) + 1:
            steps.append(before)
    return game, steps


def grades_of(game):
    host = FakeHost()
    grader = Grader(Recording(game, Attempt(GameSpec.of(game))), Worker(host.post), host.redraw)
    while grader.is_running:
        host.run_posted()
    return grader.grades


def opened_by(position, flags, move):
    kind, tile = move
    tiles = position.tiling.neighbors(tile).tolist() if kind == "chord" else [tile]
    return [each for each in tiles if each in position.hidden and not flags[each]]


def expected(position, flags, move):
    is_mine, (kind, tile) = sat(position.constraints()), move
    if kind == "flag":
        return "free" if flags[tile] else "proved" if is_mine.get(tile) else "unproved"
    facts = [is_mine.get(each) for each in opened_by(position, flags, move)]
    if all(fact is False for fact in facts):
        return "proved"
    return "gamble" if any(facts) or not all(is_mine.values()) else "guess"


@pytest.mark.slow
def test_verdicts_agree_with_a_sat_solver():
    rng, met = random.Random(1), Counter()
    for seed in range(150):
        tiling = Tiling(rng.choice(["p3", "hat", "6.6.6", "cairo"]), 30)
        board = deal(tiling, 7, seed=seed, no_guess=False, opening=seed % 2 == 0)
        game, steps = careless_game(board, rng)
        first, *grades = grades_of(game)
        assert first.verdict == "free"
        assert [grade.verdict for grade in grades] == [expected(*step) for step in steps]
        met.update((step[2][0], grade.verdict) for step, grade in zip(steps, grades, strict=True))
    assert len(met) == 9, met


def test_risks_agree_with_a_count_of_every_layout():
    rng, risks = random.Random(2), set()
    for seed in range(25):
        board = deal(Tiling.grid(4, 3), 3, seed=seed, no_guess=False, opening=False)
        game, steps = careless_game(board, rng)
        for (position, flags, move), grade in zip(steps, grades_of(game)[1:], strict=True):
            odds = by_brute_force(position)
            if move[0] == "flag":
                risk = 0 if flags[move[1]] else 1 - odds[move[1]]
            else:
                risk = max(odds[tile] for tile in opened_by(position, flags, move))
            assert grade.risk == pytest.approx(float(risk))
            risks.add(risk)
    assert len(risks) > 5


def test_a_tangled_position_gets_no_guessed_grade(monkeypatch):
    def give_up(*_, **__):
        raise Timeout

    monkeypatch.setattr(grading, "analyze", give_up)
    game, steps = careless_game(deal(Tiling("p3", 80), 12, seed=1), random.Random(1))
    assert [grade.verdict for grade in grades_of(game)[1:]] == ["unknown"] * len(steps) != []
