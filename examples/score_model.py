"""Scores any function from a prompt to a reply, and prints its accuracy by level and tiling."""

import re
from collections.abc import Callable

import penrose

TILINGS = [penrose.Tiling.grid(8, 8), penrose.Tiling("p3", 64), penrose.Tiling("hat", 64)]
LEVELS = ["single", "pair", "deep"]


def report(model: Callable[[str], str], count: int = 50) -> None:
    print(f"{'':8}" + "".join(f"{level:>8}" for level in LEVELS))
    for tiling in TILINGS:
        sets = (penrose.tasks(tiling, 12, count, logic=level, seed=1) for level in LEVELS)
        scores = (sum(task.score(model(task.question)) for task in each) for each in sets)
        print(f"{tiling.name:8}" + "".join(f"{score / count:8.0%}" for score in scores))


def one_clue_at_a_time(prompt: str) -> str:
    """Put a call to your model in its place. It reads lists of clues, but not a grid's table."""
    clues = re.findall(r"shows (\d+) and touches (.*)", prompt)
    safe: set[str] = set()
    mined: set[str] = set()
    for number, names in clues * len(clues):
        tiles = set(names.split(", "))
        if len(tiles & mined) == int(number):
            safe |= tiles - mined
        if len(tiles - safe) == int(number):
            mined |= tiles - safe
    return f"<answer>{', '.join(safe)}</answer>"


if __name__ == "__main__":
    report(one_clue_at_a_time)
