"""The native vector environment, against Gymnasium's `SyncVectorEnv` of single ones."""

import copy
import os
import pickle
import signal
import threading
import time

import gymnasium
import numpy as np
import penrose
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers
from penrose import Board, Tiling
from penrose.gym import MinesweeperVectorEnv

ID = "penrose/Minesweeper-v1"
GAMES = 6
GRID = Tiling.grid(5, 4)
PLAIN = {"tiling": GRID, "mines": 3, "no_guess": False, "opening": False, "start": "random"}
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def pair(mode=AutoresetMode.NEXT_STEP, **arguments):
    native = gymnasium.make_vec(ID, GAMES, autoreset_mode=mode, **arguments)
    assert isinstance(native, MinesweeperVectorEnv)
    return native, gymnasium.make_vec(ID, GAMES, "sync", {"autoreset_mode": mode}, **arguments)


def alike(envs, call):
    first, second = map(call, envs)
    assert data_equivalence(first, second, exact=True)
    return first


def play_alike(envs, steps=60):
    """Makes random moves, a few on revealed tiles, and counts the wins, endings and truncations."""
    random, counts = np.random.default_rng(1), np.zeros(3, int)
    tiles = envs[0].unwrapped.single_action_space.n
    for _ in range(steps):
        odds = envs[0].unwrapped.action_masks() + 0.2
        actions = (odds * random.random((GAMES, tiles))).argmax(axis=1)
        _, rewards, ended, cut, _ = alike(envs, lambda it, actions=actions: it.step(actions))
        counts += (rewards > 1).sum(), ended.sum(), cut.sum()
        over = ended | cut
        if envs[0].metadata["autoreset_mode"] is AutoresetMode.DISABLED and over.any():
            alike(envs, lambda it, over=over: it.reset(options={"reset_mask": over}))
    return counts


@pytest.mark.parametrize("limit", [None, 3])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_plays_as_single_environments_do(mode, limit):
    envs = pair(mode, max_episode_steps=limit, **PLAIN)
    for name in ("observation", "action", "single_observation", "single_action"):
        assert getattr(envs[0], f"{name}_space") == getattr(envs[1], f"{name}_space")
    assert envs[0].metadata == envs[1].metadata
    alike(envs, lambda it: it.reset(seed=5))
    wins, endings, truncations = play_alike(envs, 150)
    assert 0 < wins < endings and bool(truncations) == bool(limit)


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"tiling": "voronoi", "tiles": 300, "level": "expert", "start": "random"},
        {"tiling": "hat", "level": "intermediate", "logic": "pair", "start": 3},
        {"tiling": GRID, "mines": 2, "opening": False},
        {"tiling": GRID, "mines": 15, "no_guess": False, "start": "random"},
        {"tiling": Tiling.from_graph([[0, 0, 0, 1, 1, 2], [1, 2, 3, 2, 3, 3]]), "mines": 2}
        | {"no_guess": False},
        # The first click clears every board.
        {"tiling": Tiling.grid(3, 4), "mines": 3, "start": 4},
    ],
)
def test_any_boards_are_dealt_alike(arguments):
    envs = pair(**arguments)
    alike(envs, lambda it: it.reset(seed=2**64 - GAMES))
    assert play_alike(envs, 40)[1] > GAMES


