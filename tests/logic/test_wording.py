"""Every step has an argument that holds, and its words say what the argument says."""

import copy
import dataclasses
import pickle
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from oracles.arguments import Reader, form_of
from oracles.position import Position
from penrose import Game, Step, Tiling, analyze, explain, solve
from penrose._reasoning import argument_of, explain_tile
from penrose._spec import GameSpec

from logic.boards import scattered, walk

STORED = Path(__file__).parents[1] / "samples" / "steps-v1.pickle"
TILINGS = ["p3", "4.4.4.4", "6.6.6", "p2", "cairo", "3.4.6.4", "ammann-beenker", "hat"]


def fiendish(name, seed):
    tiling = Tiling(name, 480)
    game = Game(tiling, tiling.mines_for("expert"), seed=seed, timeout=None)
    return GameSpec.of(game, difficulty="fiendish").deal(game, tiling.center_tile)


def deep_moments(count):
    """So many deep steps or a few more, each after its position and the mines known in it."""
    found, seed = [], 0
    while len(found) < count:
        board, seed = fiendish(TILINGS[seed % len(TILINGS)], seed), seed + 1
        found += walk(board, solve(board).steps, "deep")
    return found


@pytest.fixture(scope="module")
def moments():
    return deep_moments(400)


def form_checked(position, known, step, phrases=None):
    form = form_of(argument_of(step))
    return form if form == "trial" else Reader(position, known, step, phrases).check()


def check_forms(forms):
    assert forms["trial"] <= 0.05 * forms.total(), forms
    assert {"follows", "suppose"} <= set(forms), forms


@pytest.mark.slow
def test_deep_steps_are_argued(moments):
    check_forms(Counter(form_checked(*moment) for moment in moments))


@pytest.mark.slow
def test_hints_at_deep_stalls_are_argued_in_small_steps(moments):
    forms, sizes = Counter(), Counter()
    for position, _, _ in moments:
        known = set()
        for step in explain(*position.arguments):
            if step.logic == "deep":
                forms[form_checked(position, known, step)] += 1
                sizes[len(step.clues) + step.uses_counter] += 1
            known |= set(step.mined.tolist())
    check_forms(forms)
    assert sum(count for size, count in sizes.items() if size > 5) <= 0.01 * sizes.total(), sizes


@pytest.mark.slow
def test_every_step_of_a_small_board_holds_and_says_so():
    phrases, levels = set(), Counter()
    for tiling in (Tiling("p3", 48), Tiling("6.6.6", 36), Tiling.grid(6, 5)):
        for board in scattered(tiling, tiling.mines_for("expert"), 200):
            for position, known, step in walk(board, solve(board).steps):
                form = form_checked(position, known, step, phrases)
                assert form == "follows" or step.logic == "deep"
                levels[step.logic, min(len(step.clues) + step.uses_counter, 3)] += 1
    assert set(levels) == {("single", 1), ("pair", 2), ("deep", 3)}
    assert len(phrases) == 8


@pytest.mark.slow
def test_a_case_that_cannot_be_is_refuted_first(moments):
    """The proof of one given tile cannot turn to an easier one, and so meets the other forms."""
    openings = Counter()
    for position, _, _ in moments[:60]:
        for tile in analyze(*position.arguments).safe[:3].tolist():
            known = set()
            for step in explain_tile(*position.arguments, tile, 5.0):
                if form_checked(position, known, step) != "trial":
                    openings[argument_of(step)[0]["kind"], argument_of(step)[-1]["kind"]] += 1
                known |= set(step.mined.tolist())
    assert openings["suppose", "follows"] > 0, openings


def test_a_clue_may_count_twice():
    """Each tile around the middle clue touches two of the three clues beside it."""
    turn, third = np.exp(1j * np.pi / 3), np.exp(2j * np.pi / 3)
    fan = [1 + (2 * turn - 1) / turn**count for count in range(4)]
    side = [
        [1, 2 * turn, third],
        *([1, *fan[count : count + 2]] for count in range(3)),
        [turn * corner for corner in (2, 3 - 0.3j, 3 + 0.3j)],
        [turn * corner for corner in (4, 3 + 0.3j, 3 - 0.3j)],
    ]
    triangles = [
        third ** np.arange(3),
        *(np.array(each) * third**k for k in range(3) for each in side),
    ]
    tiling = Tiling.from_polygons([np.column_stack([each.real, each.imag]) for each in triangles])
    position = Position(tiling, [3, *[2, -1, -1, -1, -1, -1] * 3], 4)
    (step,) = explain(*position.arguments)
    assert step.safe.tolist() == [5, 11, 17] and "A (3) counted twice" in step.text
    assert form_checked(position, set(), step) == "follows"


@pytest.mark.slow
def test_an_argument_with_a_line_missing_is_caught(moments):
    for position, known, step in moments[:200]:
        lines = argument_of(step)
        for index in range(len(lines) - 1):
            fewer = lines[:index] + lines[index + 1 :]
            claim = dataclasses.replace(step, text=" ".join(line["text"] for line in fewer))
            with pytest.raises((AssertionError, KeyError, ValueError)):
                Reader(position, known, claim).check(fewer)


def one_two_one():
    return explain(Tiling.grid(3, 2), [-1, -1, -1, 1, 2, 1], 2)


def test_the_two_wordings_of_a_step():
    step = one_two_one()[0]
    assert step.clues.tolist() == [4, 5]
    assert step.text == (
        "A (2) needs two mines, and B (1) has room for only one on the tiles that they share."
        " So the other tile of A is a mine."
    )
    assert step.describe("abcdef".__getitem__) == (
        "The 2 at e needs two mines, and the 1 at f has room for only one on the tiles (b and c)"
        " that they share. So the other tile (a) of the 2 at e is a mine."
    )


@pytest.mark.slow
def test_names_stay_text_and_are_given_plain_numbers(moments):
    def name(tile):
        assert type(tile) is int
        return rf"<{tile} {{0}} \1 %s>"

    for _, _, step in moments[:100]:
        words = step.describe(name)
        assert re.sub(r"<(\d+) \{0\} \\1 %s>", r"\1", words) == step.describe()
        assert {*step.safe, *step.mined, *step.clues} <= {*map(int, re.findall(r"<(\d+)", words))}
        assert not re.search(r"marked|outlined|that tile|\b[A-Z]\b", words)
    with pytest.raises(TypeError, match="name must be a function"):
        step.describe("A1")


def test_steps_are_values():
    steps = one_two_one()
    assert steps == one_two_one() and steps[0] != steps[-1] and steps[0] != steps[0].text
    assert len({*steps, *one_two_one()}) == len(steps)
    for twin in (pickle.loads(pickle.dumps(steps, 2)), copy.deepcopy(steps)):
        assert twin == steps and twin[0].describe() == steps[0].describe()
        assert not twin[0].safe.flags.writeable


def test_a_step_made_by_hand_or_pickled_without_an_argument_still_describes_itself():
    made = Step(np.array([1]), np.array([], int), np.array([3, 4]), False, "Look {1}.")
    assert made.logic == "pair"
    assert made.describe("abcde".__getitem__) == "Look {1}. Safe: b. Clues: d, e."
    assert Step(*dataclasses.astuple(one_two_one()[0])) == one_two_one()[0]
    (stored,) = pickle.loads(STORED.read_bytes())
    assert (stored.logic, stored.describe()) == (
        "single",
        f"{stored.text} Safe: 1, 2, 3. Clues: 0.",
    )
    assert stored in {copy.copy(stored)}
