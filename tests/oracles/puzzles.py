"""Puzzles, solved by the naive rules and counted by SAT."""

from itertools import product

from oracles.position import Position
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


def rounds(puzzle):
    """Plays from what its player sees. Gives the level of each round, the position and the known
    mines before it, and what it decides. Tiles that are proved safe stay open."""
    view, known, around = puzzle.view.tolist(), set(), neighbors(puzzle.tiling)
    mines = set(puzzle.mines.nonzero()[0].tolist())
    safe = set(range(len(view))) - mines
    is_paper = all(puzzle.mute[tile] for tile in safe if view[tile] == -1)
    while (position := Position(puzzle.tiling, view, puzzle.totals)).hidden - (
        known if is_paper else mines
    ):
        said = position.constraints(known)
        for level, rules in RULES.items():
            if found := rules[-1](said):
                yield level, position, known, found
                break
        else:
            yield None, position, known, {}
            return
        assert all(is_mine == (tile in mines) for tile, is_mine in found.items())
        known = known | (found.keys() & mines)
        for tile in found.keys() - mines:
            view[tile] = -2 if puzzle.mute[tile] else len(around[tile] & mines)


def level_and_stalls(puzzle):
    levels = [level for level, *_ in rounds(puzzle)]
    hardest = None if None in levels else max(["single", *levels], key=list(RULES).index)
    return hardest, {level: levels.count(level) for level in ("pair", "deep")}
