"""Two requests with one seed share no more than chance gives."""

from itertools import combinations

import numpy as np
import pytest
from penrose import Game, Tiling, analyze, deal, deal_many, puzzle
from penrose._spec import GameSpec
from penrose.gym import MinesweeperEnv

P3, HAT = Tiling("p3", 256), Tiling("hat", 256)
COUNT = 12


def assert_unrelated(masks):
    """Each has a row for each seed. Rows of one seed may overlap only as those of two seeds do."""
    for (name, one), (other_name, other) in combinations(masks.items(), 2):
        shared = np.array(one, float) @ np.array(other, float).T
        apart = shared[~np.eye(len(shared), dtype=bool)]
        excess = (shared.diagonal().mean() - apart.mean()) * len(shared) ** 0.5 / apart.std()
        assert excess < 4.5, (name, other_name)


def test_the_check_notices_a_few_shared_mines():
    one, other = (deal_many(P3, 40, COUNT, seed=seed).mines for seed in (1, 2))
    with pytest.raises(AssertionError):
        assert_unrelated({"one": one, "other": np.where(np.arange(256) < 50, one, other)})


def test_every_option_that_shapes_a_board_changes_the_stream():
    changes = [
        {},
        {"tiling": HAT},
        {"tiling": Tiling("p3", 256, patch=1)},
        {"mines": 41},
        {"start": 0},
        {"start": 1},
        {"start": "random"},
        {"no_guess": False},
        {"no_guess": False, "tiling": HAT},
        {"no_guess": False, "mines": 41},
        {"opening": False},
        {"logic": "single"},
        {"logic": "pair"},
        {"logic": "pair", "stalls": 2},
        {"logic": "pair", "stalls": 3},
        {"method": "uniform"},
    ]
    usual = {"tiling": P3, "mines": 40, "start": 128, "count": COUNT, "seed": 1}
    assert_unrelated({str(it): deal_many(**usual | it).mines for it in changes})


def test_nothing_else_does():
    board = deal(P3, 40, seed=1)
    assert board == deal(Tiling("p3", 256), 40, seed=1, start=P3.center_tile, timeout=None)
    assert board == deal_many(P3, 40, 200, seed=1, threads=2)[0]


def test_a_stream_is_the_same_on_every_machine():
    mines = deal(Tiling.grid(9, 9), 10, no_guess=False, seed=1).mines
    assert np.flatnonzero(mines).tolist() == [6, 27, 29, 44, 46, 47, 57, 58, 60, 76]


def test_games_episodes_and_puzzles_are_unrelated_too():
    def game(seed, difficulty, tiling=P3):
        spec = GameSpec(level="intermediate", difficulty=difficulty)
        return spec.deal(Game(tiling, 40, seed=seed), 128).mines

    def episode(seed, **options):
        env = MinesweeperEnv(P3, mines=40, **options)
        env.reset(seed=seed)
        return env._game.board.mines

    makers = {
        "classic": lambda seed: game(seed, "classic"),
        "hat": lambda seed: game(seed, "classic", HAT),
        "easy": lambda seed: game(seed, "easy"),
        "hard": lambda seed: game(seed, "hard"),
        "episode": episode,
        "plain episode": lambda seed: episode(seed, no_guess=False),
        "puzzle": lambda seed: puzzle(P3, 40, logic="single", seed=seed).mines,
        "fuller puzzle": lambda seed: puzzle(P3, 41, logic="single", seed=seed).mines,
        "hat puzzle": lambda seed: puzzle(HAT, 40, logic="single", seed=seed).mines,
        "pair puzzle": lambda seed: puzzle(P3, 40, seed=seed).mines,
        "no total": lambda seed: puzzle(P3, 40, logic="single", counter=False, seed=seed).mines,
    }
    assert_unrelated({name: list(map(make, range(COUNT))) for name, make in makers.items()})


def test_samples_of_different_positions_are_unrelated():
    blank, peeked = np.full(256, -1), np.where(np.arange(256) == 255, 1, -1)
    positions = [(P3, blank, 40), (HAT, blank, 40), (P3, blank, 41), (P3, peeked, 40)]
    masks = {at: analyze(*it).sample(COUNT, seed=1) for at, it in enumerate(positions)}
    assert_unrelated(masks | {"dealt": deal_many(P3, 40, COUNT, no_guess=False, seed=1).mines})
