"""The `penrose` command. Each subcommand is a module with `HELP`, `add_arguments` and `run`."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from typing import NoReturn

from penrose import Timeout, TooTangled, __version__

from . import analyze, booklet, generate, listing, play, render, solve, tasks
from .exits import BAD_INPUT, INTERRUPTED, OUT_OF_REACH, PIPE_CLOSED, complain, orderly_exit
from .stdio import is_closed_pipe, prepare_streams, settle_streams

_COMMANDS = {
    "play": play,
    "list": listing,
    "generate": generate,
    "solve": solve,
    "analyze": analyze,
    "render": render,
    "booklet": booklet,
    "tasks": tasks,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)

    def _print_message(self, message: str, file: object = None) -> None:
        """For the help and the version. The original hides a failure to write them."""
        print(message, end="", flush=True)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="penrose",
        description="Guess-free minesweeper on Penrose and other tilings.",
        epilog="With no command, `play` is assumed. `penrose COMMAND --help` shows the options.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        # An abbreviation that works today could become ambiguous with the next option.
        module.add_arguments(
            commands.add_parser(name, help=module.HELP, description=module.HELP, allow_abbrev=False)
        )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    prepare_streams(needs_stdout=words[0] != "play" or not {"-h", "--help"}.isdisjoint(words))
    try:
        arguments = _parser().parse_args(words)
        # The game sets this up itself, around its window.
        with nullcontext() if arguments.command == "play" else orderly_exit():
            status: int = _COMMANDS[arguments.command].run(arguments)
        sys.stdout.flush()
    except (Timeout, TooTangled) as error:
        return complain(error, OUT_OF_REACH)
    except (ValueError, IndexError, MemoryError, OSError) as error:
        return PIPE_CLOSED if is_closed_pipe(error) else complain(error, BAD_INPUT)
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        settle_streams()
    return status
