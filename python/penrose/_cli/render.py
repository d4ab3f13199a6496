"""`penrose render`."""

import argparse
import sys

from penrose import Board, Puzzle, page
from penrose._arguments import seed_or_fresh
from penrose._files import replacing

from .exits import remark
from .options import SOURCES, TILING_OPTIONS, add_examples, add_tiling, chosen_tiling, suffix_of
from .sources import boards_in

HELP = "draw a board, a puzzle or a bare tiling as SVG, or make a web page that plays it"

_EXAMPLES = """examples:
  penrose render penrose1:p3:80:aaaaaaaacicaaiaaaaace:841ef87f -o puzzle.svg
  penrose render boards.npz --index 7 --solution -o answer.svg
  penrose render boards.npz -o play.html
  penrose render --tiling p2 --tiles 2000 > kites.svg
  penrose render --tiling hat --shape wide --patch 7 -o hats.svg
  penrose render --polygons tiles.json -o tiles.svg"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", nargs="?", metavar="CODE|FILE", help=SOURCES)
    add("--index", type=int, metavar="I", help="which board of a file, from 0 (default: 0)")
    add("--solution", action="store_true", help="show every mine and clue")
    add_tiling(parser, ", to draw with no board on it")
    add("--seed", type=int, metavar="S", help="fixes a voronoi tiling or a random patch")
    add(
        "-o",
        "--output",
        default="-",
        metavar="FILE",
        help="an .svg or .html file, or - for stdout (default)",
    )
    add_examples(parser, _EXAMPLES)


def run(arguments: argparse.Namespace) -> int:
    if arguments.output == "-":
        sys.stdout.buffer.write(_picture(arguments).encode())
        return 0
    is_page = suffix_of(arguments.output, "a picture", ".svg", ".html") == ".html"
    if is_page and arguments.solution:
        raise ValueError("--solution cannot be used with a page, which is for playing")
    if is_page and arguments.source is None:
        raise ValueError("a page needs a board to play: give a code or a file")
    with replacing(arguments.output) as file:
        file.write((str(page(_board(arguments))) if is_page else _picture(arguments)).encode())
    return 0


def _board(arguments: argparse.Namespace) -> Board | Puzzle:
    for name in (*TILING_OPTIONS, "seed"):
        if getattr(arguments, name) is not None:
            raise ValueError(f"--{name} cannot be used with a board, which has its own tiling")
    return _board_at(arguments.source, arguments.index or 0)


def _picture(arguments: argparse.Namespace) -> str:
    if arguments.source is not None:
        return _board(arguments).to_svg(solution=arguments.solution)
    if arguments.solution or arguments.index is not None:
        raise ValueError("--solution and --index need a board: give a code or a file")
    if arguments.tiling is None and arguments.grid is None and arguments.polygons is None:
        raise ValueError("give a board code, a file, --tiling, --grid or --polygons to draw")
    tiling = chosen_tiling(arguments, seed_or_fresh(arguments.seed))
    if tiling.seed is not None:
        remark(f"seed {tiling.seed}")
    return tiling.to_svg()


def _board_at(source: str, wanted: int) -> Board | Puzzle:
    if wanted < 0:
        raise ValueError(f"--index must be 0 or more, not {wanted}")
    index = 0
    for index, board in enumerate(boards_in(source)):
        if index == wanted:
            return board
    raise ValueError(f"--index must be from 0 to {index}, not {wanted}")
