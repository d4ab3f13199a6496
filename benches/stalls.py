"""Dealing by stalls, on one thread: how far each tiling can go, and the window's difficulties."""

import argparse
import statistics
import time

import penrose
from measuring import LEVEL_TILES, positive, print_heading, print_row
from penrose._spec import GameSpec

LEVELS = ("pair", "deep")
SECONDS = 1.0


def reach(tiling, level, logic):
    """Asks for a third more each time, until a deal takes over a second."""
    reached, mines = 0, tiling.mines_for(level)
    while True:
        try:
            wanted = reached + 1 + reached // 3
            board = penrose.deal(tiling, mines, logic=logic, stalls=wanted, seed=1, timeout=SECONDS)
        except (penrose.Timeout, penrose.Impossible):
            return reached
        reached = penrose.solve(board).stalls[logic]


def print_reach(names):
    print_heading("Tiling", *(f"{logic.title()} stalls" for logic in LEVELS))
    for name in names:
        tiling = penrose.Tiling(name, LEVEL_TILES["expert"], seed=1)
        print_row(f"`{name}`", *(str(reach(tiling, "expert", logic)) for logic in LEVELS))


def is_deep_early(board):
    """Whether a deep step comes in the first third of the safe tiles, and one at most counts."""
    steps = penrose.solve(board).steps
    deep = [place for place, step in enumerate(steps) if step.logic == "deep"]
    opened = 1 + sum(len(step.safe) for step in steps[: min(deep, default=len(steps))])
    return 3 * opened <= (~board.mines).sum() and sum(steps[at].uses_counter for at in deep) <= 1


def print_presets(names, seeds):
    """The window's Hard and Fiendish: median stalls, the slowest deal, and how many are early."""
    kinds = [
        (*it, level) for it in (("hard", "pair"), ("fiendish", "deep")) for level in LEVEL_TILES
    ]
    print_heading("Preset", *(f"{difficulty} {level}" for difficulty, _, level in kinds))
    for name in names:
        cells = []
        for difficulty, logic, level in kinds:
            spec = GameSpec(tiling=name, level=level, difficulty=difficulty)
            tiling, counts, slowest, early = spec.new_tiling(seed=1), [], 0, 0
            for seed in range(seeds):
                game = penrose.Game(tiling, tiling.mines_for(level), seed=seed)
                began = time.process_time()
                board = spec.deal(game, seed * 37 % len(tiling))
                slowest = max(slowest, time.process_time() - began)
                counts.append(penrose.solve(board).stalls[logic])
                early += is_deep_early(board)
            aim = spec.stalls[0]
            cells.append(f"{statistics.median_low(counts)} of {aim}, {slowest:.2f} s")
            cells[-1] += f", {early / seeds:.0%} early" * (logic == "deep")
        print_row(f"`{name}`", *cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tilings", nargs="+", default=penrose.Tiling.names(), metavar="NAME")
    parser.add_argument("--seeds", type=positive(int), default=9, help="(default: 9)")
    parser.add_argument("--only", choices=["reach", "presets"], help="just one table")
    arguments = parser.parse_args()
    if arguments.only in (None, "reach"):
        print_reach(arguments.tilings)
    if arguments.only in (None, "presets"):
        print_presets(arguments.tilings, arguments.seeds)


if __name__ == "__main__":
    main()
