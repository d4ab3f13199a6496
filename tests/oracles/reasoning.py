"""Four ways to deduce, and a player that uses them until they find nothing more.

A constraint is `(tiles, mines among them)`. A rule takes the constraints of a position, with the
counter last, and returns `{tile: is it a mine}` for the tiles that it can decide.
"""

import sys
from itertools import combinations

from pysat.card import CardEnc, EncType
from pysat.solvers import Cadical195, Minicard

from oracles.rules import PlainGame


def settle(tiles, counts):
    """The verdicts on `tiles`, if the number of mines among them is one of `counts`."""
    if set(counts) == {0}:
        return dict.fromkeys(tiles, False)
    return dict.fromkeys(tiles, True) if set(counts) == {len(tiles)} else {}


def single(constraints):
    found = {}
    for tiles, mines in constraints:
        found |= settle(tiles, [mines])
    return found


def pair(constraints):
    found = {}
    for (left, in_left), (right, in_right) in combinations(constraints, 2):
        if left.isdisjoint(right):
            continue
        only_left, both, only_right = left - right, left & right, right - left
        shared = [
            mines
            for mines in range(len(both) + 1)
            if 0 <= in_left - mines <= len(only_left) and 0 <= in_right - mines <= len(only_right)
        ]
        found |= settle(both, shared)
        found |= settle(only_left, [in_left - mines for mines in shared])
        found |= settle(only_right, [in_right - mines for mines in shared])
    return found


def sat_solver(constraints, tile_count=0):
    """Variable `tile + 1` is true for a mine. Give `tile_count` to speak of other tiles later."""
    if sys.platform == "win32":  # Minicard's build has crashed there, and only it counts natively.
        return encoded(constraints, tile_count)
    solver = Minicard()
    for tiles, mines in constraints:
        solver.add_atmost([tile + 1 for tile in tiles], mines)
        solver.add_atmost([-tile - 1 for tile in tiles], len(tiles) - mines)
    return solver


def encoded(constraints, tile_count):
    solver = Cadical195()
    last = max([tile_count, *(max(tiles, default=0) + 1 for tiles, _ in constraints)])
    for tiles, mines in constraints:
        if tiles:
            literals = [tile + 1 for tile in tiles]
            formula = CardEnc.equals(literals, mines, last, encoding=EncType.kmtotalizer)
            solver.append_formula(formula.clauses)
            last = max(last, formula.nv)
    return solver


def sat(constraints):
    """A tile is decided if a SAT solver finds no layout in which it is the other way."""
    with sat_solver(constraints) as solver:
        assert solver.solve()
        mentioned = set().union(*(tiles for tiles, _ in constraints))
        fixed = {literal for literal in solver.get_model() if abs(literal) - 1 in mentioned}
        for literal in sorted(fixed):
            if literal in fixed and solver.solve(assumptions=[-literal]):
                fixed.intersection_update(solver.get_model())
    return {abs(literal) - 1: literal > 0 for literal in fixed}


def sat_without_counter(constraints):
    return sat(constraints[:-1])


def every_layout(constraints):
    *clues, (unknown, mines_left) = constraints
    return [
        layout
        for layout in map(set, combinations(unknown, mines_left))
        if all(len(tiles & layout) == mines for tiles, mines in clues)
    ]


def brute_force(constraints):
    layouts, (unknown, _) = every_layout(constraints), constraints[-1]
    always, ever = set.intersection(*layouts), set.union(*layouts)
    return dict.fromkeys(always, True) | dict.fromkeys(unknown - ever, False)


def play(board, *rules, used=None):
    """The game when none of `rules` can decide another tile. `used` lists those that did."""
    game = PlainGame(board)
    while game.status == "playing":
        unknown = game.hidden - game.flags
        constraints = [
            (around & unknown, game.clues[tile] - len(around & game.flags))
            for tile, around in enumerate(game.around)
            if tile not in game.hidden and not around.isdisjoint(unknown)
        ]
        constraints.append((unknown, len(game.mines) - len(game.flags)))
        rule, found = next(
            ((rule, it) for rule in rules if (it := rule(constraints))), (None, None)
        )
        if not found:
            break
        if used is not None:
            used.append(rule)
        assert all(mined == (tile in game.mines) for tile, mined in found.items())
        game.flags.update(tile for tile, mined in found.items() if mined)
        game.open(tile for tile, mined in found.items() if not mined)
    return game


def count_stalls(board):
    play(board, single, pair, sat, used=(used := []))
    return {"pair": used.count(pair), "deep": used.count(sat)}


def play_with_sat(board):
    # The last rule alone ends in the same place; the others get there sooner.
    return play(board, single, sat_without_counter, sat)


LADDERS = {
    "single": [single],
    "pair": [single, pair],
    "deep": [single, pair, sat_without_counter, sat],
}


def least_level(board):
    clearing = (level for level, rules in LADDERS.items() if play(board, *rules).status == "won")
    return next(clearing, None)
