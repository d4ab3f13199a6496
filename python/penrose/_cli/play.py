"""`penrose play`."""

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from penrose import Board, Game, Tiling
from penrose._core import MIN_TILES
from penrose._reasoning import LOGIC_LEVELS
from penrose._spec import check_some_click_fits
from penrose._tiling import LEVEL_TILES
from penrose.ui.features.daily import schedule as daily
from penrose.ui.session.attempt import Attempt
from penrose.ui.session.boards import GRID, LEVEL_GRIDS, has_patches
from penrose.ui.session.contest import read_result
from penrose.ui.session.session import first_attempt
from penrose.ui.session.settings import DIFFICULTIES, Setup

from .exits import FAILED, complain, orderly_exit
from .options import (
    TILING_OPTIONS,
    add_cutout,
    add_grid,
    add_polygons,
    custom_tiling,
    refuse_beside,
    refuse_custom,
)

if TYPE_CHECKING:
    from penrose.ui.store.profile import Profile

HELP = "open the game in a window: the saved one, or a new one if any option is given"

_HOW_TO_DEAL = ("logic", "difficulty", "no_guess")
_OPTIONS = (*TILING_OPTIONS, "mines", "seed", *_HOW_TO_DEAL, "code", "daily")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Options default to None, so that those the player gave can be told from the rest.
    add = parser.add_argument
    shape = parser.add_mutually_exclusive_group().add_argument
    shape("--tiling", metavar="T", help=f"the tiling's name (at first, {Setup.tiling})")
    add_grid(parser, shape)
    add_polygons(parser, shape)
    add_cutout(parser)
    add("--level", choices=list(LEVEL_TILES), help=f"size and density (at first, {Setup.level})")
    add("--tiles", type=int, metavar="N", help="the number of tiles, instead of the level's")
    add("--mines", type=int, metavar="M", help="the number of mines, instead of the level's")
    add("--seed", type=int, metavar="S", help="the same seed and first click give the same board")
    hardness = parser.add_mutually_exclusive_group().add_argument
    hardness(
        "--difficulty",
        choices=DIFFICULTIES,
        help=f"how much thought a guess-free board takes (at first, {Setup.difficulty})",
    )
    hardness(
        "--logic",
        choices=["any", *LOGIC_LEVELS],
        help="instead, the hardest reasoning that a board needs: one clue, two, or more",
    )
    add("--code", metavar="C", help="play the board of this code, or of a daily board's result")
    add("--daily", action="store_const", const=True, help="play today's board, or go on with it")
    parser.epilog = "Options that are left out keep the values they last had."
    choose = parser.add_mutually_exclusive_group().add_argument
    for flag, no_guess, meaning in (
        ("--no-guess", True, "deal boards that logic alone can clear (as at first)"),
        ("--plain", False, "deal random boards, which may need a guess"),
    ):
        choose(flag, dest="no_guess", action="store_const", const=no_guess, help=meaning)


def run(arguments: argparse.Namespace) -> int:
    # No other command should wait for these to load.
    from penrose.ui.store.folder import data_path
    from penrose.ui.store.profile import Profile

    profile = Profile(data_path())
    opening = choose_opening(arguments, profile)

    # Nor should a mistake in the options wait for pyglet.
    from penrose.ui.gl.launch import NoWindow, play

    try:
        with orderly_exit():
            play(opening.setup, opening.game, profile, opening.attempt)
    except NoWindow as error:
        return complain(error, FAILED)
    return 0


class Opening(NamedTuple):
    setup: Setup
    game: Game
    attempt: Attempt


