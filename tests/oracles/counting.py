"""Exact mine probabilities, as fractions of Python's big integers."""

from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import combinations
from math import comb

import numpy as np

from oracles.reasoning import every_layout


def by_brute_force(position):
    """`{hidden tile: probability}`, or None if no layout fits."""
    layouts = every_layout(position.constraints())
    mined = Counter(tile for layout in layouts for tile in layout)
    return {t: Fraction(mined[t], len(layouts)) for t in position.hidden} if layouts else None


def by_parts(position):
    """The same for a large view whose clues fall into small groups that share no hidden tile."""
    *clues, (hidden, mines) = position.constraints()
    parts = [(tiles, _layouts(group)) for tiles, group in _groups(clues)]
    free = hidden.difference(*(tiles for tiles, _ in parts))
    # Polynomials whose coefficient k counts the layouts that have k mines more than the fewest.
    fewest = [min(map(len, layouts)) for _, layouts in parts]
    factors = [
        np.bincount([len(layout) - least for layout in layouts]).astype(object)
        for (_, layouts), least in zip(parts, fewest, strict=True)
    ]
    product = reduce(np.convolve, factors)
    left = [mines - sum(fewest) - extra for extra in range(len(product))]
    outside = np.array([comb(len(free), k) if k >= 0 else 0 for k in left], object)
    total = product.dot(outside)

    found = dict.fromkeys(free, Fraction((product * left).dot(outside), total * len(free)))
    for (tiles, layouts), least, factor in zip(parts, fewest, factors, strict=True):
        others = _divided(product, factor)
        weights = [others.dot(outside[k : k + len(others)]) for k in range(len(factor))]
        for tile in tiles:
            ways = sum(weights[len(layout) - least] for layout in layouts if tile in layout)
            found[tile] = Fraction(ways, total)
    return found


def _groups(clues):
    groups = []
    for clue in clues:
        tiles, members, apart = set(clue[0]), [clue], []
        for group in groups:
            if group[0].isdisjoint(clue[0]):
                apart.append(group)
            else:
                tiles |= group[0]
                members += group[1]
        groups = [*apart, (tiles, members)]
    return groups


def _layouts(clues):
    layouts, placed = [set()], set()
    for tiles, mines in clues:
        layouts = [
            layout.union(more)
            for layout in layouts
            if len(layout & tiles) <= mines
            for more in combinations(tiles - placed, mines - len(layout & tiles))
        ]
        placed |= tiles
    return layouts


def _divided(product, factor):
    rest = product.copy()
    quotient = np.zeros(len(product) - len(factor) + 1, object)
    for k in range(len(quotient)):
        quotient[k] = rest[k] // factor[0]
        rest[k : k + len(factor)] -= quotient[k] * factor
    assert not rest.any()
    return quotient
