"""The chapters. `scripts/campaign.py` picked the puzzles that `chapters.json` holds."""

from functools import cache
from importlib.resources import files

import msgspec

from penrose.ui.features.lessons.content import LESSONS


class Entry(msgspec.Struct, frozen=True):
    #: A puzzle's progress is stored under it, so neither it nor its code may change.
    name: str
    code: str
    #: Its place among the lessons, if it is one.
    lesson: int | None = None


class Chapter(msgspec.Struct, frozen=True):
    title: str
    idea: str
    entries: tuple[Entry, ...]


@cache
def chapters() -> tuple[Chapter, ...]:
    lessons = tuple(Entry(each.title, each.code, number) for number, each in enumerate(LESSONS))
    stored = (files(__package__) / "chapters.json").read_bytes()
    opening = Chapter("Lessons", "Six tiny boards, with a guide at your side.", lessons)
    return opening, *msgspec.json.decode(stored, type=tuple[Chapter, ...])


def entries() -> list[Entry]:
    return [entry for chapter in chapters() for entry in chapter.entries]


def place_of(name: str | None) -> tuple[Chapter, Entry] | None:
    found = ((each, entry) for each in chapters() for entry in each.entries if entry.name == name)
    return next(found, None)