def choose_opening(arguments: argparse.Namespace, profile: "Profile") -> Opening:
    given = {name: value for name in _OPTIONS if (value := getattr(arguments, name)) is not None}
    setup = profile.settings.value.setup
    profile.is_newcomer = not given and profile.is_empty
    if not given and (resumed := profile.resume()):
        return Opening(setup, *resumed)

    if given.keys() & {"daily", "code"}:
        return _fixed_board(given, setup, profile)

    if arguments.tiling == GRID:
        raise ValueError("a grid needs a size: use --grid 30x16 in place of --tiling")
    refuse_custom(arguments.tiling)
    _refuse_clashes(arguments, setup, given)
    seed = given.pop("seed", None)
    given = _with_one_hardness(given)
    if (custom := custom_tiling(arguments)) is None:
        setup = _with_options(setup, given)
        game = setup.new_game(seed)
        # The library takes other spellings of both.
        setup = replace(setup, tiling=game.tiling.name, shape=game.tiling.shape or setup.shape)
    else:
        # The saved size and mine count are kept for the built-in tilings.
        setup = replace(setup, **{name: given[name] for name in given.keys() & _HOW_TO_DEAL})
        usual = custom.mines_for(given.get("level", setup.level))
        game = setup.game_on(custom, given.get("mines", usual), seed)
    if setup.no_guess and "mines" in given:
        # A count that was only left over gives way, but not one that was asked for.
        check_some_click_fits(game.tiling, given["mines"])
    attempt = replace(first_attempt(setup, game), unranked=None if seed is None else "seed")
    return Opening(setup, game, attempt)


def _fixed_board(given: dict[str, Any], setup: Setup, profile: "Profile") -> Opening:
    from penrose.ui.features.daily.dailies import game_of_day, game_of_result

    option = "daily" if "daily" in given else "code"
    code = given.pop(option)
    if clash := next((name for name in given if name != "no_guess"), None):
        raise ValueError(f"--{clash} cannot be used with --{option}, which fixes the whole board")
    setup = replace(setup, **given)
    if option == "daily":
        return Opening(setup, *game_of_day(profile, daily.today()))
    if contest := read_result(code):
        return Opening(setup, *game_of_result(profile, code, contest))
    return Opening(setup, Game.from_board(Board.from_code(code)), Attempt(unranked="shared"))


def _refuse_clashes(arguments: argparse.Namespace, setup: Setup, given: dict[str, Any]) -> None:
    """Options that the board has no use for, whether it is named or left over."""
    chooser = next((name for name in ("tiling", "grid", "polygons") if name in given), None)
    is_grid = chooser == "grid" or (chooser is None and setup.tiling == GRID)
    if "wrap" in given and not is_grid:
        raise ValueError("--wrap can only be used with --grid")
    if is_grid:
        refuse_beside(arguments, "--grid" if chooser else "the last game's grid (add a --tiling)")
    elif chooser != "polygons" and given.get("patch"):
        tiling = Tiling(given.get("tiling", setup.tiling), MIN_TILES)
        if not has_patches(tiling.name):
            reason = "repeats" if tiling.seed is None else "is new every game anyway"
            raise ValueError(f"--patch cannot be used with {tiling.name}, which {reason}")


def _with_one_hardness(given: dict[str, Any]) -> dict[str, Any]:
    """A difficulty ends a saved level of logic, and the other way around."""
    name = next((name for name in ("logic", "difficulty") if name in given), None)
    if name is None:
        return given
    if given[name] == "any":
        return given | {"logic": None, "difficulty": "classic"}
    if given.get("no_guess") is False:
        raise ValueError(
            f"--{name} {given[name]} cannot be used with --plain, whose boards may need a guess"
        )
    return {"logic": None, "difficulty": "classic", "no_guess": True} | given


def _with_options(setup: Setup, given: dict[str, Any]) -> Setup:
    if "tiling" in given:
        setup = setup.on_tiling(given["tiling"])
    if size := given.get("grid"):
        # It is the whole grid: one of the classic sizes brings its level, and it wraps if asked to.
        classic = next((level for level in LEVEL_GRIDS if LEVEL_GRIDS[level] == size), setup.level)
        level = given.get("level", classic)
        grid = None if size == LEVEL_GRIDS[level] else size
        given = {"wrap": False} | given | {"tiling": GRID, "level": level, "grid": grid}
    # A saved custom size belongs to its level, and a saved mine count to its size.
    if "level" in given:
        setup = setup.at_level(given["level"])
    if "tiles" in given:
        setup = replace(setup, mines=None)
    return replace(setup, **given)
