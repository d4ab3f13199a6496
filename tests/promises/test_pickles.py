import io
import pickle
from pathlib import Path

import penrose
import pytest
from penrose import Board, Tiling
from penrose.gym import MinesweeperEnv, MinesweeperVectorEnv

SAMPLE = Path(__file__).parents[1] / "samples" / "objects-v1.pickle"
TILINGS = [
    Tiling("p3", 30),
    Tiling("voronoi", 30, seed=7),
    Tiling.grid(3, 2),
    Tiling.from_polygons([[(0, 0), (1, 0), (0, 1)], [(1, 0), (1, 1), (0, 1)]]),
]


class PublicUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        if module.startswith("penrose"):
            assert module in ("penrose", "penrose.gym") and not name.startswith("_")
            assert "._" not in name
        assert name != "getattr", "this could reach a private method"
        return super().find_class(module, name)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_name_only_what_is_public(protocol):
    boards = penrose.deal_many(Tiling("p3", 80), 9, 2, seed=1)
    solution = penrose.solve(boards[0])
    analysis = penrose.analyze(boards.tiling, solution.view, 9)
    env = MinesweeperEnv()
    env.reset(seed=1)
    results = [solution, boards.solve(), solution.steps, analysis, penrose.Timeout("late")]
    puzzle = penrose.puzzle(TILINGS[0], 6, seed=1)
    values = [*TILINGS, boards, boards[0], *results, env, penrose.deal, puzzle]
    values += [penrose.Game.from_board(boards[0]), MinesweeperVectorEnv(2)]
    copies = PublicUnpickler(io.BytesIO(pickle.dumps(values, protocol))).load()
    assert repr(copies) == repr(values)


def test_the_sample_stays_readable():
    *tilings, board, boards = pickle.loads(SAMPLE.read_bytes())
    assert tilings == TILINGS
    assert board == Board(Tiling.grid(3, 2), [0, 0, 1, 0, 0, 0], 0)
    assert (boards.tiling, boards.seed, boards.starts.tolist()) == (TILINGS[0], 7, [4, 4])
    assert boards.mines.sum(axis=1).tolist() == [3, 3]
    assert not boards.mines.flags.writeable


def test_the_sample_of_a_game_stays_readable():
    game = pickle.loads(SAMPLE.with_name("game-v1.pickle").read_bytes())
    assert game.board == Board(Tiling.grid(3, 2), [0, 0, 1, 0, 0, 0], 0)
    assert game.moves == [("reveal", 0), ("flag", 2)]
    assert game.redo() and game.status == "won"


def test_the_sample_of_a_puzzle_stays_readable():
    puzzle = pickle.loads(SAMPLE.with_name("puzzle-v1.pickle").read_bytes())
    assert (puzzle.tiling, puzzle.counter, puzzle.logic) == (Tiling.grid(3, 2), True, "single")
    assert (puzzle.view.tolist(), puzzle.mines.nonzero()[0].tolist()) == (
        [2, -1, -1, -1, 2, -1],
        [1, 3],
    )


def test_the_sample_of_solutions_stays_readable():
    found = pickle.loads(SAMPLE.with_name("solutions-v1.pickle").read_bytes())
    assert found.solved.tolist() == [True, False] and not found.solved.flags.writeable
    assert {level: it.tolist() for level, it in found.stalls.items()} == {
        "pair": [3, 0],
        "deep": [1, 2],
    }


def test_the_sample_of_a_vector_environment_stays_readable():
    envs = pickle.loads(SAMPLE.with_name("vector-env-v1.pickle").read_bytes())
    assert (envs.num_envs, envs.tiling, envs.mines) == (2, Tiling.grid(4, 2), 2)
    # Both have mines on tiles 2 and 7. The first lacks one move, and the second was just lost.
    assert envs.action_masks()[0].nonzero()[0].tolist() == [2, 3, 7]
    views, rewards, terminated, _, info = envs.step([3, 0])
    assert views[0].tolist() == [0, 1, -1, 2, 0, 1, 2, -1]
    assert (terminated[0], info["is_success"][0], rewards[1]) == (True, True, 0)


def test_a_newer_vector_environment_is_refused():
    envs = MinesweeperVectorEnv(2)
    with pytest.raises(ValueError, match="version 2, and needs a newer penrose"):
        envs.__setstate__(envs.__getstate__() | {"version": 2})
