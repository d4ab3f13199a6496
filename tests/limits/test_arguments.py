"""Every argument of the public API, given every usual mistake and every fair spelling."""

import contextlib
import copy
import math
import pickle
import re
from fractions import Fraction

import numpy as np
import pytest
from penrose import (
    Board,
    Boards,
    Game,
    Tiling,
    analyze,
    analyze_many,
    autoplay,
    best_move,
    deal,
    deal_many,
    explain,
    solve,
)
from penrose.gym import MinesweeperEnv

GRID = Tiling.grid(6, 6)
BATCH = deal_many(GRID, 5, 8, seed=1)
BOARD = BATCH[0]
VIEW = Game.from_board(BOARD).view
SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]]
EMPTY = np.zeros(36, bool)


def started():
    env = MinesweeperEnv(GRID, mines=5)
    env.reset(seed=0)
    return env


def pair(corner=(1, 0), **options):
    return Tiling.from_polygons([SQUARE, [corner, [2, 0], [2, 1], [1, 1]]], **options)


def keywords(call, *names):
    return [(name, lambda value, name=name: call(**{name: value})) for name in names]


def dealt(**given):
    return deal(**{"tiling": GRID, "mines": 5, "seed": 1} | given).code


def dealt_many(**given):
    return deal_many(**{"tiling": GRID, "mines": 5, "count": 2, "seed": 1} | given).mines


def played(**given):
    return Game(**{"tiling": GRID, "mines": 5, "seed": 1} | given).reveal(0)


def analyzed(**given):
    return analyze(**{"tiling": GRID, "view": VIEW, "mines": 5} | given).probabilities


def labeled(**given):
    return analyze_many(**{"tiling": GRID, "views": [VIEW, VIEW], "mines": 5} | given)


def viewed(**given):
    return BATCH.views(**{"seed": 1} | given)


def explained(**given):
    return [s.text for s in explain(**{"tiling": GRID, "view": VIEW, "mines": 5} | given)]


def advised(**given):
    return best_move(**{"tiling": GRID, "view": VIEW, "mines": 5} | given)


def autoplayed(**given):
    return autoplay(**{"boards": BATCH} | given)


def unpickled(original=BATCH, **changes):
    twin = object.__new__(type(original))
    twin.__setstate__(original.__getstate__() | changes)
    return twin


WHOLE = [
    ("width", lambda n: Tiling.grid(n, 2)),
    ("height", lambda n: Tiling.grid(2, n)),
    ("seed", lambda n: Tiling("voronoi", 30, seed=n)),
    ("tile", GRID.polygon),
    ("tile", GRID.neighbors),
    ("start", lambda n: Board(GRID, EMPTY, n)),
    ("start", lambda n: Board.from_mbf(b"\6\6\0\0", n)),
    ("tile", lambda n: Game.from_board(BOARD).reveal(n)),
    ("tile", lambda n: Game.from_board(BOARD).flag(n)),
    ("tile", lambda n: Game.from_board(BOARD).chord(n)),
    ("mines", lambda n: MinesweeperEnv(GRID, mines=n).mines),
    ("seed", lambda n: started().reset(seed=n)[0]),
    ("action", lambda n: started().step(n)[0]),
    *keywords(dealt, "mines", "start", "seed"),
    *keywords(dealt_many, "mines", "count", "first", "threads", "start", "seed"),
    *keywords(played, "mines", "seed"),
    *keywords(analyzed, "mines"),
    *keywords(explained, "mines"),
    *keywords(advised, "mines"),
    *keywords(autoplayed, "threads"),
    *keywords(labeled, "threads"),
    *keywords(viewed, "seed", "threads"),
]
NOT_WHOLE = [math.nan, math.inf, 2.5, 5.0, True, np.True_, "5", b"5", [5], np.array([5, 5])]
NEVER_RIGHT = [[10**5000], np.eye(9), object(), 1j, {}]

MEASURES = [
    *(
        case
        for call in (dealt, dealt_many, played, analyzed, labeled, explained, advised)
        for case in keywords(call, "timeout")
    ),
    ("timeout", lambda seconds: solve(BOARD, timeout=seconds)),
    *keywords(pair, "tolerance"),
]
OTHERS = [
    ("name|tiling", Tiling),
    ("tiles", lambda it: Tiling("p3", it)),
    ("level", GRID.mines_for),
    ("polygon", Tiling.from_polygons),
    ("code", Board.from_code),
    ("data", Board.from_mbf),
    ("tiling", lambda it: Board(it, EMPTY, 0)),
    ("tiling", lambda it: Boards(it, BATCH.mines, BATCH.starts)),
    *keywords(unpickled, "tiling", "mines", "starts", "seed"),
    ("solution", lambda it: BOARD.to_svg(solution=it)),
    ("board", solve),
    ("board", Game.from_board),
    ("index", lambda it: BATCH[it]),
    *keywords(dealt, "tiling", "no_guess", "opening", "logic", "method"),
    *keywords(dealt_many, "tiling", "progress"),
    *keywords(played, "tiling", "no_guess", "logic"),
    *keywords(analyzed, "tiling"),
    *keywords(explained, "tiling"),
    *keywords(advised, "tiling"),
    *keywords(autoplayed, "boards", "progress"),
    *keywords(labeled, "tiling", "mines"),
    *keywords(viewed, "stalled"),
    *keywords(MinesweeperEnv, "tiling", "level", "no_guess", "logic", "render_mode"),
]
ARRAYS = [
    ("mines", BOARD.mines, lambda it: Board(GRID, it, BOARD.start)),
    ("mines", BATCH.mines, lambda it: unpickled(mines=it).mines),
    ("view", VIEW, lambda it: BOARD.to_svg(view=it)),
    ("view", VIEW, lambda it: analyzed(view=it)),
    ("view", VIEW, lambda it: explained(view=it)),
    ("view", VIEW, lambda it: advised(view=it)),
    ("views", np.array([VIEW, VIEW]), lambda it: labeled(views=it)),
]


