"""The data folder, which several windows may share, and which may be damaged, full or locked."""

import itertools
import os
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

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


class Stamp(NamedTuple):
    """It changes whenever its file does."""

    inode: int
    size: int
    modified_ns: int


def file_stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


def unused_name(path: Path, word: str) -> Path:
    """Such as "game.damaged-1.json"."""
    names = (path.with_suffix(f".{word}-{n}{path.suffix}") for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


class UnreadableFile(Exception):
    """A file could not be read, so it must not be replaced. The player has been told this."""


class Folder:
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        """`warn` gets a sentence for the player, on any thread."""
        self.path, self.warn = path, warn
        self.writer = Writer()
        #: Why the latest `update` that failed did so, as a sentence.
        self.trouble = ""
        self._warnings: dict[str, object] = {}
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
        except (NewerFormat, OSError, MemoryError) as error:
            raise UnreadableFile(self.warn_left_alone(name, error)) from None

    def write(self, name: str, data: bytes) -> None:
        """For the jobs of `update`."""
        with replacing(self.path / name) as file:
            file.write(data)

    def update(self, name: str, job: Callable[[], None]) -> None:
        """Runs `job` in the background, while no other window is writing."""

        def locked_job() -> None:
            try:
                with self.locked():
                    job()
            except UnreadableFile as error:
                self.trouble = str(error)
            except OSError as error:
                self._warn_of_failure(error.strerror or "the data folder is busy")
            except BaseException as error:
                self._warn_of_failure(cause_of(error))
                raise

        self.writer.submit(name, locked_job)

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        with self._lock:
            yield

    def warn_left_alone(self, name: str, error: BaseException) -> str:
        """Once for each file. Returns the sentence."""
        cause = getattr(error, "strerror", None) or cause_of(error)
        is_newer = isinstance(error, NewerFormat)
        fault = "is from a newer version" if is_newer else f"cannot be read ({cause})"
        self._warn_once(name, sentence := f"{name} {fault}, and is left alone.")
        return sentence

    def warn_of_damage(self, path: Path, damage: BaseException, where: str) -> None:
        cause = textwrap.shorten(str(damage).removeprefix(f"{path}: "), 90, placeholder="…")
        self.warn(f"{path.name} was damaged ({cause}). It is kept {where}.")

    def _set_aside(self, path: Path, load: Callable[[Path], _Value]) -> _Value | None:
        with self.locked():
            try:
                return load(path)  # Another window may have got here first.
            except NewerFormat:
                raise
            except ValueError as error:
                path.rename(aside := unused_name(path, "damaged"))
                self.warn_of_damage(path, error, f"as {aside.name}")
        return None

    def _warn_of_failure(self, cause: str) -> None:
        self.trouble = f"Cannot save ({cause})."
        self._warn_once("saving", f"{self.trouble} You can play on.")

    def _warn_once(self, subject: str, sentence: str) -> None:
        # `setdefault` is one step, so of two threads only one finds its own mark.
        if self._warnings.setdefault(subject, mark := object()) is mark:
            self.warn(sentence)
