"""`penrose play`."""

import argparse

from .._tiling import LEVEL_TILES
from ..ui.settings import Setup
from .exits import FAILED, complain

HELP = "open the game in a window"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Options default to None, so that those the player gave can be told from the rest.
    add = parser.add_argument
    add("--tiling", metavar="T", help=f"the tiling's name (default: {Setup.tiling})")
    add("--level", choices=list(LEVEL_TILES), help=f"size and density (default: {Setup.level})")
    add("--tiles", type=int, metavar="N", help="the number of tiles, instead of the level's")
    add("--mines", type=int, metavar="M", help="the number of mines, instead of the level's")
    add("--seed", type=int, metavar="S", help="the same seed and first click give the same board")
    choose = parser.add_mutually_exclusive_group().add_argument
    for flag, no_guess, meaning in (
        ("--no-guess", True, "deal boards that logic alone can clear (default)"),
        ("--plain", False, "deal random boards, which may need a guess"),
    ):
        choose(flag, dest="no_guess", action="store_const", const=no_guess, help=meaning)


def run(arguments: argparse.Namespace) -> int:
    options = vars(arguments)
    names = ("tiling", "level", "tiles", "mines", "no_guess")
    setup = Setup(**{name: options[name] for name in names if options[name] is not None})
    game = setup.new_game(arguments.seed)

    from ..ui.gl.launch import NoWindow, play  # No other command should wait for pyglet to load.

    try:
        play(setup, game)
    except NoWindow as error:
        return complain(error, FAILED)
    return 0
