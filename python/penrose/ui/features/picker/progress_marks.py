"""How the picker shows progress: a line under each tiling, and a word on what to try next."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from penrose._spec import LEVELS
from penrose._tiling import CATALOG
from penrose.ui.session.category import CUSTOM
from penrose.ui.toolkit.graphics.fonts import CAPTION, TextWidth
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.graphics.theme import Theme
from penrose.ui.toolkit.widgets.basic import Option, Widget, row
from penrose.ui.toolkit.widgets.canvas import Canvas

from .progress import Suggestion, toughness

LINE_HEIGHT = 15
PIP, PIP_GAP = 8, 3


@dataclass
class ProgressLine(Widget):
    """Whether a tiling is gentle or tough and, once it has a win, a pip for each level."""

    tiling: str
    won: Collection[str]

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        word = {"gentle": "gentle", "tough": "tough"}.get(toughness(self.tiling), "")
        word_width = canvas.text_width(word, CAPTION) + (6 if word and self.won else 0)
        pips = len(LEVELS) * (PIP + PIP_GAP) - PIP_GAP if self.won else 0
        slot, rest = self.rect.aligned(word_width + pips, "center").cut_left(word_width)
        canvas.text(word, slot, CAPTION, theme.muted)
        for level in LEVELS if self.won else ():
            slot, rest = rest.cut_left(PIP + PIP_GAP)
            pip = slot.cut_left(PIP)[0].centered(PIP, PIP)
            if level in self.won:
                canvas.box(pip, theme.accent, PIP / 2)
            else:
                canvas.frame(pip, theme.muted, PIP / 2)


def progress_words(tiling: str, won: Collection[str]) -> list[str]:
    lines = []
    if levels := [level.capitalize() for level in (*LEVELS, CUSTOM) if level in won]:
        lines.append(f"Won: {', '.join(levels)}")
    stalls = CATALOG[tiling].mean_stalls
    lines.append(f"{toughness(tiling).capitalize()}: {stalls:.1f} stalls at Intermediate")
    return lines


def next_up(
    suggestion: Suggestion, choose: Callable[[], None], area: Rect, text_width: TextWidth
) -> list[Widget]:
    title = CATALOG[suggestion.tiling].title
    option = Option(
        name=f"Up next: {title}, {suggestion.level.capitalize()}", key="u", action=choose
    )
    if option.width(text_width) > area.width:
        option.name = f"Up next: {title}"
    return row([option], area, text_width, "right")
