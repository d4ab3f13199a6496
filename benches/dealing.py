"""Guess-free boards per CPU-second on one thread, beside Tatham's Mines and ms-toollib.

Only ratios within one run mean much. On a grid the first click is in the middle, except that
Tatham's program picks its own. On the other tilings it is random.
"""

import argparse
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import NamedTuple

import ms_toollib
from measuring import (
    Batch,
    measure_rate,
    need_tatham,
    ours,
    positive,
    print_heading,
    print_row,
    spread,
    tatham,
)
from penrose import Tiling, deal

GRIDS = (9, 9, 10), (16, 16, 40), (30, 16, 99), (30, 16, 130), (30, 16, 170), (100, 100, 2000)
EXPERT = 30, 16, 99
HARD = {
    "`pair` logic": {"logic": "pair"},
    "`deep` logic": {"logic": "deep"},
    "20 pair stalls": {"logic": "pair", "stalls": 20},
}

Generator = Callable[[], Batch]


class Race(NamedTuple):
    own: Generator
    peers: dict[str, Generator]


def toollib(lay: Callable, width: int, height: int, mines: int) -> Batch:
    request = height, width, mines, height // 2, width // 2
    return lambda _seed, tries: sum(lay(*request)[1] for _ in range(tries))


def peers(*grid: int) -> dict[str, Generator]:
    return {
        "Tatham": partial(tatham, *grid),
        "ms-toollib": partial(toollib, ms_toollib.laymine_solvable, *grid),
        "ms-toollib adjust": partial(toollib, ms_toollib.laymine_solvable_adjust, *grid),
    }


def on_grid(width: int, height: int, mines: int, **options: object) -> Generator:
    return partial(ours, Tiling.grid(width, height), mines, **options)


def one_by_one(width: int, height: int, mines: int) -> Batch:
    grid = Tiling.grid(width, height)
    return lambda seed, tries: len([deal(grid, mines, seed=seed << 32 | n) for n in range(tries)])


def races() -> dict[str, Race]:
    found = {"{}×{}, {}".format(*grid): Race(on_grid(*grid), peers(*grid)) for grid in GRIDS}
    on_squares = peers(*EXPERT)
    found["30×16, 99, uniform"] = Race(
        on_grid(*EXPERT, method="uniform"), {"ms-toollib": on_squares["ms-toollib"]}
    )
    found["30×16, 99, one at a time"] = Race(partial(one_by_one, *EXPERT), on_squares)
    for title, options in HARD.items():
        found[f"30×16, 99, {title}"] = Race(
            on_grid(*EXPERT, **options), {"Tatham": on_squares["Tatham"]}
        )
    for name in "p3", "3.12.12", "triakis":
        tiling = Tiling(name, 480)
        mines = tiling.mines_for("expert")
        found[f"`{name}`, {mines}"] = Race(
            partial(ours, tiling, mines, start="random"),
            {"Tatham on 30×16, 99": on_squares["Tatham"]},
        )
    return found


def print_race(title: str, race: Race, rounds: int, seconds: float) -> None:
    def rate(generator: Generator) -> float:
        return measure_rate(generator, (), seconds)

    # A peer that is far behind in a first try is not worth waiting for in every round.
    tried = {name: rate(peer) for name, peer in race.peers.items()}
    rivals = {name: [] for name in tried if tried[name] >= max(tried.values()) / 2}
    own = []
    # Taking turns spreads the machine's slow spells over all.
    for _ in range(rounds):
        own.append(rate(race.own))
        for name, rates in rivals.items():
            rates.append(rate(race.peers[name]))
    fastest = max(rivals, key=lambda name: median(rivals[name]))
    theirs = rivals[fastest]
    if not all(theirs):
        raise SystemExit(f"{fastest} finished no board of {title}: give it more --seconds")
    ratios = [a / b for a, b in zip(own, theirs, strict=True)]
    their_rate = f"{median(theirs):,.{0 if median(theirs) >= 100 else 1}f}"
    print_row(
        title,
        f"{median(own):,.0f}",
        fastest,
        their_rate,
        spread(ratios, digits=int(max(ratios) < 10)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the rows whose title holds this text")
    parser.add_argument("--rounds", type=positive(int), default=11, help="(default: 11)")
    parser.add_argument(
        "--seconds", type=positive(float), default=1.5, help="CPU time per rate (default: 1.5)"
    )
    arguments = parser.parse_args()
    need_tatham(parser)
    print_heading("Board, mines", "penrose", "Fastest peer", "Its rate", "Ratio")
    for title, race in races().items():
        if arguments.only in title:
            print_race(title, race, arguments.rounds, arguments.seconds)


if __name__ == "__main__":
    main()
