"""The data folder, which several windows may share, and which may be damaged, full or locked."""

import itertools
import os
import textwrap
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import platformdirs
from filelock import FileLock

from penrose._core import NewerFormat
from penrose._files import replacing
from penrose.ui.toolkit.worker import cause_of

from .writer import Writer

_Value = TypeVar("_Value")

LOCK_SECONDS = 5.0


def data_path() -> Path:
    if chosen := os.environ.get("PENROSE_DATA_DIR"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("penrose-minesweeper", appauthor=False)


class UnreadableFile(Exception):
    """A file could not be read, so it must not be replaced. The player has been told."""


class Folder:
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        """`warn` gets a sentence for the player, on any thread."""
        self.path = path
        self.writer = Writer()
        self._warn = warn
        self._warned_of: set[str] = set()
        self._warning = threading.Lock()
        self._lock = FileLock(path / ".lock", timeout=LOCK_SECONDS)

    def read(self, name: str, load: Callable[[Path], _Value]) -> _Value | None:
        """None if there is no such file, or if it was damaged and is now set aside."""
        path = self.path / name
        try:
            try:
                return load(path)
            except NewerFormat:
                raise
            except ValueError:
                return self._set_aside(path, load)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except NewerFormat:
            self.warn_once(name, f"{name} is from a newer version, and is left alone.")
        except (OSError, MemoryError):
            self.warn_once(name, f"{name} cannot be read, and is left alone.")
        raise UnreadableFile

    def write(self, name: str, data: bytes) -> None:
        """For the jobs of `update`."""
        with replacing(self.path / name) as file:
            file.write(data)

    def update(self, name: str, job: Callable[[], None]) -> None:
        """Runs `job` in the background, while no other window is writing."""

        def locked_job() -> None:
            try:
                with self._locked():
                    job()
            except UnreadableFile:
                pass
            except OSError as error:
                cause = error.strerror or "the data folder is busy"
                self.warn_once("saving", f"Cannot save ({cause}). You can play on.")
            except BaseException as error:
                self.warn_once("saving", f"Cannot save ({cause_of(error)}). You can play on.")
                raise

        self.writer.submit(name, locked_job)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        with self._lock:
            yield

    def _set_aside(self, path: Path, load: Callable[[Path], _Value]) -> _Value | None:
        with self._locked():
            try:
                return load(path)  # Another window may have got here first.
            except NewerFormat:
                raise
            except ValueError as error:
                self.move_aside(path, error)
        return None

    def move_aside(self, path: Path, damage: ValueError) -> None:
        """For the jobs of `update`."""
        cause = textwrap.shorten(str(damage).removeprefix(f"{path}: "), 90, placeholder="…")
        names = (path.with_suffix(f".damaged-{n}{path.suffix}") for n in itertools.count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        path.rename(aside)
        self._warn(f"{path.name} was damaged ({cause}). It is kept as {aside.name}.")

    def warn_once(self, subject: str, sentence: str) -> None:
        with self._warning:
            if subject not in self._warned_of:
                self._warned_of.add(subject)
                self._warn(sentence)
