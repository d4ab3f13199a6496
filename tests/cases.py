"""Ways to try many tilings without trying each with everything."""

from itertools import cycle, product

# For code that sees only the graph. Their tiles have from 3 to 21 neighbors, and some are twins.
VARIED = ["p3", "4.4.4.4", "3.12.12", "kisrhombille", "triakis", "hat", "voronoi"]


def in_turn(subjects, *options):
    """Each subject once, with the next combination of the options."""
    return [(subject, *chosen) for subject, chosen in zip(subjects, cycle(product(*options)))]
