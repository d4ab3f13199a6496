"""The picker's row of difficulties, and what it says of the one that is chosen or pointed at."""

from functools import partial

from penrose._core import stalls_aimed_for, usual_stalls
from penrose._reasoning import Logic
from penrose._spec import Difficulty
from penrose._tiling import LEVEL_TILES
from penrose.ui.session.titles import logic_title
from penrose.ui.toolkit.graphics.fonts import CAPTION, STRONG, TextWidth
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.widgets.basic import Label, Option, Rule, Tone, Widget, row, row_width
from penrose.ui.toolkit.widgets.column import Column

from .draft import Draft

#: What the row takes besides its options.
EXTRA_HEIGHT = 44
MEANINGS: dict[Difficulty, str] = {
    "easy": "Relaxed: one clue at a time is always enough.",
    "classic": "Any board that needs no guess, easy or hard.",
    "hard": "Many stalls, where you must compare two clues.",
    "fiendish": "Several stalls that take three to five clues at once.",
}
LOGIC_MEANINGS: dict[Logic, str] = {
    "single": "one clue at a time is always enough.",
    "pair": "at some point you must compare two clues.",
    "deep": "some step takes three or more clues.",
}


def difficulty_row(
    draft: Draft, hot: str | None, area: Rect, text_width: TextWidth
) -> list[Widget]:
    column = Column(area, text_width)
    column.add(Rule(), 1)
    column.take(7)
    widgets: list[Widget] = [Label("Difficulty", STRONG, "accent" if draft.no_guess else "muted")]
    if draft.no_guess and draft.logic:
        widgets.append(Option(chosen=True, name=logic_title(draft.logic), action=lambda: None))
    widgets += [
        Option(
            chosen=draft.no_guess and not draft.logic and difficulty == draft.difficulty,
            enabled=draft.no_guess,
            name=difficulty.capitalize(),
            key=difficulty[0],
            action=partial(draft.choose_difficulty, difficulty),
        )
        for difficulty in MEANINGS
    ]
    gap = 8 if area.width > 480 else 2
    while len(widgets) > len(MEANINGS) and row_width(widgets, text_width, gap) > area.width:
        del widgets[0]  # The lines below say as much.
    column.widgets += row(widgets, column.take(area.height - EXTRA_HEIGHT), text_width, gap=gap)
    column.take(4)
    for text, tone in _lines(draft, hot):
        column.add(Label(text, CAPTION, tone), 16)
    return column.widgets


def _lines(draft: Draft, hot: str | None) -> list[tuple[str, Tone]]:
    if not draft.no_guess:
        return [("Turn on No guessing to choose a difficulty.", "muted")]
    pointed_at = next((each for each in MEANINGS if each.capitalize() == hot), None)
    if draft.logic and not pointed_at:
        return [
            (f"{logic_title(draft.logic)}: {LOGIC_MEANINGS[draft.logic]}", "accent"),
            ("This is your choice until you pick a difficulty.", "muted"),
        ]
    difficulty = pointed_at or draft.difficulty
    return [(MEANINGS[difficulty], "muted"), *_prospect(draft, difficulty)]


def _prospect(draft: Draft, difficulty: Difficulty) -> list[tuple[str, Tone]]:
    """How many stalls to expect."""
    aim = stalls_aimed_for(difficulty, LEVEL_TILES[draft.level])
    if not aim:
        return []
    if draft.is_custom:
        return [("At a custom size, it deals as many as it can.", "muted")]
    usual = aim if draft.is_grid else usual_stalls(draft.tiling, draft.level, difficulty)
    if usual >= aim:
        return [(f"About {aim} on this board.", "muted")]
    gives = f"only about {usual}" if usual else "hardly any"
    return [(f"This tiling gives {gives} at this level, not {aim}.", "accent")]
