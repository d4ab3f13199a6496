"""A request that is proved to have no board is a ValueError and a Timeout at once."""

import pickle

import pytest
from penrose import Game, Impossible, Tiling, Timeout, TooTangled, deal, deal_many
from penrose._cli import main

CASES = {
    "no room": (Tiling.grid(9, 9), 75, {}),
    "even number": (Tiling("triakis", 480), 39, {}),
    "no guess-free board": (Tiling.grid(2, 2), 1, {"opening": False}),
    "no board of deep logic": (Tiling.grid(9, 9), 0, {"logic": "deep"}),
}


@pytest.mark.parametrize("cause", CASES)
def test_the_cause_is_named(cause):
    tiling, mines, options = CASES[cause]
    with pytest.raises(Impossible, match=cause) as caught:
        deal(tiling, mines, timeout=None, **options)
    assert isinstance(caught.value, ValueError) and isinstance(caught.value, Timeout)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (Impossible, str(caught.value))
    with pytest.raises(Impossible, match=cause):
        deal_many(tiling, mines, 9, threads=2, timeout=None, **options)


def test_a_game_stays_ready():
    game = Game(Tiling.grid(9, 9), 0, logic="deep", timeout=None)
    with pytest.raises(Impossible):
        game.reveal(40)
    assert game.status == "ready"


def test_running_out_of_time_proves_nothing():
    with pytest.raises(Timeout) as caught:
        deal(Tiling.grid(30, 16), 200, method="uniform", timeout=0.01)
    assert not isinstance(caught.value, ValueError | TooTangled)


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("--grid 9x9 --mines 75", 2),
        ("--grid 9x9 --mines 75 --logic deep", 2),
        ("--tiling triakis --level expert --mines 39 --logic pair", 2),
        ("--grid 9x9 --mines 0 --logic deep", 3),
    ],
)
def test_a_command_tells_bad_input_from_a_level_out_of_reach(words, status):
    assert main(["generate", *words.split()]) == status
