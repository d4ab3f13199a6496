"""A file that several windows change, each without undoing what the others did."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Generic, TypeVar

from .folder import Folder, UnreadableFile

_Value = TypeVar("_Value")


class SharedFile(Generic[_Value]):
    """Keeps changes rather than values, and applies them to whatever the file holds by then.

    Applying a change twice must do no harm. One that cannot be written is kept for the next try.
    """

    def __init__(
        self,
        folder: Folder | None,
        name: str,
        default: _Value,
        load: Callable[[Path], _Value],
        dump: Callable[[_Value], bytes],
    ) -> None:
        self._folder, self._name, self._load, self._dump = folder, name, load, dump
        self._stored = default
        self._unsaved: list[Callable[[_Value], _Value]] = []
        self._lock = threading.Lock()
        self.value = default
        self.refresh()

    def refresh(self) -> None:
        """Catches up with other windows."""
        with self._lock:
            stored, unsaved = self._stored, list(self._unsaved)
        if self._folder is not None:
            with suppress(UnreadableFile):
                stored = self._read(self._folder)
        self.value = _applied(unsaved, stored)

    def change(self, change: Callable[[_Value], _Value]) -> None:
        self.value = change(self.value)
        with self._lock:
            self._unsaved.append(change)
        self.save()

    def save(self) -> None:
        if (folder := self._folder) and self._unsaved:
            folder.update(self._name, lambda: self._write(folder))

    def _read(self, folder: Folder) -> _Value:
        # If the file is damaged while the game runs, what it last held is not lost with it.
        found = folder.read(self._name, self._load)
        if found is not None:
            self._stored = found
        return self._stored if found is None else found

    def _write(self, folder: Folder) -> None:
        unsaved = list(self._unsaved)
        merged = _applied(unsaved, self._read(folder))
        folder.write(self._name, self._dump(merged))
        with self._lock:
            self._stored = merged
            del self._unsaved[: len(unsaved)]


def _applied(changes: list[Callable[[_Value], _Value]], value: _Value) -> _Value:
    return reduce(lambda so_far, change: change(so_far), changes, value)
