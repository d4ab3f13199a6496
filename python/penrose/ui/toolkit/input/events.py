"""Input events.

A key is a string: "n", "1", "escape", "left", "ctrl+z", "shift+tab". "ctrl" is Command on a Mac.
A digit or a sign, such as "plus", comes without the Shift or AltGr that it took to type it.
"""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

#: What the player is playing with.
Device = Literal["mouse", "touch", "keys"]
#: How far a press may wander and still be a click, in logical pixels.
MOUSE_TOLERANCE = 10.0
FINGER_TOLERANCE = 14.0
#: The step of each arrow key, across and down.
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Phase(Enum):
    DOWN = auto()
    MOVE = auto()
    UP = auto()
    LEAVE = auto()  # The pointer is now over something else.
    CANCEL = auto()  # Whatever is held must come to nothing.


class PointerButton(Enum):
    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()


@dataclass(frozen=True)
class Pointer:
    """A mouse or a finger, in logical pixels. A finger presses the left button."""

    phase: Phase
    x: float = 0.0
    y: float = 0.0
    button: PointerButton = PointerButton.LEFT
    time: float = 0.0
    finger: int | None = None

    def distance_to(self, other: "Pointer") -> float:
        return math.hypot(other.x - self.x, other.y - self.y)

    def is_near(self, later: "Pointer") -> bool:
        """Whether the move from this press is too short to have been meant."""
        tolerance = MOUSE_TOLERANCE if self.finger is None else FINGER_TOLERANCE
        return self.distance_to(later) <= tolerance


@dataclass(frozen=True)
class Scroll:
    x: float
    y: float
    steps: float  # Positive is away from the player.


@dataclass(frozen=True)
class Pinch:
    """Two fingers on a trackpad. They zoom about the pointer, and may drag as they do."""

    x: float
    y: float
    factor: float
    dx: float = 0.0
    dy: float = 0.0
