"""Files that the player takes away, such as the history as CSV and a board as a web page."""

import itertools
import os
from pathlib import Path

import platformdirs

from .folder import data_path


def export_folder() -> Path:
    """Whoever has chosen a data folder wants the game's files there."""
    if not os.environ.get("PENROSE_DATA_DIR"):
        for folder in (platformdirs.user_downloads_path(), platformdirs.user_documents_path()):
            if folder.is_dir() and os.access(folder, os.W_OK):
                return folder
    return data_path()


def write_new(folder: Path, stem: str, suffix: str, content: bytes) -> Path:
    """Under a name that no file has yet. A failure is a ValueError in plain words."""
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while not _create(path := folder / f"{stem}{next(endings)}{suffix}", content):
            pass
    except OSError as error:
        raise ValueError(error.strerror or str(error)) from None
    return path


def _create(path: Path, content: bytes) -> bool:
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()
        raise
    return True
