"""Exact probabilities on one thread: `analyze` beside ms-toollib's `cal_probability_onboard`.

The positions are those where pair logic gets stuck on plain Expert boards (30×16, 99 mines). Each
program gets a position in its own input format, made beforehand, and their answers are compared.
"""

import argparse
import sys
import time
from itertools import count, islice
from pathlib import Path

import ms_toollib
import numpy as np
import penrose

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from oracles.reasoning import pair, play, single

WIDTH, HEIGHT, MINES = 30, 16, 99
TOOLLIB_HIDDEN = 10


def stuck_views(grid):
    for seed in count():
        game = play(penrose.deal(grid, MINES, no_guess=False, seed=seed), single, pair)
        if game.status == "playing":
            yield np.array(game.view, np.int8)


def timed(rounds, function, *arguments):
    """The least time of several calls, in seconds, and the answer."""
    least = float("inf")
    for _ in range(rounds):
        began = time.perf_counter()
        answer = function(*arguments)
        least = min(least, time.perf_counter() - began)
    return least, answer


def compare(grid, view, rounds):
    rows = np.where(view < 0, TOOLLIB_HIDDEN, view).reshape(HEIGHT, WIDTH).tolist()
    ours, analysis = timed(rounds, penrose.analyze, grid, view, MINES)
    theirs, (chances, _) = timed(rounds, ms_toollib.cal_probability_onboard, rows, MINES)
    return ours, theirs, np.abs(analysis.probabilities - np.ravel(chances))[view < 0].max()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=300, help="how many (default: 300)")
    parser.add_argument("--rounds", type=int, default=5, help="calls per position (default: 5)")
    arguments = parser.parse_args()
    if min(arguments.positions, arguments.rounds) < 1:
        parser.error("--positions and --rounds must be 1 or more")

    grid = penrose.Tiling.grid(WIDTH, HEIGHT)
    views = list(islice(stuck_views(grid), arguments.positions))
    ours, theirs, gaps = np.array([compare(grid, view, arguments.rounds) for view in views]).T
    print("| Time per position | penrose, µs | ms-toollib, µs | ms-toollib / penrose |")
    print("|---|---|---|---|")
    for name, summary in (("Mean", np.mean), ("Median", np.median), ("Worst", np.max)):
        own, peer = summary(ours) * 1e6, summary(theirs) * 1e6
        print(f"| {name} | {own:,.0f} | {peer:,.0f} | {peer / own:.1f}× |")
    print(f"\nOver {len(views)} positions, the answers differ by at most {gaps.max():.1e}.")


if __name__ == "__main__":
    main()
