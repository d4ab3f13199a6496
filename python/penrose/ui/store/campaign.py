"""How far the player has come in the campaign, the lessons included."""

from sqlite3 import Connection
from typing import NamedTuple

from .database import Database


class Progress(NamedTuple):
    #: These two have what is solved, by name, and whether it was ever clean.
    lessons: dict[str, bool]
    puzzles: dict[str, bool]
    #: The id of each puzzle's latest game, by which an unfinished one is found again.
    games: dict[str, str]


def read_progress(connection: Connection) -> Progress:
    wins = "SELECT campaign, max(clean) FROM games WHERE campaign NOT NULL AND won GROUP BY 1"
    lessons, puzzles = (
        {name: bool(clean) for name, clean in connection.execute(query)}
        for query in ("SELECT name, clean FROM lessons", wins)
    )
    return Progress(lessons, puzzles, dict(connection.execute("SELECT name, game FROM campaign")))


def note_lesson_passed(database: Database, name: str, is_clean: bool) -> None:
    database.execute(
        "INSERT INTO lessons VALUES (?, ?)"
        " ON CONFLICT (name) DO UPDATE SET clean = clean OR excluded.clean",
        *(name, is_clean),
        what="passed lesson",
    )


def note_puzzle_opened(database: Database, name: str, game_id: str) -> None:
    database.execute("INSERT OR REPLACE INTO campaign VALUES (?, ?)", name, game_id)
