"""Guess-free boards per CPU-second on one thread beside Tatham's Mines and ms-toollib, and bias.

Only ratios within one run mean much. The first click is in the middle, except that Tatham's
program picks its own.
"""

import argparse

import ms_toollib
import penrose
from bias import print_bias
from measuring import measure_rate, need_tatham, ours, positive, print_heading, print_row, tatham

ROWS = ("9x9/10", "16x16/40", "30x16/99", "30x16/130", "30x16/170", "100x100/2000")


def ours_on_grid(width, height, mines):
    return ours(penrose.Tiling.grid(width, height), mines)


def toollib(lay):
    def generator(width, height, mines):
        request = height, width, mines, height // 2, width // 2
        return lambda _seed, tries: sum(lay(*request)[1] for _ in range(tries))

    return generator


GENERATORS = {
    "penrose": ours_on_grid,
    "Tatham": tatham,
    "ms-toollib": toollib(ms_toollib.laymine_solvable),
    "ms-toollib adjust": toollib(ms_toollib.laymine_solvable_adjust),
}


def board_size(text):
    width, height, mines = map(int, text.replace("/", "x").split("x"))
    return width, height, mines


def print_speeds(rows, seconds):
    print_heading("Board", *GENERATORS, "penrose / fastest peer")
    for row in rows:
        results = [measure_rate(generator, row, seconds) for generator in GENERATORS.values()]
        cells = [f"{rate:,.{0 if rate >= 100 else 1}f}{'*' * overran}" for rate, overran in results]
        own, *peers = (rate for rate, _ in results)
        ratio = f"{own / max(peers):,.1f}×" if max(peers) else "no peer finished"
        print_row("{}×{}, {}".format(*row), *cells, ratio)
    print("\n\\* Stopped in the middle of a batch; the rate covers the batches that finished.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rows", nargs="+", type=board_size, default=map(board_size, ROWS), metavar="WxH/MINES"
    )
    parser.add_argument(
        "--seconds", type=positive(float), default=1.5, help="CPU time per cell (default: 1.5)"
    )
    parser.add_argument(
        "--sample", type=positive(int), default=4000, help="boards per bias figure (default: 4000)"
    )
    parser.add_argument("--only", choices=["speed", "bias"], help="leave the other tables out")
    arguments = parser.parse_args()
    need_tatham(parser)

    if arguments.only != "bias":
        print_speeds(arguments.rows, arguments.seconds)
    if arguments.only != "speed":
        print_bias(arguments.sample)


if __name__ == "__main__":
    main()
