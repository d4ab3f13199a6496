"""What has been won on each tiling, how tough each is, and which to try next."""

from typing import NamedTuple

from penrose._spec import LEVELS
from penrose._tiling import CATALOG
from penrose.ui.store.statistics import Statistics

# In stalls a board. Each falls in a gap between the tilings, about a third of the way along.
GENTLE_BELOW = 1.18
TOUGH_FROM = 1.95


class Suggestion(NamedTuple):
    tiling: str
    level: str


def toughness(tiling: str) -> str:
    stalls = CATALOG[tiling].mean_stalls
    return "gentle" if stalls < GENTLE_BELOW else "middling" if stalls < TOUGH_FROM else "tough"


def levels_won(statistics: Statistics) -> dict[str, set[str]]:
    """By tiling, the one played last first. Every kind of game counts, and "custom" is a level."""
    won: dict[str, set[str]] = {}
    for record in statistics:
        if record.won and record.category.tiling in CATALOG:
            won.setdefault(record.category.tiling, set()).add(record.category.level)
    return won


def suggestion(won: dict[str, set[str]]) -> Suggestion | None:
    """A step up from the last tiling won: a tougher one at its level, or else the next level."""
    ladder, levels = sorted(CATALOG, key=lambda name: CATALOG[name].mean_stalls), LEVELS

    def rank(tiling: str) -> int:
        return max((n for n, lv in enumerate(levels) if lv in won.get(tiling, ())), default=-1)

    last = next(iter(won), None)
    reached = 0 if last is None else max(rank(last), 0)
    tougher = ladder if last is None else ladder[ladder.index(last) + 1 :]
    steps = [(tiling, reached) for tiling in tougher]
    for level in (*range(reached + 1, len(levels)), reached):
        steps += [(tiling, level) for tiling in ladder]
    return next(
        (Suggestion(name, levels[level]) for name, level in steps if rank(name) < level), None
    )
