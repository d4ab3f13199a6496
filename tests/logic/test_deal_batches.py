"""A batch can be split, sent to other processes and watched."""

import pickle
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from cases import VARIED
from penrose import Tiling, deal_many

GRID = Tiling.grid(9, 9)


@pytest.mark.parametrize("first", [0, 2**32 - 20, 2**62])
@pytest.mark.parametrize("method", ["repair", "uniform"])
def test_uneven_shards_on_any_threads_add_up_to_the_batch(method, first):
    options = {"start": "random", "method": method, "seed": 5}
    whole = deal_many(GRID, 14, 200, first=first, threads=1, **options)
    shards = [
        deal_many(GRID, 14, end - begin, first=first + begin, threads=threads, **options)
        for begin, end, threads in [(0, 1, 4), (1, 1, 2), (1, 68, 3), (68, 200, 7)]
    ]
    assert [board for shard in shards for board in shard] == list(whole)
    assert len(np.unique(whole.mines, axis=0)) == 200


def test_the_stream_does_not_repeat_after_32_bits():
    near, far = (deal_many(GRID, 14, 1, first=first, seed=5)[0] for first in (0, 2**32))
    assert near != far


@pytest.mark.parametrize("tiling", [GRID, Tiling("voronoi", 80, seed=9)], ids=str)
def test_pickles_keep_the_boards_and_the_stream(tiling):
    boards = deal_many(tiling, 5, 12, start="random", seed=3)
    copy, part, board = pickle.loads(pickle.dumps((boards, boards[::5], boards[3])))
    assert (list(copy), list(part), board) == (list(boards), list(boards)[::5], boards[3])
    assert np.array_equal(copy.clues, boards.clues)
    assert not any(array.flags.writeable for array in (copy.mines, copy.starts, copy.clues))
    assert list(deal_many(copy.tiling, 5, 12, start="random", seed=copy.seed)) == list(boards)


def test_a_progress_bar_counts_to_the_end_on_stderr_and_changes_no_board(capsys):
    quiet = deal_many(GRID, 10, 321, first=1000, seed=1)
    assert capsys.readouterr() == ("", "")
    watched = deal_many(GRID, 10, 321, first=1000, seed=1, progress=True)
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "321/321" in printed.err.split("\r")[-1]
    assert list(watched) == list(quiet)


@pytest.mark.posix_only
def test_the_bar_moves_during_a_batch_of_quick_boards_and_ctrl_c_ends_it():
    # The batch would take minutes. Ctrl-C is pressed once the bar shows a count above zero.
    script = r"""if True:
        import io, re, signal, sys
        from penrose import Tiling, deal_many

        class Terminal(io.StringIO):
            is_pressed = False

            def write(self, text):
                if not self.is_pressed and re.search(r" [1-9]\d*/200000", text):
                    self.is_pressed = True  # Only once: the bar writes again as it closes.
                    signal.setitimer(signal.ITIMER_REAL, 0.01)
                return len(text)

        signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.stderr, grid = Terminal(), Tiling.grid(30, 16)
        try:
            deal_many(grid, 110, 200_000, method="uniform", seed=1, threads=2, progress=True)
        except KeyboardInterrupt:
            print("interrupted", len(deal_many(grid, 99, 3, threads=2)))
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=20)
    assert done.stdout == b"interrupted 3\n"


@pytest.mark.parametrize("name", ["grid", *VARIED])
def test_a_large_batch_has_the_boards_that_come_one_at_a_time(name):
    tiling = Tiling.grid(16, 16) if name == "grid" else Tiling(name, 256, seed=1)
    request, options = (tiling, tiling.mines_for("intermediate")), {"seed": 3, "start": "random"}
    # A batch of 20 is too small to be solved in lanes.
    shards = (deal_many(*request, 20, first=first, **options) for first in range(0, 700, 20))
    whole = deal_many(*request, 700, threads=1, **options)
    assert [board for shard in shards for board in shard] == list(whole)


@pytest.mark.parametrize("logic", [None, "single"])
@pytest.mark.parametrize("kind", ["tree", "3.12.12", "dense"])
def test_boards_that_mines_keep_walling_in_are_guess_free_and_alike_in_lanes(kind, logic):
    tiling, mines = {
        "tree": lambda: (Tiling.from_graph(nx.random_labeled_tree(300, seed=1)), 25),
        "3.12.12": lambda: (Tiling("3.12.12", 3000), 825),
        "dense": lambda: (GRID, 45),
    }[kind]()
    whole = deal_many(tiling, mines, 200, seed=1, logic=logic, threads=1)
    assert (whole.mines.sum(axis=1) == mines).all() and all(board.no_guess for board in whole)
    assert list(whole[150:170]) == list(
        deal_many(tiling, mines, 20, first=150, seed=1, logic=logic)
    )


@pytest.mark.parametrize("name", ["3.12.12", "4.6.12", "rhombille", "triakis"])
def test_a_large_board_with_many_pockets_is_dealt(name):
    tiling = Tiling(name, 50_000)
    [board] = deal_many(tiling, tiling.mines_for("expert"), 1, seed=1)
    assert board.no_guess and board.mines.sum() == tiling.mines_for("expert")


@pytest.mark.parametrize("logic", [None, "single", "pair"])
@pytest.mark.parametrize("opening", [True, False])
def test_a_batch_that_starts_on_either_twin_equals_its_boards_dealt_singly(logic, opening):
    tiling = Tiling("triakis", 120)
    options = {"seed": 2, "start": "random", "logic": logic, "opening": opening, "threads": 1}
    singly = [deal_many(tiling, 14, 1, first=index, **options)[0] for index in range(200)]
    assert list(deal_many(tiling, 14, 200, **options)) == singly
