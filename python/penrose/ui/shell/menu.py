"""Everything that has no place of its own in the bar. Its keys work while it is closed, too."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

from penrose._theme import Theme
from penrose.ui.features import Feature, MenuGroup
from penrose.ui.toolkit.graphics.areas import BAR_HEIGHT
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.widgets.basic import Option, Panel, Rule, Widget
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.dialog import Dialog
from penrose.ui.toolkit.widgets.layer import LayerStack

MENU_KEY = "f10"
ROW_HEIGHT = 35
RULE_HEIGHT = 9
MARGIN = 6
WIDTH = 250


def commands(features: Sequence[Feature]) -> list[list[Option]]:
    """In groups, as the menu shows them."""
    groups: dict[MenuGroup, list[Option]] = {group: [] for group in get_args(MenuGroup)}
    for feature in features:
        groups[feature.menu_group] += feature.commands()
    return list(groups.values())


def all_commands(features: Sequence[Feature]) -> list[Option]:
    """With those that have only a key."""
    return [each for feature in features for each in (*feature.commands(), *feature.unlisted())]


def command_for(features: Sequence[Feature], key: str) -> Option | None:
    usable = (each for each in all_commands(features) if each.enabled)
    return next((each for each in usable if each.answers_to(key)), None)


class Menu(Dialog):
    stops_clock = False  # The board stays in view.

    def __init__(self, stack: LayerStack, features: Sequence[Feature]) -> None:
        super().__init__(stack)
        self._features = features

    @property
    def panel(self) -> Rect:
        lines = (len(group) * ROW_HEIGHT + RULE_HEIGHT for group in commands(self._features))
        height = sum(lines) - RULE_HEIGHT + 2 * MARGIN
        return Rect(self.window.right - 8 - WIDTH, BAR_HEIGHT - 4, WIDTH, height)

    def build(self) -> list[Widget]:
        return [Panel(12, rect=self.panel), *self.content(self.panel.inset(MARGIN))]

    def content(self, area: Rect) -> list[Widget]:
        column = Column(area, self.host.text_width)
        for group in commands(self._features):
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
        if command := command_for(self._features, key):
            self._run(command)
            return True
        return super().on_key(key)

    def _run(self, option: Option) -> None:
        self.close()
        option.action()
