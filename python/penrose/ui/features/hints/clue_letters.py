"""The letters that a hint gives its clues, as badges on the board."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from penrose._theme import Theme
from penrose.ui.board.layer import BoardLayer
from penrose.ui.scene.labels import least_size, most_overhang
from penrose.ui.scene.looks import HATCHES
from penrose.ui.session.clock import Clock
from penrose.ui.toolkit.graphics.fonts import Font
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.widgets.basic import Widget
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.widget_layer import WidgetLayer

from .pages import Page, hatch_of, joined

SMALLEST, LARGEST = 14, 20
# A badge goes whichever way from its number has the most room, and by preference up and left.
_WAYS = np.exp(2j * np.pi * (5 / 8 + np.arange(16) / 16))


@dataclass
class Badge(Widget):
    letter: str

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        size, hatch = self.rect.width, hatch_of(self.letter)
        ink = theme.hatches[HATCHES.index(hatch) if hatch else -1]
        canvas.box(self.rect.inset(-1), ink, size / 2 + 1)
        canvas.box(self.rect, theme.around_pens, size / 2)
        font = Font(round(0.72 * size), bold=True)
        canvas.text(self.letter, self.rect, font, ink, "center")


class ClueLetters(WidgetLayer):
    def __init__(
        self, page: Callable[[], Page | None], clock: Clock, board: BoardLayer, host: Host
    ) -> None:
        super().__init__(host)
        self._page, self._clock, self._board = page, clock, board

    def covers(self, x: float, y: float) -> bool:
        return False

    def build(self) -> list[Widget]:
        page, scene = self._page(), self._board.scene
        if page is None or not page.letters or self._clock.paused:
            return []
        camera, measures = scene.camera, scene.measures

        def point(tile: int) -> complex:
            return complex(*camera.to_screen(*measures.centers[tile].tolist()))

        around = joined(scene.tiling.neighbors(clue) for clue in page.letters)
        taken = [point(tile) for tile in {*around.tolist(), *page.letters}]
        size = round(min(max(0.36 * camera.zoom, SMALLEST), LARGEST))
        badges: list[Widget] = []
        for clue, letter in page.letters.items():
            # The circle that holds the number, as the board's shader sizes it.
            room = float(measures.room[clue])
            least = 0.68 * min(least_size(camera.zoom), most_overhang(scene.tiling) * room)
            number = max(min(1.1 * room, 0.17 + 0.18 * room), least) * camera.zoom
            spots = point(clue) + (number + size / 2 + 1) * _WAYS
            others = np.array([each for each in taken if each != point(clue)])
            clearance = np.abs(spots[:, None] - others).min(axis=1)
            clearance *= [camera.area.inset(size / 2).contains(s.real, s.imag) for s in spots]
            spot = spots[clearance.round().argmax()]
            rect = Rect(round(spot.real - size / 2), round(spot.imag - size / 2), size, size)
            if camera.area.contains(*rect.center):
                taken.append(spot)
                badges.append(Badge(letter, rect=rect))
        return badges
