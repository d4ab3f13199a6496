"""Whatever is written is read back the same."""

import json
import pickle
import random

import numpy as np
import pytest
from custom.shapes import box
from hypothesis import given
from hypothesis import strategies as st
from penrose import Board, Boards, Tiling, deal_many
from penrose._reasoning import LOGIC_LEVELS
from penrose.ui.session.attempt import UNRANKED, Attempt
from penrose.ui.session.settings import (
    DIFFICULTIES,
    LONG_PRESS_LIMITS,
    Preferences,
    Settings,
    Setup,
)
from penrose.ui.store import documents
from penrose.ui.store.statistics import Category, Result, Statistics
from penrose.ui.toolkit.graphics.theme import THEMES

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


setups = st.builds(
    Setup,
    st.sampled_from(Tiling.names()),
    levels,
    st.none() | st.integers(30, 2_000_000),
    st.none() | st.integers(0, 29),
    st.booleans(),
    logic,
    st.sampled_from(DIFFICULTIES),
).filter(lambda setup: not setup.logic or setup.difficulty == "classic")
preferences = st.builds(
    Preferences, st.sampled_from(list(THEMES)), st.booleans(), st.floats(*LONG_PRESS_LIMITS)
)


@seeded
@given(st.builds(Settings, setups, preferences))
def test_settings(folder, settings):
    (folder / "settings.json").write_bytes(documents.dump_settings(settings))
    assert documents.load_settings(folder / "settings.json") == settings


names = st.sampled_from(["p3", "custom", 'from "élsewhere"\n'])
difficulties = st.none() | st.sampled_from(DIFFICULTIES)
categories = st.builds(
    Category, names, levels, st.booleans(), logic, difficulties, st.none() | st.integers(1, 99)
)
results = st.builds(Result, st.booleans(), seconds, st.integers(1, 2_000_000))


@seeded
@given(st.lists(st.tuples(ids, categories, results), max_size=12))
def test_statistics(folder, games):
    statistics = Statistics()
    for game in games:
        statistics = statistics.after(*game)
    (folder / "statistics.json").write_bytes(documents.dump_statistics(statistics))
    assert documents.load_statistics(folder / "statistics.json") == statistics


reasons = st.none() | st.sampled_from(list(UNRANKED))
by_logic = st.builds(Attempt, ids, seconds, st.booleans(), reasons, logic)
by_difficulty = st.builds(
    Attempt, ids, seconds, st.just(True), st.sampled_from([None, "replay"]), difficulty=difficulties
)


@seeded
@given(by_logic | by_difficulty)
def test_the_windows_part_of_a_save(attempt):
    assert documents.load_attempt(json.loads(documents.dump_attempt(attempt)), False) == attempt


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
