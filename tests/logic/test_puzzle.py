"""Puzzles for paper: one solution, an exact level and, short of deep logic, no spare clue."""

import copy
import pickle
import pickletools
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from cases import in_turn
from oracles import puzzles as oracle
from penrose import Impossible, Tiling, Timeout, puzzle

LEVELS = ["single", "pair", "deep"]
SVG = "{http://www.w3.org/2000/svg}"
P3 = Tiling("p3", 60)

with_and_without_counter = pytest.mark.parametrize("counter", [True, False])


def bricks(columns, rows):
    corners = np.array([(0, 0), (2, 0), (2, 1), (0, 1)])
    places = [(2 * x + y % 2, y) for y in range(rows) for x in range(columns)]
    return Tiling.from_polygons([corners + place for place in places])


def check(tiling, mines, logic, counter, seed=1):
    made = puzzle(tiling, mines, logic=logic, counter=counter, seed=seed, timeout=60)
    assert (made.tiling, made.logic, made.counter) == (tiling, logic, counter)
    assert made.mines.sum() == mines and (made.view[made.mines] == -1).all()
    around, view, total = oracle.neighbors(tiling), made.view.tolist(), mines if counter else None
    assert oracle.is_the_only_layout(around, view, total, made.mines.tolist())
    assert oracle.least_level(around, view, total) == logic
    for tile in np.flatnonzero(made.view >= 0) if logic != "deep" else ():
        assert not oracle.suffices(logic, around, [*view[:tile], -1, *view[tile + 1 :]], total)


@pytest.mark.parametrize("name", Tiling.names())
def test_every_tiling_has_puzzles_of_every_level(name):
    tiling = Tiling(name, 60, seed=1)
    for logic in LEVELS:
        for counter in (True, False):
            assert puzzle(tiling, 13, logic=logic, counter=counter, seed=1).logic == logic


@pytest.mark.parametrize(
    ("name", "logic", "counter"), in_turn(Tiling.names(), LEVELS, [True, False])
)
def test_a_puzzle_has_one_solution_its_level_and_no_spare_clue(name, logic, counter):
    check(Tiling(name, 60, seed=1), 13, logic, counter)


@with_and_without_counter
@pytest.mark.parametrize("logic", LEVELS)
@pytest.mark.parametrize("mines", [2, 65])
def test_sparse_and_dense_puzzles_on_a_grid_and_on_custom_tiles(mines, logic, counter):
    check(Tiling.grid(10, 10), mines, logic, counter)
    check(bricks(10, 10), mines, logic, counter)


@with_and_without_counter
@pytest.mark.parametrize(
    "tiling", [Tiling.grid(2, 2), Tiling.grid(3, 2), bricks(6, 1), bricks(3, 2), Tiling.grid(4, 2)]
)
def test_a_small_request_is_impossible_just_where_no_puzzle_exists(tiling, counter):
    possible = oracle.every_request_with_a_puzzle(oracle.neighbors(tiling), counter)
    for mines in range(len(tiling)):
        for logic in LEVELS:
            if (mines, logic) in possible:
                check(tiling, mines, logic, counter)
            else:
                with pytest.raises(Impossible):
                    puzzle(tiling, mines, logic=logic, counter=counter, timeout=60)


@pytest.mark.parametrize(
    ("mines", "options", "cause"),
    [
        (0, {}, "needs just pair logic"),
        (58, {}, "needs just pair logic"),
        (1, {"logic": "deep"}, "needs just deep logic"),
        (57, {"logic": "deep"}, "needs just deep logic"),
        (56, {"logic": "single", "counter": False}, "4 safe tiles cannot touch 56 mines"),
    ],
)
def test_what_plainly_has_no_puzzle_takes_no_search(mines, options, cause):
    with pytest.raises(Impossible, match=cause):
        puzzle(P3, mines, timeout=0, **options)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"tiling": "p3"}, TypeError, "tiling must be a Tiling"),
        ({"mines": 60}, ValueError, "mines must be from 0 to 59"),
        ({"mines": -1}, ValueError, "mines must be from 0 to 59"),
        ({"mines": 2.5}, TypeError, "mines must be a whole number"),
        ({"logic": "pairs"}, ValueError, 'did you mean "pair"'),
        ({"logic": None}, TypeError, "logic must be a string"),
        ({"counter": None}, TypeError, "counter must be True or False"),
        ({"seed": -1}, ValueError, "seed must be from 0"),
        ({"timeout": -1}, ValueError, "timeout must be 0 or more"),
        (
            {"timeout": 0},
            Timeout,
            "no pair puzzle with 12 mines on 60 tiles was found.*fewer mines",
        ),
    ],
)
def test_errors_name_their_cause(arguments, error, cause):
    with pytest.raises(error, match=cause):
        puzzle(**{"tiling": P3, "mines": 12} | arguments)


def test_a_puzzle_is_a_value():
    made = puzzle(P3, 12, seed=1)
    same = [puzzle(P3, np.int8(12), seed=1), copy.deepcopy(made), pickle.loads(pickle.dumps(made))]
    assert same == [made] * 3 and {made, *same} == {made}
    others = [puzzle(P3, 12), puzzle(P3, 12), puzzle(P3, 12, seed=1, counter=False), P3]
    assert len({made, *others}) == 5 and made not in others
    clues = (made.view >= 0).sum()
    assert repr(made) == f"<Puzzle for paper: {clues} clues and 12 mines on {P3!r}>"


def test_a_pickle_names_nothing_private():
    steps = pickletools.genops(pickle.dumps(puzzle(P3, 12, seed=1)))
    words = {word for _, word, _ in steps if isinstance(word, str)}
    assert {"penrose", "Puzzle"} <= words and not any("_" in word for word in words)


def test_a_puzzle_cannot_be_changed():
    made = pickle.loads(pickle.dumps(puzzle(P3, 12, seed=1)))
    for array, kind in ((made.view, np.int8), (made.mines, np.bool_)):
        assert (array.dtype, array.shape) == (kind, (60,))
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True
    with pytest.raises(AttributeError):
        made.logic = "deep"


@with_and_without_counter
def test_the_picture_is_black_on_white_with_zeros_and_no_secrets(counter):
    made = puzzle(P3, 6, counter=counter, seed=1)
    assert 0 in made.view and made._repr_svg_() == made.to_svg()
    words = [str(clue) for clue in made.view if clue >= 0] + ["6 mines"] * counter
    for solution in (False, True):
        picture = ET.fromstring(made.to_svg(solution=solution))
        assert [tile.get("fill") for tile in picture.iter(f"{SVG}polygon")] == ["#ffffff"] * 60
        assert [text.text for text in picture.iter(f"{SVG}text")] == words
        assert len(list(picture.iter(f"{SVG}path"))) == 6 * solution
        colors = {part.get(paint) for part in picture.iter() for paint in ("fill", "stroke")}
        assert colors == {None, "#ffffff", "#000000"}
