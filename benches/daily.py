"""The stalls of the daily boards, by day of the week, and how long they take to deal."""

import argparse
import time
from datetime import date, timedelta
from statistics import mean

import penrose
from measuring import positive, print_heading, print_row
from penrose._game import game_on
from penrose.ui.features.daily.schedule import board_of

DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


def measured(day):
    began = time.process_time()
    board = board_of(day)
    seconds = time.process_time() - began
    solution = penrose.solve(board)
    assert solution.solved, day
    opened = (game_on(board).view != penrose.HIDDEN).sum() / (~board.mines).sum()
    return solution.stalls["pair"], solution.stalls["deep"], opened, seconds


def spread(counts):
    return f"{mean(counts):.1f} ({min(counts)} to {max(counts)})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=date.fromisoformat, default=date(2027, 1, 4))
    parser.add_argument("--weeks", type=positive(int), default=53, help="(default: 53)")
    arguments = parser.parse_args()
    days = [arguments.first + timedelta(n) for n in range(7 * arguments.weeks)]
    print_heading("Day", "Pair stalls", "Deep stalls", "Most opened", "Slowest, s")
    for weekday, name in enumerate(DAYS):
        rows = [measured(day) for day in days if day.weekday() == weekday]
        pair, deep, opened, seconds = zip(*rows, strict=True)
        figures = f"{max(opened):.0%}", f"{max(seconds):.2f}"
        print_row(name, spread(pair), spread(deep), *figures)


if __name__ == "__main__":
    main()
