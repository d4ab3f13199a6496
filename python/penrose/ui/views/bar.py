"""The bar along the top: the kind of game, then its progress, then the controls."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..layout import bar_area
from ..rect import Rect
from ..theme import Theme
from ..widgets.basic import CONTROL_HEIGHT, GAP, Button, Control, Switch, Widget, row, row_width
from ..widgets.canvas import CAPTION, Canvas, Font, Measure, shortened
from ..widgets.sheet import Sheet
from .picker import Picker
from .wording import density, tiling_title

if TYPE_CHECKING:
    from ..app import App

ROOMY_WIDTH = 900
TITLE = Font(14, bold=True)
FIGURE = Font(19, bold=True)


class Backdrop(Widget):
    def draw(self, canvas: Canvas, theme: Theme) -> None:
        canvas.box(self.rect, theme.surface)
        canvas.box(self.rect.cut_bottom(1)[0], theme.line)


@dataclass
class GameChooser(Control):
    title: str
    detail: str

    def width(self, measure: Measure) -> float:
        return max(measure(self.title, TITLE) + 20, measure(self.detail, CAPTION)) + 2 * GAP

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        self.draw_touch(canvas, theme.text)
        upper, lower = self.rect.inset(GAP, 4).cut_top(20)
        title = shortened(self.title, TITLE, upper.width - 20, canvas.text_width)
        words, rest = upper.cut_left(canvas.text_width(title, TITLE) + 5)
        canvas.text(title, words, TITLE, theme.text)
        canvas.symbol("chevron", rest.cut_left(15)[0], theme.muted)
        detail = shortened(self.detail, CAPTION, lower.width, canvas.text_width)
        canvas.text(detail, lower, CAPTION, theme.muted)


@dataclass
class Readout(Widget):
    """A symbol and a figure. Its width depends only on `widest`, so it does not jiggle."""

    symbol: str
    text: str
    widest: str

    def width(self, measure: Measure) -> float:
        return 27 + measure("0" * max(len(self.widest), len(self.text)), FIGURE)

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        icon, figure = self.rect.cut_left(22)
        canvas.symbol(self.symbol, icon, theme.accent)
        canvas.text(self.text, figure.cut_left(5)[1], FIGURE, theme.text)


class Bar(Sheet):
    def __init__(self, app: "App") -> None:
        super().__init__(app.host)
        self._app = app
        self._session = app.session

    def build(self) -> list[Widget]:
        bar, measure = bar_area(self.window), self.host.text_width
        line = bar.centered(bar.width - 24, CONTROL_HEIGHT)
        controls = row(self._controls(bar.width >= ROOMY_WIDTH), line, measure, "right", gap=6)
        free = line._replace(width=controls[0].rect.x - line.x - GAP)

        # The readouts keep to the middle of the window for as long as there is room.
        readouts, chooser = self._readouts(), self._chooser()
        width = row_width(readouts, measure, 2 * GAP)
        chooser_width = min(chooser.width(measure), free.width - width)
        chooser.rect = Rect(line.x - 4, line.y - 5, chooser_width, line.height + 10)
        x = min(max(bar.center[0] - width / 2, line.x + chooser_width), free.right - width)
        row(readouts, line._replace(x=x), measure, gap=2 * GAP)
        return [Backdrop(rect=bar), chooser, *readouts, *controls]

    def _chooser(self) -> GameChooser:
        game = self._session.game
        return GameChooser(
            tiling_title(game.tiling.name),
            f"{self._session.setup.level_title} · {density(game)}",
            name="Choose a tiling and level",
            key="t",
            action=lambda: Picker(self._app).open(),
        )

    def _readouts(self) -> list[Widget]:
        left = f"{self._session.mines_left:,}".replace("-", "−")
        return [Readout("flag", left, f"{self._session.game.mines:,}")]

    def _controls(self, roomy: bool) -> list[Widget]:
        session = self._session
        no_guess = session.setup.no_guess
        return [
            Switch(
                "No guessing" if roomy else "No guess",
                no_guess,
                stacked=not roomy,
                name="Deal boards that logic alone can clear",
                key="g",
                action=lambda: session.set_no_guess(not no_guess),
            ),
            Button(
                "New game" if roomy else "",
                "plus",
                name="New game",
                key="n",
                action=session.new_game,
            ),
        ]
