"""Whatever becomes of work on another thread, the player hears of it, and it can be stopped."""

import threading

import numpy as np
import penrose
import pytest
from penrose._spec import GameSpec
from penrose.ui.features.hints import explanations
from penrose.ui.session import builder, prover
from penrose.ui.store import saves

from .headless import Player
from .moves import deal, lose, settle
from .situations import pressed, shown, thought
from .test_dealing import coin_flip, hopeless
from .test_storage import warnings


class Panic(BaseException):
    """Like pyo3's PanicException, it is no Exception."""


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def refuse_threads(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", raising(RuntimeError("can't start new thread")))


@pytest.fixture(autouse=True)
def tracebacks(monkeypatch):
    """Waits for the threads that the test started, and gives what they would have printed."""
    printed, earlier = [], set(threading.enumerate())
    monkeypatch.setattr(threading, "excepthook", lambda raised: printed.append(raised.exc_value))

    def wait():
        for thread in set(threading.enumerate()) - earlier:
            if not thread.name.startswith("writer"):
                thread.join(30)
        return printed

    yield wait
    wait()


@pytest.fixture(params=["panic", "bug", "no memory", "no thread"])
def sabotage(request, monkeypatch):
    """Breaks the job that calls a function, and gives the words that the player should see."""

    def apply(owner, name):
        if request.param == "no thread":
            refuse_threads(monkeypatch)
            return "new thread"
        errors = {"panic": Panic("overflow"), "bug": TypeError("oops"), "no memory": MemoryError()}
        monkeypatch.setattr(owner, name, raising(errors[request.param]))
        return str(errors[request.param]) or "MemoryError"

    return apply


@pytest.mark.parametrize("stage", [(GameSpec, "deal"), (prover, "solve")], ids=["deal", "proof"])
def test_a_broken_deal_is_admitted_and_can_be_tried_again(sabotage, monkeypatch, stage):
    player, cause = Player(), sabotage(*stage)
    words = shown(deal(player))
    assert "could not be dealt" in words and cause in words
    assert "No board fits" not in words and "Proven" not in words
    monkeypatch.undo()
    settle(pressed(player, "enter"))
    assert (player.game.status, player.model.prover.proof) == ("playing", "proven")


def test_a_dealt_board_is_called_proven_only_if_the_solver_clears_it(monkeypatch):
    board = coin_flip()
    monkeypatch.setattr(GameSpec, "deal", lambda *_: board)
    player = deal(Player(penrose.Game(board.tiling, 1)))
    assert (player.game.board, player.model.prover.proof) == (board, "needs_guess")


def test_a_broken_build_is_admitted_and_keeps_the_game(sabotage):
    player = Player()
    game, cause = player.game, sabotage(GameSpec, "new_game")
    player.model.builder.new_game(GameSpec(tiles=6000))
    settle(player)
    assert player.game is game and player.model.moves.are_allowed
    assert "Cannot start" in shown(player) and cause in shown(player)


def test_a_broken_proof_claims_nothing(sabotage):
    player = deal(Player())
    sabotage(prover, "solve")
    settle(pressed(player, "r"))
    assert "Not proven" in shown(player)


@pytest.mark.parametrize(("key", "function"), [("h", "explain_tile"), ("o", "analyze")])
def test_broken_reasoning_is_admitted_and_costs_nothing(sabotage, key, function):
    player = deal(Player())
    cause = sabotage(explanations, function)
    words = shown(thought(player, key))
    assert "could not be worked out" in words and cause in words
    assert player.session.attempt.unranked is None


@pytest.mark.parametrize(("error", "is_bug"), [(Panic(), True), (penrose.Timeout(), False)])
def test_only_a_bug_leaves_a_traceback(monkeypatch, tracebacks, error, is_bug):
    monkeypatch.setattr(GameSpec, "deal", raising(error))
    deal(Player())
    assert tracebacks() == [error] * is_bug


def test_a_broken_save_is_admitted(launch, monkeypatch):
    player = launch()
    monkeypatch.setattr(saves, "_dump_attempt", raising(Panic("overflow")))
    player.model.moves.flag(0)
    with pytest.raises(Panic):
        player.flush()
    monkeypatch.undo()  # The save is tried again.
    assert warnings(player) == ["Cannot save (overflow). You can play on."]


def test_the_game_is_saved_even_if_no_thread_can_be_started(launch, data_dir, monkeypatch):
    refuse_threads(monkeypatch)
    player = launch()
    player.model.moves.flag(0)
    player.flush()
    assert penrose.Game.load(data_dir / "game.json").moves == [("flag", 0)]
    monkeypatch.undo()
    player.model.moves.flag(1)
    player.flush()
    assert penrose.Game.load(data_dir / "game.json").moves == [("flag", 0), ("flag", 1)]


def paste(player):
    player.host.clipboard = "a code"
    player.press("ctrl+v")


#: For each job: the function that it calls, the state that it starts from, and what starts it.
JOBS = {
    "build": (
        GameSpec,
        "new_game",
        Player,
        lambda p: p.model.builder.new_game(GameSpec(tiles=6000)),
    ),
    "paste": (builder, "from_code", Player, paste),
    "puzzle": (GameSpec, "new_game", Player, lambda p: p.press("t", "p", "enter")),
    "deal": (GameSpec, "deal", Player, lambda p: p.model.moves.reveal(0)),
    "proof": (prover, "solve", lambda: deal(Player()), lambda p: p.press("r")),
    "hint": (explanations, "explain_tile", lambda: deal(Player()), lambda p: p.press("h")),
    "odds": (explanations, "analyze", lambda: deal(Player()), lambda p: p.press("o")),
    "review": (explanations, "analyze", Player, lambda p: (lose(p), p.host.advance(0))),
}


@pytest.mark.parametrize(
    ("job", "how"),
    [
        *((job, "close") for job in JOBS),
        *((job, "cancel") for job in ("build", "paste", "puzzle", "deal", "hint")),
    ],
)
def test_the_work_itself_is_stopped(monkeypatch, job, how):
    owner, name, new_player, start = JOBS[job]
    player, began, ended = new_player(), threading.Event(), threading.Event()

    def search(*_, **__):
        began.set()
        try:
            hopeless(timeout=20).reveal(7)
        finally:
            ended.set()

    monkeypatch.setattr(owner, name, search)
    start(player)
    assert began.wait(30) and not ended.is_set()
    if how == "close":
        player.app.close()
    else:
        player.host.advance(1)
        player.click("Cancel")
    assert ended.wait(5)


def test_the_search_for_a_pasted_boards_first_click_leaves_the_window_free(monkeypatch, tracebacks):
    # Thousands of small openings, none of which clears the board.
    mines = np.random.default_rng(1).random(400 * 400) < 0.3
    outcomes, read = [], penrose.Board.from_code

    def watched(text):
        try:
            outcomes.append(read(text))
        except penrose.Timeout as error:
            outcomes.append(str(error))
            raise

    monkeypatch.setattr(builder, "from_code", watched)
    player = Player()
    game, player.host.clipboard = player.game, f"400x400:u{np.packbits(mines).tobytes().hex()}"
    player.press("ctrl+v")
    player.host.advance(1)
    assert "Reading the code…" in shown(player)
    player.press("escape")
    assert tracebacks() == []
    player.host.run_posted()
    assert "cancel" in outcomes[0]
    assert player.game is game and player.app.messages.current is None
