import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import penrose
import pytest
import shapely
from penrose import Board, Game, Tiling
from PIL import ImageColor

TILINGS = [Tiling.grid(9, 5), *(Tiling(name, 80, seed=1) for name in Tiling.names())]


class Picture:
    """What a reader makes of an SVG, going by where things are."""

    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        tiles = self.root.findall(".//{*}polygon")
        self.corners = [
            np.array([point.split(",") for point in tile.get("points").split()], float)
            for tile in tiles
        ]
        self.shapes = [shapely.Polygon(corners) for corners in self.corners]
        self.grays = np.array([ImageColor.getcolor(tile.get("fill"), "L") for tile in tiles])
        self.view = np.where(self.grays == 255, 0, -1)
        self.caption = None
        for text in self.root.findall(".//{*}text"):
            if not text.text.isdigit():
                self.caption = text.text
                continue
            x, y, size = (float(text.get(key)) for key in ("x", "y", "font-size"))
            half = 0.3 * size * len(text.text)
            self.view[self.holder(shapely.box(x - half, y - 0.72 * size, x + half, y))] = text.text
        self.mines = []
        for mine in self.root.findall(".//{*}path"):
            x, y, scale = (
                float(word.strip("translec()")) for word in mine.get("transform").split()
            )
            self.mines.append(self.holder(shapely.Point(x, y).buffer(10 * scale)))

    def holder(self, mark):
        (tile,) = np.flatnonzero(shapely.contains(self.shapes, mark))
        return tile


@pytest.mark.parametrize("tiling", TILINGS, ids=repr)
def test_tiles_keep_their_shape_and_differ_in_gray(tiling):
    picture = Picture(tiling.to_svg())
    drawn = np.vstack(picture.corners) * (1, -1)
    true = np.vstack([tiling.polygon(tile) for tile in range(len(tiling))])
    assert len(picture.shapes) == len(tiling)
    scale = np.ptp(drawn[:, 0]) / np.ptp(true[:, 0])
    assert np.ptp(drawn - true * scale, axis=0).max() < 3
    frame = shapely.box(*map(float, picture.root.get("viewBox").split()))
    assert shapely.contains_properly(frame, picture.shapes).all()
    grays = np.unique([*picture.grays, 255])
    assert len(grays) > len(np.unique(tiling.kinds))
    assert np.diff(grays).min() >= 25


@pytest.mark.parametrize("tiling", TILINGS, ids=repr)
def test_clues_and_mines_sit_wholly_in_their_tiles(tiling):
    board = penrose.deal(tiling, 12, seed=1)
    puzzle = Picture(board.to_svg())
    assert np.array_equal(puzzle.view, Game.from_board(board).view)
    assert (puzzle.mines, puzzle.caption) == ([], "12 mines")

    solution = Picture(board.to_svg(solution=True))
    assert np.array_equal(solution.view, np.where(board.mines, -1, board.clues.astype(int)))
    assert solution.mines == np.flatnonzero(board.mines).tolist()

    view = np.minimum(np.arange(len(tiling)) % 30 - 1, np.diff(tiling.adjacency[0]))
    assert np.array_equal(Picture(board.to_svg(view=view)).view, view)


def test_row_zero_is_on_top():
    centers = [shape.centroid for shape in Picture(Tiling.grid(3, 2).to_svg()).shapes]
    assert centers[0].x < centers[1].x
    assert centers[0].y < centers[3].y


def test_a_puzzle_gives_away_nothing_hidden():
    one, other = (Board(Tiling.grid(4, 4), np.isin(range(16), [1, m]), 0) for m in (10, 15))
    assert one.to_svg() == other.to_svg()


def test_pictures_can_share_a_page():
    picture = Picture(penrose.deal(Tiling("p2", 80), 9, seed=1).to_svg(solution=True))
    assert not picture.root.findall(".//*[@id]") + picture.root.findall(".//{*}style")


def test_notebooks_show_all_but_huge_boards():
    small, huge = (penrose.deal(Tiling.grid(side, side), 5, seed=1) for side in (9, 101))
    assert small._repr_svg_() == small.to_svg()
    assert small.tiling._repr_svg_() == small.tiling.to_svg()
    assert huge._repr_svg_() is huge.tiling._repr_svg_() is None


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"view": [0] * 8}, ValueError),
        ({"view": [-3] * 9}, ValueError),
        ({"view": ["<b>"] * 9}, TypeError),
        ({"view": [0] * 9, "solution": True}, ValueError),
        ({"solution": "no"}, TypeError),
    ],
)
def test_bad_arguments_are_refused(arguments, error):
    with pytest.raises(error, match=next(iter(arguments))):
        Board(Tiling.grid(3, 3), [0] * 9, 0).to_svg(**arguments)


def test_drawing_needs_no_pyglet():
    script = "import sys, penrose; penrose.Tiling('p3').to_svg(); sys.exit('pyglet' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(("tile", "most"), [(0, 3), (1, 5), (4, 8)])
def test_a_clue_that_its_tile_cannot_show_is_refused(tile, most):
    board, view = Board(Tiling.grid(3, 3), [0] * 9, 0), np.full(9, -1)
    view[tile] = most
    assert Picture(board.to_svg(view=view)).view[tile] == most
    for clue in (most + 1, 40):
        view[tile] = clue
        with pytest.raises(ValueError, match=f"tile {tile} shows {clue} but has {most} "):
            board.to_svg(view=view)
