"""`penrose generate`."""

import argparse
import pathlib
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from penrose import Board, Boards, deal_many
from penrose._arguments import seed_or_fresh
from penrose._batch_files import BATCH_SUFFIXES
from penrose._board import MBF_SUFFIXES
from penrose._boards import write_chunks
from penrose._files import replacing
from penrose._memory import rows_per_slice, thread_count
from penrose._reasoning import LOGIC_LEVELS
from penrose._spec import DEFAULT

from .options import (
    add_examples,
    add_tiling,
    add_timeout,
    chosen_tiling,
)
from .streams import add_stream, chosen_indices, in_chunks

HELP = "deal guess-free boards into a file or a pipe"

_EXAMPLES = """examples:
  penrose generate --tiling p3 --level expert --count 100000 --seed 1 -o boards.npz
  penrose generate --tiling p3 --level expert --count 100000 --seed 1 --first 100000 -o more.npz
  penrose generate --level expert --logic pair --stalls 30 --count 100 -o hard.jsonl
  penrose generate --tiling spectre --shape wide --patch random --count 100 -o wide.npz
  penrose generate --grid 30x16 --mines 99 -o expert.mbf
  penrose generate --polygons tiles.json --count 1000 -o boards.npz
  penrose generate --count 10 --logic deep | penrose solve -

exit status:
  0 done, 2 bad input, no such board or a file that cannot be written, 3 a board timed out"""


def _start(text: str) -> int | str | None:
    if text in ("center", "random"):
        return None if text == "center" else text
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"must be a tile's number, center or random, not {text!r}")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_tiling(parser, f" (default: {DEFAULT.tiling})")
    add_stream(parser, "boards")
    add(
        "--start",
        type=_start,
        metavar="TILE",
        help="first click: a tile, random or center (default)",
    )
    add(
        "--logic",
        choices=["any", *LOGIC_LEVELS],
        default="any",
        help="the hardest reasoning that each board needs: one clue, two, or more (default: any)",
    )
    add(
        "--stalls",
        type=int,
        metavar="N",
        help="with --logic pair or deep: get stuck at least so often until that level helps",
    )
    add(
        "--method",
        choices=["repair", "uniform"],
        default="repair",
        help="uniform has no bias, but is slow or hopeless on dense boards (default: repair)",
    )
    choose = parser.add_mutually_exclusive_group().add_argument
    choose("--no-guess", action="store_true", help="deal boards that logic alone clears (default)")
    choose("--plain", action="store_true", help="deal random boards, which may need a guess")
    add_timeout(parser)
    add(
        "-o",
        "--output",
        default="-",
        metavar="FILE",
        help=".npz, .jsonl, .mbf or .abf for one grid board, or - for JSON Lines (default)",
    )
    add_examples(parser, _EXAMPLES)


def run(arguments: argparse.Namespace) -> int:
    output, suffix = arguments.output, pathlib.Path(arguments.output).suffix.lower()
    if output != "-" and suffix not in (*BATCH_SUFFIXES, *MBF_SUFFIXES):
        raise ValueError(f"-o must be - or end in .npz, .jsonl, .mbf or .abf, not {output!r}")
    if arguments.plain and arguments.logic != "any":
        raise ValueError(f"--logic {arguments.logic} cannot be used with --plain")
    if arguments.stalls is not None and arguments.logic not in ("pair", "deep"):
        raise ValueError("--stalls needs --logic pair or --logic deep")
    indices, seed = chosen_indices(arguments), seed_or_fresh(arguments.seed)
    tiling = chosen_tiling(arguments, seed)
    level = arguments.level or DEFAULT.level
    threads = thread_count(arguments.threads, len(tiling))
    deal = partial(
        deal_many,
        tiling,
        tiling.mines_for(level) if arguments.mines is None else arguments.mines,
        threads=threads,
        start=arguments.start,
        seed=seed,
        no_guess=not arguments.plain,
        logic=None if arguments.logic == "any" else arguments.logic,
        stalls=arguments.stalls,
        method=arguments.method,
        timeout=arguments.timeout,
    )
    # Dealing no boards checks every argument.
    like, count = deal(0, first=indices.start), len(indices)
    sizes = range(threads, rows_per_slice(len(tiling)))
    with closing(
        in_chunks(deal, indices, sizes, unit="boards", seed=seed, output=output)
    ) as chunks:
        if suffix in MBF_SUFFIXES:
            _save_mbf(output, like, count, chunks)
        else:
            write_chunks(sys.stdout.buffer if output == "-" else output, like, count, chunks)
    return 0


def _save_mbf(path: str, like: Boards, count: int, chunks: Iterator[Boards]) -> None:
    if count != 1:
        raise ValueError(f"an MBF file holds one board, not {count:,}; use .npz or .jsonl")
    # An empty board shows, before any dealing, whether MBF can hold this tiling.
    Board(like.tiling, [False] * len(like.tiling), 0).to_mbf()
    with replacing(path) as file:
        file.write(next(chunks)[0].to_mbf())
