"""Puzzles for paper, solved by the naive rules and counted by SAT."""

from itertools import product

from oracles.reasoning import pair, sat, sat_solver, single

RULES = {"single": [single], "pair": [single, pair], "deep": [single, pair, sat]}


def constraints(around, view, total, known):
    """What the clues and the `total`, if any, say of the blank tiles that are not `known`."""
    unknown = {tile for tile, clue in enumerate(view) if clue < 0} - known.keys()
    mined = {tile for tile, is_mine in known.items() if is_mine}
    said = [(around[tile], clue) for tile, clue in enumerate(view) if clue >= 0]
    said += [] if total is None else [(set(range(len(view))), total)]
    return [(tiles & unknown, mines - len(tiles & mined)) for tiles, mines in said]


def neighbors(tiling):
    return [set(tiling.neighbors(tile).tolist()) for tile in range(len(tiling))]


def suffices(level, around, view, total):
    known = {}
    while len(known) < view.count(-1):
        said = constraints(around, view, total, known)
        if not (found := next(filter(None, (rule(said) for rule in RULES[level])), None)):
            return False
        known |= found
    return True


def least_level(around, view, total):
    return next((level for level in RULES if suffices(level, around, view, total)), None)


def is_the_only_layout(around, view, total, mines):
    blank = [tile for tile, clue in enumerate(view) if clue < 0]
    layout = [tile + 1 if mines[tile] else -tile - 1 for tile in blank]
    said = constraints(around, view, total, {})
    if any(sum(mines[tile] for tile in tiles) != count for tiles, count in said):
        return False
    with sat_solver(said, len(view)) as solver:
        solver.add_clause([-literal for literal in layout])
        return not solver.solve()


def every_request_with_a_puzzle(around, counter):
    """As `(mines, level)`, from every layout with every choice of its clues."""
    found = set()
    for marks in product(("mine", "blank", "clue"), repeat=len(around)):
        view = [
            sum(marks[near] == "mine" for near in around[tile]) if mark == "clue" else -1
            for tile, mark in enumerate(marks)
        ]
        mines = marks.count("mine")
        found.add((mines, least_level(around, view, mines if counter else None)))
    return found
