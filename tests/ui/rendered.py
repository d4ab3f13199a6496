"""Draws boards with the real shaders, and measures the pixels. It needs a display: run it alone."""

import json
import sys
from dataclasses import replace

import numpy as np
import penrose
import pyglet
from penrose._spec import GameSpec
from penrose._theme import DARK, THEMES, Color
from penrose.ui.scene.looks import Face, Role
from penrose.ui.scene.scene import Scene
from penrose.ui.session.events import Moved
from penrose.ui.toolkit.graphics.areas import board_area
from penrose.ui.toolkit.graphics.rect import Rect
from scipy import ndimage, spatial

pyglet.options.shadow_window = False

from penrose.ui.gl.canvas import GLCanvas  # noqa: E402
from penrose.ui.gl.placement import first_size  # noqa: E402

#: More than any title bar and taskbar take together.
TRIM = 120
#: Expert has the smallest tiles. These tilings, with tiles of very unequal size, get every level.
CRAMPED = ("3.12.12", "4.6.12", "voronoi")
BLACK, RED, GREEN = Color(0, 0, 0), Color(1, 0, 0), Color(0, 1, 0)
#: The red of a pixel is how much of it a clue covers.
INK_ONLY = replace(
    DARK, background=BLACK, revealed=BLACK, joint=BLACK, tints=(GREEN,) * 4, clues=(RED,) * 8
)


class Easel:
    def __init__(self):
        screen = pyglet.display.get_display().get_default_screen()
        width, height = first_size(screen, 2)
        self.size = width, min(height, screen.height - TRIM)
        self._window = pyglet.window.Window(*self.size)
        self._canvas = GLCanvas()

    def scene(self, tiling):
        return Scene(tiling, board_area(Rect(0, 0, *self.size)))

    def draw(self, scene, theme=DARK, now=0):
        """Red, green and blue from 0 to 1, indexed [x, y]."""
        with self._canvas.painting(self.size, 1, theme.background):
            self._canvas.scene(scene, theme, now)
        pixels, gl = np.empty((*self.size[::-1], 4), np.uint8), pyglet.gl
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels[::-1, :, :3].swapaxes(0, 1) / np.float32(255)


def points(scene):
    return np.column_stack(scene.camera.to_screen(*scene.measures.centers.T))


def clue_heights(easel):
    """For each wide preset, the fewest rows that any digit covers at least half a pixel of."""
    specs = [GameSpec(tiling=name, shape=(2, 1)) for name in penrose.Tiling.names()]
    least = {}
    for spec in [*specs, GameSpec(tiling="grid"), GameSpec(tiling="grid", wrap=True)]:
        easier = ("beginner", "intermediate") if spec.tiling in CRAMPED else ()
        for level in (*easier, "expert"):
            scene = easel.scene(spec.changed(level=level).new_tiling(seed=1))
            most, tiles = np.diff(scene.tiling.adjacency[0]), np.arange(len(scene.tiling))
            # Every clue that a tile can have, then the widest ones beside hidden tiles.
            trials = [(tiles, most - tiles % most)]
            if level == "expert":
                small = np.flatnonzero(scene.measures.room <= np.median(scene.measures.room))
                trials.append((small, most[small]))
            heights = [_least_height(easel, scene, *trial) for trial in trials]
            least[f"{spec.tiling}{' wrapped' * spec.wrap} {level}"] = min(heights)
    return least


def _least_height(easel, scene, tiles, clues):
    scene.states.show(np.arange(len(scene.tiling)), Face.HIDDEN)
    scene.states.show(tiles, Face.REVEALED, clues)
    boxes = ndimage.find_objects(
        ndimage.label(easel.draw(scene, INK_ONLY)[..., 0] >= 0.5, np.ones((3, 3)))[0]
    )
    middles = [((x.start + x.stop) / 2, (y.start + y.stop) / 2) for x, y in boxes]
    owners = spatial.KDTree(points(scene)).query(middles)[1]
    if set(owners.tolist()) != set(tiles.tolist()):
        return 0
    return min(y.stop - y.start for _, y in boxes)


