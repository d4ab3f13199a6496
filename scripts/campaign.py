"""Picks the campaign's puzzles from many candidates, and writes them as codes.

Each slot has a tiling, a size and a level of logic. Its candidates are solved and measured, and the
one that is nearest to the slot's place on a rising curve wins, with a bonus for variety.

Players' progress is stored by name, so a released puzzle is kept as it is: only a new name gets a
new pick.
"""

import argparse
import json
import math
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import penrose

OUTPUT = Path(__file__).parents[1] / "python/penrose/ui/features/campaign/chapters.json"
#: A model of a good player: the seconds to find a step, by the clues and totals that it reads.
SECONDS = {1: 3, 2: 15, 3: 50, 4: 80, 5: 120}
#: One more kind of step is worth a miss of the curve by this factor, as a logarithm.
VARIETY = 0.04
SHAPE = (3, 2)


class Plan(NamedTuple):
    title: str
    idea: str
    logic: str
    #: These three rise from the chapter's first puzzle to its last.
    tiles: tuple[int, int]
    stalls: tuple[int, int]
    minutes: tuple[float, float]
    #: Each puzzle's name and tiling.
    slots: dict[str, str]
    by_kind: bool = False


def _slots(text: str) -> dict[str, str]:
    return dict(slot.strip().split(": ") for slot in text.split(","))


PLANS = (
    Plan(
        "Proof",
        "Open only what you can prove. A ? is safe, and says no more.",
        *("single", (30, 40), (0, 0), (0.6, 1.0)),
        _slots(
            "Threshold: 4.4.4.4, Honeycomb: 6.6.6, Paving: cairo, Basket: 3.6.3.6,"
            " Bunting: 3.3.3.3.3.3, Cobbles: voronoi"
        ),
    ),
    Plan(
        "Two clues",
        "Compare two clues. Right-click or hold a clue to pin it.",
        *("pair", (30, 42), (2, 6), (1.2, 2.2)),
        _slots(
            "Neighbors: 4.4.4.4, Beehive: 6.6.6, Terraces: prismatic, Scullery: 4.8.8,"
            " Rope ladder: 3.3.3.4.4, Snub nose: 3.3.4.3.4"
        ),
    ),
    Plan(
        "Totals",
        "Each shape has its own total, above the board. It is a clue.",
        *("pair", (34, 50), (4, 7), (2.0, 3.0)),
        _slots(
            "Census: 4.8.8, Two purses: 3.6.3.6, Ledger: 3.3.3.4.4, Wheelwright: 3.4.6.4,"
            " Snowfall: 3.3.3.3.6, Counting house: 4.6.12"
        ),
        by_kind=True,
    ),
    Plan(
        "Penrose",
        "Two tiles, five directions, and never the same place twice.",
        *("pair", (46, 66), (7, 12), (3.0, 4.2)),
        _slots("Sun: p2, Star: p3, Ace: p2, Decagon: p3-tenfold, Cartwheel: p2, Golden ratio: p3"),
        by_kind=True,
    ),
    Plan(
        "Suppose",
        "When two clues fail, suppose a mine and follow it through.",
        *("deep", (30, 46), (1, 2), (3.0, 4.8)),
        _slots(
            "What if: 4.4.4.4, Dead end: 6.6.6, Triangulate: cairo, Either way: 3.6.3.6,"
            " Domino: prismatic, Long shot: p3"
        ),
    ),
    Plan(
        "Crowds",
        "Many tiles meet at a corner, so each clue reaches far.",
        *("pair", (60, 84), (12, 16), (4.6, 6.0)),
        _slots(
            "Kite festival: deltoidal, Tumbling blocks: rhombille, Rose garden: floret,"
            " Envelopes: tetrakis, Splinters: kisrhombille, Twins: triakis"
        ),
    ),
    Plan(
        "Monotiles",
        "One crooked shape. Trace its outline: a near miss is no touch.",
        *("deep", (44, 70), (2, 3), (5.0, 7.5)),
        _slots(
            "Hat stand: hat, Apparition: spectre, Milliner: hat, Night watch: spectre,"
            " Mad hatter: hat, Haunted house: spectre"
        ),
        by_kind=True,
    ),
    Plan(
        "Quasicrystals",
        "Seven, eight and twelve directions, and longer chains.",
        *("deep", (60, 84), (3, 4), (7.5, 10.0)),
        _slots(
            "Octagram: ammann-beenker, Seven seas: heptagonal, Clock face: dodecagonal,"
            " Silver ratio: ammann-beenker, Seventh heaven: heptagonal, Zodiac: dodecagonal"
        ),
        by_kind=True,
    ),
    Plan(
        "Rough ground",
        "Uneven neighborhoods, where no pattern will save you.",
        *("deep", (76, 104), (4, 5), (10.0, 13.0)),
        _slots(
            "Dry lake: voronoi, Whirligig: pinwheel, Cathedral: 4.6.12, Giraffe: voronoi,"
            " Broken glass: pinwheel, Arabesque: 3.4.6.4"
        ),
        by_kind=True,
    ),
    Plan(
        "Summit",
        "All that you have learned, and one deep stall after another.",
        *("deep", (110, 150), (6, 8), (15.0, 22.0)),
        _slots(
            "Base camp: cairo, Icefall: ammann-beenker, Ridge: spectre, Thin air: p2,"
            " Last pitch: hat, The top: p3"
        ),
        by_kind=True,
    ),
)


