"""Draws a whole board in one call.

Each tile is drawn as its bounding box, and the shader measures every pixel's distance to the
tile's outline. So any polygon works, concave or with straight corners, without triangulating.
"""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from ..graphics import symbols
from ..graphics.theme import DARK, Theme
from ..scene.looks import Face, Mark, Role, face_styles, mark_styles, role_styles
from ..scene.scene import Scene
from ..scene.states import FADE_SECONDS
from .resources import ROW, Program, Table, Texture


class ScenePainter:
    def __init__(self, symbol_texture: Texture) -> None:
        self._symbols = symbol_texture
        self._tables: dict[Scene, dict[str, Table]] = {}
        self._drawn: set[Scene] = set()
        self._program = Program(
            "board",
            FACES=len(Face),
            MARKS=len(Mark),
            ROLES=len(Role),
            **{f"FACE_{face.name}": face.value for face in Face},
            **{f"ROLE_{role.name}": role.value for role in Role},
            MARK_HOVER=Mark.HOVER.value,
            PERCENT_SIGN=symbols.INDEX["percent"],
            TINTS=len(DARK.tints),
            CLUE_COLORS=len(DARK.clues),
            FADE_SECONDS=FADE_SECONDS,
        )

    def draw(
        self,
        scene: Scene,
        theme: Theme,
        now: float,
        framebuffer: tuple[int, int],
        scale: float,
        *,
        upside_down: bool = False,
    ) -> None:
        if scene not in self._tables:
            self._tables[scene] = _upload(scene)
        self.keep(scene)
        tables, camera = self._tables[scene], scene.camera
        tables["states"].update(scene.states.data, scene.states.take_dirty())
        tables["notes"].update(scene.states.notes.data, scene.states.notes.take_dirty())
        self._program.draw(
            len(scene.measures) + (len(scene.rim) if scene.rim else 0),
            {"symbols": self._symbols, **tables},
            tiles=len(scene.measures),
            framebuffer=framebuffer,
            eye=(camera.x, camera.y),
            middle=np.multiply(camera.area.center, scale),
            zoom=camera.zoom * scale,
            scale=scale,
            now=now,
            upward=-1 if upside_down else 1,
            **_palette(theme),
        )

    def keep(self, scene: Scene) -> None:
        """Count a scene as on screen in this frame."""
        self._drawn.add(scene)

    def end_frame(self) -> None:
        """Free the textures of scenes that are no longer on screen."""
        for scene in self._tables.keys() - self._drawn:
            for table in self._tables.pop(scene).values():
                table.delete()
        self._drawn.clear()


def _upload(scene: Scene) -> dict[str, Table]:
    measures = scene.measures
    # The first side comes in two parts, since float32 holds whole numbers only up to 2**24.
    shapes = [*np.divmod(measures.indptr[:-1], ROW), np.diff(measures.indptr), measures.tints]
    echoes = scene.rim.echoes() if scene.rim else np.zeros((1, 3))
    return {
        "echoes": Table(np.pad(echoes, ((0, 0), (0, 1)))),
        "places": Table(np.column_stack([measures.centers, measures.room, measures.sheen])),
        "boxes": Table(measures.boxes),
        "shapes": Table(np.column_stack(shapes)),
        "sides": Table(np.hstack([measures.corners, measures.next_corners])),
        "states": Table(scene.states.data),
        "notes": Table(scene.states.notes.data),
    }


@cache
def _palette(theme: Theme) -> dict[str, ArrayLike]:
    faces = [face_styles(theme)[face] for face in sorted(Face)]
    marks = [mark_styles(theme)[mark] for mark in sorted(Mark)]
    roles = [role_styles(theme)[role] for role in sorted(Role)]
    return {
        "tints": theme.tints,
        "clue_colors": theme.clues,
        "face_fills": [face.fill for face in faces],
        "face_inks": [face.ink for face in faces],
        "face_joints": [face.joint for face in faces],
        "face_details": [(symbols.INDEX[f.symbol] if f.symbol else -1, f.relief) for f in faces],
        "role_fills": tuple(role.fill for role in roles),
        "role_inks": tuple(role.ink for role in roles),
        "role_outlines": tuple(role.outline for role in roles),
        "role_details": tuple((symbols.INDEX.get(r.symbol or "", -1), r.width) for r in roles),
        "odds_colors": theme.odds,
        "odds_ink": theme.on_odds,
        "mark_washes": [mark.wash for mark in marks],
        "mark_outlines": [mark.outline for mark in marks],
        "mark_widths": [[mark.width] for mark in marks],
    }
