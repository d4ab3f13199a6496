"""Guess-free boards per CPU-second on one thread: Penrose, Tatham's Mines and ms-toollib.

Every generator runs in a child process, which is killed if it overruns, and is charged the CPU
time that it used. Only ratios within one run mean much. The first click is in the middle, except
that Tatham's program picks its own.
"""

import argparse
import multiprocessing
import os
import resource
import shutil
import signal
import subprocess
import time
from itertools import count

import ms_toollib
import penrose

ROWS = ("9x9/10", "16x16/40", "30x16/99", "30x16/130", "30x16/170", "100x100/2000")
SGT_MINES = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))

# Each generator below returns a function (seed, tries) -> boards made.


def ours(width, height, mines):
    grid = penrose.Tiling.grid(width, height)
    return lambda seed, tries: len(penrose.deal_many(grid, mines, tries, seed=seed, threads=1))


def tatham(width, height, mines):
    def batch(seed, tries):
        command = [SGT_MINES, "--generate", str(tries), f"{width}x{height}n{mines}#{seed}"]
        return len(subprocess.check_output(command).split())

    return batch


def toollib(lay):
    def generator(width, height, mines):
        request = height, width, mines, height // 2, width // 2
        return lambda _seed, tries: sum(lay(*request)[1] for _ in range(tries))

    return generator


GENERATORS = {
    "penrose": ours,
    "Tatham": tatham,
    "ms-toollib": toollib(ms_toollib.laymine_solvable),
    "ms-toollib adjust": toollib(ms_toollib.laymine_solvable_adjust),
}


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def run_batches(name, row, seconds, rate):
    """Keeps `rate` up to date, so that it holds a figure even if this process is killed."""
    os.setpgrp()  # so that one signal also stops a program started from here
    batch = GENERATORS[name](*row)
    began, boards, tried, tries = cpu_seconds(), 0, 0, 1
    for seed in count(1):
        boards += batch(seed, tries)
        tried += tries
        spent = cpu_seconds() - began
        rate.value = boards / spent
        if spent >= seconds:
            return
        # Long batches, so that starting Tatham's program is a negligible part of its time.
        tries = max(1, min(10 * tried, round(tried * (seconds - spent) / spent)))


def measure(name, row, seconds):
    """The rate, and whether the run had to be cut short."""
    rate = multiprocessing.RawValue("d")
    child = multiprocessing.Process(target=run_batches, args=(name, row, seconds, rate))
    child.start()
    try:
        child.join(3 * seconds + 2)
    finally:
        if overran := child.is_alive():
            os.killpg(child.pid, signal.SIGKILL)
            child.join()
    if child.exitcode and not overran:
        raise SystemExit(f"{name} failed")
    return rate.value, overran


def board_size(text):
    width, height, mines = map(int, text.replace("/", "x").split("x"))
    return width, height, mines


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rows", nargs="+", type=board_size, default=map(board_size, ROWS), metavar="WxH/MINES"
    )
    parser.add_argument("--seconds", type=float, default=3, help="CPU time per cell (default: 3)")
    arguments = parser.parse_args()
    if not SGT_MINES:
        parser.error("sgt-mines is missing (Debian: apt-get install sgt-puzzles)")

    print("| Board |", " | ".join(GENERATORS), "| penrose / fastest peer |")
    print("|---" * (len(GENERATORS) + 2) + "|", flush=True)
    for row in arguments.rows:
        results = [measure(name, row, arguments.seconds) for name in GENERATORS]
        cells = [f"{rate:,.{0 if rate >= 100 else 1}f}{'*' * overran}" for rate, overran in results]
        own, *peers = (rate for rate, _ in results)
        ratio = f"{own / max(peers):,.1f}×" if max(peers) else "no peer finished"
        print("| {}×{}, {} |".format(*row), " | ".join(cells), f"| {ratio} |", flush=True)
    print("\n* Stopped in the middle of a batch; the rate covers the batches that finished.")


if __name__ == "__main__":
    main()
