"""Unfinished games that gave way to another, until they are taken back."""

import secrets
import zlib
from collections.abc import Callable
from functools import partial
from sqlite3 import Connection

from penrose import Game
from penrose.ui.session.attempt import Attempt, Origin
from penrose.ui.session.files import check_drawable
from penrose.ui.session.session import is_untouched

from . import sql
from .database import Change, Database
from .saves import frozen_save, load_save

MOST_GAMES = 10
# A board that came with its first click, and was left sooner than this, was only passed through.
GLANCE_SECONDS = 5.0

Saved = tuple[Game, Attempt]

_ENDED = "SELECT 1 FROM games WHERE games.game_id = {} AND clicks > {}"


def is_worth_keeping(game: Game, attempt: Attempt) -> bool:
    if game.status != "playing" or attempt.origin is Origin.LESSON:
        return False
    is_touched = not is_untouched(game) or game.can_redo or attempt.marks or attempt.mistakes
    # Or leaving a puzzle of the campaign would wipe its slate.
    is_spoiled = attempt.campaign and not attempt.is_clean
    comes_opened = attempt.origin.comes_opened or game.puzzle
    return bool(is_touched or is_spoiled) or not comes_opened or attempt.seconds >= GLANCE_SECONDS


def progress(moves: int, wasted_clicks: int, unranked: str | None) -> int:
    """Tells a save from before a game's ending from one that went on after it, by an undo.

    A game's clicks never fall, since an undone move becomes a wasted click. So the first has fewer
    than the ending, and the second at least as many. A game that is ranked has had no undo.
    """
    return moves + wasted_clicks if unranked else 0


def _progress_of(game: Game, attempt: Attempt) -> int:
    return progress(len(game.moves), attempt.wasted_clicks, attempt.unranked)


def compressed_save(game: Game, attempt: Attempt) -> Callable[[], bytes]:
    save = frozen_save(game, attempt)
    return lambda: zlib.compress(save())


def load_drawable(text: str) -> Saved:
    game, attempt = load_save(text)
    check_drawable(game)
    return game, attempt


def _has_ended(game_id: str, progress: int, connection: Connection) -> bool:
    return bool(sql.one(connection, _ENDED.format("?", "?"), sql.storable(game_id), progress))


def remove(connection: Connection, condition: str, *values: object) -> None:
    chosen = f"FROM unfinished WHERE {condition}"
    connection.execute(f"DELETE FROM saves WHERE key IN (SELECT key {chosen})", values)
    connection.execute(f"DELETE {chosen}", values)


def add(connection: Connection, game_id: str, key: str, progress: int, last: bool = False) -> None:
    """In place of any earlier copy of the game, and of the oldest game if there is no room.

    A game that the calendar or the campaign offers to go on with is never dropped.
    """
    if _has_ended(game_id, progress, connection):
        connection.execute("DELETE FROM saves WHERE key = ?", [key])
        return
    remove(connection, "game_id = ? AND key != ?", sql.storable(game_id), key)
    newest = "SELECT key FROM unfinished WHERE key != ? ORDER BY place DESC LIMIT ?"
    offered = "SELECT game FROM days UNION SELECT game FROM campaign"
    is_old = f"key != ? AND key NOT IN ({newest}) AND game_id NOT IN ({offered})"
    remove(connection, is_old, key, key, MOST_GAMES - 1)
    end = "min(place) - 1" if last else "max(place) + 1"
    place = sql.one(connection, f"SELECT {end} FROM unfinished") or 0
    row = {"game_id": game_id, "key": key, "place": place, "progress": progress}
    sql.insert(connection, "unfinished", row)


def _read_keys(connection: Connection) -> dict[str, str]:
    ended = _ENDED.format("unfinished.game_id", "progress")
    query = f"SELECT game_id, key FROM unfinished WHERE NOT EXISTS ({ended}) ORDER BY place DESC"
    return dict(connection.execute(query).fetchall())


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database
        #: The id of this window's game.
        self.playing: str | None = None
        #: The last to be left comes back without a wait.
        self._latest: dict[str, Saved] = {}
        self._unreadable: set[str] = set()

    def has_ended(self, game: Game, attempt: Attempt) -> bool:
        """Whether this save is from before an ending that the database has."""
        reached = _progress_of(game, attempt)
        return self._database.read_at_start(partial(_has_ended, attempt.id, reached))

    def key_of(self, game_id: str) -> str | None:
        return self._database.cached(_read_keys).get(sql.storable(game_id))

    def next_key(self, but: str) -> str | None:
        """Of the game that comes back first, other than the one whose id is `but`."""
        passed_over = {self.key_of(but), *self._unreadable}
        keys = self._database.cached(_read_keys).values()
        return next((key for key in keys if key not in passed_over), None)

    def leave(self, game: Game, attempt: Attempt, *, last: bool) -> None:
        """For this window's game. With `last`, it comes back after all the others."""
        self.playing = None
        self._latest = {self.put(game, attempt, last=last): (game, attempt)}

    def put(self, game: Game, attempt: Attempt, *, last: bool = False) -> str:
        key, reached = secrets.token_hex(16), _progress_of(game, attempt)
        saves = {key: compressed_save(game, attempt)}

        def apply(connection: Connection) -> None:
            add(connection, attempt.id, key, reached, last)

        self._database.change(Change(apply, "unfinished game", saves))
        return key

    def release(self, game_id: str) -> None:
        """The game is safe in `game.json`. It stays here if it has been left again since."""
        if (key := self.key_of(game_id)) and self.playing == game_id:
            self._database.change(Change(lambda connection: remove(connection, "key = ?", key)))

    def at_hand(self, key: str) -> Saved | None:
        return self._latest.get(key)

    def load(self, key: str) -> Saved:
        """It may read the file, so it belongs on a worker."""
        try:
            return self.at_hand(key) or load_drawable(self._database.save_of(key))
        except ValueError:
            self._unreadable.add(key)
            raise
