"""Pages, which each say one thing and mark the tiles that it is about."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from penrose import Game, Tiling
from penrose._totals import Totals
from penrose._views import is_hidden
from penrose.ui.scene.looks import HATCHES, Hatch, Role

# A digit would read as a clue.
_IN_WORDS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), 2))


class PlayerView(NamedTuple):
    """What the player sees. It is a copy, so any thread may read it."""

    tiling: Tiling
    view: np.ndarray
    flags: np.ndarray
    totals: Totals

    @classmethod
    def of(cls, game: Game) -> "PlayerView":
        return cls(game.tiling, game.view, game.flags, game.totals)

    def hidden_around(self, clues: np.ndarray) -> np.ndarray:
        around = joined(self.tiling.neighbors(clue) for clue in clues.tolist())
        return np.asarray(around[is_hidden(self.view[around])])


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
    next_label: str = "Next"
    #: What that button does to the tiles of the last group.
    move: Literal["reveal", "flag"] | None = None
    ends_proof: bool = False
    #: What the text calls each clue.
    letters: dict[int, str] = field(default_factory=dict)
    #: Other tiles that are not dimmed.
    lit: tuple[int, ...] = ()

    @property
    def looks(self) -> dict[Role | Hatch, np.ndarray]:
        """A lettered clue stays lit on the pages that do not read it."""
        tiles = [*self.letters, *self.lit]
        lit = {Role.NONE: np.array(tiles)} if tiles else {}
        return dict([*lit.items(), *((group.look, group.tiles) for group in self.groups)])


def hatch_of(letter: str) -> Hatch | None:
    """There are as many as a short proof has clues."""
    return next((hatch for hatch in HATCHES if hatch.name == letter), None)


def joined(arrays: Iterable[np.ndarray]) -> np.ndarray:
    return np.unique(np.concatenate([np.empty(0, np.intp), *arrays]))


def by_count(tiles: Sized, one: str, several: str) -> str:
    count = len(tiles)
    return one if count == 1 else several.format(_IN_WORDS.get(count, f"{count:,}"))
