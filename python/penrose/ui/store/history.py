"""Every finished game. One that the database cannot take waits in a file, or else in memory."""

import random
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from penrose import Game
from penrose._core import NewerFormat
from penrose.ui.session.attempt import Attempt
from penrose.ui.session.category import Category
from penrose.ui.session.files import check_drawable
from penrose.ui.session.recording import Recording

from .entries import dump_waiting, load_waiting
from .entry import Entry, Totals
from .folder import Folder, UnreadableFile
from .saves import frozen_save, load_save

if TYPE_CHECKING:
    from .database import Database

HISTORY = "history.sqlite"
#: Holds room on the disk, and gives it up to the games that end once the disk is full.
RESERVE = ".reserve"
RESERVE_BYTES = 2**18
PAGE = 25

_WAITING = re.compile(r"waiting-[0-9a-f]{32}\.json")
_Value = TypeVar("_Value")
_Unwritten = tuple[Entry, Callable[[], bytes]]


def _opened(folder: Folder, *, create: bool = False) -> AbstractContextManager["Database"]:
    from .database import opened

    return opened(folder.path / HISTORY, create=create)


class Listing:
    """The games, the latest first. Only the pages that are looked at are read."""

    def __init__(
        self, waiting: list[Entry], stored: int, read: Callable[[int], list[Entry | None]]
    ) -> None:
        self._waiting, self._stored, self._read = waiting, stored, cache(read)

    def __len__(self) -> int:
        return len(self._waiting) + self._stored

    def at(self, place: int) -> Entry | None:
        """None for a game that cannot be read."""
        if place < len(self._waiting):
            return self._waiting[place]
        page, row = divmod(place - len(self._waiting), PAGE)
        entries = self._read(page)
        return entries[row] if row < len(entries) else None


