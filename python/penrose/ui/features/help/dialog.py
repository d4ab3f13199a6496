"""Help: the rules with a picture of a neighborhood, the controls, and the tilings."""

from functools import cache, partial

import numpy as np

from penrose import Tiling
from penrose._theme import Theme
from penrose.ui.features.lessons.feature import LESSONS_KEY
from penrose.ui.features.lessons.lessons import Lessons
from penrose.ui.features.picker.gallery import Picture, groups, neighbors, thumbnail
from penrose.ui.scene.looks import Face, Highlight
from penrose.ui.scene.scene import Scene
from penrose.ui.toolkit.graphics.fonts import BODY, CAPTION, STRONG
from penrose.ui.toolkit.graphics.rect import NOWHERE, Rect
from penrose.ui.toolkit.widgets.basic import Label, Option, Widget, keyed_button, row
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.dialog import Dialog
from penrose.ui.toolkit.widgets.keys import key_title
from penrose.ui.toolkit.widgets.layer import LayerStack
from penrose.ui.toolkit.widgets.scroller import GUTTER

RULES = {
    "Open every tile that has no mine": (
        "A number counts the mines among a tile’s neighbors. Flag the mines as you work them"
        " out. Your first click is always safe."
    ),
    "A shared corner is enough": (
        "Tiles are neighbors if they touch at all. Point at a tile to see its neighbors outlined."
    ),
    "Chord to go faster": (
        "Once a number has that many flags around it, double-click or tap it to open the rest."
    ),
    "You never have to guess": (
        "With No guessing on, a solver has cleared your board first, so some tile can always be"
        " proven safe, if only by counting the mines left. The bottom left corner says whether"
        " this board is proven."
    ),
    "A puzzle asks for proof": (
        "A click on a tile that the clues do not prove safe opens nothing, and is a mistake. A ? is"
        " safe, but shows no number. A solve with no mistake, hint or restart is clean."
    ),
    "Pin a clue, or pencil in a supposition": (
        "Right-click or hold up to three numbers to keep their neighbors in sight. The pencil at"
        " the bottom right marks hidden tiles as you like."
    ),
    "A stall is where you have to think": (
        "At a stall, no single clue decides any tile. Easy has none, Hard has many that take two"
        " clues, and Fiendish has deep ones that take three or more. Classic is any guess-free"
        " board. Click the name at the top left to choose."
    ),
    "Stuck? Ask why": (
        "H gives a hint, or reviews a loss. O shows the odds. Either rules out a best time."
    ),
    "Watch it again": (
        "Every finished game is in the history, with each move graded. The menu leads there, and"
        " returns to a game that you left unfinished."
    ),
    "A grid can wrap": (
        "Its opposite edges are then joined. The faint tiles around it are those from the far side."
    ),
}
CONTROLS = {
    "Mouse or trackpad": {
        "Open a tile": "Click",
        "Flag": "Right-click, or click in flag mode",
        "Chord a number": "Double-click, middle-click, or left and right together",
        "Pin a number": "Right-click it",
        "Zoom and pan": "Scroll or pinch, and drag",
        "Play on your own tiles": "Drop an SVG or GeoJSON file on the window",
    },
    "Touch": {
        "Open a tile": "Tap",
        "Flag": "Press and hold, or tap in flag mode",
        "Chord a number": "Tap it",
        "Pin a number": "Press and hold it",
        "Zoom and pan": "Pinch, and drag",
    },
    "Keyboard": {
        "Move the cursor": "Arrows",
        "Open a tile": "Space or Enter",
        "Flag": "F",
        "Chord a number": "Space or C",
        "Pin a number": "F, and Esc lifts all pins",
        "Light a total’s tiles": "K",
        "Pencil marks": "1 to 4 mark a tile, and X clears them all",
        "Zoom and pan": "+ and −, and Shift+arrows",
        "Page through a hint": "H for next, B for back, End for the last step, Esc to close",
    },
}


