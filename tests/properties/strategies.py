"""Tilings, boards and moves for hypothesis to choose from."""

import numpy as np
from custom.shapes import bricks, chairs, moved, squares
from hypothesis import settings
from hypothesis import strategies as st
from penrose import Board, Tiling

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)

seeds = st.integers(0, 2**64 - 1)
built_in = st.builds(Tiling, st.sampled_from(Tiling.names()), st.integers(30, 90), seed=seeds)
grids = st.builds(Tiling.grid, st.integers(2, 12), st.integers(2, 12))


@st.composite
def custom(draw):
    shapes = draw(st.sampled_from([squares, bricks, chairs]))
    polygons = shapes(draw(st.integers(2, 4)), draw(st.integers(2, 4)))
    scale, offset = draw(st.floats(0.01, 1000)), draw(st.floats(-1000, 1000))
    return Tiling.from_polygons(moved(polygons, scale, offset))


named_tilings = built_in | grids
tilings = st.one_of(built_in, grids, custom())


@st.composite
def boards(draw, tilings=tilings):
    tiling = draw(tilings)
    density = draw(st.sampled_from([0.15, 0.3, 0, 1]))
    mines = np.random.default_rng(draw(seeds)).random(len(tiling)) < density
    start = draw(st.integers(0, len(tiling) - 1))
    mines[start] = False
    return Board(tiling, mines, start)
