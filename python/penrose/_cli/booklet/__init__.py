"""`penrose booklet`."""

import argparse
import random
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, tee

from penrose import Board, Puzzle, Tiling, page, puzzle
from penrose._arguments import counted, seed_or_fresh, shown, whole_between
from penrose._cli.exits import remark
from penrose._cli.options import (
    add_cutout,
    add_examples,
    add_grid,
    chosen_spec,
    given_options,
    suffix_of,
)
from penrose._cli.sources import boards_in
from penrose._core import MIN_TILES
from penrose._files import replacing
from penrose._puzzle import is_paper
from penrose._reasoning import LOGIC_LEVELS
from penrose._spec import DEFAULT, GameSpec

from .sizes import PAPERS, Box, narrowest_tile, puzzle_box

HELP = "make a PDF of puzzles for pencil and paper, or a web page that plays them"

_EXAMPLES = """examples:
  penrose booklet -o book.pdf
  penrose booklet --tiling p3,hat,cairo --count 12 --paper letter -o book.pdf
  penrose booklet --tiling spectre --shape 3:4 --patch random -o pages.pdf
  penrose booklet --tiling 6.6.6 --tiles 150 --logic deep --title "For the train" -o hard.pdf
  penrose booklet codes.txt -o chosen.pdf
  penrose booklet --count 6 -o puzzles.html"""

_MAKING_OPTIONS = (
    "tiling",
    "grid",
    "wrap",
    "shape",
    "patch",
    "count",
    "tiles",
    "mines",
    "logic",
    "seed",
)
_USUAL_COUNT, _MOST_PUZZLES = 12, 1000
# A Medium puzzle has a stall to so many tiles, or to so many mines if that gives fewer.
_TILES_PER_STALL, _MINES_PER_STALL = 12, 2
_MOST_TILES_WITH_STALLS = 256
_USUAL_TILES = 100
_SECONDS_FOR_EACH = 30
# The width of a tile in millimeters: by default, without a warning, and at the least.
_ROOMY, _CRAMPED, _USELESS = 6, 5, 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs="*",
        metavar="CODE|FILE",
        help="puzzles to print in place of new ones: their codes, or text or saves that hold them",
    )
    choice = parser.add_mutually_exclusive_group().add_argument
    choice(
        "--tiling",
        metavar="T,T,...",
        help=f"names from `penrose list`, which take turns (default: {DEFAULT.tiling})",
    )
    add_grid(parser, choice)
    add_cutout(parser)
    add("--count", type=int, metavar="N", help=f"how many puzzles (default: {_USUAL_COUNT})")
    add(
        "--tiles", type=int, metavar="N", help="in each (default: 100, or as many as suit a pencil)"
    )
    add("--mines", type=int, metavar="M", help="in each (default: as dense as expert)")
    add("--logic", choices=LOGIC_LEVELS, help="one level for all (default: from easy to hard)")
    add("--seed", type=int, metavar="S", help="repeats a booklet (default: a fresh one)")
    add("--paper", choices=list(PAPERS), default="a4", type=str.lower, help="(default: a4)")
    add("--title", default="Minesweeper puzzles", metavar="TEXT", help="for the first page")
    add(
        "-o",
        "--output",
        required=True,
        metavar="FILE",
        help="a .pdf or .html file, or - for stdout",
    )
    add_examples(parser, _EXAMPLES)


def run(arguments: argparse.Namespace) -> int:
    output = arguments.output
    is_page = suffix_of(output, "a booklet", ".pdf", ".html") == ".html"
    seed = None if arguments.sources else seed_or_fresh(arguments.seed)
    with nullcontext(sys.stdout.buffer) if output == "-" else replacing(output) as file:
        items = _given(arguments) if seed is None else _puzzles(arguments, seed)
        # They are made as they are needed, so that too many for the file are refused early.
        items, used = tee(items)
        if is_page:
            file.write(str(page(items, title=arguments.title)).encode())
        else:
            file.write(_pdf(list(_printable(items, arguments.paper)), arguments, seed))
    remark(counted(len(list(used)), "puzzle") + ("" if seed is None else f", seed {seed}"))
    return 0


def _pdf(puzzles: list[Puzzle], arguments: argparse.Namespace, seed: int | None) -> bytes:
    # The PDF library is slow to load, and nothing else needs it.
    from .pages import Booklet

    booklet = Booklet(arguments.paper, arguments.title, seed)
    pdf = booklet.as_pdf(puzzles)
    if booklet.unprintable:
        remark(
            f"warning: the font lacks {shown(booklet.unprintable)}, so the title has boxes there"
        )
    return pdf