@cache
def neighborhood() -> tuple[Scene, Rect]:
    """A 3 among its neighbors, and their bounds. Two of its mines touch it only at a corner."""
    tiling = Tiling("p3", 256)
    scene, near = Scene(tiling, NOWHERE), tiling.neighbors(tiling.center_tile).tolist()
    fat = {tile for each in near for tile in tiling.neighbors(each) if tiling.kinds[tile] == 0}
    tile = max(sorted(fat), key=lambda each: len(tiling.neighbors(each)))
    around = tiling.neighbors(tile)
    corners = {tuple(corner) for corner in tiling.polygon(tile)}
    shared = np.array([len(corners & set(map(tuple, tiling.polygon(each)))) for each in around])
    at_corners, at_sides = around[shared == 1], around[shared > 1]
    scene.states.show(np.setdiff1d(np.arange(len(tiling)), around), Face.REVEALED)
    scene.states.show([tile], Face.REVEALED, 3)
    scene.states.show([at_corners[0], at_corners[-1], at_sides[0]], Face.FLAG)
    scene.states.highlight(Highlight.HOVER, [tile])
    points = np.concatenate([tiling.polygon(each) for each in around])
    return scene, Rect(*points.min(axis=0), *np.ptp(points, axis=0))


class CloseUp(Widget):
    def draw(self, canvas: Canvas, theme: Theme) -> None:
        scene, bounds = neighborhood()
        scene.camera.area, scene.camera.zoom = self.rect, 0.88 * self.rect.width / max(bounds[2:])
        scene.camera.look_at(*bounds.center)
        view = self.clip or self.rect
        top = max(self.rect.y, view.y)
        canvas.clip(self.rect._replace(y=top, height=min(self.rect.bottom, view.bottom) - top))
        canvas.scene(scene, theme)
        canvas.frame(self.rect.inset(-8), theme.surface, 20, 8)  # Rounds the corners.
        canvas.frame(self.rect, theme.line, 12)
        canvas.clip(self.clip)


class Help(Dialog):
    title = "How to play"
    size = (700, 520)

    def __init__(self, stack: LayerStack, shortcuts: dict[str, str], lessons: Lessons) -> None:
        super().__init__(stack)
        self._pages = {"Rules": self._rules, "Controls": self._controls, "Tilings": self._tilings}
        self._keys, self._lessons = shortcuts, lessons
        self.page = "Rules"

    def content(self, area: Rect) -> list[Widget]:
        header, rest = area.cut_top(32)
        tabs: list[Widget] = [
            Option(
                chosen=page == self.page, name=page, key=str(n), action=partial(self._turn, page)
            )
            for n, page in enumerate(self._pages, 1)
        ]
        viewport = rest.cut_top(10)[1].cut_right(GUTTER)[1]
        column = Column(viewport, self.host.text_width)
        self._pages[self.page](column)
        row(tabs, header, self.host.text_width, gap=6)
        learn = keyed_button("Lessons", LESSONS_KEY, self._learn)
        row([learn], header, self.host.text_width, "right")
        return [*tabs, learn, *self.scroller.place(column.widgets, viewport)]

    def _learn(self) -> None:
        self.close()
        self._lessons.begin()

    def _turn(self, page: str) -> None:
        self.page, self.scroller.offset = page, 0

    def _rules(self, column: Column) -> None:
        side, column.rest = column.rest.cut_right(round(column.rest.width * 0.38))
        column.rest = column.rest.cut_right(20)[1]
        for heading, text in RULES.items():
            column.heading(heading)
            column.paragraph(text)
        figure = Column(side, self.host.text_width)
        figure.add(CloseUp(), side.width)
        figure.take(10)
        figure.paragraph(
            "Every colored tile is a neighbor of the 3. Two of its three mines touch it only at a"
            " corner.",
            CAPTION,
            "muted",
        )
        column.widgets += figure.widgets

    def _controls(self, column: Column) -> None:
        keys = {name: key_title(key) for name, key in self._keys.items()} | {"Help": "F1 or ?"}
        for heading, lines in (CONTROLS | {"Shortcuts": keys}).items():
            column.heading(heading)
            for action, how in lines.items():
                column.term(action, how, 170)

    def _tilings(self, column: Column) -> None:
        column.paragraph(
            "To change the tiling, click its name at the top left. Where tiles have more"
            " neighbors there are fewer mines, so clues run about as high on all of them."
        )
        for group, entries in groups().items():
            column.heading(group)
            for entry in entries:
                slot, rest = column.take(76).cut_left(68)
                words = Column(rest.cut_left(14)[1].inset(0, 2), self.host.text_width)
                words.add(Label(entry.title, STRONG), 20)
                words.paragraph(f"{entry.description} {neighbors(entry)}.", BODY, "muted")
                picture = Picture(thumbnail(entry.name), rect=slot.cut_top(68)[0])
                column.widgets += [picture, *words.widgets]
                column.take(max(0, -words.rest.height))
