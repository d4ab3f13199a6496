"""What the shaders really paint, on a laptop's screen."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import penrose
import pytest
from penrose._theme import DARK
from scipy import ndimage

from .moves import open_as_preset

LAPTOP = (1366, 768)


@pytest.fixture
def measure(new_desktop):
    def run(job):
        command = [sys.executable, Path(__file__).with_name("rendered.py"), job]
        return json.loads(subprocess.check_output(command, env=new_desktop(size=LAPTOP).env))

    return run


def test_every_clue_of_every_wide_preset_is_11_pixels_high(measure):
    heights = measure("clue_heights")
    assert len(heights) == len(penrose.Tiling.names()) + 2 + 2 * 3
    assert {board: height for board, height in heights.items() if height < 11} == {}


def test_neighboring_flags_do_not_merge(measure):
    assert {board: count for board, count in measure("flag_patches").items() if count} == {}


def test_aids_odds_and_the_wave_show_as_they_should(measure):
    assert [claim for claim, holds in measure("looks").items() if not holds] == []


def test_in_the_real_window_a_triangles_clue_overhangs(new_desktop):
    options = "--tiling", "3.12.12", "--level", "expert", "--shape", "wide", "--seed", 7
    window = new_desktop(size=LAPTOP).play("play", *options)
    tiling = penrose.Tiling("3.12.12", 480, shape=(2, 1))
    twin, points = penrose.Game(tiling, tiling.mines_for("expert"), seed=7), window.points(tiling)
    open_as_preset(twin, tiling.center_tile)
    window.click(points[tiling.center_tile])
    triangles = np.flatnonzero(np.diff(tiling.adjacency[0]) == 3)
    chosen = [tile for tile in triangles if twin.board.clues[tile] and not twin.board.mines[tile]]
    window.wait_for_title("mines left")
    for tile in chosen[:8]:
        window.click(points[tile])
    window.mouse((1, 300))

    def height(picture, tile):
        x, y = points[tile]
        ink = np.array(DARK.clues[twin.board.clues[tile] - 1][:3])
        half_way = np.linalg.norm(ink - DARK.revealed[:3]) / 2
        is_ink = np.linalg.norm(picture[x - 4 : x + 5, y - 7 : y + 8] - ink, axis=-1) < half_way
        boxes = ndimage.find_objects(ndimage.label(is_ink, np.ones((3, 3)))[0])
        return max((rows.stop - rows.start for _, rows in boxes), default=0)

    window.wait_for_picture(lambda picture: all(11 <= height(picture, t) <= 13 for t in chosen[:8]))
