"""How repaired boards differ from uniform ones. The first click is in the middle."""

import argparse
import time
from math import hypot, sqrt

import numpy as np
from measuring import LEVEL_TILES, need_tatham, positive, print_heading, print_row, tatham_ids
from penrose import Board, Boards, Tiling, Timeout, deal_many, solve

CLASSIC = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}
# A preset is left out if a uniform board takes longer than this in a batch, in CPU-seconds.
SLOWEST_UNIFORM = 0.06
BATCH = 500


def mean_and_error(values: list[float]) -> tuple[float, float]:
    return float(np.mean(values)), float(np.std(values)) / sqrt(len(values))


def uniform_3bvs(tiling: Tiling, mines: int, sample: int, seconds: float) -> list[int]:
    """Of up to `sample` boards, or of none if they take too long."""
    options = {"method": "uniform", "seed": 1, "threads": 1}
    try:
        deal_many(tiling, mines, 4, timeout=20 * SLOWEST_UNIFORM, **options)
    except Timeout:
        return []
    found, spent = [], 0.0
    while len(found) < sample and spent < seconds:
        began = time.process_time()
        boards = deal_many(tiling, mines, BATCH, first=len(found), timeout=None, **options)
        spent += time.process_time() - began
        found += (board.bbbv for board in boards)
        if spent > SLOWEST_UNIFORM * len(found):
            return []
    return found


def gap(tiling: Tiling, mines: int, sample: int, seconds: float) -> str:
    if not (uniform := uniform_3bvs(tiling, mines, sample, seconds)):
        return ""
    repaired = [board.bbbv for board in deal_many(tiling, mines, sample, seed=2)]
    (own, own_error), (fair, fair_error) = mean_and_error(repaired), mean_and_error(uniform)
    return f"{100 * (own / fair - 1):+.1f} ± {100 * hypot(own_error, fair_error) / fair:.1f}"


def print_presets(sample: int, seconds: float) -> None:
    print_heading("3BV over uniform, %", *(level.title() for level in LEVEL_TILES))
    grids = ((Tiling.grid(width, height), mines) for width, height, mines in CLASSIC.values())
    print_row("Classic grid", *(gap(*request, sample, seconds) for request in grids))
    for name in Tiling.names():
        tilings = {level: Tiling(name, tiles, seed=0) for level, tiles in LEVEL_TILES.items()}
        cells = (gap(it, it.mines_for(level), sample, seconds) for level, it in tilings.items())
        print_row(f"`{name}`", *cells)


def print_traits(title: str, boards: Boards | list[Board], is_solved: bool = True) -> None:
    cells = [
        "{:.1f} ± {:.1f}".format(*mean_and_error([board.bbbv for board in boards])),
        f"{np.mean([board.clues[board.mines].mean() for board in boards]):.2f}",
        f"{np.mean([solve(board).stalls['pair'] for board in boards]):.2f}" if is_solved else "",
    ]
    print_row(title, f"{len(boards):,}", *cells)


def print_classic(sample: int) -> None:
    """Uniform dealing does not finish with 170 mines, so plain boards stand in."""
    print_heading("30×16", "Boards", "3BV", "Mines next to a mine", "Pair stalls")
    grid = Tiling.grid(30, 16)
    print_traits("99, uniform", deal_many(grid, 99, sample, seed=1, method="uniform"))
    for mines, theirs in (99, 1000), (170, 100):
        if mines == 170:
            print_traits(
                "170, plain", deal_many(grid, mines, sample, seed=1, no_guess=False), False
            )
        print_traits(f"{mines}, repair", deal_many(grid, mines, sample, seed=2))
        ids = tatham_ids(30, 16, mines, 1, min(sample, theirs))
        print_traits(f"{mines}, Tatham", [Board.from_code(text) for text in ids])


def print_coverage(sample: int) -> None:
    print_heading("Expert, random starts", "Mine density", "Least mined tile", "Most mined tile")
    others = (Tiling(name, 480) for name in ("pinwheel", "3.12.12", "triakis"))
    for tiling in Tiling.grid(30, 16), *others:
        mines = tiling.mines_for("expert")
        by_tile = deal_many(tiling, mines, sample, start="random", seed=1).mines.mean(axis=0)
        shares = mines / len(tiling), by_tile.min(), by_tile.max()
        print_row(f"`{tiling.name}`", *(f"{share:.1%}" for share in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["presets", "classic", "coverage"])
    parser.add_argument(
        "--sample", type=positive(int), default=20_000, help="boards per figure (default: 20000)"
    )
    parser.add_argument(
        "--seconds",
        type=positive(float),
        default=20,
        help="CPU time after which a uniform sample is cut short (default: 20)",
    )
    arguments = parser.parse_args()
    if arguments.only in (None, "presets"):
        print_presets(arguments.sample, arguments.seconds)
    if arguments.only in (None, "classic"):
        need_tatham(parser)
        print_classic(arguments.sample)
    if arguments.only in (None, "coverage"):
        print_coverage(arguments.sample)


if __name__ == "__main__":
    main()
