"""Large boards, large tilings, threads and memory. All boards are guess-free, at Expert density."""

import argparse
import multiprocessing
import random
import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from math import sqrt

import numpy as np
import pynrose
from measuring import measure_rate, ours, positive, print_heading, print_row, spread
from penrose import Tiling, deal, deal_many

MIB = 2**20
ROUNDS = 5
# Rhombs with sides of 1 have this mean area.
RHOMB_AREA = 0.8123
APERIODIC = (
    *("p3", "p3-tenfold", "p2", "ammann-beenker", "heptagonal", "dodecagonal"),
    *("hat", "spectre", "pinwheel", "voronoi"),
)


def fresh_processes(count):
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))


def in_fresh_process(function, *arguments):
    """A child inherits its parent's peak memory, so all large work has to go through here."""
    with fresh_processes(1) as pool:
        return pool.submit(function, *arguments).result()


def peak_bytes():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def timed(function, *arguments, clock=time.perf_counter, **options):
    began = clock()
    result = function(*arguments, **options)
    return result, clock() - began


def expert(tiles, name="p3"):
    tiling = Tiling(name, tiles)
    return tiling, tiling.mines_for("expert")


def in_batches(tiles):
    return ours(*expert(tiles), timeout=None)


def in_batches_of_50(tiles):
    batch = in_batches(tiles)
    return lambda seed, tries: sum(batch(seed << 32 | n, 50) for n in range(-(-tries // 50)))


def one_by_one(tiles):
    request = expert(tiles)

    def batch(seed, tries):
        for number in range(tries):
            deal(*request, seed=seed << 32 | number, timeout=None)
        return tries

    return batch


def medians(rounds):
    """Of each figure of the rounds."""
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def print_growth(size):
    sizes = round(10_000 * size), round(100_000 * size)
    titles = (f"{tiles:,} tiles" for tiles in sizes)
    print_heading(f"CPU time per `p3` board, median of {ROUNDS}", *titles, "Ratio")
    ways = {"`deal`": one_by_one, "Batches of 50": in_batches_of_50, "One large batch": in_batches}
    for title, generator in ways.items():
        rounds = [[1 / measure_rate(generator, [it], size) for it in sizes] for _ in range(ROUNDS)]
        times = (f"{seconds * 1000:.2f} ms" for seconds in medians(rounds))
        print_row(title, *times, spread(many / few for few, many in rounds))


def deal_giant(tiles, name):
    request, building = timed(expert, tiles, name, clock=time.process_time)
    _, dealing = timed(deal, *request, seed=1, timeout=None, clock=time.process_time)
    return building, dealing, peak_bytes()


def print_giant(size):
    tiles, names = round(1_000_000 * size), ("p3", "spectre")
    # Taking turns spreads the machine's slow spells over both.
    rounds = [{it: in_fresh_process(deal_giant, tiles, it) for it in names} for _ in range(ROUNDS)]
    print_heading(
        f"One board, median of {ROUNDS} fresh processes",
        *("CPU time to build the tiling", "Over `p3`'s", "CPU time to deal"),
        "Peak memory of the process",
    )
    for name in names:
        building, dealing, peak = medians(each[name] for each in rounds)
        ratio = "" if name == "p3" else spread(each[name][0] / each["p3"][0] for each in rounds)
        figures = f"{building:.2f} s", ratio, f"{dealing:.2f} s", f"{peak / MIB:,.0f} MiB"
        print_row(f"`{name}`, {tiles:,} tiles", *figures)


def build_ours(tiles):
    indptr, _ = Tiling("p3", tiles).adjacency
    return len(indptr) - 1


def build_pynrose(tiles):
    side = sqrt(tiles * RHOMB_AREA)
    square = pynrose.Grid(pynrose.Vector(0, 0), pynrose.Vector(side, side)).cell(0, 0)
    return sum(1 for _ in pynrose.Tiling(rnd=random.Random(1)).rhombii(square))


def building_rate(build, tiles):
    # Not the process's time: NumPy's own threads spin for a while after its import.
    built, seconds = timed(build, tiles, clock=time.thread_time)
    return built / seconds


def print_building(size):
    tiles = round(100_000 * size)
    rounds = [
        [in_fresh_process(building_rate, build, tiles) for build in (build_ours, build_pynrose)]
        for _ in range(ROUNDS)
    ]
    title = f"Tiles per CPU-second, median of {ROUNDS} fresh processes"
    print_heading(title, "penrose, with adjacency", "pynrose, without", "Ratio")
    rates = (f"{rate:,.0f}" for rate in medians(rounds))
    print_row(f"`p3`, {tiles:,} tiles", *rates, spread(own / peer for own, peer in rounds))


def building_time(name, tiles, patches):
    """The mean over the patches, in CPU time."""
    began = time.process_time()
    for patch in patches:
        Tiling(name, tiles, seed=1, patch=patch)
    return (time.process_time() - began) / len(patches)


def patch_ratio(name, tiles, size):
    count = max(1, round(20_000 * size / tiles))
    # Taking turns spreads the machine's slow spells over both.
    rounds = [
        building_time(name, tiles, range(first, first + count))
        / building_time(name, tiles, [0] * count)
        for first in range(1, ROUNDS * count + 1, count)
    ]
    return statistics.median(rounds)


def print_patches(size):
    sizes = 80, 256, 480, round(100_000 * size)
    print_heading("CPU time of a patch, to the center's", *(f"{it:,} tiles" for it in sizes))
    for name in APERIODIC:
        ratios = (in_fresh_process(patch_ratio, name, tiles, size) for tiles in sizes)
        print_row(f"`{name}`", *(f"{ratio:.2f}×" for ratio in ratios))


def deal_expert(count, threads):
    """The size of the arrays that the batch holds."""
    boards = deal_many(Tiling.grid(30, 16), 99, count, seed=1, threads=threads)
    return boards.mines.nbytes + boards.starts.nbytes


def print_threads(size):
    count = 2 * round(80_000 * size)
    with fresh_processes(2) as pool:

        def seconds(processes, threads):
            shares = [count // processes] * processes
            return timed(lambda: list(pool.map(deal_expert, shares, [threads] * processes)))[1]

        seconds(2, 1)  # starts both processes
        # Taking turns spreads the machine's slow spells over all three.
        rounds = [(seconds(1, 1), seconds(1, 2), seconds(2, 1)) for _ in range(ROUNDS)]
    times = medians(rounds)
    print_heading("30×16, 99", f"Boards per second on the clock, median of {ROUNDS}", "Ratio")
    names = "One thread", "Two threads", "Two independent processes"
    for name, taken in zip(names, times, strict=True):
        print_row(name, f"{count / taken:,.0f}", f"{times[0] / taken:.2f}×")


def batch_memory(count):
    before = peak_bytes()
    return deal_expert(count, None), peak_bytes() - before


def print_batch(size):
    count = round(400_000 * size)
    arrays, growth = in_fresh_process(batch_memory, count)
    print_heading("30×16, 99", "Arrays returned", "Rise in peak memory", "Ratio")
    sizes = (f"{amount / MIB:,.1f} MiB" for amount in (arrays, growth))
    print_row(f"{count:,} boards", *sizes, f"{growth / arrays:.2f}×")


def wavy_squares(side, corners):
    steps = np.linspace(0, 1, corners // 4 + 1)
    wave = steps + 0.1j * np.sin(2 * np.pi * steps)
    ring = np.concatenate([wave[:-1], 1 + 1j * wave[:-1], 1j + wave[:0:-1], 1j * wave[:0:-1]])
    return [ring + x + 1j * y for y in range(side) for x in range(side)]


def fish_scales(side, corners):
    """Their cusps are finer than the tolerance, so they are welded more than once."""
    arc = np.exp(0.5j * np.pi * np.linspace(0, 1, corners // 4, endpoint=False))
    ring = np.concatenate([arc, 1j * arc, -1 - 1j + 1j / arc, 1 - 1j - 1 / arc])
    return [ring + 2 * x + y % 2 + 1j * y for y in range(side) for x in range(side)]


def print_polygons(size):
    side, counts = max(2, round(20 * sqrt(size))), (20, 100, 400, 960)
    print_heading(f"CPU time for {side**2:,} polygons", *(f"{it} corners each" for it in counts))
    for name, draw in ("Wavy squares", wavy_squares), ("Fish scales", fish_scales):
        drawings = (np.array(draw(side, corners))[..., None].view(float) for corners in counts)
        times = (timed(Tiling.from_polygons, it, clock=time.process_time)[1] for it in drawings)
        print_row(name, *(f"{seconds:.3f} s" for seconds in times))


TABLES = {
    "growth": print_growth,
    "giant": print_giant,
    "building": print_building,
    "patches": print_patches,
    "threads": print_threads,
    "batch": print_batch,
    "polygons": print_polygons,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument(
        "--size", type=positive(float), default=1, help="scales all tile and board counts"
    )
    arguments = parser.parse_args()
    if arguments.size < 0.01:
        parser.error(f"--size must be 0.01 or more, not {arguments.size}")
    for table in arguments.only:
        TABLES[table](arguments.size)


if __name__ == "__main__":
    main()