class History:
    def __init__(self, folder: Folder | None) -> None:
        self._folder = folder
        # The writer removes from this. Each use of it is a single step, so it needs no lock.
        self._unwritten: dict[str, _Unwritten] = {}
        #: Why the last read of the database failed, as a sentence.
        self.trouble = ""

    def add(self, entry: Entry, game: Game, attempt: Attempt) -> None:
        frozen = frozen_save(game, attempt)
        self._unwritten.setdefault(entry.key, (entry, lambda: frozen()))
        self.save()

    def save(self) -> None:
        if (folder := self._folder) and (self._unwritten or self._files()):
            folder.update(HISTORY, lambda: self._write(folder))

    def has_seen(self, board: str, game_id: str) -> bool | None:
        """Whether another game on this board has been finished, or None if there is no telling."""
        games = {entry.game_id for entry, _ in self._waiting() if entry.board == board}
        games |= self._ask(lambda database: database.games_on(board), set())
        return True if games - {game_id} else None if self.trouble else False

    def listing(self) -> Listing:
        def read(page: int) -> list[Entry | None]:
            return self._ask(lambda database: database.page(last, page * PAGE, PAGE), [])

        waiting, (stored, last) = self._with_waiting(lambda database: database.extent(), (0, 0))
        self.save()
        return Listing(waiting, stored, read)

    def everything(self) -> list[Entry]:
        waiting, stored = self._with_waiting(lambda database: database.everything(), list[Entry]())
        if self.trouble:
            raise ValueError(self.trouble)
        return waiting + stored

    def wins(self, category: Category, most: int) -> list[Entry]:
        """The latest that were counted, the oldest of them first."""
        waiting, stored = self._with_waiting(
            lambda database: database.wins(category, most), list[Entry]()
        )
        wins = [each for each in waiting if each.category == category and each.won and each.counted]
        return (wins + stored)[:most][::-1]

    def totals(self) -> dict[Category, Totals]:
        waiting, totals = self._with_waiting(
            lambda database: database.totals(), dict[Category, Totals]()
        )
        for entry in waiting:
            if entry.is_ranked:
                totals[entry.category] = totals.get(entry.category, Totals(0, 0, 0, 0)).plus(entry)
        return totals

    def recording(self, key: str) -> Recording:
        """It builds the tiling, so it belongs on a worker."""
        waiting = next((save for entry, save in self._waiting() if entry.key == key), None)
        save = waiting() if waiting else self._ask(lambda database: database.save_of(key), None)
        if save is None:
            raise ValueError("its moves cannot be read")
        game, attempt = load_save(save.decode())
        check_drawable(game.tiling)
        return Recording(game, attempt)

    def _with_waiting(
        self, question: Callable[["Database"], _Value], default: _Value
    ) -> tuple[list[Entry], _Value]:
        """The answer, and the games that it leaves out. Each is in one or the other."""
        waiting = sorted((entry for entry, _ in self._waiting()), key=lambda each: each.finished)
        waiting.reverse()

        def ask(database: "Database") -> tuple[list[Entry], _Value]:
            return [entry for entry in waiting if not database.has(entry.key)], question(database)

        return self._ask(ask, (waiting, default))

    def _ask(self, question: Callable[["Database"], _Value], default: _Value) -> _Value:
        self.trouble = ""
        if (folder := self._folder) is None:
            return default
        try:
            with _opened(folder) as database:
                return question(database)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except NewerFormat:
            self.trouble = f"{HISTORY} is from a newer version, and is left alone."
        except OSError as error:
            self.trouble = f"{HISTORY} cannot be read ({error.strerror})."
        except ValueError:
            self.trouble = f"{HISTORY} is damaged, and is set aside."
            folder.update("check", lambda: self._set_aside_if_damaged(folder))
        return default

    def _files(self) -> list[str]:
        with suppress(OSError):
            if self._folder:
                names = (path.name for path in self._folder.path.iterdir())
                return list(filter(_WAITING.fullmatch, names))
        return []

    def _waiting(self) -> list[_Unwritten]:
        # Memory, files and then the database: the order in which a game moves, so none is missed.
        waiting = self._unwritten.copy()
        for name in self._files():
            with suppress(UnreadableFile):
                if self._folder and (found := self._folder.read(name, load_waiting)):
                    entry, save = found
                    waiting.setdefault(entry.key, (entry, save.__bytes__))
        return list(waiting.values())

    # For the jobs of `Folder.update`

    def secure(self, folder: Folder) -> None:
        """Raises OSError unless every finished game is on the disk, in one form or the other."""
        if self._unwritten:
            self._write(folder)

    def _write(self, folder: Folder) -> None:
        try:
            try:
                self._insert(folder)
            except NewerFormat:
                raise
            except ValueError:
                self._set_aside_if_damaged(folder)
                self._insert(folder)
        except NewerFormat:
            self._write_files(folder, f"{HISTORY} is from a newer version, and is left alone.")
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self._write_files(folder, f"{HISTORY} cannot be written ({cause}).")
        else:
            with suppress(OSError):
                if not (folder.path / RESERVE).exists():
                    # Zeros would take no room on a disk that compresses.
                    folder.write(RESERVE, random.randbytes(RESERVE_BYTES))

    def _insert(self, folder: Folder) -> None:
        with _opened(folder, create=True) as database:
            for entry, save in self._waiting():
                database.add(entry, save())
                self._unwritten.pop(entry.key, None)
                with suppress(OSError):
                    (folder.path / _file_name(entry)).unlink()

    def _write_files(self, folder: Folder, why: str) -> None:
        for entry, save in self._unwritten.copy().values():
            data = dump_waiting(entry, save())
            try:
                folder.write(_file_name(entry), data)
            except OSError:
                (folder.path / RESERVE).unlink(missing_ok=True)
                folder.write(_file_name(entry), data)
            del self._unwritten[entry.key]
        folder.warn_once(HISTORY, f"{why} Finished games are kept beside it.")

    def _set_aside_if_damaged(self, folder: Folder) -> None:
        """Another window may have got here first."""
        try:
            with _opened(folder) as database:
                database.check()
        except (NewerFormat, FileNotFoundError):
            pass
        except ValueError as error:
            folder.move_aside(folder.path / HISTORY, error)


def _file_name(entry: Entry) -> str:
    return f"waiting-{entry.key}.json"
