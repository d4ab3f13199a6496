"""Boards and puzzles of every sort that a page can hold."""

import tempfile
from functools import cache
from pathlib import Path

import penrose
from custom.maps import collection, counties, read
from penrose import Tiling


def county_map():
    with tempfile.TemporaryDirectory() as folder:
        return read(Path(folder, "map.geojson"), collection(counties(1, 40)))[0]


MAKERS = {
    "p3": lambda: penrose.deal(Tiling("p3", 120), 22, seed=1, logic="deep"),
    "hat": lambda: penrose.deal(Tiling("hat", 80), 18, seed=1, logic="pair"),
    "triakis": lambda: penrose.deal(Tiling("triakis", 90), 12, seed=1),
    "torus": lambda: penrose.deal(Tiling.grid(9, 7, wrap=True), 11, seed=1, logic="pair"),
    "map": lambda: penrose.deal(county_map(), 8, seed=1),
    "plain": lambda: penrose.deal(Tiling.grid(9, 9), 22, seed=2, no_guess=False),
    "paper": lambda: penrose.puzzle(Tiling("cairo", 60), 14, seed=1, counter=False),
    "screen": lambda: penrose.puzzle(
        Tiling("p2", 64), 20, logic="deep", counter="kinds", reveals=True, stalls=3, seed=1
    ),
}


@cache
def item(name):
    return MAKERS[name]()


def game_on(start):
    is_board = isinstance(start, penrose.Board)
    return penrose.Game.from_board(start) if is_board else penrose.Game.from_puzzle(start)
