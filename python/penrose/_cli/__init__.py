"""The `penrose` command. Each subcommand is a module with `HELP`, `add_arguments` and `run`."""

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from .. import Timeout
from . import play
from .exits import BAD_INPUT, INTERRUPTED, TIMED_OUT, complain

_COMMANDS = {"play": play}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="penrose",
        description="Guess-free minesweeper on Penrose and other tilings.",
        epilog="With no command, `play` is assumed.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        # An abbreviation that works today could become ambiguous with the next option.
        module.add_arguments(
            commands.add_parser(name, help=module.HELP, description=module.HELP, allow_abbrev=False)
        )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "play")
    try:
        arguments = _parser().parse_args(words)
        status: int = _COMMANDS[arguments.command].run(arguments)
    except Timeout as error:
        return complain(error, TIMED_OUT)
    except (ValueError, MemoryError) as error:
        return complain(error, BAD_INPUT)
    except KeyboardInterrupt:
        return INTERRUPTED
    return status
