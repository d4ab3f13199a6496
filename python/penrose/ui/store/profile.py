"""Everything that one player keeps."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from penrose import Game
from penrose.ui.session.attempt import Attempt
from penrose.ui.session.files import check_drawable
from penrose.ui.session.settings import Settings

from . import documents
from .days import Days
from .folder import Folder, UnreadableFile
from .history import History
from .saves import frozen_save, read_save
from .settings import dump_settings, read_settings
from .shared import SharedFile
from .shelf import Shelf, is_worth_keeping
from .statistics import Statistics

GAME = "game.json"


class Profile:
    def __init__(self, path: Path | None = None) -> None:
        """With no path, nothing outlasts the process."""
        self._early_warnings: list[str] = []
        self._warn: Callable[[str], None] = self._early_warnings.append
        self._folder = Folder(path, lambda sentence: self._warn(sentence)) if path else None
        self._known_save: tuple[int, ...] | None = None
        self.resumed: Game | None = None
        self.history = History(self._folder)
        #: Whether to offer the lessons.
        self.is_newcomer = False
        self.shelf = Shelf(self._folder)
        self.settings = SharedFile(
            self._folder,
            "settings.json",
            Settings(),
            read_settings,
            dump_settings,
        )
        self.statistics = SharedFile(
            self._folder,
            "statistics.json",
            Statistics(),
            documents.load_statistics,
            documents.dump_statistics,
        )

    @cached_property
    def days(self) -> SharedFile[Days]:
        """Read when it is first needed, since it grows by the day."""
        load, dump = documents.load_days, documents.dump_days
        return SharedFile(self._folder, "daily.json", Days(), load, dump)

    @cached_property
    def lessons(self) -> SharedFile[frozenset[str]]:
        """The names of those that have been passed."""
        load, dump = documents.load_lessons, documents.dump_lessons
        return SharedFile(self._folder, "lessons.json", frozenset(), load, dump)

    @property
    def is_empty(self) -> bool:
        """Whether no release has kept anything here. Hidden files are locks, or the system's."""
        try:
            paths = self._folder.path.iterdir() if self._folder else ()
            return all(path.name.startswith(".") for path in paths)
        except OSError as error:
            return isinstance(error, FileNotFoundError)

    def send_warnings_to(self, warn: Callable[[str], None]) -> list[str]:
        """Returns the warnings so far. Later ones come on any thread."""
        self._warn = warn
        return self._early_warnings

    def resume(self) -> tuple[Game, Attempt] | None:
        """The saved game, unless it is over."""
        with suppress(UnreadableFile):
            if self._folder and (saved := self._read_game(self._folder)):
                game, attempt = saved
                if game.status in ("ready", "playing") and self._can_show(game):
                    self.resumed = game
                    return game, attempt
        return None

    def find_unfinished(self, game_id: str) -> tuple[Game, Attempt] | None:
        """In the save or on the shelf, where it stays. Any thread may ask."""
        with suppress(ValueError):
            for name in set(self.shelf.names()) - set(self.shelf.names(but=game_id)):
                return self.shelf.at_hand(name) or self.shelf.load(name)
        with suppress(UnreadableFile):
            if self._folder and (saved := self._folder.read(GAME, read_save)):
                game, attempt = saved
                if attempt.id == game_id and game.status == "playing":
                    return game, attempt
        return None

    def save_game(self, game: Game, attempt: Attempt) -> None:
        self.shelf.note_playing(attempt.id)
        if (folder := self._folder) is None:
            return
        frozen = frozen_save(game, attempt)

        def write() -> None:
            # The save may hold the only copy of another game, until that one is put away.
            self.history.secure(folder)
            self.shelf.write(folder)
            self._shelve_foreign_save(folder, attempt.id)
            folder.write(GAME, frozen())
            self._known_save = _fingerprint(folder)
            self.shelf.release(folder, attempt.id)

        folder.update(GAME, write)

    def shelve_save(self, playing: str, then: Callable[[], None]) -> None:
        """For a window that opens on a new game. If one is kept, any thread calls `then`."""

        def shelve(folder: Folder) -> None:
            if self._shelve_foreign_save(folder, playing):
                then()

        if (folder := self._folder) and _fingerprint(folder):
            folder.update("shelve", lambda: shelve(folder))

    def flush(self) -> None:
        if self._folder:
            self.history.save()
            self.statistics.save()
            self.settings.save()
            for opened in vars(self).keys() & {"days", "lessons"}:
                getattr(self, opened).save()
            self.shelf.save()
            self._folder.writer.flush()

    def _shelve_foreign_save(self, folder: Folder, playing: str) -> bool:
        """It may also be damaged, or from a newer version."""
        found = _fingerprint(folder)
        if found == self._known_save:
            return False
        is_kept = False
        if saved := folder.read(GAME, read_save):
            game, attempt = saved
            if is_kept := attempt.id != playing and is_worth_keeping(game, attempt):
                self.shelf.rescue(folder, game, attempt)
        self._known_save = found
        return is_kept

    def _can_show(self, game: Game) -> bool:
        try:
            check_drawable(game.tiling)
        except ValueError as error:
            self._warn(f"{GAME} cannot be resumed: {error}.")
            return False
        return True

    def _read_game(self, folder: Folder) -> tuple[Game, Attempt] | None:
        before = _fingerprint(folder)
        saved = folder.read(GAME, read_save)
        self._known_save = before
        return saved


def _fingerprint(folder: Folder) -> tuple[int, ...] | None:
    try:
        status = (folder.path / GAME).stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
