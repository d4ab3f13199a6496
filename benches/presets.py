"""How fast each preset deals on one thread, and the longest that a first click has to wait."""

import argparse
import time

import penrose

LEVELS = {"beginner": 80, "intermediate": 256, "expert": 480}


def measure(name, level, seeds, logic):
    """Boards per CPU-second in a batch, and the slowest single deal in seconds on the clock."""
    slowest, options = 0.0, {"start": "random", "logic": logic, "timeout": 60}
    for seed in range(seeds):
        # A new tiling each time, as in a new game: tables built at the first deal are counted.
        tiling = penrose.Tiling(name, LEVELS[level], seed=seed)
        mines = tiling.mines_for(level)
        began = time.perf_counter()
        penrose.deal(tiling, mines, seed=seed, **options)
        slowest = max(slowest, time.perf_counter() - began)

    began = time.process_time()
    penrose.deal_many(tiling, mines, seeds, seed=0, threads=1, **options)
    return seeds / (time.process_time() - began), slowest


def main():
    names = penrose.Tiling.names()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tilings", nargs="+", choices=names, default=names, metavar="NAME")
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=list(LEVELS))
    parser.add_argument(
        "--logic", choices=["single", "pair", "deep"], help="deal exactly this level (default: any)"
    )
    parser.add_argument("--seeds", type=int, default=300, help="deals per preset (default: 300)")
    arguments = parser.parse_args()
    if arguments.seeds < 1:
        parser.error(f"--seeds must be 1 or more, not {arguments.seeds}")

    print("| Tiling |", *(f"{level}: boards/s | worst ms |" for level in arguments.levels))
    print("|---" * (2 * len(arguments.levels) + 1) + "|")
    for name in arguments.tilings:
        results = (
            measure(name, level, arguments.seeds, arguments.logic) for level in arguments.levels
        )
        cells = (f"{rate:,.0f} | {slowest * 1000:.1f} |" for rate, slowest in results)
        print(f"| `{name}` |", *cells, flush=True)


if __name__ == "__main__":
    main()
