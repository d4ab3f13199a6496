"""How long a puzzle for paper takes on each tiling, in CPU time, and how many clues it has."""

import argparse
import statistics
import time

import penrose
from measuring import positive, print_heading, print_row
from penrose._reasoning import LOGIC_LEVELS


def measure(name, logic, arguments):
    """The median and the worst milliseconds, and the median number of clues."""
    times, clues = [], []
    for seed in range(arguments.seeds):
        tiling = penrose.Tiling(name, arguments.tiles, seed=seed)
        mines = tiling.mines_for("expert") if arguments.mines is None else arguments.mines
        began = time.process_time()
        made = penrose.puzzle(
            tiling, mines, logic=logic, counter=arguments.counter, seed=seed, timeout=60
        )
        times.append(1000 * (time.process_time() - began))
        clues.append((made.view >= 0).sum())
    return f"{statistics.median(times):.1f}", f"{max(times):.1f}", f"{statistics.median(clues):.0f}"


def main():
    names = penrose.Tiling.names()
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--tilings", nargs="+", choices=names, default=names, metavar="NAME")
    add("--logic", nargs="+", choices=LOGIC_LEVELS, default=LOGIC_LEVELS)
    add("--tiles", type=positive(int), default=100, help="default: 100")
    add("--mines", type=int, help="default: Expert's density")
    add("--counter", action=argparse.BooleanOptionalAction, default=True)
    add("--seeds", type=positive(int), default=20, help="puzzles per figure (default: 20)")
    arguments = parser.parse_args()

    columns = ((f"{logic}: median ms", "worst ms", "clues") for logic in arguments.logic)
    print_heading("Tiling", *(title for titles in columns for title in titles))
    for name in arguments.tilings:
        figures = (measure(name, logic, arguments) for logic in arguments.logic)
        print_row(f"`{name}`", *(cell for cells in figures for cell in cells))


if __name__ == "__main__":
    main()