def test_seeds_masks_and_boards_are_taken_alike():
    envs = pair(render_mode="ansi", **PLAIN)
    board = penrose.deal(GRID, 5, seed=1)
    some = np.arange(GAMES) % 2 == 0
    for seed, options in [
        ([9, 9, 0, 4, 2**63, 1], {}),
        (None, {}),
        ([None, 3, None, None, 8, None], {}),
        (7, {"reset_mask": some}),
        (None, {"board": board}),
        (3, {"board": board, "reset_mask": ~some}),
    ]:
        alike(envs, lambda it, seed=seed, given=options: it.reset(seed=seed, options={**given}))
        play_alike(envs, 7)
        alike(envs, lambda it: it.render())
    assert (envs[0].reset(options={"board": board})[0] == penrose.Game.from_board(board).view).all()
    assert data_equivalence(envs[0].reset(seed=np.arange(GAMES)), envs[0].reset(seed=np.int8(0)))


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_has_the_attributes_that_wrappers_read(mode):
    envs = native, sync = pair(mode, render_mode="ansi", **PLAIN)
    offered = {name for name in dir(sync) if not name.startswith("_")}
    assert offered - set(dir(native)) == {"envs", "env_fns"}
    for name in ("autoreset_mode", "copy", "observation_mode", "closed"):
        assert getattr(native, name) == getattr(sync, name)
    assert native.get_attr("mines") == (3,) * GAMES
    alike(envs, lambda it: it.reset(seed=1))
    given = {"board": penrose.deal(GRID, 5, seed=1), "reset_mask": np.arange(GAMES) == 2}
    for each in envs:
        each.reset(options={**given})
        each.set_attr("label", list("abcdef"))
    for name in ("action_masks", "render", "mines", "tiling", "edge_index", "label"):
        alike(envs, lambda it, name=name: it.call(name))
    for call in (lambda: native.call("reset"), lambda: native.set_attr("render_mode", None)):
        with pytest.raises(AttributeError, match='vectorization_mode="sync"'):
            call()
    with pytest.raises(ValueError, match="6 in all, not 2"):
        native.set_attr("label", [1, 2])


def test_unseeded_games_differ():
    views = [gymnasium.make_vec(ID, 4, level="expert").reset()[0] for _ in range(2)]
    assert len(np.unique(np.concatenate(views), axis=0)) == 8


@pytest.mark.parametrize(
    ("wrap", "mode"),
    [
        (wrappers.NormalizeReward, "NextStep"),
        (wrappers.NormalizeReward, "SameStep"),
        (wrappers.DictInfoToList, "NextStep"),
        (wrappers.DictInfoToList, "SameStep"),
        (wrappers.FlattenObservation, "NextStep"),
        (lambda envs: wrappers.DtypeObservation(envs, np.float32), "NextStep"),
        (lambda envs: wrappers.ClipReward(envs, 0, 1), "SameStep"),
    ],
)
def test_wrappers_see_no_difference(wrap, mode):
    envs = [*map(wrap, pair(mode, **PLAIN))]
    alike(envs, lambda it: it.reset(seed=1))
    assert play_alike(envs, 20)[1]


def test_episodes_are_recorded_and_observations_normalized_alike():
    envs = [
        wrappers.RecordEpisodeStatistics(wrappers.NormalizeObservation(it)) for it in pair(**PLAIN)
    ]
    alike(envs, lambda it: it.reset(seed=1))
    for tile in range(20):
        alike(envs, lambda it, tile=tile: it.step(np.full(GAMES, tile))[:4])
    assert len(alike(envs, lambda it: [*it.return_queue, *it.length_queue])) > 2 * GAMES


@pytest.mark.parametrize("render_mode", ["rgb_array", None])
def test_it_renders_alike(render_mode):
    envs = pair(render_mode=render_mode, **PLAIN)
    alike(envs, lambda it: it.reset(seed=1))
    assert play_alike(envs, 5)[1]
    assert len(alike(envs, lambda it: it.render())) == GAMES


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_copy_plays_on_alike_and_apart(clone, mode):
    native, sync = pair(mode, max_episode_steps=4, render_mode="ansi", **PLAIN)
    envs = clone(native), sync
    alike(envs, lambda it: it.reset(seed=1))
    for _ in range(8):
        play_alike(envs, 3)
        original, envs = envs[0], (clone(envs[0]), sync)
        original.reset()
        alike(envs, lambda it: it.render())


def test_results_are_the_callers_own():
    envs = gymnasium.make_vec(ID, GAMES, **PLAIN)
    views, info = envs.reset(seed=1)
    kept = copy.deepcopy((views, info))
    envs.step(info["action_mask"].argmax(axis=1))
    assert data_equivalence((views, info), kept)
    assert not np.shares_memory(info["_action_mask"], info["_is_success"])