def flag_patches(easel):
    """With every tile flagged, how many tiles share their patch of gold with another."""
    merged = {}
    for name in ("3.12.12", "p3", "heptagonal", "hat", "4.4.4.4", "triakis"):
        scene = easel.scene(GameSpec(tiling=name, level="expert", shape=(2, 1)).new_tiling())
        scene.states.show(np.arange(480), Face.FLAG)
        for theme in THEMES.values():
            picture = easel.draw(scene, theme)
            is_light = picture[..., 0] > 0.7
            if theme.name == "light":  # Its paper is light too, and would join the rim's tiles.
                is_light &= picture[..., 2] < 0.8
            patches = ndimage.label(is_light)[0]
            nearest = ndimage.distance_transform_edt(~is_light, None, False, True)
            own = patches[*nearest[:, *points(scene).astype(int).T]]
            merged[f"{name} {theme.name}"] = 480 - len(set(own.tolist()))
    return merged


def looks(easel):
    """Whether each aid, hint and ending shows as it should, by comparing pictures of a grid."""
    tiling = penrose.Tiling.grid(5, 3)
    hidden, none = np.full(15, -1), np.zeros(15, bool)

    def middle(clue, flags=0, is_lit=False, theme=DARK, **aids):
        scene = easel.scene(tiling)
        scene.aids = scene.aids._replace(**aids)
        scene.show_view(
            np.where(np.arange(15) == 7, clue, hidden), np.isin(range(15), [1, 2, 3][:flags])
        )
        if is_lit:
            scene.states.notes.spotlight({Role.NONE: np.array([7])})
        return patch(scene, 7, theme)

    def patch(scene, tile, theme=DARK, now=0):
        x, y = points(scene)[tile].astype(int)
        return easel.draw(scene, theme, now)[x - 70 : x + 70, y - 70 : y + 70]

    def has(picture, color):
        return bool((np.abs(picture - color[:3]) < 0.02).all(axis=-1).any())

    def penciled(pen, **aids):
        scene = easel.scene(tiling)
        scene.aids = scene.aids._replace(**aids)
        scene.states.bookkeeping.show_marks([(7, pen)] if pen else [])
        return patch(scene, 7)

    def with_odds(behind, marks=()):
        scene = easel.scene(tiling)
        scene.states.bookkeeping.show_marks(marks)
        scene.show_view(hidden, none)
        scene.states.notes.show_odds(17, behind)
        return has(patch(scene, 7), DARK.on_odds)

    def restored(now, **aids):
        """Which end tiles of the last row have their color back."""
        game = penrose.Game.from_board(penrose.Board(tiling, np.arange(15) == 2, 14))
        scene = easel.scene(tiling)
        scene.aids = scene.aids._replace(**aids)
        scene.show_game(game)
        assert game.status == "won"
        scene.show_move(game, Moved("reveal", 14, np.array([], int)), 10)
        return [not has(patch(scene, tile, now=10 + now), DARK.revealed) for tile in (14, 10)]

    same = np.array_equal
    shapes = [(np.abs(penciled(n + 1) - ink[:3]) < 0.02).all(-1) for n, ink in enumerate(DARK.pens)]
    return {
        "a finished clue dims": has(middle(2, 2), DARK.finished),
        "an unfinished one does not": same(middle(2, 1), middle(2)),
        "dimming can be off": same(middle(2, 2, dim_finished=False), middle(2)),
        "too many flags are marked": has(middle(2, 3), DARK.exploded),
        "marking can be off": same(middle(2, 3, mark_overflagged=False), middle(2)),
        "clues count down": same(middle(3, 2, count_down=True), middle(1)),
        "below zero too": not same(
            middle(2, 3, count_down=True, mark_overflagged=False), middle(1)
        ),
        "a hint shows clues as they are": all(
            same(middle(2, flags, True, count_down=True), middle(2)) for flags in (1, 2, 3)
        ),
        "pens differ in shape": all(
            (a ^ b).sum() > 0.25 * (a | b).sum() for i, a in enumerate(shapes) for b in shapes[:i]
        ),
        "marks can be off": same(penciled(1, pencil=False), penciled(0)),
        "odds show only on the frontier": with_odds(False) and not with_odds(True),
        "and over older marks": with_odds(False, [(7, 3)]),
        "a win spreads": [restored(t) for t in (0, 0.3, 1.4)] == [[0, 0], [1, 0], [1, 1]],
        "or comes at once": restored(0, motion=False) == [1, 1],
    }


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](Easel())))
