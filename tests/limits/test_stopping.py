"""Cancel and Ctrl-C end the work itself, and not just the wait for it."""

import json
import signal
import threading
import time
from functools import partial

import numpy as np
import pytest
from penrose import Board, Game, Tiling, Timeout, analyze_many, autoplay, deal, deal_many, puzzle
from penrose._core import Cancel
from penrose._tiling import measure

MOST = 2_000_000
# A round board would be built before the stop comes.
WIDE = (2, 1)
# Processor seconds, which other programs do not add to. Each call would take many times as long.
PROMPTLY = 1.0


def small_save(folder):
    path = folder / "game.json"
    Game(Tiling("p3", 30, shape=WIDE), 3).save(path)
    save = json.loads(path.read_text())
    save["tiling"] |= {"name": "spectre", "tiles": MOST}
    path.write_text(json.dumps(save))
    return path


def squares():
    corners = np.indices((1000, 1000)).reshape(2, -1, 1).transpose(1, 2, 0)
    return corners + np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def hopeless(call, *count, **options):
    return partial(
        call, Tiling.grid(30, 16), 200, *count, method="uniform", timeout=None, **options
    )


def many_boards():
    return deal_many(Tiling.grid(100, 100), 2000, 1, logic="deep", seed=1)[[0] * 12_000]


def many_labels(_):
    board = deal(Tiling.grid(100, 100), 2000, no_guess=False, seed=1)
    is_shown = (np.random.default_rng(1).random(10_000) < 0.15) & ~board.mines
    view = np.where(is_shown, board.clues.astype(np.int8), -1)
    return partial(
        analyze_many, board.tiling, np.broadcast_to(view, (3000, 10_000)), 2000, threads=2
    )


CALLS = {
    "hat": lambda _: partial(Tiling, "hat", MOST, shape=WIDE),
    "voronoi": lambda _: partial(Tiling, "voronoi", MOST, seed=1),
    "save": lambda folder: partial(Game.load, small_save(folder)),
    "deal": lambda _: hopeless(deal),
    "puzzle": lambda _: partial(puzzle, Tiling.grid(400, 400), 30_000, timeout=None),
    "dense": lambda _: partial(puzzle, Tiling("p3", 200), 66, stalls=150, timeout=None),
    "batch": lambda _: hopeless(deal_many, 8, threads=2),
    "views": lambda _: partial(many_boards().views, threads=2),
    "solutions": lambda _: partial(many_boards().solve, threads=2),
    "labels": many_labels,
    "games": lambda _: partial(
        autoplay, deal_many(Tiling.grid(30, 16), 99, 20_000, no_guess=False), threads=2
    ),
}


def stopped(call, stop, after):
    """The processor time from the stop until a little after the call has ended."""
    stopped_at = []

    def stop_now():
        stopped_at.append(time.process_time())
        stop()

    timer = threading.Timer(after, stop_now)
    timer.start()
    try:
        with pytest.raises((Timeout, KeyboardInterrupt)) as caught:
            call()
    finally:
        timer.cancel()
    ended_at = time.process_time()
    time.sleep(0.1)
    assert time.process_time() - ended_at < 0.05, "the work goes on"
    assert ended_at - stopped_at[0] < PROMPTLY
    return caught.type


@pytest.mark.slow
@pytest.mark.parametrize("name", CALLS)
def test_cancel(name, tmp_path):
    """Later in the work than Ctrl-C, which takes the same way."""
    cancel = Cancel()
    assert stopped(partial(cancel.run, CALLS[name](tmp_path)), cancel.set, 0.7) is Timeout


@pytest.mark.parametrize("name", CALLS)
def test_ctrl_c(name, tmp_path):
    ctrl_c = partial(signal.raise_signal, signal.SIGINT)
    assert stopped(CALLS[name](tmp_path), ctrl_c, 0.1) is KeyboardInterrupt


@pytest.mark.slow
def test_every_other_long_call_heeds_a_cancel(tmp_path):
    tiling = Tiling("p3", MOST)
    boards = deal_many(tiling, 1000, 40, no_guess=False, seed=1)
    board, cancel = boards[0], Cancel()
    cancel.set()
    for call in (
        partial(Tiling, "hat", MOST),
        partial(Tiling, "hat", MOST, patch=1),
        partial(Tiling.from_polygons, squares()),
        partial(Board.from_code, board.code),
        partial(measure, tiling),
        partial(boards.save, tmp_path / "b.npz"),
        partial(board.to_svg, solution=True),
        tiling.to_svg,
    ):
        with pytest.raises(Timeout, match="canceled"):
            cancel.run(call)
    assert not any(tmp_path.iterdir())


def test_a_cancel_holds_only_within_its_run():
    cancel = Cancel()
    cancel.set()
    with pytest.raises(Timeout):
        cancel.run(hopeless(deal))
    assert len(Tiling("hat", 50_000)) == 50_000
