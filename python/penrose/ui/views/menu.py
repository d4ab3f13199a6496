"""Everything that has no place of its own in the bar. Its keys work while it is closed, too."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ..graphics.areas import BAR_HEIGHT
from ..graphics.rect import Rect
from ..graphics.theme import Theme
from ..widgets.basic import Option, Panel, Rule, Widget
from ..widgets.canvas import Canvas
from ..widgets.column import Column
from ..widgets.dialog import Dialog
from .preferences import SettingsDialog
from .records import StatisticsDialog

if TYPE_CHECKING:
    from ..app import App

MENU_KEY = "f10"
ROW_HEIGHT = 35
RULE_HEIGHT = 9
MARGIN = 6


def commands(app: "App") -> list[list[Option]]:
    """In groups, as the menu shows them."""

    def command(
        name: str, symbol: str, key: str, do: Callable[[], None], on: bool = True
    ) -> Option:
        return Option(symbol, name=name, key=key, action=do, enabled=on)

    session = app.session
    pause = partial(session.set_paused, not session.paused)
    playing, dealt = session.game.status == "playing", session.game.board is not None
    return [
        [
            command("Undo", "undo", "z", session.undo, session.can_undo),
            command("Redo", "redo", "y", session.redo, session.can_redo),
            command("Resume" if session.paused else "Pause", "pause", "p", pause, playing),
            command("Replay this board", "replay", "r", session.replay, dealt),
        ],
        [
            command("Copy board code", "copy", "ctrl+c", app.copy_code),
            command("Paste board code", "paste", "ctrl+v", app.paste_code),
        ],
        [
            command(
                f"{'Hide' if app.odds.is_on else 'Show'} the odds", "percent", "o", app.odds.switch
            ),
            command("Fit the board", "fit", "0", app.board.fit),
            command("Light or dark", "contrast", "l", app.switch_theme),
            command("Statistics", "chart", "s", lambda: StatisticsDialog(app).open()),
            command("Settings", "gear", "comma", lambda: SettingsDialog(app).open()),
        ],
    ]


class Menu(Dialog):
    stops_clock = False  # The board stays in view.

    def __init__(self, app: "App") -> None:
        super().__init__(app.host, app.stack)
        self._app = app

    @property
    def panel(self) -> Rect:
        rows = (
            sum(len(group) * ROW_HEIGHT + RULE_HEIGHT for group in commands(self._app))
            - RULE_HEIGHT
        )
        return Rect(self.window.right - 258, BAR_HEIGHT - 4, 250, rows + 2 * MARGIN)

    def build(self) -> list[Widget]:
        return [Panel(12, rect=self.panel), *self.content(self.panel.inset(MARGIN))]

    def content(self, area: Rect) -> list[Widget]:
        column = Column(area, self.host.text_width)
        for group in commands(self._app):
            if column.widgets:
                column.add(Rule(), RULE_HEIGHT)
            for option in group:
                column.add(replace(option, action=partial(self._run, option)), ROW_HEIGHT)
        return column.widgets

    def draw_scrim(self, canvas: Canvas, theme: Theme) -> None:
        """A menu leaves the game undimmed."""

    def on_key(self, key: str) -> bool:
        if key in ("escape", MENU_KEY):
            self.close()
            return True
        return super().on_key(key)

    def _run(self, option: Option) -> None:
        self.close()
        option.action()
