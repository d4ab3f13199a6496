"""What to tell a player who is in a lesson, from the game as it stands."""

import numpy as np

from penrose import Game
from penrose._views import is_hidden, is_open
from penrose.ui.features.hints.pages import Group, Page, by_count
from penrose.ui.scene.looks import Hatch, Role
from penrose.ui.toolkit.input.events import Device

from .content import Lesson, Stage, Task, Tiles

_HOW: dict[Task, dict[Device, str]] = {
    "open": {
        "mouse": "Click a tile to open it.",
        "touch": "Tap a tile to open it.",
        "keys": "The arrows move, and Space opens.",
    },
    "flag": {
        "mouse": "A right-click sets or lifts a flag.",
        "touch": "Press and hold to set or lift a flag.",
        "keys": "The arrows move, and F sets or lifts a flag.",
    },
    "chord": {
        "mouse": "Double-click the number.",
        "touch": "Tap the number.",
        "keys": "Move to the number, and press Space.",
    },
}


def how_to(task: Task, device: Device, flag_mode: bool) -> str:
    if not flag_mode or device == "keys" or task == "chord":
        return _HOW[task][device]
    if task == "open":
        return "Turn Flag mode off to open a tile."
    return f"In flag mode, a {'tap' if device == 'touch' else 'click'} sets or lifts a flag."


def is_passed(lesson: Lesson, game: Game) -> bool:
    return game.status == "won" and lesson.needs in (None, *(kind for kind, _ in game.moves))


def stage_of(lesson: Lesson, game: Game, pages_read: int) -> Stage:
    """Worked out from the game, so that it suits a player who skips ahead or undoes a move."""
    assert game.board is not None
    if game.status == "won":
        if is_passed(lesson, game):
            return Stage(f"Cleared. {lesson.takeaway}", {})
        return Stage(f"Cleared, but with no {lesson.needs}. Try once more, and use one.", {})
    if wrong := _tiles(game.flags & ~game.board.mines):
        text = by_count(wrong, "The marked flag has no mine", "The {} marked flags have no mines")
        text += " to stand for, and would mislead you. Lift " + by_count(wrong, "it.", "them.")
        return Stage(text, {}, "flag", wrong, {Role.WRONG_FLAG: wrong})
    if _is_done(lesson.stages[-1], game):
        return _next_single(lesson, game)
    waiting = (
        stage
        for number, stage in enumerate(lesson.stages)
        if not (_is_done(stage, game) if stage.task else number < pages_read)
    )
    return next(waiting)


def mistake(lesson: Lesson, game: Game) -> Stage:
    """Names a clue that showed the mine, where one did."""
    assert game.board is not None
    hit, (kind, tile) = tuple(game.exploded), game.moves[-1]
    if kind == "chord":
        around = game.tiling.neighbors(tile)
        wrong = tuple(around[game.flags[around] & ~game.board.mines[around]].tolist())
        text = "A had a flag in the wrong place, so the chord opened its real mine."
        return Stage(text, {tile: "A"}, marks={Role.WRONG_FLAG: wrong, Role.HIT: hit})
    for clue, hidden in _frontier(game).items():
        if tile in hidden and len(hidden) == game.view[clue]:
            count = by_count(hidden, "only that hidden neighbor", "only {} hidden neighbors")
            text = f"That had to be a mine: A is a {len(hidden)}, and had {count}."
            return Stage(text, {clue: "A"}, marks={Hatch.A: hidden, Role.HIT: hit})
    text = f"That was a mine: nothing had shown it to be safe. {lesson.takeaway}"
    return Stage(text, {}, marks={Role.HIT: hit})


def page_of(stage: Stage, game: Game) -> Page:
    """Flags stay lit, and what has been done is no longer marked."""
    left = is_hidden(game.view) & ~game.flags
    marks = dict(stage.marks)
    if stage.tiles and not marks:
        marks[Hatch[max(stage.clues.values())]] = stage.tiles
    for look, tiles in marks.items():
        if look not in (Role.WRONG_FLAG, Role.CLASH, Role.HIT):
            marks[look] = tuple(tile for tile in tiles if left[tile])
    if not marks:
        return Page("", stage.text)
    lit = (*marks.pop(Role.NONE, ()), *_tiles(game.flags), *(t for t in stage.tiles if not left[t]))
    clues: dict[Role | Hatch, Tiles] = {
        Hatch[letter]: (clue, *marks.pop(Hatch[letter], ())) for clue, letter in stage.clues.items()
    }
    looks = (clues | marks).items()
    groups = tuple(Group(look, np.array(tiles, np.intp), "") for look, tiles in looks)
    return Page("", stage.text, groups, letters=stage.clues, lit=lit)


def _tiles(mask: np.ndarray) -> Tiles:
    return tuple(np.flatnonzero(mask).tolist())


def _is_done(stage: Stage, game: Game) -> bool:
    done = game.flags if stage.task == "flag" else is_open(game.view)
    return bool(done[list(stage.tiles)].all())


def _frontier(game: Game) -> dict[int, Tiles]:
    """The hidden neighbors of each clue."""
    view = game.view
    around = {clue: game.tiling.neighbors(clue) for clue in _tiles(view > 0)}
    return {clue: tuple(tiles[is_hidden(view[tiles])].tolist()) for clue, tiles in around.items()}


def _next_single(lesson: Lesson, game: Game) -> Stage:
    """After the last stage, single clues clear the board. Every flag must be on a mine."""
    view, flags, found = game.view, game.flags, []
    for clue, hidden in _frontier(game).items():
        unknown = tuple(tile for tile in hidden if not flags[tile])
        missing = view[clue] - (len(hidden) - len(unknown))
        if unknown and missing in (0, len(unknown)):
            found.append((missing > 0, -len(unknown), clue, unknown))
    are_mines, _, clue, unknown = min(found)
    if are_mines:
        tiles = by_count(unknown, "one hidden tile for its last mine", "{} tiles for as many mines")
        text = f"Good. Now A has just {tiles}. Flag {by_count(unknown, 'it', 'them')}."
        return Stage(text, {clue: "A"}, "flag", unknown)
    if lesson.needs == "chord":
        return Stage("Now A has its flags. Chord on it.", {clue: "A"}, "chord", unknown)
    return Stage("Now A has its flags. Open what else it touches.", {clue: "A"}, "open", unknown)
