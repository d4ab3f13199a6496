"""`analyze` and `explain` with `mines=None`, beside a SAT solver."""

import pickle

import numpy as np
import pytest
from oracles.reasoning import sat_without_counter
from penrose import Tiling, Timeout, analyze, analyze_many, best_move, explain, read_position

from logic.boards import peeked, scattered

GRID, VIEW = Tiling.grid(3, 3), [-1, -1, -1, -1, -1, -1, 1, 2, 1]


@pytest.mark.parametrize("tiling", [Tiling.grid(8, 6), Tiling("p3", 50)], ids=repr)
def test_it_tells_just_what_the_clues_decide(tiling):
    proofs = 0
    for board in scattered(tiling, 12, 20):
        position = peeked(board, 0.4)
        verdicts = sat_without_counter(position.constraints())
        found = analyze(tiling, position.view, None)
        expected = [
            verdicts.get(it, np.nan if it in position.hidden else 0) for it in range(len(tiling))
        ]
        np.testing.assert_array_equal(found.probabilities, expected)
        assert found.safe.tolist() == sorted(tile for tile in verdicts if not verdicts[tile])
        assert found.mined.tolist() == sorted(tile for tile in verdicts if verdicts[tile])
        steps, known = explain(tiling, position.view, None), set()
        assert bool(steps) == bool(len(found.safe))
        for step in steps:
            safe, mined = step.safe.tolist(), step.mined.tolist()
            assert not step.uses_counter and position.follows(step.clues, known, safe, mined)
            known |= set(mined)
        proofs += bool(steps)
    assert proofs > 5


def test_a_position_that_was_read_goes_straight_in():
    found = analyze(*read_position("???\n???\n121")[:3])
    assert (found.safe.tolist(), found.mined.tolist()) == ([4], [3, 5])


def test_what_needs_a_count_is_refused():
    found = pickle.loads(pickle.dumps(analyze(GRID, VIEW, None)))
    for call in (
        lambda: found.log_layouts,
        lambda: found.sample(1),
        lambda: found.clue_probabilities(0),
    ):
        with pytest.raises(ValueError, match="without a total"):
            call()
    for call, view in ((best_move, VIEW), (analyze_many, [VIEW])):
        with pytest.raises(TypeError, match="mines"):
            call(GRID, view, None)


@pytest.mark.parametrize("call", [analyze, explain])
def test_a_contradiction_or_a_timeout_gives_no_partial_answer(call):
    with pytest.raises(ValueError, match="no layout fits"):
        call(GRID, [*VIEW[:6], 0, 3, 0], None)
    with pytest.raises(Timeout):
        call(GRID, VIEW, None, timeout=0)
