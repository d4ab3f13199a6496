"""The picker's row of difficulties, and what it says of the one that is chosen or pointed at."""

from functools import partial

from penrose._spec import DIFFICULTIES
from penrose.ui.toolkit.graphics.fonts import CAPTION, STRONG, TextWidth
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.widgets.basic import Label, Option, Rule, Tone, Widget, row, row_width
from penrose.ui.toolkit.widgets.column import Column

from .form import Form

#: What the row takes besides its options.
EXTRA_HEIGHT = 44


def difficulty_row(form: Form, hot: str | None, area: Rect, text_width: TextWidth) -> list[Widget]:
    column = Column(area, text_width)
    column.add(Rule(), 1)
    column.take(7)
    spec = form.spec.in_effect
    widgets: list[Widget] = [Label("Difficulty", STRONG, "accent" if spec.no_guess else "muted")]
    widgets += [
        Option(
            chosen=difficulty == spec.difficulty,
            enabled=spec.no_guess,
            name=difficulty.capitalize(),
            key=difficulty[0],
            action=partial(form.choose, difficulty=difficulty),
        )
        for difficulty in DIFFICULTIES
        if not spec.puzzle or spec.changed(difficulty=difficulty).in_effect.difficulty == difficulty
    ]
    gap = 8 if area.width > 480 else 2
    if row_width(widgets, text_width, gap) > area.width:
        del widgets[0]  # The lines below say as much.
    column.widgets += row(widgets, column.take(area.height - EXTRA_HEIGHT), text_width, gap=gap)
    column.take(4)
    for text, tone in _lines(form, hot):
        column.add(Label(text, CAPTION, tone), 16)
    return column.widgets


def _lines(form: Form, hot: str | None) -> list[tuple[str, Tone]]:
    if not form.spec.in_effect.no_guess:
        return [("Turn on No guessing to choose a difficulty.", "muted")]
    pointed_at = next((each for each in DIFFICULTIES if each.capitalize() == hot), None)
    difficulty = pointed_at or str(form.spec.in_effect.difficulty)
    return [(DIFFICULTIES[difficulty], "muted"), *_prospect(form, difficulty)]


def _prospect(form: Form, difficulty: str) -> list[tuple[str, Tone]]:
    """How many stalls to expect."""
    if form.spec.puzzle:
        return [("A puzzle withholds clues, and asks for proof.", "muted")]
    aim, usual = form.spec.changed(difficulty=difficulty).stalls
    if not aim:
        return []
    if form.is_custom or form.is_own:
        return [("At a custom size, it deals as many as it can.", "muted")]
    if usual >= aim:
        return [(f"About {aim} on this board.", "muted")]
    gives = f"only about {usual}" if usual else "hardly any"
    return [(f"This tiling gives {gives} at this size, not {aim}.", "accent")]
