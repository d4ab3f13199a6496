"""How repaired boards differ from unbiased ones. `dealing.py` prints these tables."""

from math import sqrt

import numpy as np
from measuring import print_heading, print_row, tatham_ids
from penrose import Board, Tiling, deal_many

WIDTH, HEIGHT = 30, 16
# For each mine count: the unbiased boards to compare with, and how many of ours to deal for each
# one from Tatham's slower program. Uniform dealing does not finish with 170 mines.
COMPARISONS = {
    99: ("uniform", {"method": "uniform"}, 10),
    170: ("plain", {"no_guess": False}, 80),
}


def traits(boards):
    """A row for each board: its 3BV, and the mean number of mines next to a mine."""
    return np.array([(board.bbbv, board.clues[board.mines].mean()) for board in boards])


def print_difficulty(sample):
    grid = Tiling.grid(WIDTH, HEIGHT)
    titles = "3BV", "Off reference", "Mines next to a mine", "Off reference"
    print_heading("Board", "Dealer", "Boards", *titles)
    for mines, (reference, options, thinning) in COMPARISONS.items():
        theirs = tatham_ids(WIDTH, HEIGHT, mines, 1, max(2, sample // thinning))
        dealers = {
            reference: traits(deal_many(grid, mines, sample, seed=1, **options)),
            "repair": traits(deal_many(grid, mines, sample, seed=2)),
            "Tatham": traits(map(Board.from_code, theirs)),
        }
        for dealer, rows in dealers.items():
            cells = []
            for values, unbiased, digits in zip(rows.T, dealers[reference].T, (1, 3), strict=True):
                error = values.std() / sqrt(len(values))
                gap = values.mean() / unbiased.mean() - 1
                cells.append(f"{values.mean():.{digits}f} ± {error:.{digits}f}")
                cells.append("reference" if dealer == reference else f"{gap:+.1%}")
            print_row(f"{WIDTH}×{HEIGHT}, {mines}", dealer, f"{len(rows):,}", *cells)
    print("\nMeans, with their standard errors.")


def print_coverage(sample):
    titles = "Least mined tile", "Most mined tile", "Plain: least", "Plain: most"
    print_heading("Expert, random starts", "Mine density", *titles)
    for tiling in Tiling.grid(WIDTH, HEIGHT), Tiling("pinwheel", 480), Tiling("3.12.12", 480):
        mines = tiling.mines_for("expert")
        shares = [mines / len(tiling)]
        for no_guess in True, False:
            boards = deal_many(tiling, mines, sample, start="random", seed=1, no_guess=no_guess)
            by_tile = boards.mines.mean(axis=0)
            shares += by_tile.min(), by_tile.max()
        print_row(f"`{tiling.name}`", *(f"{share:.1%}" for share in shares))
    print(f"\nThe share of {sample:,} boards that have a mine on the tile.")


def print_bias(sample):
    print_difficulty(sample)
    print_coverage(sample)
