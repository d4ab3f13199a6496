"""The tilings as thumbnails, under the headings of their groups."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial

from penrose import Tiling
from penrose._spec import GameSpec
from penrose._theme import Theme
from penrose._tiling import CATALOG, CatalogEntry
from penrose.ui.scene.scene import Scene
from penrose.ui.toolkit.graphics.fonts import CAPTION, STRONG, TextWidth
from penrose.ui.toolkit.graphics.rect import NOWHERE, Rect
from penrose.ui.toolkit.widgets.basic import RADIUS, Control, Label, Paragraph, Rule, Tone, Widget
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.column import Column

from .form import OWN, Form

THUMBNAIL_TILES = 80
LEAST_CARD_WIDTH = 120
# The tilings that never repeat are what the game is about, so they come first.
LEADING_GROUPS = ("Penrose", "Monotiles", "Quasicrystals", "Traditional")


def groups() -> dict[str, list[CatalogEntry]]:
    grouped: dict[str, list[CatalogEntry]] = {group: [] for group in LEADING_GROUPS}
    for entry in CATALOG.values():
        grouped.setdefault(entry.group, []).append(entry)
    return grouped


def neighbors(entry: CatalogEntry) -> str:
    return f"{round(entry.mean_neighbors, 1):g} neighbors a tile, on average"


@lru_cache(maxsize=160)
def sample(spec: GameSpec) -> Scene:
    for tiles in (spec.tile_count, 4 * spec.tile_count):
        with suppress(ValueError):  # A long, thin shape cannot always be cut from few tiles.
            return Scene(spec.changed(tiles=tiles).new_tiling(seed=0), NOWHERE)
    return Scene(spec.changed(shape="round", patch=0).new_tiling(seed=0), NOWHERE)


@lru_cache(maxsize=1)
def own_picture(tiling: Tiling) -> Scene:
    return Scene(tiling, NOWHERE)


def thumbnail(name: str, tiles: int = THUMBNAIL_TILES) -> Scene:
    return sample(GameSpec(tiling=name, level="beginner", tiles=tiles))


@dataclass
class Picture(Widget):
    scene: Scene

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        self.scene.camera.resize(self.rect)
        canvas.scene(self.scene, theme)


@dataclass
class TilingCard(Control):
    title: str
    chosen: bool
    caption_height: float
    #: What it shows, which is built only once it scrolls into view.
    scene: Callable[[], Scene]

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        if self.chosen:
            canvas.box(self.rect, theme.control, RADIUS)
            canvas.frame(self.rect, theme.accent, RADIUS, 1.5)
        self.draw_touch(canvas, theme.text)
        caption, picture = self.rect.cut_bottom(self.caption_height + 6)
        Picture(self.scene(), rect=picture.inset(7)).draw(canvas, theme)
        tone: Tone = "text" if self.chosen else "muted"
        Paragraph(self.title, CAPTION, tone, "center", rect=caption).draw(canvas, theme)


def _lines(grouped: list[list[CatalogEntry]], across: int) -> list[list[CatalogEntry]]:
    """A group starts a new line, unless all of it fits beside the last one."""
    lines: list[list[CatalogEntry]] = []
    for entries in grouped:
        if lines and len(lines[-1]) + len(entries) <= across:
            lines[-1] += entries
        else:
            lines += [entries[i : i + across] for i in range(0, len(entries), across)]
    return lines


def gallery(
    area: Rect,
    text_width: TextWidth,
    form: Form,
    press: Callable[[str], None],
) -> list[Widget]:
    """Laid out from the top of `area`, and as far past its bottom as it takes."""
    across = max(1, int(area.width // LEAST_CARD_WIDTH))
    width = area.width / across
    picture_height = 106 if area.height > 480 else 88
    grouped = [[OWN]] * (form.own is not None) + list(groups().values())
    firsts = [entries[0] for entries in grouped]
    column = Column(area, text_width)
    for line in _lines(grouped, across):
        headings = column.take(
            (34 if column.widgets else 26) if any(e in firsts for e in line) else 0
        )
        caption = max(Paragraph(each.title, CAPTION).height(width - 4, text_width) for each in line)
        rest = column.take(picture_height + caption + 10)
        for entry in line:
            cell, rest = rest.cut_left(width)
            if entry in firsts:
                span = width * sum(each.group == entry.group for each in line)
                slot = Rect(cell.x + 2, headings.bottom - 26, span - 12, 24)
                words, rule = slot.cut_left(text_width(entry.group, STRONG) + 10)
                column.widgets += [
                    Label(entry.group, STRONG, "accent", rect=words),
                    Rule(rect=rule),
                ]
            card = TilingCard(
                entry.title,
                entry.name == form.tiling,
                caption,
                partial(own_picture, form.own)
                if form.own is not None and entry is OWN
                else partial(sample, form.thumbnail(entry.name, THUMBNAIL_TILES)),
                name=entry.name,
                action=partial(press, entry.name),
                rect=cell.inset(2),
            )
            column.widgets.append(card)
    return column.widgets
