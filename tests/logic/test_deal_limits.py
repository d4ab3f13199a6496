"""The dealer refuses what cannot be done, and a long search can always be stopped."""

import multiprocessing
import re
import signal
import subprocess
import sys
import threading
import time

import pytest
from penrose import Game, Impossible, Tiling, Timeout, deal, deal_many

GRID = Tiling.grid(9, 9)

# Far above any promised delay, so that a busy machine passes and only a hang fails.
PATIENCE = 3

both_calls = pytest.mark.parametrize(
    "call", [deal, lambda *args, **options: deal_many(*args, 4, **options)], ids=["one", "many"]
)


@pytest.fixture(scope="module")
def hopeless():
    """A tiling and a mine count that keep the search busy for minutes."""
    return Tiling.grid(400, 400), 80_000


@both_calls
@pytest.mark.parametrize(
    ("mines", "options", "error", "message"),
    [
        (73, {}, ValueError, "72"),
        (73, {"no_guess": False}, ValueError, "72"),
        (78, {"start": "random"}, ValueError, "77"),
        (78, {"start": 0}, ValueError, "77"),
        (81, {"opening": False}, ValueError, "81"),
        (-1, {}, ValueError, "-1"),
        (10**30, {}, ValueError, "mines"),
        (10.5, {}, TypeError, "10.5"),
        (10, {"start": 81}, (IndexError, ValueError), "81"),
        (10, {"start": "middle"}, (TypeError, ValueError), "middle"),
        (10, {"seed": -1}, ValueError, "seed"),
        (10, {"timeout": -1}, ValueError, "timeout"),
        (10, {"timeout": float("nan")}, ValueError, "timeout"),
    ],
    ids=str,
)
def test_impossible_requests_are_refused(call, mines, options, error, message):
    with pytest.raises(error, match=message):
        call(GRID, mines, **options)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"count": -1}, ValueError),
        ({"count": 10**14}, (MemoryError, ValueError)),
        ({"count": 1, "first": -1}, ValueError),
        ({"count": 1, "threads": 0}, ValueError),
    ],
    ids=str,
)
def test_impossible_batches_are_refused(options, error):
    with pytest.raises(error):
        deal_many(GRID, 10, **options)


def test_a_name_is_not_a_tiling():
    with pytest.raises(TypeError, match="p3"):
        deal("p3", 10)


@both_calls
def test_no_board_is_returned_when_every_layout_has_a_coin_flip(call):
    # The tiles of a row look alike to every clue, so an odd count needs a coin flip or a mine
    # beside the first click, whose clue then decides nothing. No check of parity foresees this.
    with pytest.raises(Impossible, match="no guess-free board"):
        call(Tiling.grid(2, 6), 7, opening=False, start=4, timeout=None)
    # With too many layouts to try them all, it searches until its time is up.
    with pytest.raises(Timeout, match="ran out of time"):
        call(Tiling.grid(2, 40), 7, opening=False, start=40, timeout=0.2)


@both_calls
def test_timeout_comes_on_time(call, hopeless):
    # Not `monotonic`, whose ticks on Windows are coarser than those of Rust's clock.
    began = time.perf_counter()
    with pytest.raises(Timeout) as caught:
        call(*hopeless, seed=1, timeout=0.2)
    assert 0.2 <= time.perf_counter() - began < PATIENCE
    assert isinstance(caught.value, TimeoutError)


@pytest.mark.parametrize(
    ("mines", "options", "advice"),
    [
        (1000, {}, "try fewer mines"),
        (1000, {"logic": "pair", "stalls": 3}, "try fewer mines"),
        (1000, {"method": "uniform"}, "try the repair method, fewer mines"),
        (1, {"logic": "deep"}, "no guess-free board that it found needs deep logic"),
    ],
)
def test_a_timeout_says_what_would_help(mines, options, advice):
    with pytest.raises(Timeout, match=f"ran out of time after 0.1 s; {advice}"):
        deal(Tiling("3.12.12", 2000), mines, seed=1, timeout=0.1, **options)


def test_a_timeout_names_the_most_stalls_that_were_reached():
    grid = Tiling.grid(9, 9)
    with pytest.raises(Timeout, match="try fewer stalls") as caught:
        deal(grid, 10, logic="pair", stalls=70, seed=1, timeout=0.2)
    reached = int(re.search(r"at most (\d+) pair stalls", str(caught.value))[1])
    assert 3 < reached < 30


def test_a_game_whose_deal_times_out_stays_ready(hopeless):
    game = Game(*hopeless, seed=1, timeout=0.05)
    game.flag(0)
    with pytest.raises(Timeout):
        game.reveal(80_200)
    assert (game.status, game.board, list(game.moves)) == ("ready", None, [("flag", 0)])
    assert (game.view == -1).all()


@both_calls
def test_other_threads_run_during_a_search_and_ctrl_c_ends_it(call, hopeless):
    # The timer's thread can only send the signal if the search has released the GIL.
    ctrl_c = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    began = time.perf_counter()
    try:
        with pytest.raises(KeyboardInterrupt):
            ctrl_c.start()
            call(*hopeless, seed=1, timeout=2 * PATIENCE)
    finally:
        ctrl_c.cancel()
        signal.signal(signal.SIGINT, handler)
    assert time.perf_counter() - began < PATIENCE


def deal_on_two_threads():
    return deal_many(GRID, 10, 2000, seed=1, threads=2).mines.tobytes()


@pytest.mark.posix_only
def test_a_forked_child_can_deal_after_its_parent():
    in_parent = deal_on_two_threads()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(deal_on_two_threads).get(timeout=30) == in_parent


def test_ctrl_c_ends_the_wait_for_a_large_tiling():
    script = """if True:
        import penrose, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        print(flush=True)
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        try:
            penrose.Tiling("voronoi", 2_000_000)
        except KeyboardInterrupt:
            print("interrupted")
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()  # Python's own start does not count.
        process.wait(PATIENCE)
        assert process.stdout.read().strip() == b"interrupted"


def test_an_odd_count_is_refused_where_every_tile_has_a_twin():
    tiling = Tiling("triakis", 480)
    with pytest.raises(ValueError, match="even number of mines, not 39"):
        deal(tiling, 39)
    assert deal(tiling, 39, no_guess=False).mines.sum() == 39
    assert deal(tiling, 40, seed=1).no_guess