def refuses(name, call, values):
    for value in values:
        with pytest.raises((TypeError, ValueError, IndexError), match=name) as caught:
            call(value)
        assert re.fullmatch(".{10,600}", str(caught.value))


@pytest.mark.parametrize(("name", "call"), WHOLE)
def test_whole_numbers_refuse_all_else(name, call):
    refuses(name, call, [*NOT_WHOLE, *NEVER_RIGHT, 2**64, 10**5000])
    refuses(f"{name}|no tile -1", call, [-1])


@pytest.mark.parametrize(("name", "call"), WHOLE)
def test_whole_numbers_take_every_integer_type(name, call):
    for five in (np.array(5), *(np.dtype(code).type(5) for code in np.typecodes["AllInteger"])):
        assert np.array_equal(call(five), call(5))


@pytest.mark.parametrize(("name", "call"), MEASURES)
def test_times_and_distances_refuse_all_else(name, call):
    refuses(name, call, [math.nan, -math.inf, -1, -(10**5000), True, "5", *NEVER_RIGHT])


@pytest.mark.parametrize(("name", "call"), OTHERS)
def test_names_switches_and_objects_refuse_all_else(name, call):
    refuses(name, call, [math.nan, 2.5, "nonsense", "\udc80", *NEVER_RIGHT])


@pytest.mark.parametrize("call", [Boards.load, BATCH.save, Game.load, Game(GRID, 5).save])
def test_paths_refuse_all_else(call):
    refuses("path", call, [None, 0, True, b"a.npz", *NEVER_RIGHT])


@pytest.mark.parametrize(("name", "good", "call"), ARRAYS)
def test_arrays_refuse_wrong_shapes_and_entries(name, good, call):
    def with_entry(entry):
        array = good.astype(object)
        array.flat[-1] = entry
        return array

    entries = [math.nan, math.inf, -3, 0.5, 65, 256, 2**64, 10**5000, None, "1", 1j]
    refuses(name, call, [with_entry(entry) for entry in entries])
    refuses(name, call, [with_entry(entry).tolist() for entry in entries])
    masked = np.ma.masked_array(good, mask=True)
    shapes = [good[..., 1:], good[None], [[0], [0, 0]], range(10**13)]
    refuses(name, call, [*shapes, masked, 5, "0" * 36, set(), iter(good), *NEVER_RIGHT])


@pytest.mark.parametrize(("name", "good", "call"), ARRAYS)
def test_arrays_take_whatever_fits_without_loss(name, good, call):
    numbers = good.astype(int)
    types = ["i1", ">i2", "i8", "f2", "f8", object, *(["u1", "u8"] if numbers.min() >= 0 else [])]
    strided = np.repeat(good, 2, axis=-1)[..., ::2]
    layouts = [strided, np.asfortranarray(good), memoryview(good), np.ma.masked_array(good)]
    for spelling in (*map(numbers.astype, types), *layouts, good.tolist(), tuple(good)):
        assert np.array_equal(call(spelling), call(good))


def test_a_coordinate_must_be_a_finite_number():
    wrong = [True, np.True_, None, "1", 1j, math.nan, math.inf, 1e61, 10**5000, [1]]
    refuses("polygon 1", pair, [(x, 0) for x in wrong])
    assert all(pair((x, 0)) == pair() for x in (np.uint8(1), np.float32(1), Fraction(1)))
    shapes = np.array([pair().polygon(0), pair().polygon(1)])
    assert Tiling.from_polygons(shapes.astype(object)) == pair()


def test_a_damaged_pickle_is_refused():
    refuses("start", lambda it: unpickled(starts=it), [BATCH.starts + 36, BATCH.mines.argmax(1)])
    vertices, indptr, indices = pair().__getstate__()["mesh"]
    refuses("corners", lambda it: unpickled(pair(), mesh=(vertices, indptr, it)), [indices + 1])
    refuses("grid", lambda it: unpickled(GRID, grid=(it, 2)), [-1, 10**13, None])


def test_a_batch_does_not_share_the_arrays_it_was_given():
    mines, starts = BATCH.mines.copy(), BATCH.starts.copy()
    batch = unpickled(mines=mines, starts=starts)
    mines[:], starts[:] = True, 0
    assert list(batch) == list(BATCH)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it, 5))])
@pytest.mark.parametrize(
    ("owner", "names"),
    [
        (GRID, ["kinds", "centers", "vertices", "edge_index", "corners", "adjacency"]),
        (BOARD, ["mines", "clues"]),
        (BATCH, ["mines", "clues", "starts"]),
    ],
)
def test_an_objects_arrays_cannot_be_changed(owner, names, clone):
    def arrays(it):
        found = [getattr(it, name) for name in names]
        return [part for one in found for part in (one if isinstance(one, tuple) else [one])]

    twin = clone(owner)
    for array in arrays(twin):
        with pytest.raises(ValueError, match="read-only"):
            array[...] = 0
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True
        with contextlib.suppress(ValueError):  # NumPy 2.6 refuses this too.
            array.resize((1, *array.shape))
    assert all(map(np.array_equal, arrays(twin), arrays(owner)))


def test_one_mine_is_singular():
    for it in (deal(GRID, 1), Game(GRID, 1), MinesweeperEnv(GRID, mines=1)):
        assert "1 mine on" in repr(it)
    with pytest.raises(ValueError, match="of 1 mine fits"):
        analyze(GRID, np.zeros(36), 1)
    with pytest.raises(ValueError, match=r"has 1 neighbor$"):
        analyze(pair(), [2, -1], 1)
