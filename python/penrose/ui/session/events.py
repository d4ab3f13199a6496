"""What is announced to a `Session`'s listeners."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Tiles = NDArray[np.integer]
NO_TILES: Tiles = np.empty(0, np.intp)
#: What the next game is made from.
Source = Literal["spec", "code", "file", "shelf", "daily", "puzzle", "campaign"]


@dataclass(frozen=True)
class Started:
    """`Session.game` is another game, and not necessarily an untouched one."""


@dataclass(frozen=True)
class Rewound:
    """A move was undone or redone, so any tile may have changed."""


@dataclass(frozen=True)
class Moved:
    """A move changed the game, and may have ended it."""

    kind: Literal["reveal", "flag", "chord"]
    tile: int
    opened: Tiles


@dataclass(frozen=True)
class Refused:
    """A move was not made, since its tiles are not proved safe."""

    tiles: tuple[int, ...]
    #: What kept it from being judged. It is then no mistake.
    error: BaseException | None = None


@dataclass(frozen=True)
class GaveUp:
    """The mines of a lost game are to be shown."""


@dataclass(frozen=True)
class DealChanged:
    """Building, dealing or proving a board, or judging a move, began, ended or was canceled."""


@dataclass(frozen=True)
class NextSpecChanged:
    """The next game will be of another kind. This one goes on."""


@dataclass(frozen=True)
class PauseChanged:
    """`Clock.paused` is different."""


@dataclass(frozen=True)
class Assisted:
    """The game can no longer set a best time."""


@dataclass(frozen=True)
class Penciled:
    """`Attempt.marks` is different."""


@dataclass(frozen=True)
class BuildFailed:
    source: Source
    error: BaseException


@dataclass(frozen=True)
class LeftOut:
    """Not all of a file became tiles of the game that has just started."""

    warnings: list[str]


Event = (
    Started
    | Rewound
    | Moved
    | Refused
    | GaveUp
    | DealChanged
    | NextSpecChanged
    | PauseChanged
    | Assisted
    | Penciled
    | BuildFailed
    | LeftOut
)