def size_of(step: penrose.Step) -> int:
    return len(step.clues) + step.uses_counter + len(step.totals)


def minutes(puzzle: penrose.Puzzle) -> float:
    return sum(SECONDS[size_of(step)] for step in penrose.solve(puzzle).steps) / 60


def miss(puzzle: penrose.Puzzle, wanted_minutes: float) -> float:
    """The lower, the better."""
    steps = penrose.solve(puzzle).steps
    kinds = {
        (size_of(step), step.uses_counter, step.totals, len(step.safe) > 0, len(step.mined) > 0)
        for step in steps
    }
    return abs(math.log(minutes(puzzle) / wanted_minutes)) - VARIETY * len(kinds)


def brings_idea(plan: Plan, puzzle: penrose.Puzzle) -> bool:
    if plan.logic == "single":
        return bool((puzzle.view == penrose.MUTE).any() or puzzle.mute.any())
    if plan.title == "Totals":  # It cannot be solved without them.
        plain = penrose.Puzzle(puzzle.tiling, puzzle.mines, puzzle.view, mute=puzzle.mute)
        return plain.logic is None
    return True


def pick(plan: Plan, place: int, tiling_name: str, candidates: int) -> penrose.Puzzle:
    share = place / (len(plan.slots) - 1)
    tiles, stalls, wanted = (
        low + share * (high - low) for low, high in (plan.tiles, plan.stalls, plan.minutes)
    )
    patch = {"patch": place + 1} if tiling_name in ("p2", "p3", "hat", "spectre") else {}
    tiling = penrose.Tiling(tiling_name, round(tiles), seed=place, shape=SHAPE, **patch)
    by_kind = plan.by_kind and len(np.unique(tiling.kinds)) > 1

    def candidate(seed: int) -> penrose.Puzzle | None:
        with suppress(penrose.Timeout):
            made = penrose.puzzle(
                tiling,
                len(tiling) // 3,
                logic=plan.logic,
                counter="kinds" if by_kind else True,
                reveals=True,
                stalls=round(stalls) or None,
                seed=seed,
                timeout=3,
            )
            return made if brings_idea(plan, made) else None
        return None

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = list(filter(None, pool.map(candidate, range(candidates))))
    return min(found, key=lambda puzzle: miss(puzzle, wanted))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--candidates", type=int, default=200, help="for each puzzle (default: 200)"
    )
    parser.add_argument("--deep", type=int, default=20, help="for each deep one (default: 20)")
    arguments = parser.parse_args()
    stored = json.loads(OUTPUT.read_text()) if OUTPUT.exists() else []
    kept = {entry["name"]: entry["code"] for chapter in stored for entry in chapter["entries"]}
    chapters = []
    for plan in PLANS:
        candidates, entries = arguments.deep if plan.logic == "deep" else arguments.candidates, []
        for place, (name, tiling) in enumerate(plan.slots.items()):
            code = kept.get(name) or pick(plan, place, tiling, candidates).code
            puzzle = penrose.Puzzle.from_code(code)
            stalls = penrose.solve(puzzle).stalls
            print(
                f"{name:16} {len(puzzle.tiling):4} {minutes(puzzle):5.1f} min {stalls}", flush=True
            )
            entries.append({"name": name, "code": code})
        chapters.append({"title": plan.title, "idea": plan.idea, "entries": entries})
    OUTPUT.write_text(json.dumps(chapters, indent=1) + "\n")


if __name__ == "__main__":
    main()
