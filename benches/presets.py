"""How fast each preset deals on one thread, and the longest that a first click has to wait.

First clicks are random. Expert rates are set beside that of Tatham's Mines on 30×16 with 99 mines.
"""

import argparse
import time
from functools import partial

import penrose
from measuring import (
    LEVEL_TILES,
    measure_rate,
    need_tatham,
    ours,
    positive,
    print_heading,
    print_row,
    tatham,
)


def preset(name, level, seed):
    tiling = penrose.Tiling(name, LEVEL_TILES[level], seed=seed)
    return tiling, tiling.mines_for(level)


def slowest_deal(name, level, seeds, options):
    """In seconds on the clock."""
    slowest = 0.0
    for seed in range(seeds):
        # A new tiling each time, as in a new game: tables built at the first deal are counted.
        request = preset(name, level, seed)
        began = time.perf_counter()
        penrose.deal(*request, seed=seed, **options)
        slowest = max(slowest, time.perf_counter() - began)
    return slowest


def main():
    names = penrose.Tiling.names()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tilings", nargs="+", choices=names, default=names, metavar="NAME")
    parser.add_argument("--levels", nargs="+", choices=LEVEL_TILES, default=list(LEVEL_TILES))
    parser.add_argument(
        "--logic", choices=["single", "pair", "deep"], help="deal exactly this level (default: any)"
    )
    parser.add_argument(
        "--seeds", type=positive(int), default=100, help="single deals per preset (default: 100)"
    )
    parser.add_argument(
        "--seconds", type=positive(float), default=0.3, help="CPU time per rate (default: 0.3)"
    )
    arguments = parser.parse_args()
    options = {"start": "random", "logic": arguments.logic, "timeout": 60}

    titles = [title for level in arguments.levels for title in (f"{level}: boards/s", "worst ms")]
    peer_rate = None
    if "expert" in arguments.levels:
        need_tatham(parser)
        peer_rate = measure_rate(tatham, (30, 16, 99), 10 * arguments.seconds)
        print(f"Tatham's Mines deals {peer_rate:,.0f} boards per CPU-second on 30×16, 99.")
        titles.append("expert / Tatham")
    print_heading("Tiling", *titles)
    for name in arguments.tilings:
        cells, ratio = [], []
        for level in arguments.levels:
            request = preset(name, level, 0)
            rate = measure_rate(partial(ours, **options), request, arguments.seconds)
            slowest = slowest_deal(name, level, arguments.seeds, options)
            cells += f"{rate:,.0f}", f"{slowest * 1000:.1f}"
            if level == "expert":
                ratio.append(f"{rate / peer_rate:,.1f}×")
        print_row(f"`{name}`", *cells, *ratio)


if __name__ == "__main__":
    main()
