"""The history as a CSV file for a spreadsheet."""

import csv
import io
from pathlib import Path

from penrose.ui.store.exports import write_new
from penrose.ui.store.finished_game import FinishedGame
from penrose.ui.toolkit.local_time import local_text

COLUMNS = (
    *("finished", "tiling", "level", "difficulty", "logic", "no_guess", "shape", "patch", "wrap"),
    *("tiles", "mines", "result", "seconds", "3bv", "3bv_per_second", "clicks", "efficiency"),
    *("counted", "unranked", "code", "puzzle", "clean", "mistakes", "gambles", "campaign"),
)


def as_text(text: str) -> str:
    """A spreadsheet takes a cell that begins with an apostrophe for text, whatever follows.

    Only a letter is safe without: a sign starts a formula, and "2:1" would become a time.
    """
    text = "".join(c if c.isprintable() else " " for c in text)
    # Where the separator is a semicolon, a spreadsheet starts a new cell there, quotes or not.
    text = text.replace(";", ";'")
    return text if not text or text[0].isalpha() else f"'{text}"


def _row(entry: FinishedGame) -> list[object]:
    kind = entry.category
    is_classic = kind.no_guess and not kind.logic
    cells = [
        *(kind.tiling, kind.level, kind.difficulty or ("classic" if is_classic else None)),
        *(kind.logic, int(kind.no_guess), kind.shape, kind.patch, int(bool(kind.wrap))),
        *(entry.tiles, entry.mines, "won" if entry.won else "lost", entry.seconds, entry.bbbv),
        *(entry.bbbv_per_second, entry.clicks, entry.efficiency, int(entry.counted)),
        *(entry.unranked, entry.code, int(bool(kind.puzzle)), int(entry.clean), entry.mistakes),
        *(entry.gambles, entry.campaign),
    ]
    return [local_text("%Y-%m-%d %H:%M:%S", entry.finished), *map(_cell, cells)]


def _cell(value: object) -> object:
    if isinstance(value, str):
        return as_text(value)
    return round(value, 3) if isinstance(value, float) else value


def export(entries: list[FinishedGame], folder: Path) -> Path:
    """Writes a new file, with the oldest game first. `entries` has the latest first."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([COLUMNS, *map(_row, entries[::-1])])
    stem = f"penrose-history-{local_text('%Y-%m-%d')}"
    return write_new(folder, stem, ".csv", text.getvalue().encode("utf-8-sig"))  # For Excel.
