"""The dialog for choosing a tiling and a level."""

import math
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TYPE_CHECKING

from ... import Tiling
from ..._tiling import LEVEL_TILES, catalog
from ..board.scene import Scene
from ..rect import NOWHERE, Rect
from ..theme import Theme
from ..widgets.basic import CONTROL_HEIGHT, RADIUS, Button, Control, Label, Paragraph, Widget, row
from ..widgets.canvas import BODY, CAPTION, STRONG, Canvas, shortened
from ..widgets.dialog import Dialog

if TYPE_CHECKING:
    from ..app import App

THUMBNAIL_TILES = 80
CAPTION_HEIGHT = 22
FEATURED_GROUPS = ("Penrose", "Quasicrystals", "Other")


@cache
def _thumbnail(name: str) -> Scene:
    return Scene(Tiling(name, THUMBNAIL_TILES, seed=0), NOWHERE)


@dataclass
class Card(Control):
    title: str
    chosen: bool

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        if self.chosen:
            canvas.box(self.rect, theme.background, RADIUS)
            canvas.frame(self.rect, theme.accent, RADIUS, 1.5)
        self.draw_touch(canvas, theme.text)
        caption, picture = self.rect.inset(3).cut_bottom(CAPTION_HEIGHT)
        scene = _thumbnail(self.name)
        scene.camera.resize(picture.cut_top(5)[1].inset(5, 0))
        canvas.scene(scene, theme)
        title = shortened(self.title, CAPTION, caption.width, canvas.text_width)
        canvas.text(title, caption, CAPTION, theme.text if self.chosen else theme.muted, "center")


def _grid(area: Rect, count: int) -> list[Rect]:
    """Cells in reading order, in however many columns give the largest pictures."""

    def cell(columns: int) -> tuple[float, float]:
        return area.width / columns, area.height / math.ceil(count / columns)

    columns = max(range(1, count + 1), key=lambda n: min(cell(n)[0], cell(n)[1] - CAPTION_HEIGHT))
    width, height = cell(columns)
    return [
        Rect(area.x + i % columns * width, area.y + i // columns * height, width, height).inset(2)
        for i in range(count)
    ]


class Picker(Dialog):
    title = "Choose a board"
    size = (900, 690)

    def __init__(self, app: "App") -> None:
        super().__init__(app.host, app.stack)
        self._session = app.session
        self._setup = app.session.setup
        # The tilings that never repeat are what the game is about, so they come first.
        entries = sorted(catalog(), key=lambda entry: entry.group not in FEATURED_GROUPS)
        self._entries = {entry.name: entry for entry in entries}

    def content(self, area: Rect) -> list[Widget]:
        footer, rest = area.cut_bottom(CONTROL_HEIGHT)
        about, gallery = rest.cut_bottom(78)
        heading, description = about.cut_top(10)[1].cut_top(22)
        cells = _grid(gallery.inset(-2, 0), len(self._entries))
        cards = [
            Card(
                entry.title,
                name == self._setup.tiling,
                name=name,
                rect=cell,
                action=partial(self._press, name),
            )
            for (name, entry), cell in zip(self._entries.items(), cells, strict=True)
        ]
        entry = self._entries[self.hot if self.hot in self._entries else self._setup.tiling]
        facts = f"{entry.mean_neighbors:.3g} neighbors a tile, on average"
        play = Button("Play", style="primary", name="Play", key="enter", action=self._play)
        play.rect = footer.cut_right(96)[0]
        measure = self.host.text_width
        return [
            *cards,
            *row([Label(entry.title, STRONG), Label(facts, BODY, "muted")], heading, measure),
            Paragraph(entry.description, BODY, "muted", rect=description),
            *row(self._levels(), footer, measure, gap=6),
            play,
        ]

    def _levels(self) -> list[Widget]:
        chosen = None if self._setup.is_custom else self._setup.level
        return [
            Button(
                level.capitalize(),
                style="filled" if level == chosen else "quiet",
                name=f"{tiles} tiles",
                key=str(number),
                action=partial(self._choose_level, level),
            )
            for number, (level, tiles) in enumerate(LEVEL_TILES.items(), 1)
        ]

    def first_focus(self) -> Control:
        return self.control(self._setup.tiling) or super().first_focus()

    def on_key(self, key: str) -> bool:
        before = self.focus
        super().on_key(key)
        if self.focus != before and self.focus in self._entries:
            self._choose_tiling(self.focus)
        return True

    def _press(self, name: str) -> None:
        if name == self._setup.tiling:
            self._play()
        else:
            self._choose_tiling(name)

    def _choose_tiling(self, name: str) -> None:
        self._setup = replace(self._setup, tiling=name)

    def _choose_level(self, level: str) -> None:
        self._setup = self._setup.at_level(level)

    def _play(self) -> None:
        self.close()
        self._session.new_game(self._setup)
