"""`penrose list`."""

import argparse

from penrose import Tiling
from penrose._spec import LEVELS, GameSpec
from penrose._tiling import CATALOG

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
    print("name".ljust(width), "neighbors", *LEVELS, "title", sep="  ")
    for name in Tiling.names():
        entry = CATALOG[name]
        mines = (f"{GameSpec(tiling=name, level=lv).mine_count:{len(lv)}}" for lv in LEVELS)
        print(name.ljust(width), f"{entry.mean_neighbors:9.2f}", *mines, entry.title, sep="  ")
    return 0
