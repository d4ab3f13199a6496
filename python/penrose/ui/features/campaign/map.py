"""The campaign's map: a row of puzzles for each chapter."""

from dataclasses import dataclass
from functools import cache, partial

from penrose._puzzle import from_code
from penrose._theme import Theme
from penrose.ui.features.picker.gallery import Picture
from penrose.ui.scene.scene import Scene
from penrose.ui.toolkit.graphics.fonts import CAPTION, STRONG
from penrose.ui.toolkit.graphics.rect import NOWHERE, Rect
from penrose.ui.toolkit.widgets.basic import (
    RADIUS,
    Control,
    Icon,
    Label,
    Paragraph,
    Rule,
    Tone,
    Widget,
    row,
)
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.dialog import Dialog
from penrose.ui.toolkit.widgets.layer import LayerStack
from penrose.ui.toolkit.widgets.scroller import GUTTER

from .campaign import CAMPAIGN_KEY, Campaign
from .chapters import Chapter, Entry, chapters, entries

HEADING_HEIGHT = 34
MARK = 24


@cache
def _thumbnail(code: str) -> Scene:
    return Scene(from_code(code).tiling, NOWHERE)


@dataclass
class PuzzleCard(Control):
    code: str
    #: A symbol, if it is solved.
    mark: str | None
    leads_on: bool

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        if self.leads_on:
            canvas.box(self.rect, theme.control, RADIUS)
            canvas.frame(self.rect, theme.accent, RADIUS, 1.5)
        self.draw_touch(canvas, theme.text)
        caption, picture = self.rect.cut_bottom(2 * CAPTION.line_height + 2)
        Picture(_thumbnail(self.code), rect=picture.inset(7, 6)).draw(canvas, theme)
        if self.mark:
            canvas.box(picture.inset(2), theme.surface.faded(0.55), RADIUS)
            disk = picture.centered(MARK + 8, MARK + 8)
            canvas.box(disk, theme.accent if self.mark == "gem" else theme.good, disk.width / 2)
            canvas.symbol(self.mark, disk.inset(5), theme.surface)
        tone: Tone = "text" if self.leads_on else "muted"
        Paragraph(self.name, CAPTION, tone, "center", rect=caption).draw(canvas, theme)


class CampaignMap(Dialog):
    title = "Campaign"
    size = (860, 780)

    def __init__(self, stack: LayerStack, campaign: Campaign) -> None:
        super().__init__(stack)
        self._campaign = campaign
        campaign.refresh()
        self._ways_on = campaign.ways_on()

    def open(self) -> None:
        super().open()
        self.scroller.offset = self.first_focus().rect.y - self.controls[0].rect.y

    def content(self, area: Rect) -> list[Widget]:
        header, rest = area.cut_top(26)
        viewport = rest.cut_right(GUTTER)[1]
        column = Column(viewport, self.host.text_width)
        for chapter in chapters():
            self._chapter(chapter, column)
        return [
            *self._standing(header.cut_top(20)[0]),
            *self.scroller.place(column.widgets, viewport),
        ]

    def first_focus(self) -> Control:
        return self.control(self._ways_on[0].name if self._ways_on else None) or self.controls[0]

    def on_key(self, key: str) -> bool:
        if key == CAMPAIGN_KEY:
            self.close()
        elif key == "enter" and self.focus is None:
            self.first_focus().action()
        else:
            super().on_key(key)
        return True

    def _standing(self, line: Rect) -> list[Widget]:
        every, campaign = entries(), self._campaign
        solved, clean = (sum(map(test, every)) for test in (campaign.is_solved, campaign.is_clean))
        widgets: list[Widget] = [
            Icon("check", "good", 16),
            Label(f"{solved} of {len(every)} solved ", CAPTION),
            Icon("gem", "accent", 16),
            Label(f"{clean} clean ", CAPTION),
            Label("Play in any order. Frames show ways on.", CAPTION, "muted"),
        ]
        return row(widgets, line, self.host.text_width, gap=6)

    def _chapter(self, chapter: Chapter, column: Column) -> None:
        heading = column.take(HEADING_HEIGHT).cut_bottom(26)[0].inset(2, 0)
        words: list[Widget] = [
            Label(chapter.title, STRONG, "accent"),
            Label(chapter.idea, CAPTION, "muted"),
        ]
        row(words, heading, self.host.text_width, gap=10)
        rule = heading.cut_left(min(words[-1].rect.right + 10 - heading.x, heading.width))[1]
        column.widgets += [*words, Rule(rect=rule)]
        width = column.rest.width / len(chapter.entries)
        rest = column.take(round(0.6 * width) + 2 * CAPTION.line_height + 12)
        for entry in chapter.entries:
            cell, rest = rest.cut_left(width)
            is_solved, is_clean = self._campaign.is_solved(entry), self._campaign.is_clean(entry)
            card = PuzzleCard(
                entry.code,
                "gem" if is_clean else "check" if is_solved else None,
                entry in self._ways_on,
                name=entry.name,
                action=partial(self._play, entry),
                rect=cell.inset(2),
            )
            column.widgets.append(card)

    def _play(self, entry: Entry) -> None:
        self.close()
        self._campaign.open(entry)
