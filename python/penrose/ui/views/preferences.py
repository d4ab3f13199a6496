"""The settings dialog. Every change applies at once."""

from dataclasses import replace
from functools import partial

from ..graphics.fonts import CAPTION, STRONG
from ..graphics.rect import Rect
from ..widgets.basic import CONTROL_HEIGHT, Button, Label, Option, Rule, Widget, row
from ..widgets.column import Column
from ..widgets.dialog import Dialog
from .context import Context

DELAY_STEP = 0.05
SHORTEST_DELAY, LONGEST_DELAY = 0.15, 1.0


class SettingsDialog(Dialog):
    title = "Settings"
    size = (420, 198)

    def __init__(self, context: Context) -> None:
        super().__init__(context.host, context.stack)
        self._context = context

    def content(self, area: Rect) -> list[Widget]:
        preferences, text_width = self._context.settings.preferences, self.host.text_width
        themes: list[Widget] = [
            Option(
                chosen=theme == preferences.theme,
                name=theme.capitalize(),
                key=theme[0],
                action=partial(self._set_theme, theme),
            )
            for theme in ("dark", "light")
        ]
        delay: list[Widget] = [
            Label(f"{preferences.long_press_seconds:.2f} s ", STRONG),
            Button("", "minus", name="Shorter", key="minus", action=partial(self._step, -1)),
            Button("", "plus", name="Longer", key="equal", action=partial(self._step, 1)),
        ]
        column = Column(area, text_width)
        for title, about, controls in (
            ("Theme", "Neither relies on color alone.", themes),
            ("Long press", "How long a finger rests to flag.", delay),
        ):
            if column.widgets:
                column.add(Rule(), 13)
            line = column.take(58)
            row(controls, line.centered(line.width, CONTROL_HEIGHT), text_width, "right", gap=4)
            upper, lower = line._replace(width=controls[0].rect.x - line.x).inset(0, 10).cut_top(20)
            column.widgets += [
                Label(title, STRONG, rect=upper),
                Label(about, CAPTION, "muted", rect=lower),
                *controls,
            ]
        return column.widgets

    def _set_theme(self, theme: str) -> None:
        self._context.settings.set_preferences(
            replace(self._context.settings.preferences, theme=theme)
        )

    def _step(self, way: int) -> None:
        seconds = round(self._context.settings.preferences.long_press_seconds + way * DELAY_STEP, 2)
        seconds = min(max(seconds, SHORTEST_DELAY), LONGEST_DELAY)
        self._context.settings.set_preferences(
            replace(self._context.settings.preferences, long_press_seconds=seconds)
        )
