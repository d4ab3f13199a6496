"""What the dealing benchmarks share: Tatham's Mines, a meter of boards per second, and tables.

A generator takes a request and returns a `Batch`: (seed, tries) -> boards made. It runs in a child
process, which is killed if it overruns, and is charged the CPU time that it used.
"""

import argparse
import multiprocessing
import os
import resource
import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from itertools import count

import penrose
from penrose._spec import LEVELS, GameSpec

LEVEL_TILES = {level: GameSpec(level=level).tile_count for level in LEVELS}

Batch = Callable[[int, int], int]

SGT_MINES = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


def need_tatham(parser):
    if not SGT_MINES:
        parser.error("sgt-mines is missing (Debian: apt-get install sgt-puzzles)")


def tatham_ids(width, height, mines, seed, boards):
    command = [SGT_MINES, "--generate", str(boards), f"{width}x{height}n{mines}#{seed}"]
    return subprocess.check_output(command, text=True).split()


def tatham(width, height, mines):
    return lambda seed, tries: len(tatham_ids(width, height, mines, seed, tries))


def ours(tiling, mines, **options):
    # Like the peers, it keeps no boards. Where a virtual machine must first get memory from its
    # host, filling a huge new array would add a third to the time of small boards.
    most = max(20_000, 8_000_000 // len(tiling))

    def batch(seed, tries):
        deal = partial(penrose.deal_many, tiling, mines, seed=seed, threads=1, **options)
        return sum(len(deal(min(most, tries - it), first=it)) for it in range(0, tries, most))

    return batch


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def run_batches(generator, request, seconds, rate):
    """Keeps `rate` up to date, so that it holds a figure even if this process is killed."""
    os.setpgrp()  # so that one signal also stops a program started from here
    batch = generator(*request)
    spent, boards, tried, tries = 0.0, 0, 0, 1
    for seed in count(1):
        began = cpu_seconds()
        made = batch(seed, tries)
        taken = cpu_seconds() - began
        # A long batch counts alone, or Tatham's program would pay for starting once per short one.
        if made >= 100 and taken >= seconds / 2:
            rate.value = made / taken
            return
        spent, boards, tried = spent + taken, boards + made, tried + tries
        rate.value = boards / spent
        if spent >= seconds:
            return
        tries = max(1, min(10 * tried, round(tries * seconds / taken)))


def measure_rate(generator, request, seconds):
    """Boards per CPU-second. If the run is cut short, of the batches that finished."""
    rate = multiprocessing.RawValue("d")
    fork = multiprocessing.get_context("fork")  # a generator need not pickle
    child = fork.Process(target=run_batches, args=(generator, request, seconds, rate))
    child.start()
    try:
        child.join(3 * seconds + 2)
    finally:
        if overran := child.is_alive():
            os.killpg(child.pid, signal.SIGKILL)
            child.join()
    if child.exitcode and not overran:
        raise SystemExit(f"dealing {request} failed")
    return rate.value


def positive(kind):
    """An argparse type for an int or a float above zero."""

    def number(text):
        if not 0 < kind(text) < float("inf"):
            raise argparse.ArgumentTypeError(f"must be more than 0, not {text}")
        return kind(text)

    return number


def spread(ratios, digits=1):
    """Their median and range."""
    ratios = sorted(ratios)
    median, least, most = statistics.median(ratios), ratios[0], ratios[-1]
    return f"{median:.{digits}f}× ({least:.{digits}f} to {most:.{digits}f})"


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(*titles):
    """Starts a Markdown table."""
    print()
    print_row(*titles)
    print("|---" * len(titles) + "|", flush=True)
