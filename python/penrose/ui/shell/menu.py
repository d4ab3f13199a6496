"""Everything that has no place of its own in the bar. Its keys work while it is closed, too."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

from penrose.ui.features import Feature, MenuGroup
from penrose.ui.toolkit.graphics.areas import BAR_HEIGHT
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.graphics.theme import Theme
from penrose.ui.toolkit.widgets.basic import Option, Panel, Rule, Widget
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.dialog import Dialog
from penrose.ui.toolkit.widgets.layer import LayerStack

MENU_KEY = "f10"
ROW_HEIGHT = 35
RULE_HEIGHT = 9
MARGIN = 6
COLUMN_WIDTH = 238


def commands(features: Sequence[Feature]) -> list[list[Option]]:
    """In groups, as the menu shows them."""
    groups: dict[MenuGroup, list[Option]] = {group: [] for group in get_args(MenuGroup)}
    for feature in features:
        groups[feature.menu_group] += feature.commands()
    return list(groups.values())


def _height(groups: list[list[Option]]) -> float:
    return sum(len(group) * ROW_HEIGHT + RULE_HEIGHT for group in groups) - RULE_HEIGHT


def in_columns(groups: list[list[Option]], room: float) -> list[list[list[Option]]]:
    """One column if it fits, or else two. They part between groups if they can."""
    if _height(groups) <= room:
        return [groups]
    between = [[groups[:at], groups[at:]] for at in range(1, len(groups))]
    within = [
        [[*groups[:at], group[:row]], [group[row:], *groups[at + 1 :]]]
        for at, group in enumerate(groups)
        for row in range(1, len(group))
    ]
    fitting = [columns for columns in between if max(map(_height, columns)) <= room]
    return min(fitting or between + within, key=lambda columns: max(map(_height, columns)))


class Menu(Dialog):
    stops_clock = False  # The board stays in view.

    def __init__(self, stack: LayerStack, features: Sequence[Feature]) -> None:
        super().__init__(stack)
        self._features = features

    @property
    def panel(self) -> Rect:
        columns = self._columns()
        width = len(columns) * (COLUMN_WIDTH + MARGIN) + MARGIN
        height = max(map(_height, columns)) + 2 * MARGIN
        return Rect(self.window.right - 8 - width, BAR_HEIGHT - 4, width, height)

    def build(self) -> list[Widget]:
        return [Panel(12, rect=self.panel), *self.content(self.panel.inset(MARGIN))]

    def content(self, area: Rect) -> list[Widget]:
        widgets: list[Widget] = []
        for groups in self._columns():
            strip, area = area.cut_left(COLUMN_WIDTH + MARGIN)
            column = Column(strip.cut_left(COLUMN_WIDTH)[0], self.host.text_width)
            for group in groups:
                if column.widgets:
                    column.add(Rule(), RULE_HEIGHT)
                for option in group:
                    column.add(replace(option, action=partial(self._run, option)), ROW_HEIGHT)
            widgets += column.widgets
        return widgets

    def draw_scrim(self, canvas: Canvas, theme: Theme) -> None:
        """A menu leaves the game undimmed."""

    def on_key(self, key: str) -> bool:
        if key in ("escape", MENU_KEY):
            self.close()
            return True
        return super().on_key(key)

    def _columns(self) -> list[list[list[Option]]]:
        return in_columns(commands(self._features), self.window.height - BAR_HEIGHT - 2 * MARGIN)

    def _run(self, option: Option) -> None:
        self.close()
        option.action()
