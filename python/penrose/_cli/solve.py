"""`penrose solve`."""

import argparse

import numpy as np

from .. import Timeout, solve
from .exits import NEEDS_GUESS
from .options import SOURCES, add_examples, add_timeout
from .sources import boards_in

HELP = "say whether logic alone clears each board, which level of logic it takes, and its stalls"

_EXAMPLES = """examples:
  penrose solve penrose1:p3:80:aaaaaaaacicaaiaaaaace:841ef87f
  penrose solve boards.npz
  sgt-mines --generate 10 30x16n99 | penrose solve -

exit status:
  0 every board is guess-free, 1 some board needs a guess, 2 bad input, 3 timeout"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="CODE|FILE", help=SOURCES)
    add_timeout(parser)
    add_examples(parser, _EXAMPLES)


def run(arguments: argparse.Namespace) -> int:
    status = 0
    for index, board in enumerate(boards_in(arguments.source)):
        try:
            solution = solve(board, timeout=arguments.timeout)
            stalls = solution.stalls
        except Timeout as error:
            raise Timeout(f"board {index} was not solved: {error}") from None
        counts = (
            f"; stalls: {stalls['pair']} pair, {stalls['deep']} deep"
            if any(stalls.values())
            else ""
        )
        if solution.solved:
            print(f"board {index}: guess-free, by {solution.logic} logic{counts}")
        else:
            safe, revealed = np.count_nonzero(~board.mines), np.count_nonzero(solution.view >= 0)
            print(f"board {index}: needs a guess, after {revealed} of {safe} safe tiles{counts}")
            status = NEEDS_GUESS
    return status
