"""The stalls of a Classic game at Intermediate on each tiling: the catalog's `mean_stalls`."""

import argparse

from measuring import positive, print_heading, print_row
from penrose._reasoning import stalls_of
from penrose._spec import GameSpec
from penrose._tiling import CATALOG


def mean_stalls(name, boards):
    spec, total = GameSpec(tiling=name, level="intermediate"), 0
    for seed in range(boards):
        game = spec.new_game(seed)
        total += sum(stalls_of(spec.deal(game, game.tiling.center_tile), 60))
    return total / boards


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=positive(int), default=2000, help="(default: 2000)")
    boards = parser.parse_args().boards
    print_heading("Tiling", "Mean stalls", "In the catalog")
    for name, entry in CATALOG.items():
        print_row(f"`{name}`", f"{mean_stalls(name, boards):.2f}", f"{entry.mean_stalls:.2f}")


if __name__ == "__main__":
    main()
