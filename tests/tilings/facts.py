"""What geometry says about each built-in tiling. A new tiling needs one row here."""

from math import atan, degrees, pi, sin, sqrt
from typing import NamedTuple

PHI = (1 + sqrt(5)) / 2

# Level: (tiles, mine density on the classic square board)
LEVELS = {"beginner": (80, 10 / 81), "intermediate": (256, 40 / 256), "expert": (480, 99 / 480)}


def shape(*angles):
    """Shapes are told apart by their angles, in whole degrees, without straight corners."""
    return tuple(sorted(round(angle) for angle in angles))


def regular(sides):
    return shape(*[180 - 360 / sides] * sides)


def rhomb(angle):
    return shape(angle, angle, 180 - angle, 180 - angle)


TRIANGLE, SQUARE, HEXAGON, OCTAGON, DODECAGON = map(regular, (3, 4, 6, 8, 12))
KITE, DART = shape(72, 72, 72, 144), shape(36, 36, 72, 216)
HALF_DOMINO = shape(90, degrees(atan(2)), degrees(atan(1 / 2)))
MONOTILE = shape(*[90] * 4, *[120] * 5, *[240] * 2, *[270] * 2)  # the hat and the spectre alike


class Facts(NamedTuple):
    neighbors: float  # mean, away from the rim
    expert_mines: int
    turns: int  # order of the rotation about the origin
    shapes: dict | None  # relative frequencies; None if every tile is different
    mirror: bool = True
    mine_step: int = 1  # what `mines_for` is a multiple of


FACTS = {
    "3.3.3.3.3.3": Facts(12, 66, 6, {TRIANGLE: 1}),
    "4.4.4.4": Facts(8, 99, 4, {SQUARE: 1}),
    "6.6.6": Facts(6, 132, 6, {HEXAGON: 1}),
    "3.6.3.6": Facts(8, 99, 6, {TRIANGLE: 2, HEXAGON: 1}),
    "3.4.6.4": Facts(8, 99, 6, {TRIANGLE: 2, SQUARE: 3, HEXAGON: 1}),
    "4.8.8": Facts(6, 132, 4, {SQUARE: 1, OCTAGON: 1}),
    "3.12.12": Facts(6, 132, 6, {TRIANGLE: 2, DODECAGON: 1}),
    "4.6.12": Facts(6, 132, 6, {SQUARE: 3, HEXAGON: 2, DODECAGON: 1}),
    "3.3.3.4.4": Facts(10, 79, 2, {TRIANGLE: 2, SQUARE: 1}),
    "3.3.4.3.4": Facts(10, 79, 2, {TRIANGLE: 2, SQUARE: 1}),
    "3.3.3.3.6": Facts(10, 79, 6, {TRIANGLE: 8, HEXAGON: 1}, mirror=False),
    "cairo": Facts(7, 113, 2, {shape(120, 120, 90, 120, 90): 1}),
    "prismatic": Facts(7, 113, 2, {shape(120, 120, 120, 90, 90): 1}),
    "floret": Facts(8, 99, 6, {shape(120, 120, 120, 120, 60): 1}, mirror=False),
    "deltoidal": Facts(9, 88, 6, {shape(120, 90, 60, 90): 1}),
    "rhombille": Facts(10, 79, 6, {rhomb(60): 1}),
    "tetrakis": Facts(14, 57, 4, {shape(90, 45, 45): 1}),
    "kisrhombille": Facts(16, 50, 6, {shape(90, 60, 30): 1}),
    "triakis": Facts(21, 80, 6, {shape(120, 30, 30): 1}, mine_step=2),
    "p3": Facts(9.45, 84, 5, {rhomb(72): PHI, rhomb(36): 1}),
    "p3-tenfold": Facts(9.19, 86, 10, {rhomb(72): PHI, rhomb(36): 1}),
    "p2": Facts(8.76, 90, 5, {KITE: PHI, DART: 1}),
    "ammann-beenker": Facts(9.37, 85, 8, {rhomb(45): sqrt(2), SQUARE: 1}),
    "heptagonal": Facts(9.12, 87, 14, {rhomb(180 * k / 7): sin(pi * k / 7) for k in (1, 2, 3)}),
    "dodecagonal": Facts(9.21, 86, 12, {rhomb(30): 1, rhomb(60): sqrt(3), SQUARE: 1}),
    "hat": Facts(6.50, 122, 1, {MONOTILE: 1}, mirror=False),
    "spectre": Facts(6.44, 123, 1, {MONOTILE: 1}, mirror=False),
    "pinwheel": Facts(12.81, 62, 2, {HALF_DOMINO: 1}),
    "voronoi": Facts(6, 132, 1, None, mirror=False),
}

APERIODIC = (
    *("p3", "p3-tenfold", "p2", "ammann-beenker", "heptagonal", "dodecagonal"),
    *("hat", "spectre", "pinwheel", "voronoi"),
)
