"""Batches from arrays, joined, and played in the environments."""

import pickle

import gymnasium
import numpy as np
import pytest
from penrose import Boards, Game, Tiling, deal_many, solve

GRID = Tiling.grid(6, 5)
DEALT = deal_many(GRID, 5, 6, seed=1, start="random")
NAME = "penrose/Minesweeper-v1"


def test_arrays_make_a_batch_of_their_own(tmp_path):
    mines, starts = DEALT.mines.astype(float).reshape(6, 5, 6), DEALT.starts.copy()
    boards = Boards(GRID, mines, starts)
    mines[:], starts[:] = 1, 0
    assert list(boards) == list(DEALT) == list(Boards(GRID, DEALT.mines.tolist(), DEALT.starts))
    assert boards.seed is None and not boards.mines.flags.writeable
    assert boards.solve() == DEALT.solve() and len(Boards(GRID, [], [])) == 0
    for name in ("a.npz", "a.jsonl"):
        boards.save(tmp_path / name)
        assert list(Boards.load(tmp_path / name)) == list(DEALT)
    assert list(pickle.loads(pickle.dumps(boards))) == list(DEALT)


def test_batches_and_boards_are_joined_in_order():
    other = deal_many(GRID, 7, 3, seed=2)
    joined = Boards.concat(iter([DEALT[::2], other[0], DEALT[:0], other]))
    assert list(joined) == [*DEALT[::2], other[0], *other] and joined.seed is None
    assert list(joined[joined.mines.sum(axis=1) == 7]) == [other[0], *other]


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (
            lambda: Boards(GRID, DEALT.mines[:, 1:], DEALT.starts),
            ValueError,
            "mines must have shape",
        ),
        (lambda: Boards(GRID, DEALT.mines, DEALT.starts[1:]), ValueError, "starts must have shape"),
        (lambda: Boards(GRID, DEALT.mines * 2, DEALT.starts), ValueError, "from 0 to 1"),
        (lambda: Boards(GRID, DEALT.mines, [30] * 6), ValueError, "from 0 to 29"),
        (
            lambda: Boards(GRID, DEALT.mines, DEALT.mines.argmax(1)),
            ValueError,
            "board 0: its start",
        ),
        (lambda: Boards.concat([]), ValueError, "nothing to join"),
        (lambda: Boards.concat([DEALT, 3]), TypeError, "not 3"),
        (lambda: Boards.concat([DEALT, deal_many(Tiling.grid(5, 6), 5, 1)]), ValueError, "item 1"),
        (lambda: gymnasium.make(NAME, boards=DEALT[:0]), ValueError, "at least one"),
        (lambda: gymnasium.make(NAME, boards=DEALT, mines=3), ValueError, "mines cannot be used"),
        (lambda: gymnasium.make(NAME, boards=DEALT, tiling="hat"), ValueError, "leave out tiling"),
        (lambda: gymnasium.make(NAME, boards=list(DEALT)), TypeError, "must be a Boards"),
        (lambda: gymnasium.make(NAME, stalls=3), ValueError, "need a logic level"),
    ],
)
def test_what_does_not_fit_is_refused(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_episodes_are_drawn_from_the_batch():
    boards = Boards.concat([DEALT, deal_many(GRID, 7, 2, seed=2)])
    env, met = gymnasium.make(NAME, boards=boards).unwrapped, set()
    for seed in range(60):
        view, _ = env.reset(seed=seed)
        met.add(board := env._game.board)
        assert np.array_equal(view, Game.from_board(board).view) and env.mines == board.mines.sum()
    assert met == set(boards)


def test_episodes_have_their_stalls():
    env = gymnasium.make(NAME, logic="pair", stalls=6).unwrapped
    for seed in range(5):
        env.reset(seed=seed)
        assert solve(env._game.board).stalls["pair"] >= 6


@pytest.mark.parametrize("options", [{"boards": DEALT}, {"logic": "pair", "stalls": 4}])
def test_the_vector_environment_plays_them_as_single_ones_do(options):
    envs = [gymnasium.make_vec(NAME, 5, mode, **options) for mode in ("vector_entry_point", "sync")]
    rng = np.random.default_rng(1)
    assert np.array_equal(*(env.reset(seed=3)[0] for env in envs))
    for step in range(30):
        if step == 15:
            envs[0] = pickle.loads(pickle.dumps(envs[0]))
        actions = rng.integers(30, size=5)
        for ours, theirs in zip(*(env.step(actions)[:4] for env in envs), strict=True):
            assert np.array_equal(ours, theirs)
