"""Time and peak memory of a data set: a position from each plain Expert board, and its odds."""

import argparse
import time

import penrose
from measuring import positive, print_heading, print_row, spread
from scale import MIB, in_fresh_process, medians, peak_bytes, timed


def stages(count, stalled, threads):
    """Each call's name, time on the clock, CPU time, result's size and rise in peak memory."""
    grid, rows = penrose.Tiling.grid(30, 16), []

    def measured(call, *arguments, **options):
        clock, cpu, peak = time.perf_counter(), time.process_time(), peak_bytes()
        result = call(*arguments, threads=threads, **options)
        times = time.perf_counter() - clock, time.process_time() - cpu
        rows.append((call.__name__, *times, result.nbytes, peak_bytes() - peak))
        return result

    boards = penrose.deal_many(grid, 99, count, no_guess=False, seed=1)
    if stalled:
        found = boards.solve(threads=threads)
        boards = boards[~found.solved | (found.stalls["pair"] + found.stalls["deep"] > 0)]
    views = measured(boards.views, seed=1, stalled=stalled)
    measured(penrose.analyze_many, grid, views, 99)
    return rows


def print_solving(count=10_000):
    boards = penrose.deal_many(penrose.Tiling.grid(30, 16), 99, count, seed=1)
    singly = list(boards)
    ways = lambda: boards.solve(threads=1), lambda: [penrose.solve(it).stalls for it in singly]
    rounds = [[timed(way, clock=time.process_time)[1] for way in ways] for _ in range(7)]
    print_heading("Boards/s", "`boards.solve()`", "`solve(board).stalls` in a loop", "Ratio")
    rates = (f"{count / seconds:,.0f}" for seconds in medians(rounds))
    print_row("Expert", *rates, spread(loop / batch for batch, loop in rounds))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=positive(int), default=1_000_000, help="takes 5 GB")
    parser.add_argument("--stalled", action="store_true")
    parser.add_argument("--threads", type=positive(int), help="(default: one for each core)")
    arguments = parser.parse_args()

    rows = in_fresh_process(stages, arguments.count, arguments.stalled, arguments.threads)
    title = f"{arguments.count:,} positions"
    print_heading(title, "On the clock", "CPU time", "Result", "Rise in peak memory")
    for name, clock, cpu, *sizes in rows:
        memory = (f"{size / MIB:,.0f} MiB" for size in sizes)
        print_row(f"`{name}`", f"{clock:.1f} s", f"{cpu:.1f} s", *memory)
    print_solving()


if __name__ == "__main__":
    main()
