"""The one database of a player's games, as a window sees it.

The window reads a copy in memory, so it never waits for the disk. A change is a function of a
connection. It is made in the copy at once, and again in the file, by the writer's thread and in a
transaction, where it sees what other windows did. Then the copy is taken anew. A change that
cannot be written stays in the copy, and is tried again.
"""

import threading
import time
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar

from . import recovery, sql
from .folder import Folder, Stamp, UnreadableFile, file_stamp
from .sql import Damaged

DATABASE = "games.sqlite"
#: A change is backed up at once if the backup is older than this, and else as the window closes.
BACKUP_SECONDS = 300
#: The longest that the window waits for what another window wrote.
CATCH_UP_SECONDS = 0.1

_Value = TypeVar("_Value")


class Change(NamedTuple):
    apply: Callable[[Connection], Any]
    #: What the player loses if it is never written, such as "finished game".
    what: str | None = None
    #: For the table `saves`, which is too large for the copy. Each gives its bytes, compressed.
    saves: Mapping[str, Callable[[], bytes]] = {}
    #: The writer's thread calls it after the commit, with what `apply` returned there.
    then: Callable[[Any], None] | None = None


class Database:
    def __init__(
        self,
        folder: Folder | None,
        migrate: Callable[[], Change | None] | None,
        slow_questions: Sequence[Callable[[Connection], Any]],
    ) -> None:
        """With no folder, every change stays in the copy. `migrate` is for one with old files.

        The writer's thread answers `slow_questions` ahead, so that `cached` need not.
        """
        self._slow_questions = slow_questions
        self._folder, self._has_old_files = folder, migrate is not None
        self._lock = threading.RLock()
        #: The file's rows as they were last read, and the same with the unwritten changes.
        self._stored, self._copy = sql.in_memory(), sql.in_memory()
        self._stamp: Stamp | None = None
        self._unwritten: list[Change] = []
        self._answers: dict[Callable[[Connection], Any], Any] = {}
        self._is_open = threading.Event()
        self._is_backed_up = True
        #: Why the file could not be read, as a sentence.
        self.trouble = ""
        if folder:
            folder.writer.submit("open", lambda: self._open(folder, migrate))
        else:
            self._is_open.set()

    def __del__(self) -> None:
        self._stored.close()
        self._copy.close()

    def read(self, question: Callable[[Connection], _Value]) -> _Value:
        self._is_open.wait()
        with self._lock:
            return question(self._copy)

    def read_at_start(self, question: Callable[[Connection], _Value]) -> _Value:
        """As `read`, but it asks the file if that is quicker than to wait for the first copy."""
        if self._folder and not (self._is_open.is_set() or self._has_old_files):
            with suppress(OSError, ValueError), sql.opened(self._folder.path / DATABASE) as file:
                return question(file)
        return self.read(question)

    def cached(self, question: Callable[[Connection], _Value]) -> _Value:
        """As `read`, for a function that is asked often. Its answer stands until a change."""
        self._is_open.wait()
        with self._lock:
            if question not in self._answers:
                self._answers[question] = question(self._copy)
            answer: _Value = self._answers[question]
            return answer

    def change(self, change: Change) -> Any:
        """Returns what `apply` returned in the copy. Another window may make the file's differ."""
        self._is_open.wait()
        with self._lock:
            with sql.transaction(self._copy):
                outcome = change.apply(self._copy)
            self._answers.clear()
            self._unwritten.append(change)
        self.retry()
        return outcome

    def execute(self, statement: str, *values: object, what: str | None = None) -> None:
        """A change of one statement."""
        stored = [*map(sql.storable, values)]
        self.change(Change(lambda connection: connection.execute(statement, stored).rowcount, what))

    def save_of(self, key: str) -> str:
        """A saved game's text. It may read the file, so it belongs on a worker."""
        with self._lock:
            make = next((each.saves[key] for each in self._unwritten if key in each.saves), None)
        with suppress(OSError, ValueError, TypeError, zlib.error):
            if make:
                return zlib.decompress(make()).decode()
            if self._folder:
                with sql.opened(self._folder.path / DATABASE) as file:
                    save = sql.one(file, "SELECT save FROM saves WHERE key = ?", key)
                return zlib.decompress(save).decode()
        raise ValueError("its moves cannot be read")

    def catch_up(self) -> None:
        """With other windows. If the disk is slow, the copy catches up a little later."""
        self._is_open.wait()
        folder = self._folder
        if folder and (self.trouble or file_stamp(folder.path / DATABASE) != self._stamp):
            done = threading.Event()

            def reload() -> None:
                self._try_to_read(folder, self._reload)
                done.set()

            folder.writer.submit("reload", reload)
            done.wait(CATCH_UP_SECONDS)

    @property
    def unwritten(self) -> list[str]:
        """What would be lost if the window closed."""
        with self._lock:
            return [change.what for change in self._unwritten if change.what]

    def retry(self) -> None:
        if (folder := self._folder) and self._unwritten:
            folder.update(DATABASE, lambda: self.commit(folder))

    def back_up(self) -> None:
        """If this window has written since the last backup."""

        def write(folder: Folder) -> None:
            if not self._is_backed_up:
                # A backup that fails loses nothing, and the next change tries again.
                with suppress(OSError, ValueError), folder.locked():
                    self._repairing(folder, lambda: recovery.back_up(folder.path / DATABASE))
                    self._is_backed_up = True

        if folder := self._folder:
            folder.writer.submit("backup", lambda: write(folder))

    # On the writer's thread

    def commit(self, folder: Folder) -> None:
        """Writes every change so far in one transaction. For the jobs of `Folder.update`."""
        changes, path = self._unwritten.copy(), folder.path / DATABASE
        if not changes:
            return

        def write() -> list[Any]:
            with sql.opened(path) as file, sql.transaction(file):
                for key, save in saves.items():
                    sql.insert(file, "saves", {"key": key, "save": save()})
                return [change.apply(file) for change in changes]

        saves = {key: save for change in changes[::-1] for key, save in change.saves.items()}
        try:
            outcomes = self._repairing(folder, write)
        except ValueError as error:
            raise UnreadableFile(folder.warn_left_alone(DATABASE, error)) from None
        with self._lock:
            del self._unwritten[: len(changes)]
        self._is_backed_up = False
        self._try_to_read(folder, self._reload)
        for change, outcome in zip(changes, outcomes, strict=True):
            if change.then:
                change.then(outcome)
        backup = file_stamp(recovery.backup_of(path))
        if not backup or abs(time.time() - backup.modified_ns / 1e9) > BACKUP_SECONDS:
            self.back_up()

    def _open(self, folder: Folder, migrate: Callable[[], Change | None] | None) -> None:
        try:
            # The old files first: another window takes them away only once the database has them.
            if migration := migrate and migrate():
                self._unwritten.append(migration)
                migration.apply(self._copy)
            self._try_to_read(folder, self._reload)
        finally:
            self._is_open.set()
        if not self.trouble:
            self._try_to_read(folder, _check)
        self.retry()

    def _try_to_read(self, folder: Folder, read: Callable[[Folder], None]) -> None:
        path = folder.path / DATABASE
        try:
            if file_stamp(path) or file_stamp(recovery.backup_of(path)):
                self._repairing(folder, lambda: read(folder))
            self.trouble = ""
        except (OSError, ValueError) as error:
            self.trouble = folder.warn_left_alone(DATABASE, error)

    def _repairing(self, folder: Folder, use: Callable[[], _Value]) -> _Value:
        """Calls `use`, and again after a repair if the file is damaged or missing."""
        with suppress(Damaged, FileNotFoundError):
            return use()
        with folder.locked():
            try:  # Another window may have got here first.
                _check(folder, with_saves=True)
                self._reload(folder)
            except (Damaged, FileNotFoundError):
                if news := recovery.rebuild(folder.path / DATABASE, self._stored):
                    folder.warn(news)
                self._reload(folder)
            return use()

    def _reload(self, folder: Folder) -> None:
        path = folder.path / DATABASE
        stamp = file_stamp(path)
        with sql.opened(path), closing(sql.in_memory()) as found:
            found.execute("ATTACH ? AS file", [sql.address(path)])
            with found:
                found.execute("BEGIN")  # Every table is then of the same moment.
                for table in set(sql.tables(found)) - {"saves"}:
                    found.execute(f"INSERT INTO main.{table} SELECT * FROM file.{table}")
            found.backup(self._stored)
            answers = {question: question(found) for question in self._slow_questions}
        with self._lock:
            self._stored.backup(self._copy)
            for change in self._unwritten:
                change.apply(self._copy)
            self._answers = {} if self._unwritten else answers
            self._stamp = stamp


def _check(folder: Folder, with_saves: bool = False) -> None:
    with sql.opened(folder.path / DATABASE) as file:
        recovery.check(file)
        if with_saves:
            recovery.check_saves(file)
