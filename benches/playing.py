"""Win rates of `autoplay` on plain boards, beside a player who always opens the safest tile.

python benches/playing.py levels|tilings [--games N] [--rival-games N] [--seed S]
"""

import argparse
import time

import numpy as np
import penrose
from measuring import print_heading, print_row

LEVELS = {"Beginner": (9, 9, 10), "Intermediate": (16, 16, 40), "Expert": (30, 16, 99)}
DEFAULT_GAMES = {"levels": (10_000, 2000), "tilings": (1000, 1000)}


def safest_tile_wins(boards):
    """Of equally safe tiles it takes the first. A position too tangled to count is a loss."""
    won = []
    for board in boards:
        mines, view = board.mines.copy(), np.full(len(board.tiling), -1, np.int8)
        total, clues, opened = int(mines.sum()), board.clues, penrose.solve(board).view >= 0
        while not (opened & mines).any() and not (opened | mines).all():
            view[opened] = clues[opened]
            try:
                odds = penrose.analyze(board.tiling, view, total, timeout=None)
            except penrose.TooTangled:
                break
            risks = np.where(opened, 2, odds.probabilities)
            opened[odds.safe if len(odds.safe) else risks.argmin()] = True
        won.append((opened != mines).all())
    return np.array(won)


def rate(won):
    error = np.sqrt(won.mean() * (1 - won.mean()) / len(won))
    digits = 2 if len(won) >= 10_000 else 1
    return f"{100 * won.mean():.{digits}f} ± {100 * error:.{digits}f}"


def measure(names, tiling, mines, start, opening, options):
    boards = penrose.deal_many(
        tiling,
        mines,
        options.games,
        start=start,
        opening=opening,
        no_guess=False,
        seed=options.seed,
    )
    began = time.process_time()
    won = penrose.autoplay(boards, threads=options.threads)
    speed = len(boards) / (time.process_time() - began)
    rival = safest_tile_wins(boards[: options.rival_games])
    print_row(*names, rate(won), rate(rival), f"{speed:,.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=DEFAULT_GAMES)
    parser.add_argument("names", nargs="*", help="tilings; all of them by default")
    parser.add_argument("--games", type=int)
    parser.add_argument("--rival-games", type=int, help="the safest-tile player takes the first N")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    games, rival_games = DEFAULT_GAMES[options.table]
    options.games, options.rival_games = options.games or games, options.rival_games or rival_games
    results = "`autoplay` wins, %", "Safest tile wins, %", "`autoplay` games per CPU-second"
    if options.table == "tilings":
        print_heading("Tiling", "Mines", *results)
        for name in options.names or penrose.Tiling.names():
            tiling = penrose.Tiling(name, 480, seed=1)
            mines = tiling.mines_for("expert")
            measure((f"`{name}`", str(mines)), tiling, mines, None, True, options)
        return
    print_heading("Level", "First click", *results)
    for level, (width, height, mines) in LEVELS.items():
        grid, inset = penrose.Tiling.grid(width, height), 3 if level == "Expert" else 2
        measure((level, "Safe corner"), grid, mines, 0, False, options)
        click = f"Opening at ({inset}, {inset})"
        measure((level, click), grid, mines, inset * (width + 1), True, options)


if __name__ == "__main__":
    main()
