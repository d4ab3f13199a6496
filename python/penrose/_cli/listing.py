"""`penrose list`."""

import argparse

from penrose import Tiling
from penrose._tiling import LEVEL_TILES, catalog

from .options import add_examples

HELP = "list the tilings, with their mean neighbors and each level's mine count"

_EXAMPLES = """examples:
  penrose list
  penrose list --names"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--names", action="store_true", help="print only the names, one a line")
    add_examples(parser, _EXAMPLES)


def run(arguments: argparse.Namespace) -> int:
    if arguments.names:
        print(*Tiling.names(), sep="\n")
        return 0
    width = max(map(len, Tiling.names()))
    print("name".ljust(width), "neighbors", *LEVEL_TILES, "title", sep="  ")
    for entry in catalog():
        mines = (
            str(Tiling(entry.name, tiles, seed=0).mines_for(level)).rjust(len(level))
            for level, tiles in LEVEL_TILES.items()
        )
        print(
            entry.name.ljust(width), f"{entry.mean_neighbors:9.2f}", *mines, entry.title, sep="  "
        )
    return 0
