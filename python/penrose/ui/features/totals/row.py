"""The row above the board: the mines that each shape of tile has left."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from penrose import Tiling
from penrose._core import kind_noun
from penrose._theme import Theme
from penrose._views import is_hidden
from penrose.ui.board.layer import BoardLayer
from penrose.ui.scene.looks import Face, Highlight
from penrose.ui.scene.scene import Scene
from penrose.ui.session.events import NO_TILES, Event, Started
from penrose.ui.session.session import Session
from penrose.ui.toolkit.graphics.areas import TOTALS_HEIGHT
from penrose.ui.toolkit.graphics.fonts import BODY, Font, TextWidth
from penrose.ui.toolkit.graphics.rect import NOWHERE
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.widgets.basic import GAP, RADIUS, Control, Widget, row, row_width
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.widget_layer import WidgetLayer

TOTALS_KEY = "k"
FIGURE = Font(16, bold=True)
PICTURE = 28


@lru_cache(maxsize=8)
def _specimen(tiling: Tiling, kind: int) -> tuple[Scene, int]:
    """A scene in which only one tile of this kind shows, and that tile."""
    scene, tile = Scene(tiling, NOWHERE), int((tiling.kinds == kind).argmax())
    scene.states.show(np.delete(np.arange(len(tiling)), tile), Face.BLANK)
    return scene, tile


@dataclass
class Total(Control):
    tiling: Tiling
    kind: int
    left: str
    words: str
    chosen: bool

    def answers_to(self, key: str) -> bool:
        """The row takes the key, and goes from one total to the next."""
        return False

    def width(self, text_width: TextWidth) -> float:
        figure = text_width(self.left.rjust(2, "0"), FIGURE)
        return PICTURE + figure + text_width(self.words, BODY) + 3 * GAP

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        canvas.box(self.rect, theme.surface, RADIUS)
        slot, rest = self.rect.inset(GAP, 0).cut_left(PICTURE)
        (scene, tile), square = _specimen(self.tiling, self.kind), slot.centered(PICTURE, PICTURE)
        low, high = scene.measures.boxes[tile].reshape(2, 2)
        scene.camera.area, scene.camera.zoom = square, (PICTURE - 2) / float((high - low).max())
        scene.camera.look_at(*(scene.measures.centers[tile] + (low + high) / 2).tolist())
        canvas.clip(square)
        canvas.scene(scene, theme)
        canvas.clip(None)
        canvas.frame(self.rect, theme.text if self.chosen or self.hot else theme.line, RADIUS, 1.5)
        words, figure = rest.cut_right(canvas.text_width(self.words, BODY))
        canvas.text(self.left, figure, FIGURE, theme.text, "right")
        canvas.text(self.words, words, BODY, theme.muted)


class TotalsRow(WidgetLayer):
    def __init__(self, session: Session, board: BoardLayer, host: Host) -> None:
        super().__init__(host)
        self._session, self._board = session, board
        #: The kind that stays lit, after a press or the key.
        self._chosen: int | None = None
        self._totals: list[Total] = []
        session.listen(self._on_event)

    def build(self) -> list[Widget]:
        game, area = self._session.game, self._board.scene.camera.area
        totals = game.totals if isinstance(game.totals, dict) else {}
        kinds = np.unique(game.tiling.kinds).tolist() if totals else []
        self._totals = [self._total(kind, totals) for kind in kinds]
        lit = next((each.kind for each in self._totals if each.name == self.hot), self._chosen)
        tiles = NO_TILES if lit is None else self._undecided(lit)
        self._board.scene.states.highlight(Highlight.COUNTED, tiles)
        widgets: list[Widget] = [*self._totals]
        if row_width(widgets, self.host.text_width) > area.width:
            for total in self._totals:
                total.words = ""
        line = area._replace(y=area.y - TOTALS_HEIGHT - 8, height=TOTALS_HEIGHT - 2)
        return row(widgets, line, self.host.text_width, "center")

    def on_key(self, key: str) -> bool:
        if key != TOTALS_KEY or not self._totals:
            return False
        turns = [None, *(total.kind for total in self._totals), None]
        self._chosen = turns[turns.index(self._chosen) + 1]
        return True

    def _undecided(self, kind: int) -> np.ndarray:
        game = self._session.game
        is_open_question = is_hidden(game.view) & ~game.flags & (game.status != "won")
        return np.flatnonzero(is_open_question & (game.tiling.kinds == kind))

    def _total(self, kind: int, totals: dict[str, int]) -> Total:
        game = self._session.game
        name = game.tiling.kind_names[kind]
        left = totals[name] - int(game.flags[game.tiling.kinds == kind].sum())
        noun = kind_noun(name)
        return Total(
            game.tiling,
            kind,
            "0" if game.status == "won" else str(left).replace("-", "−"),
            f" in {noun}s",
            kind == self._chosen,
            name=f"Mines left among the {noun}s",
            key=TOTALS_KEY,
            action=partial(self._choose, kind),
        )

    def _choose(self, kind: int) -> None:
        self._chosen = None if kind == self._chosen else kind

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Started):
            self._chosen = None
