"""The check that every batch format makes first."""

from .._arguments import shown
from .._core import NewerFormat


def check_version(version: object, newest: int) -> None:
    if type(version) is not int or version < 1:
        raise ValueError(f"version must be a whole number from 1 up, not {shown(version)}")
    if version > newest:
        raise NewerFormat(
            f"format version {shown(version)} is newer than version {newest}, the last that this "
            "program reads; upgrade penrose-minesweeper"
        )
