"""Answers a task from its text alone: by a SAT solver, by simple logic, or by guessing."""

import re
from collections import Counter
from itertools import combinations, product
from typing import NamedTuple

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver


class Question(NamedTuple):
    asks_for_mines: bool
    hidden: list[str]
    clues: list[tuple[int, frozenset[str]]]
    total: int | None
    #: On a grid, each hidden tile's column and row.
    places: dict[str, tuple[int, int]]

    @property
    def constraints(self):
        return self.clues + ([] if self.total is None else [(self.total, frozenset(self.hidden))])


def read(text):
    total = re.search(r"mines on the whole board, is (\d+)", text)
    places = {}
    if rows := [line.split("|") for line in text.splitlines() if "|" in line]:
        columns, width, height = rows[0][1].split(), len(rows[0][1].split()), len(rows) - 1
        cells = {
            (x, y): (columns[x] + label.strip(), sign)
            for y, (label, row) in enumerate(rows[1:])
            for x, sign in enumerate(row.split())
        }
        places = {name: place for place, (name, sign) in cells.items() if sign == "#"}
        hidden, clues = list(places), []
        for (x, y), (_, sign) in cells.items():
            near = product(range(x - 1, x + 2), range(y - 1, y + 2))
            near = {(a % width, b % height) for a, b in near} if "wraps" in text else set(near)
            if sign != "#" and (tiles := [name for name in hidden if places[name] in near]):
                clues.append((int(sign), frozenset(tiles)))
    else:
        hidden = re.search(r"Hidden tiles: (.*)", text)[1].split(", ")
        lines = re.findall(r"shows (\d+) and touches (.*)", text)
        clues = [(int(number), frozenset(names.split(", "))) for number, names in lines]
    return Question(
        "every tile that has a mine" in text, hidden, clues, total and int(total[1]), places
    )


def _answer(question, safe, mined):
    if not question.asks_for_mines:
        return safe
    return mined if len(safe) + len(mined) == len(question.hidden) else None


def by_sat(question):
    """None for a puzzle with several answers."""
    pool = IDPool()
    numbers = {name: pool.id(name) for name in question.hidden}
    with Solver() as solver:
        for mines, tiles in question.constraints:
            solver.append_formula(CardEnc.equals([numbers[it] for it in tiles], mines, vpool=pool))
        assert solver.solve()
        safe, mined = (
            {name for name, number in numbers.items() if not solver.solve([sign * number])}
            for sign in (1, -1)
        )
    return _answer(question, safe, mined)


def by_logic(question, clues_at_once):
    """With one constraint at a time, or two."""
    safe, mined = set(), set()
    while True:
        left = [(n - len(tiles & mined), tiles - safe - mined) for n, tiles in question.constraints]
        left = [it for it in left if it[1]]
        pairs = [(it, (0, frozenset())) for it in left]
        pairs += combinations(left, 2) if clues_at_once == 2 else []
        before = len(safe) + len(mined)
        for (first, its), (second, theirs) in pairs:
            parts = its & theirs, its - theirs, theirs - its
            ways = [(shared, first - shared, second - shared) for shared in range(first + 1)]
            ways = [w for w in ways if all(0 <= n <= len(p) for n, p in zip(w, parts, strict=True))]
            for part, counts in zip(parts, zip(*ways, strict=True), strict=True):
                safe |= part if max(counts) == 0 else set()
                mined |= part if min(counts) == len(part) else set()
        if len(safe) + len(mined) == before:
            return _answer(question, safe, mined)


def guesses(question):
    """What each rule that ignores the clues' numbers would answer."""
    hidden, tiles_of = question.hidden, [tiles for _, tiles in question.clues]
    touches = Counter(name for tiles in tiles_of for name in tiles)
    front = [name for name in hidden if touches[name]]
    found = {"every tile": hidden, "every tile that touches a clue": front}
    found["the tiles that touch no clue"] = set(hidden) - set(front)
    for count in range(1, 9):
        for word, fits in {
            "exactly": int.__eq__,
            "at least": int.__ge__,
            "at most": int.__le__,
        }.items():
            tiles = [name for name in hidden if fits(touches[name], count)]
            found[f"those that touch {word} {count} clues"] = tiles
            found[f"those that touch {word} {count} clues, but some"] = set(tiles) & set(front)
        sized = [tiles for tiles in tiles_of if len(tiles) == count]
        found[f"those of clues with {count} tiles"] = set().union(*sized)
    fewest = {name: min(len(it) for it in tiles_of if name in it) for name in front}
    orders = {
        "order": hidden,
        "order, beside clues": front,
        "name": sorted(hidden),
        "name, beside clues": sorted(front),
        "clues touched": sorted(hidden, key=touches.__getitem__),
        "clues touched, beside clues": sorted(front, key=touches.__getitem__),
        "smallest clue": sorted(front, key=fewest.get),
    }
    if places := question.places:
        middle = [(min(axis) + max(axis)) / 2 for axis in zip(*places.values(), strict=True)]
        far = {it: abs(complex(*places[it]) - complex(*middle)) for it in hidden}
        orders |= {
            "distance": sorted(hidden, key=far.get),
            "distance, beside clues": sorted(front, key=far.get),
        }
    for (title, order), count in product(orders.items(), range(1, 7)):
        found[f"the first {count} by {title}"] = order[:count]
        found[f"the last {count} by {title}"] = order[-count:]
    for word, pick in (("smallest", min), ("largest", max)):
        found[f"the tiles of the {word} clue"] = pick(tiles_of, key=len, default=[])
    return {rule: set(tiles) for rule, tiles in found.items()}
