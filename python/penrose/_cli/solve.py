"""`penrose solve`."""

import argparse
import json

from penrose import Puzzle, Solution, Timeout, TooTangled, solve
from penrose._views import is_open

from .exits import NEEDS_GUESS
from .options import SOURCES, add_examples, add_timeout
from .sources import boards_in

HELP = "say whether logic alone clears each board or puzzle, with its level of logic and its stalls"

_EXAMPLES = """examples:
  penrose solve penrose1:p3:80:aaaaaaaacicaaiaaaaace:841ef87f
  penrose solve boards.npz
  sgt-mines --generate 10 30x16n99 | penrose solve -

exit status:
  0 every board is guess-free, 1 some board needs a guess, 2 bad input, 3 timeout or too tangled"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="CODE|FILE", help=SOURCES)
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each board")
    add_timeout(parser)
    add_examples(parser, _EXAMPLES)


def run(arguments: argparse.Namespace) -> int:
    status = 0
    for index, board in enumerate(boards_in(arguments.source)):
        name = f"{'puzzle' if isinstance(board, Puzzle) else 'board'} {index}"
        try:
            solution = solve(board, timeout=arguments.timeout)
            stalls = solution.stalls
        except (Timeout, TooTangled) as error:
            raise type(error)(f"{name} was not solved: {error}") from None
        safe, revealed = int((~board.mines).sum()), int(is_open(solution.view).sum())
        if arguments.json:
            verdict = {"index": index, "solved": solution.solved, "logic": solution.logic}
            counts = {"stalls": stalls, "revealed": revealed, "safe_tiles": safe}
            print(json.dumps(verdict | counts))
        else:
            print(f"{name}: {_in_words(solution, revealed, safe)}")
        if not solution.solved:
            status = NEEDS_GUESS
    return status


def _in_words(solution: Solution, revealed: int, safe: int) -> str:
    pair, deep = solution.stalls["pair"], solution.stalls["deep"]
    counts = f"; stalls: {pair} pair, {deep} deep" if pair or deep else ""
    if solution.solved:
        return f"guess-free, by {solution.logic} logic{counts}"
    return f"needs a guess, after {revealed} of {safe} safe tiles{counts}"
