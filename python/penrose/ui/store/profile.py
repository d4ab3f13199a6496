"""Everything that one player keeps: the settings, the game in play, and the database."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from penrose import Game
from penrose._arguments import counted
from penrose.ui.session.attempt import Attempt
from penrose.ui.session.files import check_drawable

from .database import Change, Database
from .folder import Folder, Stamp, UnreadableFile, file_stamp
from .history import History
from .saves import frozen_save, read_save
from .settings_file import SettingsFile
from .shelf import Saved, Shelf, is_worth_keeping
from .statistics import read_records, read_totals

GAME = "game.json"
#: What earlier releases kept in place of the database, the oldest games first.
_OLD_NAMES = (
    *("history.damaged-*.sqlite", "history.sqlite", "waiting-*.json", "unfinished/*-????????.json"),
    *("daily.json", "lessons.json", "statistics.json"),
)


class Profile:
    def __init__(self, path: Path | None = None) -> None:
        """With no path, nothing outlasts the process."""
        self._warnings: list[str] = []
        self._warn: Callable[[str], None] = self._warnings.append
        self._folder = Folder(path, lambda sentence: self._warn(sentence)) if path else None
        self._known_save: Stamp | None = None
        #: The job that writes the game in play until it has succeeded, and whether that is a loss.
        self._unwritten_save: dict[Callable[[], None], bool] = {}
        self.resumed: Game | None = None
        #: Whether to offer the lessons.
        self.is_newcomer = False
        #: Whether no release had kept anything here at the start.
        self.is_empty = _is_empty(path)
        self.settings = SettingsFile(self._folder)
        self.database = Database(
            self._folder, _migration(self._folder), (read_records, read_totals)
        )
        self.history = History(self.database)
        self.shelf = Shelf(self.database)

    def send_warnings_to(self, warn: Callable[[str], None]) -> list[str]:
        """Returns the warnings so far. Later ones come on any thread."""
        self._warn = warn
        return self._warnings

    def resume(self) -> Saved | None:
        """The saved game, unless it is over."""
        if (folder := self._folder) is None:
            return None
        with suppress(UnreadableFile):
            stamp = file_stamp(folder.path / GAME)
            saved, self._known_save = self._read_unfinished(folder), stamp
            if saved:
                try:
                    check_drawable(saved[0])
                except ValueError as error:
                    self._warn(f"{GAME} cannot be resumed: {error}.")
                else:
                    self.resumed = saved[0]
                    return saved
        return None

    def find_unfinished(self, game_id: str) -> Saved | None:
        """In the save or on the shelf, where it stays. Any thread may ask."""
        with suppress(ValueError):
            if key := self.shelf.key_of(game_id):
                return self.shelf.load(key)
        with suppress(UnreadableFile):
            saved = self._folder and self._read_unfinished(self._folder)
            if saved and saved[1].id == game_id:
                return saved
        return None

    def save_game(self, game: Game, attempt: Attempt) -> None:
        self.shelf.playing = attempt.id
        if (folder := self._folder) is None:
            return
        save = frozen_save(game, attempt)

        def write() -> None:
            # The save may hold the only copy of another game, until the database has that one.
            self._shelve_foreign_save(folder, attempt.id)
            self.database.commit(folder)
            folder.write(GAME, save())
            self._known_save = file_stamp(folder.path / GAME)
            self._unwritten_save.pop(write, None)
            self.shelf.release(attempt.id)

        self._unwritten_save = {write: is_worth_keeping(game, attempt)}
        folder.update(GAME, write)

    def shelve_save(self, playing: str, then: Callable[[], None]) -> None:
        """For a window that opens on a new game. If one is kept, any thread calls `then`."""

        def shelve(folder: Folder) -> None:
            if self._shelve_foreign_save(folder, playing):
                then()

        if (folder := self._folder) and file_stamp(folder.path / GAME):
            folder.update("shelve", lambda: shelve(folder))

    def flush(self) -> None:
        """Tries again whatever could not be written, and waits for it."""
        if folder := self._folder:
            self.settings.retry()
            self.database.retry()
            for write in list(self._unwritten_save):
                folder.update(GAME, write)
            folder.writer.flush()

    def close(self) -> None:
        self.flush()
        if self._folder:
            self.database.back_up()
            self._folder.writer.flush()

    def unsaved(self) -> tuple[list[str], str]:
        """After a `flush`: what could not be written, such as "2 finished games", and why."""
        if self._folder is None:
            return [], ""
        things = [counted(count, what) for what, count in Counter(self.database.unwritten).items()]
        if any(self._unwritten_save.values()):
            things.append("the game in play")
        return things, self._folder.trouble

    def _shelve_foreign_save(self, folder: Folder, playing: str) -> bool:
        """It may also be damaged, or from a newer version."""
        if (stamp := file_stamp(folder.path / GAME)) == self._known_save:
            return False
        saved, self._known_save = folder.read(GAME, read_save), stamp
        if saved is None or saved[1].id == playing or not is_worth_keeping(*saved):
            return False
        self.shelf.put(*saved)
        return True

    def _read_unfinished(self, folder: Folder) -> Saved | None:
        saved = folder.read(GAME, read_save)
        is_over = not saved or saved[0].status in ("won", "lost") or self.shelf.has_ended(*saved)
        return None if is_over else saved


def _is_empty(folder: Path | None) -> bool:
    """Hidden files are locks, or the system's."""
    try:
        return all(path.name.startswith(".") for path in (folder.iterdir() if folder else ()))
    except OSError as error:
        return isinstance(error, FileNotFoundError)


def _migration(folder: Folder | None) -> Callable[[], Change | None] | None:
    if folder is None:
        return None
    paths = []
    with suppress(OSError):
        paths = [path for name in _OLD_NAMES for path in sorted(folder.path.glob(name))]

    def read() -> Change | None:
        from .migration import migration  # Most starts need not wait for its import.

        return migration(folder, paths)

    return read if paths else None
