"""Stands in for the board while the game is paused, so that the clock cannot be cheated."""

import copy
from dataclasses import dataclass
from functools import partial

from penrose._theme import Theme
from penrose.ui.board.layer import BoardLayer
from penrose.ui.scene.scene import Scene
from penrose.ui.scene.states import TileStates
from penrose.ui.session.clock import Clock
from penrose.ui.session.time_text import time_text
from penrose.ui.toolkit.graphics.areas import board_area
from penrose.ui.toolkit.graphics.fonts import BODY, HEADING
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.input.events import Phase, Pointer
from penrose.ui.toolkit.widgets.basic import (
    CONTROL_HEIGHT,
    Label,
    Panel,
    Widget,
    keyed_button,
)
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.widget_layer import WidgetLayer


@dataclass
class BlankBoard(Widget):
    scene: Scene

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        canvas.box(self.rect, theme.background)
        canvas.scene(self.scene, theme)
        canvas.box(self.rect, theme.background.faded(0.7))


class PauseScreen(WidgetLayer):
    def __init__(self, clock: Clock, board: BoardLayer, host: Host) -> None:
        super().__init__(host)
        self._clock, self._board = clock, board
        self._resume = partial(clock.set_paused, False)
        self._blank: Scene | None = None
        self._touched = False

    def build(self) -> list[Widget]:
        clock, scene = self._clock, self._board.scene
        if not clock.paused:
            self._blank, self._touched = None, False
            return []
        if self._blank is None or self._blank.camera is not scene.camera:
            self._blank = copy.copy(scene)
            self._blank.states = TileStates(len(scene.measures))
        blank = BlankBoard(self._blank, rect=self.window)
        if not clock.is_left_alone:
            return [blank]
        card = board_area(self.window).centered(200, 132)
        column = Column(card.inset(18, 16), self.host.text_width)
        column.add(Label("Paused", HEADING, align="center"), 28)
        column.add(Label(time_text(clock.elapsed), BODY, "muted", "center"), 24)
        column.take(14)
        resume = keyed_button("Resume", "p", self._resume, primary=True)
        column.add(resume, CONTROL_HEIGHT)
        return [blank, Panel(rect=card), *column.widgets]

    def on_pointer(self, event: Pointer) -> None:
        """A click anywhere will do."""
        super().on_pointer(event)
        if event.phase is Phase.UP and self._touched:
            self._resume()
        if event.phase is not Phase.MOVE:
            self._touched = event.phase is Phase.DOWN

    def on_key(self, key: str) -> bool:
        if self.widgets and key in ("enter", "space", "escape"):
            self._resume()
        return bool(self.widgets)
