"""What the window knows about a game beyond its moves. It is saved along with them."""

import secrets
from dataclasses import dataclass, field

from penrose._reasoning import Logic
from penrose._spec import Difficulty

from .contest import Contest

# Why a game sets no best time. These words are stored in saves.
UNRANKED = {
    "lost": "a mine was hit",
    "undo": "a move was undone",
    "hint": "a hint was used",
    "odds": "the odds were shown",
    "replay": "the board was replayed",
    "shared": "the board was shared",
    "daily": "it is a daily board",
    "lesson": "it is a lesson",
    "seed": "the board came from a seed",
    "custom": "the size is custom",
    "tiling": "the tiling is custom",
    "counted": "this game has been finished before",
    "seen": "you have finished this board before",
    "unknown": "its time was not saved",
}
# These games are on a board that the window did not just deal at random. The player may have seen
# its mines, here or anywhere else. Each is known when the game starts, so it is the first reason.
_UNCOUNTED = ("replay", "shared", "daily", "lesson", "seed", "unknown")
#: The kinds of pencil mark. Saves number them from 1.
PENS = ("circle", "cross", "triangle", "square")


def fresh_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Attempt:
    #: Lets the statistics count a game once, however many windows finish it.
    id: str = field(default_factory=fresh_id)
    seconds: float = 0.0
    #: Whether the board was asked to be guess-free. Only the solver says whether it is.
    no_guess: bool = False
    #: The first reason that came up, usually a key of `UNRANKED`.
    unranked: str | None = None
    #: In a replay, which deals nothing, the level of logic that the board was dealt for.
    logic: Logic | None = None
    #: What the board is dealt for, unless it is plain or shared. A level of logic overrides it.
    difficulty: Difficulty | None = None
    #: Pencil marks, as pairs of a tile and a pen's number. The rules know nothing of them.
    marks: tuple[tuple[int, int], ...] = ()
    #: The clock in milliseconds at each of the latest moves, back to the one after the first click.
    #: An old save has none for its moves, so only those made since have one.
    times: tuple[int, ...] = ()
    #: Clicks that are not among the game's moves: they did nothing, or were undone.
    wasted_clicks: int = 0
    #: Only on a daily board.
    contest: Contest | None = None

    @property
    def counts(self) -> bool:
        """Whether its ending goes into the statistics, unless its board is in the history."""
        return self.unranked not in _UNCOUNTED

    @property
    def counts_if_new(self) -> bool:
        """Whether it goes in only when the history shows that its board is new."""
        return self.unranked in ("shared", "seed")
