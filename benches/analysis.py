"""Exact probabilities on one thread: `analyze` beside ms-toollib's `cal_probability_onboard`.

The positions are those where pair logic gets stuck on plain Expert boards (30×16, 99 mines). Each
program gets a position in its own input format, made beforehand, and their answers are compared.

In a round, each program in turn goes once through all the positions, so no call follows another on
the same position. Every figure is the median of the rounds.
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


def timed(function, calls):
    """The CPU-seconds that each call takes."""
    seconds = []
    for arguments in calls:
        began = time.process_time()
        function(*arguments)
        seconds.append(time.process_time() - began)
    return seconds


def in_rows(view):
    return np.where(view < 0, TOOLLIB_HIDDEN, view).reshape(HEIGHT, WIDTH).tolist()


def gap(grid, view):
    chances, _ = ms_toollib.cal_probability_onboard(in_rows(view), MINES)
    ours = penrose.analyze(grid, view, MINES).probabilities
    return np.abs(ours - np.ravel(chances))[view < 0].max()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=300, help="how many (default: 300)")
    parser.add_argument("--rounds", type=int, default=9, help="how many (default: 9)")
    arguments = parser.parse_args()
    if min(arguments.positions, arguments.rounds) < 1:
        parser.error("--positions and --rounds must be 1 or more")

    grid = penrose.Tiling.grid(WIDTH, HEIGHT)
    views = list(islice(stuck_views(grid), arguments.positions))
    widest_gap = max(gap(grid, view) for view in views)
    programs = [
        (penrose.analyze, [(grid, view, MINES) for view in views]),
        (ms_toollib.cal_probability_onboard, [(in_rows(view), MINES) for view in views]),
    ]
    rounds = np.array([[timed(*program) for program in programs] for _ in range(arguments.rounds)])
    print("| Time per position | penrose, µs | ms-toollib, µs | ms-toollib / penrose | Range |")
    print("|---|---|---|---|---|")
    for name, summary in (("Mean", np.mean), ("Median", np.median)):
        own, peer = summary(rounds, axis=2).T * 1e6
        ratios = peer / own
        print(
            f"| {name} | {np.median(own):,.0f} | {np.median(peer):,.0f} "
            f"| {np.median(ratios):.1f}× | {ratios.min():.0f} to {ratios.max():.0f}× |"
        )
    own, peer = np.median(rounds, axis=0).max(axis=1) * 1e6
    print(f"\nThe slowest position takes penrose {own:,.0f} µs, and ms-toollib {peer:,.0f} µs.")
    print(f"Over {len(views)} positions, the answers differ by at most {widest_gap:.1e}.")


if __name__ == "__main__":
    main()
