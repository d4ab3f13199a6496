"""Unfinished games that gave way to another. Each is a save of its own, until it is taken back."""

import re
import threading
import time
import zlib
from contextlib import suppress

from penrose import Game
from penrose.ui.session.attempt import Attempt, Origin
from penrose.ui.session.files import check_drawable

from .folder import Folder, UnreadableFile
from .saves import frozen_save, read_save

SHELF = "unfinished"
MOST_GAMES = 10
# A board that came with its first click, and was left sooner than this, was only passed through.
GLANCE_SECONDS = 5.0

Saved = tuple[Game, Attempt]

# A game's place in the order, and the tag of its id.
_NAME = re.compile(r"\d{20}-[0-9a-f]{8}\.json")


def is_worth_keeping(game: Game, attempt: Attempt) -> bool:
    if game.status != "playing" or attempt.origin is Origin.LESSON:
        return False
    was_opened_for_player = attempt.origin.comes_opened
    is_untouched = was_opened_for_player and not (game.moves[1:] or game.can_redo or attempt.marks)
    return not is_untouched or attempt.seconds >= GLANCE_SECONDS


def _ending(game_id: str) -> str:
    """An id comes from a save, and could be anything but a file's name."""
    return f"-{zlib.crc32(ascii(game_id).encode()):08x}.json"


class Shelf:
    def __init__(self, folder: Folder | None) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._unwritten: dict[str, Saved] = {}
        #: The last to be put here comes back without a wait.
        self._latest: dict[str, Saved] = {}
        self._left: set[str] = set()
        self._unreadable: set[str] = set()
        self._on_disk: list[str] = []
        self.refresh()

    def refresh(self) -> None:
        """Catches up with other windows."""
        with self._lock:
            self._on_disk = self._list()

    def names(self, but: str | None = None) -> list[str]:
        """The next to come back first, without the game whose id is `but`."""
        with self._lock:
            by_game = {name[20:]: name for name in (*self._on_disk, *self._unwritten)}
        if but is not None:
            by_game.pop(_ending(but), None)
        return sorted(set(by_game.values()) - self._unreadable, reverse=True)

    def put(self, game: Game, attempt: Attempt, *, last: bool = False) -> None:
        name = self._name(attempt, last)
        with self._lock:
            self._forget(attempt.id)
            self._left.add(attempt.id)
            self._unwritten[name] = game, attempt
            for old in sorted(self._unwritten)[:-MOST_GAMES]:
                del self._unwritten[old]
            self._latest = {name: (game, attempt)}
        self.save()

    def at_hand(self, name: str) -> Saved | None:
        with self._lock:
            return self._unwritten.get(name) or self._latest.get(name)

    def load(self, name: str) -> Saved:
        """From its file, on any thread."""
        with suppress(UnreadableFile):
            if self._folder and (saved := self._folder.read(f"{SHELF}/{name}", read_save)):
                game, attempt = saved
                with suppress(ValueError):
                    check_drawable(game.tiling)
                    return game, attempt
        self._unreadable.add(name)
        raise ValueError("its file is gone, or cannot be read")

    def note_playing(self, game_id: str) -> None:
        with self._lock:
            self._left.discard(game_id)
            self._forget(game_id)

    def save(self) -> None:
        if (folder := self._folder) and self._unwritten:
            folder.update(SHELF, lambda: self.write(folder))

    # For the jobs of `Folder.update`

    def write(self, folder: Folder) -> None:
        with self._lock:
            waiting = [(name, frozen_save(game, a)) for name, (game, a) in self._unwritten.items()]
        for name, frozen in waiting:
            self._write(folder, name, frozen())

    def rescue(self, folder: Folder, game: Game, attempt: Attempt) -> None:
        """Keeps a save that is not this window's, before it is written over."""
        data = frozen_save(game, attempt)()
        self._write(folder, self._name(attempt, last=False), data)

    def release(self, folder: Folder, game_id: str) -> None:
        """The game is safe in the main save. It stays here if it has been left again since."""
        if game_id not in self._left:
            self._remove(folder, [n for n in self._list() if n.endswith(_ending(game_id))])

    def _write(self, folder: Folder, name: str, data: bytes) -> None:
        (folder.path / SHELF).mkdir(exist_ok=True)
        folder.write(f"{SHELF}/{name}", data)
        others = [each for each in self._list() if each != name]
        earlier = [each for each in others if each[20:] == name[20:]]
        rest = [each for each in others if each not in earlier]
        self._remove(folder, earlier + rest[: 1 - MOST_GAMES])
        with self._lock:
            self._unwritten.pop(name, None)

    def _remove(self, folder: Folder, names: list[str]) -> None:
        for name in names:
            with suppress(OSError):  # On Windows, another window may be reading it.
                (folder.path / SHELF / name).unlink()
        self.refresh()

    def _list(self) -> list[str]:
        with suppress(OSError):
            if self._folder:
                names = (path.name for path in (self._folder.path / SHELF).iterdir())
                return sorted(filter(_NAME.fullmatch, names))
        return []

    def _forget(self, game_id: str) -> None:
        for games in (self._unwritten, self._latest):
            for name in [name for name in games if name.endswith(_ending(game_id))]:
                del games[name]

    def _name(self, attempt: Attempt, last: bool) -> str:
        places = [int(name[:20]) for name in self.names()]
        newest = max(time.time_ns(), max(places, default=0) + 1)
        place = max(min(places) - 1, 0) if last and places else newest
        return f"{place:020}{_ending(attempt.id)}"
