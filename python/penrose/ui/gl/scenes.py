"""Draws a whole board in one call.

Each tile is drawn as its bounding box, and the shader measures every pixel's distance to the
tile's outline. So any polygon works, concave or with straight corners, without triangulating.
A label that may overhang its tile gets a quad of its own, after all the tiles.
"""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from penrose._theme import DARK, Theme
from penrose.ui.scene.labels import least_size, most_overhang
from penrose.ui.scene.looks import (
    HATCHES,
    Face,
    Highlight,
    Role,
    face_styles,
    highlight_styles,
    role_styles,
)
from penrose.ui.scene.scene import Scene
from penrose.ui.scene.states import CREST_SECONDS, FADE_SECONDS
from penrose.ui.session.attempt import PENS
from penrose.ui.toolkit.graphics import symbols

from .resources import ROW, DataTexture, Program, Texture

# Further out than this no label can be read, so none is worth a second quad.
OVERHANG_ZOOM = 10.0


class ScenePainter:
    def __init__(self, symbol_texture: Texture) -> None:
        self._symbols = symbol_texture
        self._textures: dict[Scene, dict[str, DataTexture]] = {}
        self._drawn: set[Scene] = set()
        self._program = Program(
            "board",
            FACES=len(Face),
            HIGHLIGHTS=len(Highlight),
            ROLES=len(Role),
            **{f"FACE_{face.name}": face.value for face in Face},
            **{f"ROLE_{role.name}": role.value for role in Role},
            HIGHLIGHT_HOVER=Highlight.HOVER.value,
            PERCENT_SIGN=symbols.INDEX["percent"],
            TINTS=len(DARK.tints),
            CLUE_COLORS=len(DARK.clues),
            FADE_SECONDS=FADE_SECONDS,
            CREST_SECONDS=CREST_SECONDS,
            MINUS_SIGN=symbols.INDEX["dash"],
            PENS=len(PENS),
            HATCHES=len(HATCHES),
            FIRST_PEN=symbols.INDEX[f"pen-{PENS[0]}"],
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
        if scene not in self._textures:
            self._textures[scene] = _upload(scene)
        self.keep(scene)
        textures, camera = self._textures[scene], scene.camera
        textures["states"].update(scene.states.data, scene.states.take_dirty())
        textures["notes"].update(scene.states.notes.data, scene.states.notes.take_dirty())
        textures["bookkeeping"].update(
            scene.states.bookkeeping.data, scene.states.bookkeeping.take_dirty()
        )
        aids, wave, least = scene.aids, scene.states.wave, least_size(camera.zoom)
        counts = not scene.states.notes.is_lit
        overhangs = camera.zoom >= OVERHANG_ZOOM and least > scene.least_room
        echoes = len(scene.rim) if scene.rim else 0
        self._program.draw(
            len(scene.measures) + echoes + (len(scene.cramped) if overhangs else 0),
            {"symbols": self._symbols, **textures},
            tiles=len(scene.measures),
            framebuffer=framebuffer,
            eye=(camera.x, camera.y),
            middle=np.multiply(camera.area.center, scale),
            zoom=camera.zoom * scale,
            scale=scale,
            now=now,
            aids=(
                aids.dim_finished and counts,
                aids.mark_overflagged and counts,
                aids.count_down and counts and not wave,
                aids.pencil,
            ),
            wave=wave or (0, 0, 0, 0),
            overhang=(least if camera.zoom >= OVERHANG_ZOOM else 0, most_overhang(scene.tiling)),
            marks_over_odds=scene.states.notes.is_under_marks,
            shows_pins=counts,
            labels_apart=overhangs,
            upward=-1 if upside_down else 1,
            **_palette(theme),
        )

    def keep(self, scene: Scene) -> None:
        """Count a scene as on screen in this frame."""
        self._drawn.add(scene)

    def end_frame(self) -> None:
        """Free the textures of scenes that are no longer on screen."""
        for scene in self._textures.keys() - self._drawn:
            for texture in self._textures.pop(scene).values():
                texture.delete()
        self._drawn.clear()


def _upload(scene: Scene) -> dict[str, DataTexture]:
    measures = scene.measures
    # The first side comes in two parts, since float32 holds whole numbers only up to 2**24.
    shapes = [*np.divmod(measures.indptr[:-1], ROW), np.diff(measures.indptr), measures.tints]
    echoes = np.pad(scene.rim.echoes() if scene.rim else np.zeros((0, 3)), ((0, 0), (0, 1)))
    labels = np.zeros((len(scene.cramped) + 1, 4))  # One to spare, as a texture cannot be empty.
    labels[:-1, 0], labels[:, 3] = scene.cramped, 1
    room = measures.room.copy()
    room[scene.cramped] *= -1
    return {
        "echoes": DataTexture(np.vstack([echoes, labels])),
        "places": DataTexture(np.column_stack([measures.centers, room, measures.sheen])),
        "boxes": DataTexture(measures.boxes),
        "shapes": DataTexture(np.column_stack(shapes)),
        "sides": DataTexture(np.hstack([measures.corners, measures.next_corners])),
        "states": DataTexture(scene.states.data),
        "notes": DataTexture(scene.states.notes.data),
        "bookkeeping": DataTexture(scene.states.bookkeeping.data),
    }


@cache
def _palette(theme: Theme) -> dict[str, ArrayLike]:
    faces = [face_styles(theme)[face] for face in sorted(Face)]
    highlights = [highlight_styles(theme)[each] for each in sorted(Highlight)]
    roles = [role_styles(theme)[role] for role in sorted(Role)]
    return {
        "tints": theme.tints,
        "clue_colors": theme.clues,
        "face_fills": [face.fill for face in faces],
        "face_inks": [face.ink for face in faces],
        "face_joints": [face.joint for face in faces],
        "face_details": [(symbols.INDEX.get(f.symbol or "", -1), f.relief, f.inset) for f in faces],
        "role_fills": tuple(role.fill for role in roles),
        "role_inks": tuple(role.ink for role in roles),
        "role_outlines": tuple(role.outline for role in roles),
        "role_details": tuple((symbols.INDEX.get(r.symbol or "", -1), r.width) for r in roles),
        "paper": theme.background,
        "finished_ink": theme.finished,
        "pen_inks": theme.pens,
        "pen_edge": theme.around_pens,
        "hatch_colors": theme.hatches,
        "under_hatches": theme.under_hatches,
        "odds_colors": theme.odds,
        "odds_ink": theme.on_odds,
        "highlight_washes": [each.wash for each in highlights],
        "highlight_outlines": [each.outline for each in highlights],
        "highlight_widths": [[each.width] for each in highlights],
    }
