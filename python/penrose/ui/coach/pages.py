"""A proof, laid out as pages that each say one thing and mark the tiles that it is about."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from ... import Game, Step, Tiling
from ..scene.looks import Hatch, Role

# A digit would read as a clue.
_IN_WORDS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), 2))


class Position(NamedTuple):
    """What the player sees. It is a copy, so any thread may read it."""

    tiling: Tiling
    view: np.ndarray
    flags: np.ndarray
    mines: int

    @classmethod
    def of(cls, game: Game) -> "Position":
        return cls(game.tiling, game.view, game.flags, game.mines)

    def hidden_around(self, clues: np.ndarray) -> np.ndarray:
        around = joined(self.tiling.neighbors(clue) for clue in clues.tolist())
        return np.asarray(around[self.view[around] < 0])


class Group(NamedTuple):
    """Tiles that are marked alike, and their line in the legend."""

    look: Role | Hatch
    tiles: np.ndarray
    caption: str


@dataclass(frozen=True)
class Page:
    title: str
    text: str = ""
    #: The most important last. It is marked over the others, and is never left out of view.
    groups: tuple[Group, ...] = ()
    #: What the button that leads on says.
    onward: str = "Next"
    #: What that button does to the tiles of the last group.
    move: Literal["reveal", "flag"] | None = None
    ends_proof: bool = False


def joined(arrays: Iterable[np.ndarray]) -> np.ndarray:
    return np.unique(np.concatenate([np.empty(0, np.intp), *arrays]))


def by_count(tiles: np.ndarray, one: str, several: str) -> str:
    count = len(tiles)
    return one if count == 1 else several.format(_IN_WORDS.get(count, f"{count:,}"))


def is_flagged(position: Position, step: Step) -> bool:
    """Whether the player has already acted on all that the step proves."""
    return not len(step.safe) and bool(position.flags[step.mined].all())


def proof_pages(position: Position, steps: list[Step], title: str = "Why") -> list[Page]:
    """A page for each step, but only one for a run of steps whose mines are flagged already."""
    parts: list[tuple[str, list[Group]]] = []
    proved = np.zeros(len(position.view), bool)
    runs = groupby(steps, lambda step: step is not steps[-1] and is_flagged(position, step))
    for folded, run in runs:
        if folded:
            mines = joined(step.mined for step in run)
            proved[mines] = True
            parts.append(_flags_confirmed(mines))
        else:
            for step in run:
                parts.append((step.text, list(_step_groups(position, step, proved))))
                proved[step.mined] = True
    return [
        Page(
            title if len(parts) == 1 else f"{title}: {number} of {len(parts)}",
            text,
            tuple(group for group in groups if len(group.tiles)),
            ends_proof=number == len(parts),
        )
        for number, (text, groups) in enumerate(parts, 1)
    ]


def _flags_confirmed(mines: np.ndarray) -> tuple[str, list[Group]]:
    flags = by_count(mines, "this flag of yours", "these {} flags of yours")
    caption = by_count(mines, "A mine", "Mines")
    return f"The clues prove {flags} right, so we can build on that.", [
        Group(Role.MINE, mines, caption)
    ]


def _step_groups(position: Position, step: Step, proved: np.ndarray) -> Iterator[Group]:
    clues = step.clues
    around = position.hidden_around(clues)
    undecided = np.setdiff1d(around[~proved[around]], joined([step.safe, step.mined]))
    if len(clues) == 2:
        this, that = position.view[clues].tolist()
        by_this, by_that = (np.isin(undecided, position.tiling.neighbors(c)) for c in clues)
        yield Group(Role.THIS, clues[:1], f"This {this}")
        yield Group(Role.THAT, clues[1:], f"That {that}")
        yield Group(Hatch.THIS, undecided[~by_that], f"Only this {this}’s")
        yield Group(Hatch.THAT, undecided[~by_this], f"Only that {that}’s")
        yield Group(Hatch.BOTH, undecided[by_this & by_that], "Shared")
    elif len(clues):
        yield Group(
            Role.THIS, clues, by_count(clues, f"This {position.view[clues[0]]}", "The clues")
        )
        yield Group(Hatch.THIS, undecided, by_count(clues, "Its tiles", "Their tiles"))
    known = np.flatnonzero(proved) if step.uses_counter else around[proved[around]]
    yield Group(Role.KNOWN_MINE, known, by_count(known, "Known mine", "Known mines"))
    yield Group(Role.MINE, step.mined, by_count(step.mined, "So: a mine", "So: mines"))
    yield Group(Role.SAFE, step.safe, "So: safe")
