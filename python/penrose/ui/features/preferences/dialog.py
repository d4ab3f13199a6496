"""The settings dialog. Every change applies at once."""

from dataclasses import replace
from functools import partial
from typing import Any

from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.graphics.fonts import CAPTION, STRONG
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.widgets.basic import (
    CONTROL_HEIGHT,
    Button,
    Label,
    Option,
    Rule,
    Switch,
    Widget,
    row,
)
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.dialog import Dialog
from penrose.ui.toolkit.widgets.layer import LayerStack

DELAY_STEP = 0.05
SHORTEST_DELAY, LONGEST_DELAY = 0.15, 1.0
ROW_HEIGHT = 40
#: Each preference's title, what it does, and its key.
SWITCHES = {
    "proof_rule": ("Ask for proof", "As in a puzzle, a gamble opens nothing.", "a"),
    "dim_finished": ("Dim finished clues", "Those that have all their flags.", "f"),
    "mark_overflagged": ("Mark too many flags", "The clue gets a red disk.", "t"),
    "count_down": ("Count down", "A clue shows the flags it still needs.", "c"),
    "click_chords": ("One click chords", "On a finished clue, with the left button.", "o"),
    "pencil": ("Pencil marks", "For suppositions. The rules ignore them.", "p"),
    "motion": ("Motion", "Fades, ripples, gliding zoom and the wave of a win.", "m"),
}


class SettingsDialog(Dialog):
    title = "Settings"
    size = (460, 456)

    def __init__(self, stack: LayerStack, settings: SettingsStore) -> None:
        super().__init__(stack)
        self._settings = settings

    def content(self, area: Rect) -> list[Widget]:
        preferences, text_width = self._settings.preferences, self.host.text_width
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
            Button("", "plus", name="Longer", key="plus", action=partial(self._step, 1)),
        ]
        rows = [
            ("Theme", "Neither relies on color alone.", themes),
            ("Long press", "How long a finger rests to flag.", delay),
        ]
        for name, (title, about, key) in SWITCHES.items():
            flip = partial(self._flip, name)
            switch = Switch("", getattr(preferences, name), name=title, key=key, action=flip)
            rows.append((title, about, [switch]))
        column = Column(area, text_width)
        for title, about, controls in rows:
            if column.widgets:
                column.add(Rule(), 3)
            line = column.take(ROW_HEIGHT)
            row(controls, line.centered(line.width, CONTROL_HEIGHT), text_width, "right", gap=4)
            upper, lower = line._replace(width=controls[0].rect.x - line.x).inset(0, 2).cut_top(20)
            column.widgets += [
                Label(title, STRONG, rect=upper),
                Label(about, CAPTION, "muted", rect=lower),
                *controls,
            ]
        return column.widgets

    def _flip(self, name: str) -> None:
        settings = self._settings
        flipped: dict[str, Any] = {name: not getattr(settings.preferences, name)}
        settings.set_preferences(replace(settings.preferences, **flipped))

    def _set_theme(self, theme: str) -> None:
        self._settings.set_preferences(replace(self._settings.preferences, theme=theme))

    def _step(self, way: int) -> None:
        seconds = round(self._settings.preferences.long_press_seconds + way * DELAY_STEP, 2)
        seconds = min(max(seconds, SHORTEST_DELAY), LONGEST_DELAY)
        self._settings.set_preferences(
            replace(self._settings.preferences, long_press_seconds=seconds)
        )
