"""A request that is proved to have no board is a ValueError, which no retry on Timeout catches."""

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
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (Impossible, str(caught.value))
    with pytest.raises(Impossible, match=cause):
        deal_many(tiling, mines, 9, threads=2, timeout=None, **options)


def test_each_error_has_one_base():
    bases = [error.__bases__ for error in (Impossible, TooTangled, Timeout)]
    assert bases == [(ValueError,), (MemoryError,), (TimeoutError,)]


def test_a_game_stays_ready():
    game = Game(Tiling.grid(9, 9), 0, logic="deep", timeout=None)
    with pytest.raises(Impossible):
        game.reveal(40)
    assert game.status == "ready"


def test_running_out_of_time_proves_nothing():
    with pytest.raises(Timeout) as caught:
        deal(Tiling.grid(30, 16), 200, method="uniform", timeout=0.01)
    assert not isinstance(caught.value, ValueError | TooTangled)


@pytest.mark.parametrize("words", ["--mines 75", "--mines 0 --logic deep"])
def test_a_command_takes_an_impossible_request_for_bad_input(words):
    assert main(["generate", "--grid", "9x9", *words.split()]) == 2


def test_a_command_that_meets_a_tangled_board_names_it_and_exits_with_3(monkeypatch, capsys):
    def give_up(*_, **__):
        raise TooTangled("it is too tangled")

    monkeypatch.setattr("penrose._cli.solve.solve", give_up)
    assert main(["solve", "4x4:0,0,0001"]) == 3
    assert capsys.readouterr().err == "penrose: board 0 was not solved: it is too tangled\n"
