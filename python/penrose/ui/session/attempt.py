"""What the window knows about a game beyond its moves. It is saved along with them."""

import secrets
from dataclasses import dataclass, field
from enum import Enum

from penrose._spec import GameSpec

from .daily_run import DailyRun

# Why a game sets no best time. These words are stored in saves.
UNRANKED = {
    "lost": "a mine was hit",
    "undo": "a move was undone",
    "hint": "a hint was used",
    "odds": "the odds were shown",
    "mistake": "a click was not proved",
    "gamble": "a move was a gamble",
    "replay": "the board was restarted",
    "shared": "the board was shared",
    "daily": "it is a daily board",
    "lesson": "it is a lesson",
    "campaign": "it is part of the campaign",
    "seed": "the board came from a seed",
    "custom": "the size is custom",
    "tiling": "the tiling is custom",
    "counted": "this game has been finished before",
    "seen": "you have finished this board before",
    "unknown": "its time was not saved",
}
#: The kinds of pencil mark. Saves number them from 1.
PENS = ("circle", "cross", "triangle", "square")


class Origin(Enum):
    """Where a game came from. Its value is the key in `UNRANKED`.

    Unless the window has just dealt the board at random, the player may have seen its mines.
    """

    DEALT = None
    SEED = "seed"
    SHARED = "shared"
    DAILY = "daily"
    LESSON = "lesson"
    CAMPAIGN = "campaign"
    #: A restart, or a game that was taken over from its replay.
    REPLAY = "replay"
    #: A save that the window did not write.
    UNKNOWN = "unknown"

    @property
    def counts(self) -> bool:
        """Whether an ending goes into the statistics, unless its board is in the history."""
        return self is Origin.DEALT

    @property
    def counts_if_new(self) -> bool:
        """Whether it goes in only when the history shows that its board is new."""
        return self in (Origin.SHARED, Origin.SEED)

    @property
    def comes_opened(self) -> bool:
        """Whether the first click was made for the player."""
        return self in (Origin.REPLAY, Origin.SHARED) or self.is_set_piece

    @property
    def is_set_piece(self) -> bool:
        """Whether everyone gets the same board, and a restart of it is still that."""
        return self in (Origin.DAILY, Origin.LESSON, Origin.CAMPAIGN)


def fresh_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Attempt:
    #: What was asked of this game's board. Only the solver says whether it is guess-free.
    spec: GameSpec
    origin: Origin = Origin.DEALT
    #: The first aid that was used, such as "hint".
    aid: str | None = None
    #: Lets the statistics count a game once, however many windows finish it.
    id: str = field(default_factory=fresh_id)
    seconds: float = 0.0
    #: Pencil marks, as pairs of a tile and a pen's number. The rules know nothing of them.
    marks: tuple[tuple[int, int], ...] = ()
    #: The clock in milliseconds at each of the latest moves, back to the one after the first click.
    #: An old save has none for its moves, so only those made since have one.
    times: tuple[int, ...] = ()
    #: Clicks that are not among the game's moves: they did nothing, or were undone.
    wasted_clicks: int = 0
    #: Only on a daily board.
    daily_run: DailyRun | None = None
    #: The name of the campaign's puzzle that it is on.
    campaign: str | None = None
    #: Moves that were refused for want of proof.
    mistakes: int = 0
    #: Moves that were made with no proof while one was to be had. None unless all were judged.
    gambles: int | None = 0
    #: Until there is a move with no proof, a hint, the odds or a restart.
    is_clean: bool = True

    @property
    def unranked(self) -> str | None:
        """Why it can set no best time, as saves and the history store it."""
        return self.origin.value or self.aid
