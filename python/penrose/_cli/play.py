"""`penrose play`."""

import argparse
from typing import TYPE_CHECKING, Any, NamedTuple

from penrose import Game
from penrose._arguments import whole_between
from penrose._game import game_on
from penrose._puzzle import from_code
from penrose._spec import DEFAULT, DIFFICULTIES, WIDE, GameSpec, check_some_click_fits
from penrose.ui.features.daily import schedule as daily
from penrose.ui.session.attempt import Attempt, Origin
from penrose.ui.session.daily_run import read_result
from penrose.ui.session.session import first_attempt, shared_attempt

from .exits import FAILED, complain, orderly_exit
from .options import TILING_OPTIONS, add_tiling, chosen_spec, custom_tiling, given_options

if TYPE_CHECKING:
    from penrose.ui.store.profile import Profile

HELP = "open the game in a window: the saved one, or a new one if any option is given"

_OPTIONS = (*TILING_OPTIONS, "mines", "seed", "difficulty", "no_guess", "puzzle", "code", "daily")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Options default to None, so that those the player gave can be told from the rest.
    add = parser.add_argument
    add_tiling(parser, f" (default: {DEFAULT.tiling})")
    add("--mines", type=int, metavar="M", help="the number of mines, instead of the level's")
    add("--seed", type=int, metavar="S", help="the same seed and first click give the same board")
    add(
        "--difficulty",
        choices=list(DIFFICULTIES),
        help=f"how much thought a guess-free board takes (default: {DEFAULT.difficulty})",
    )
    add("--puzzle", action="store_const", const=True, help="a puzzle, not an ordinary game")
    add("--code", metavar="C", help="play the board or puzzle of this code, or of a daily result")
    add("--daily", action="store_const", const=True, help="play today's board, or go on with it")
    parser.epilog = "Options that are left out keep the values they last had, except for --puzzle."
    choose = parser.add_mutually_exclusive_group().add_argument
    for flag, no_guess, meaning in (
        ("--no-guess", True, "deal boards that logic alone can clear (default)"),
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
            play(opening.next_spec, opening.game, profile, opening.attempt)
    except NoWindow as error:
        return complain(error, FAILED)
    return 0


class Opening(NamedTuple):
    next_spec: GameSpec
    game: Game
    attempt: Attempt


def choose_opening(arguments: argparse.Namespace, profile: "Profile") -> Opening:
    given = given_options(arguments, _OPTIONS)
    last = profile.settings.value.spec
    profile.is_newcomer = not given and profile.is_empty
    if given.keys() <= {"daily", "code"} and profile.is_empty:
        last = last.changed(shape=WIDE)
    if not given and (resumed := profile.resume()):
        return Opening(last, *resumed)
    if given.keys() & {"daily", "code"}:
        return _fixed_board(given, last, profile)

    if "puzzle" in given and given.get("no_guess") is False:
        raise ValueError("--puzzle cannot be used with --plain, whose boards may need a guess")
    if given:
        last = last.changed(puzzle="puzzle" in given)
    if "difficulty" in given and not given.setdefault("no_guess", True):
        raise ValueError(
            f"--difficulty {given['difficulty']} cannot be used with --plain, "
            "whose boards may need a guess"
        )
    spec, seed = chosen_spec(given, last), given.get("seed")
    if (custom := custom_tiling(arguments)) is not None:
        mines = given["mines"] if "mines" in given else spec.mines_on(custom, given.get("level"))
        game = spec.game_on(custom, whole_between("mines", mines, 0, len(custom) - 1), seed)
    elif given.get("patch") and "patch" not in spec.entry.options:
        reason = "is new every game anyway" if spec.entry.aperiodic else "repeats"
        raise ValueError(f"--patch cannot be used with {spec.tiling}, which {reason}")
    else:
        game = spec.new_game(seed)
    if spec.no_guess and not spec.puzzle and "mines" in given:
        # A count that was only left over gives way, but not one that was asked for.
        check_some_click_fits(game.tiling, given["mines"])
    origin = Origin.DEALT if seed is None else Origin.SEED
    return Opening(spec, game, first_attempt(spec, game, origin))


def _fixed_board(given: dict[str, Any], last: GameSpec, profile: "Profile") -> Opening:
    from penrose.ui.features.daily.dailies import game_of_day, game_of_result

    option = "daily" if "daily" in given else "code"
    code = given.pop(option)
    if clash := next((name for name in given if name != "no_guess"), None):
        raise ValueError(f"--{clash} cannot be used with --{option}, which fixes the whole board")
    spec = last.changed(**given)
    if option == "daily":
        return Opening(spec, *game_of_day(profile, daily.today()))
    if daily_run := read_result(code):
        return Opening(spec, *game_of_result(profile, code, daily_run))
    game = game_on(from_code(code))
    return Opening(spec, game, shared_attempt(game))
