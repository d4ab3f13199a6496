"""The stalls of the daily boards, by day of the week, and how long they take to deal."""

import argparse
import time
from datetime import date, timedelta
from statistics import mean

import penrose
from measuring import positive, print_heading, print_row
from penrose.ui.features.daily.schedule import board_of

DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


def measured(day):
    began = time.process_time()
    board = board_of(day)
    seconds = time.process_time() - began
    solution = penrose.solve(board)
    assert solution.solved, day
    opened = (penrose.Game.from_board(board).view >= 0).sum() / (~board.mines).sum()
    return solution.stalls["pair"], solution.stalls["deep"], opened, board.bbbv, seconds


def spread(counts):
    return f"{mean(counts):.1f} ({min(counts)} to {max(counts)})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=date.fromisoformat, default=date(2027, 1, 4))
    parser.add_argument("--weeks", type=positive(int), default=53, help="(default: 53)")
    arguments = parser.parse_args()
    days = [arguments.first + timedelta(n) for n in range(7 * arguments.weeks)]
    print_heading("Day", "Pair stalls", "Deep stalls", "Most opened", "Least 3BV", "Slowest, s")
    for weekday, name in enumerate(DAYS):
        rows = [measured(day) for day in days if day.weekday() == weekday]
        pair, deep, opened, bbbv, seconds = zip(*rows, strict=True)
        figures = f"{max(opened):.0%}", str(min(bbbv)), f"{max(seconds):.2f}"
        print_row(name, spread(pair), spread(deep), *figures)


if __name__ == "__main__":
    main()
