"""How quickly dense puzzles for the screen are made, on every tiling and beside a peer.

The peer is `minesweepervariants`, which scripts/figures installs and sets to one thread.
"""

import argparse
import math
import statistics
import subprocess
import tempfile
import time

import penrose
from measuring import cpu_seconds, positive, print_heading, print_row

PEER_REQUEST = "-s 8 -t 26 -c V -a 200 -I"
#: The level, the stalls, and the seconds within which the median should come.
REQUESTS = [("pair", 12, 0.1), ("pair", 9, 1.0), ("deep", 4, 1.0)]


def rounds(puzzle):
    """The tiles decided at stalls, and the longest run of tiles that single clues decide.

    It follows the manual's definition of stalls, and uses nothing of the library's solver.
    """
    tiles = range(len(puzzle.tiling))
    around = [set(puzzle.tiling.neighbors(tile).tolist()) for tile in tiles]
    mines = {tile for tile in tiles if puzzle.mines[tile]}
    numbered = {tile for tile in tiles if not puzzle.mute[tile]} - mines
    undecided = {tile for tile in tiles if puzzle.view[tile] == penrose.HIDDEN}
    at_stalls = longest = run = 0
    while undecided:
        sets = [set(undecided), *(around[clue] & undecided for clue in numbered - undecided)]
        said = [(each, len(each & mines)) for each in sets if each]
        found = {tile for each, count in said if count in (0, len(each)) for tile in each}
        run = run + len(found) if found else 0
        longest = max(longest, run)
        if not found:
            found = {t for a, m in said for b, n in said if m - n == len(a - b) for t in a ^ b}
            at_stalls += len(found)
        assert found
        undecided -= found
    return at_stalls, longest


def is_dense(puzzle):
    hidden, (at_stalls, longest) = (puzzle.view == penrose.HIDDEN).sum(), rounds(puzzle)
    return 4 * hidden >= 3 * len(puzzle.view) and 2 * at_stalls >= hidden and longest <= 8


def timed(tiling, mines, seed, timeout=5.0, **options):
    began = time.process_time()
    try:
        made = penrose.puzzle(tiling, mines, reveals=True, seed=seed, timeout=timeout, **options)
    except penrose.Timeout:
        return math.inf, None
    return time.process_time() - began, made


def every_tiling(names, seeds):
    print_heading("Tiling", *(f"{count} {level}: median ms" for level, count, _ in REQUESTS))
    met, shapes = [0] * len(REQUESTS), []
    for name in names:
        cells = []
        for column, (level, count, aim) in enumerate(REQUESTS):
            options = {"logic": level, "stalls": count, "timeout": 1.5}
            runs = [timed(penrose.Tiling(name, 64, seed=n), 21, n, **options) for n in range(seeds)]
            made = [puzzle for _, puzzle in runs if puzzle]
            assert all(penrose.solve(puzzle).stalls[level] >= count for puzzle in made)
            shapes += [is_dense(puzzle) for puzzle in made if level == "pair"]
            median = statistics.median(seconds for seconds, _ in runs)
            met[column] += median <= aim
            cells.append(f"{1000 * median:.1f}" if median < math.inf else "over 1,500")
        print_row(f"`{name}`", *cells)
    print_row("Tilings", *(f"{n} within {it[2]:g} s" for n, it in zip(met, REQUESTS, strict=True)))
    print(f"\n{sum(shapes)} of {len(shapes)} pair puzzles meet all three conditions of density.")


def peer_seconds(python, words):
    began = cpu_seconds()
    with tempfile.TemporaryDirectory() as folder:  # It writes files where it runs.
        command = [python, "-m", "minesweepervariants", *words.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return cpu_seconds() - began


def beside_peer(python, turns):
    grid, ours, theirs = penrose.Tiling.grid(8, 8), [], []
    for turn in range(turns):
        ours += [timed(grid, 26, 100 * turn + seed) for seed in range(100)]
        if python:
            theirs.append(peer_seconds(python, PEER_REQUEST) - peer_seconds(python, "--help"))
    mean = statistics.mean(seconds for seconds, _ in ours)
    fewest = min(penrose.solve(puzzle).stalls["pair"] for _, puzzle in ours)
    print(f"\n8×8 with 26 mines: {1000 * mean:.2f} ms on average, and at least {fewest} stalls.")
    if theirs:
        usual = statistics.mean(theirs)
        print(f"The peer takes {usual:.2f} s once started, which is {usual / mean:,.0f}× as long.")


def main():
    names = penrose.Tiling.names()
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--tilings", nargs="+", choices=names, default=names, metavar="NAME")
    add("--seeds", type=positive(int), default=9, help="puzzles per figure (default: 9)")
    add("--peer", metavar="PYTHON", help="one that has minesweepervariants")
    add("--turns", type=positive(int), default=7, help="of the race with the peer (default: 7)")
    arguments = parser.parse_args()
    every_tiling(arguments.tilings, arguments.seeds)
    beside_peer(arguments.peer, arguments.turns)


if __name__ == "__main__":
    main()
