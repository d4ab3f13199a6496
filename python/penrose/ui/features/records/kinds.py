"""How the statistics and the history name a kind of game, and the row that they show it in."""

from dataclasses import dataclass
from functools import cache

from penrose._arguments import counted
from penrose._spec import DEFAULT, WIDE, GameSpec, shape_text
from penrose._theme import Theme
from penrose.ui.session.category import Category
from penrose.ui.session.titles import logic_title, size_title
from penrose.ui.toolkit.widgets.basic import Control
from penrose.ui.toolkit.widgets.canvas import Canvas


@dataclass
class Row(Control):
    """Lies under the labels of one line of a list, and takes its presses."""

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        self.draw_touch(canvas, theme.text)


@cache
def _former_mines(name: str, level: str) -> int | None:
    try:
        return GameSpec(tiling=name, level=level).former_mines
    except ValueError:  # It is no preset of this version.
        return None


def kind_title(category: Category) -> str:
    if not category.no_guess:
        difficulty = "Plain"
    elif category.logic:
        difficulty = logic_title(category.logic)
    else:
        difficulty = (category.difficulty or str(DEFAULT.difficulty)).capitalize()
    # Where a level has had two mine counts, each has records of its own.
    mines = not category.puzzle and (
        category.mines or _former_mines(category.tiling, category.level)
    )
    size = size_title(category.level) + " puzzle" * bool(category.puzzle)
    parts = [size, difficulty, counted(mines, "mine") if mines else None]
    return " · ".join(filter(None, parts))


def cutout_title(category: Category) -> str:
    shape = "Wide" if category.shape == shape_text(WIDE) else category.shape
    return " · ".join(filter(None, [shape, category.patch and "Any patch"]))