def _given(arguments: argparse.Namespace) -> Iterator[Board | Puzzle]:
    if option := next(iter(given_options(arguments, _MAKING_OPTIONS)), None):
        raise ValueError(f"--{option} cannot be used with puzzles that are given")
    return chain.from_iterable(map(boards_in, arguments.sources))


def _printable(items: Iterator[Board | Puzzle], paper: str) -> Iterator[Puzzle]:
    box = puzzle_box(paper)
    for number, given in enumerate(items, 1):
        if number > _MOST_PUZZLES:
            raise ValueError(f"a booklet has at most {_MOST_PUZZLES:,} puzzles")
        if not isinstance(given, Puzzle) or not is_paper(given):
            raise ValueError(
                f"puzzle {number} is for the screen: it needs the clues of tiles that are opened"
            )
        if narrowest_tile(given.tiling, box) < _USELESS:
            raise _too_small(f"puzzle {number} is too large for a page: its tiles")
        if given.logic is None:
            raise ValueError(f"puzzle {number} has more than one answer")
        yield given


def _stalls(tiles: int, mines: int, logic: str) -> int | None:
    """None where the level alone has to do."""
    stalls = min(tiles // _TILES_PER_STALL, mines // _MINES_PER_STALL)
    if logic == "single" or stalls < 2 or tiles > _MOST_TILES_WITH_STALLS or 2 * mines > tiles:
        return None
    return stalls if logic == "pair" else 1


def _puzzles(arguments: argparse.Namespace, seed: int) -> Iterator[Puzzle]:
    asked = _USUAL_COUNT if arguments.count is None else arguments.count
    count = whole_between("--count", asked, 1, _MOST_PUZZLES)
    box, seeds = puzzle_box(arguments.paper), random.Random(seed)
    if arguments.grid is None:
        tilings = list(_built_in_tilings(arguments, count, seeds, box))
    elif narrowest_tile(grid := _spec(arguments, "grid", "tiles").new_tiling(), box) >= _USELESS:
        tilings = [grid] * count
    else:
        raise _too_small("--grid is too large for a page: its tiles")
    width, name = min((narrowest_tile(tiling, box), tiling.name) for tiling in tilings)
    if width < _CRAMPED:
        advice = "fewer --tiles" if arguments.grid is None else "a smaller --grid"
        remark(f"warning: some tiles of {name} are only {width:.1f} mm wide; try {advice}")
    for index, tiling in enumerate(tilings):
        mines = tiling.mines_for("expert") if arguments.mines is None else arguments.mines
        logic = arguments.logic or LOGIC_LEVELS[int(len(LOGIC_LEVELS) * (index + 0.5) / count)]
        yield puzzle(
            tiling,
            mines,
            logic=logic,
            stalls=_stalls(len(tiling), mines, logic),
            seed=seeds.getrandbits(53),
            timeout=_SECONDS_FOR_EACH,
        )


def _spec(arguments: argparse.Namespace, *names: str, **options: object) -> GameSpec:
    return chosen_spec(given_options(arguments, (*names, "wrap", "shape", "patch")) | options)


def _built_in_tilings(
    arguments: argparse.Namespace, count: int, seeds: random.Random, box: Box
) -> Iterator[Tiling]:
    names = DEFAULT.tiling if arguments.tiling is None else arguments.tiling
    specs = [_spec(arguments, tiling=name.strip()) for name in names.split(",")]
    # A patch is for those that have any. If none has, it is left to be refused.
    if any(spec.entry.aperiodic for spec in specs):
        specs = [spec if spec.entry.aperiodic else spec.changed(patch=0) for spec in specs]
    for index in range(count):
        yield _tiling(specs[index % len(specs)], arguments.tiles, seeds.getrandbits(53), box)


def _tiling(spec: GameSpec, tiles: int | None, seed: int, box: Box) -> Tiling:
    if tiles is None:
        for fewer in range(_USUAL_TILES, MIN_TILES - 1, -10):
            if narrowest_tile(tiling := spec.changed(tiles=fewer).new_tiling(seed), box) >= _ROOMY:
                break
        return tiling
    if tiles * _USELESS**2 <= box.width * box.height:
        tiling = spec.changed(tiles=tiles).new_tiling(seed)
        if narrowest_tile(tiling, box) >= _USELESS:
            return tiling
    raise _too_small(f"--tiles {shown(tiles)} is too many for a page: tiles of {spec.tiling}")


def _too_small(what: str) -> ValueError:
    return ValueError(f"{what} would be under {_USELESS} mm wide, too small for a pencil")