def test_a_refused_call_changes_no_game():
    envs = native, _ = pair(**PLAIN)
    with pytest.raises(ResetNeeded):
        native.step([0] * GAMES)
    alike(envs, lambda it: it.reset(seed=1))
    for actions, error, complaint in [
        ([0, 1, 2, 3, 4, 20], IndexError, "game 5 must be from 0 to 19, not 20"),
        ([0, 1, 2, -1, 4, 5], IndexError, "game 3 .* not -1"),
        ([0, 1, 2, 3, 4, 2**70], TypeError, "integers"),
        (np.ones(GAMES), TypeError, "integers"),
        (np.ones(GAMES, bool), TypeError, "integers"),
        ([1, 2], ValueError, r"shape \(6,\)"),
        (3, ValueError, r"shape \(6,\)"),
    ]:
        with pytest.raises(error, match=complaint):
            native.step(actions)
    for arguments, error, complaint in [
        ({"seed": [1, 2]}, ValueError, "6 seeds"),
        ({"seed": [1, 2, 3, 4, 5, -1]}, ValueError, "seed"),
        ({"seed": 1.5}, TypeError, "seed"),
        ({"seed": "123456"}, TypeError, "seed"),
        ({"seed": 3, "options": {"reset_mask": [True]}}, ValueError, "reset_mask"),
        ({"seed": 3, "options": {"board": "code"}}, TypeError, "Board"),
        ({"options": {"board": penrose.deal(Tiling.grid(4, 5), 3)}}, ValueError, "must be on"),
        ({"options": ["board"]}, TypeError, "options"),
    ]:
        with pytest.raises(error, match=complaint):
            native.reset(**arguments)
    assert play_alike(envs, 10)[1]


def test_an_ended_game_ignores_its_action_or_awaits_a_reset():
    board = Board(GRID, np.arange(20) == 1, 0)
    native, disabled = (pair(mode, **PLAIN)[0] for mode in ("NextStep", "Disabled"))
    for envs in (native, disabled):
        envs.reset(options={"board": board})
        _, rewards, ended, _, _ = envs.step([5, 1, 0, 5, 5, 5])
        assert rewards.tolist() == [1 / 19, -1, -1, 1 / 19, 1 / 19, 1 / 19]
        assert ended.tolist() == (rewards < 0).tolist()
    assert not native.step([6, -1, -1, 6, 6, 6])[2].any()
    with pytest.raises(ResetNeeded, match="game 1"):
        disabled.step([0] * GAMES)


def test_an_unknown_option_gives_a_warning():
    with pytest.warns(UserWarning, match="bord.*reset_mask") as warned:
        gymnasium.make_vec(ID, 2).reset(options={"bord": None})
    assert warned[0].filename == __file__


@pytest.mark.parametrize(
    ("arguments", "error", "complaint"),
    [
        ({"num_envs": 0}, ValueError, "num_envs"),
        ({"num_envs": 10**12}, MemoryError, "num_envs"),
        ({"max_episode_steps": 0}, ValueError, "max_episode_steps"),
        ({"autoreset_mode": "next"}, ValueError, "NextStep"),
        ({"autoreset_mode": None}, TypeError, "autoreset_mode"),
        ({"logic": "depe"}, ValueError, "deep"),
        ({"color": 1}, TypeError, "color"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, error, complaint):
    with pytest.raises(error, match=complaint):
        gymnasium.make_vec(ID, **arguments)


@pytest.mark.posix_only
def test_ctrl_c_from_another_thread_takes_the_step_back():
    line = Tiling.from_graph([range(599), range(1, 600)])
    # Logic cannot pass a mine on a line, so this deal runs until it is stopped.
    envs = MinesweeperVectorEnv(2, autoreset_mode="SameStep", tiling=line, mines=200)
    before, _ = envs.reset(options={"board": Board(line, np.arange(600) == 10, 0)})
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        envs.step([11, 10])
    assert time.monotonic() - began < 4
    views, rewards, ended, _, _ = envs.step([11, 11])
    assert np.count_nonzero(views != before) == 2 and not ended.any()
    assert rewards.tolist() == [1 / 599, 1 / 599]
