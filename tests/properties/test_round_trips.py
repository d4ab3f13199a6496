"""Whatever is written is read back the same."""

import pickle
import random

import numpy as np
import pytest
from custom.shapes import box
from hypothesis import given
from hypothesis import strategies as st
from penrose import Board, Boards, Tiling, deal_many
from penrose._reasoning import LOGIC_LEVELS
from penrose._spec import DIFFICULTIES, GameSpec
from penrose._theme import THEMES
from penrose.ui.session.attempt import Attempt, Origin
from penrose.ui.session.category import Category
from penrose.ui.session.settings import (
    LONG_PRESS_LIMITS,
    Preferences,
    Settings,
)
from penrose.ui.store.finished_game import category_of, kind_of
from penrose.ui.store.saves import frozen_save, load_save
from penrose.ui.store.settings import dump_settings, read_settings

from .strategies import boards, grids, named_tilings, seeded, seeds, tilings

logic = st.none() | st.sampled_from(LOGIC_LEVELS)
levels = st.sampled_from(["beginner", "intermediate", "expert"])
ids = st.integers(0, 2**64 - 1).map("{:016x}".format)
seconds = st.just(0.0) | st.floats(1e-6, 1e9)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("round trips é")


def assert_same_tiling(read, written):
    assert read == written
    assert np.array_equal(read.vertices, written.vertices)
    assert np.array_equal(read.edge_index, written.edge_index)
    assert np.array_equal(read.kinds, written.kinds)
    assert read.center_tile == written.center_tile


def assert_same_board(read, written):
    assert_same_tiling(read.tiling, written.tiling)
    assert (read.start, read.mines.tolist()) == (written.start, written.mines.tolist())


def assert_same_batch(read, written):
    assert_same_tiling(read.tiling, written.tiling)
    assert np.array_equal(read.mines, written.mines)
    assert np.array_equal(read.starts, written.starts)
    assert read.seed == written.seed


@st.composite
def batches(draw, tilings):
    tiling = draw(tilings)
    mines, count = draw(st.integers(0, len(tiling) - 1)), draw(st.integers(1, 6))
    options = {"start": "random", "no_guess": False, "opening": False, "threads": 1}
    batch = deal_many(tiling, mines, count, seed=draw(seeds), **options)
    return batch[:: draw(st.sampled_from([1, 2, -1]))]


@seeded
@given(boards(named_tilings))
def test_codes(board):
    assert_same_board(Board.from_code(board.code), board)


@seeded
@given(boards(grids))
def test_mbf(board):
    assert_same_board(Board.from_mbf(board.to_mbf(), board.start), board)


@seeded
@given(batches(tilings))
def test_npz(folder, batch):
    batch.save(folder / "boards.npz")
    assert_same_batch(Boards.load(folder / "boards.npz"), batch)


@seeded
@given(batches(named_tilings))
def test_jsonl(folder, batch):
    batch.save(folder / "boards.jsonl")
    assert_same_batch(Boards.load(folder / "boards.jsonl"), batch)


@seeded
@given(batches(tilings))
def test_pickles(batch):
    tiling, board, whole = pickle.loads(pickle.dumps((batch.tiling, batch[0], batch)))
    assert_same_tiling(tiling, batch.tiling)
    assert_same_board(board, batch[0])
    assert_same_batch(whole, batch)


specs = st.builds(
    GameSpec,
    tiling=st.sampled_from([*Tiling.names(), "grid"]),
    level=levels,
    tiles=st.none() | st.integers(30, 2_000_000),
    grid=st.none() | st.tuples(st.integers(6, 99), st.integers(6, 99)),
    mines=st.none() | st.integers(0, 29),
    wrap=st.booleans(),
    shape=st.sampled_from(["round", (3, 2)]),
    patch=st.just("random") | seeds,
    no_guess=st.booleans(),
    difficulty=st.sampled_from(list(DIFFICULTIES)),
)
preferences = st.builds(
    Preferences, st.sampled_from(list(THEMES)), st.booleans(), st.floats(*LONG_PRESS_LIMITS)
)


@seeded
@given(st.builds(Settings, specs, preferences))
def test_settings(folder, settings):
    (folder / "settings.json").write_bytes(dump_settings(settings))
    assert read_settings(folder / "settings.json") == settings


names = st.sampled_from(["p3", "custom", 'from "élsewhere"\n'])
difficulties = st.none() | st.sampled_from(list(DIFFICULTIES))
categories = st.builds(
    Category, names, levels, st.booleans(), logic, difficulties, st.none() | st.integers(1, 99)
)


@seeded
@given(categories)
def test_kinds_of_game(category):
    assert category_of(kind_of(category)) == category


@seeded
@given(st.sampled_from(Origin), st.booleans(), logic, difficulties, ids, seconds)
def test_the_windows_part_of_a_save(origin, no_guess, logic, difficulty, game_id, clock):
    game = GameSpec(level="beginner").new_game()
    spec = GameSpec.of(game, no_guess=no_guess, logic=logic, difficulty=difficulty)
    attempt = Attempt(spec, origin, "hint" if origin is Origin.DEALT else None, game_id, clock)
    assert load_save(frozen_save(game, attempt)().decode())[1] == attempt


@pytest.mark.slow
def test_polygons_whose_gaps_are_about_as_wide_as_rounding():
    """Such a tiling may be refused. It may not be taken, and then change or fail to load."""
    rng, taken = random.Random(1), 0
    for _ in range(1500):
        noise = 10 ** rng.uniform(-10, -8)
        polygons = [
            [[value + rng.uniform(-noise, noise) for value in corner] for corner in polygon]
            for polygon in (box(0, 0, 2, 1), box(0, 1), box(1, 1))
        ]
        try:
            tiling = Tiling.from_polygons(polygons, tolerance=rng.choice([0, noise / 3, noise]))
        except ValueError:
            continue
        taken += 1
        assert_same_tiling(pickle.loads(pickle.dumps(tiling)), tiling)
    assert taken > 100
