"""A daily board's game, and its result as a line of text that another player can paste."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from penrose._arguments import in_series

#: What can have made a time easier to set. The keys are stored, and the words go into the line.
AIDS = {"hint": "hints", "odds": "the odds", "undo": "undo", "retry": "a restart"}
AIDS |= {"mistake": "mistakes", "gamble": "gambles"}

# Chats wrap lines, quote them and set them in bold.
_FILLER = re.compile(r"[\s>*_`~\\\u200b-\u200f\u2060]+")
_AID = "|".join(AIDS.values())
_RESULT = re.compile(
    r"penrose daily (\d{4}-\d\d-\d\d),? cleared in (?:(\d{1,6}):)?(\d\d?):([0-5]\d)\.(\d)"
    rf"((?:,? (?:with|and|clean|{_AID}))*)",
    re.ASCII,
)


@dataclass(frozen=True)
class DailyTime:
    #: Whole tenths of a second, as they are shown. Times that look the same are a tie.
    tenths: int
    aids: tuple[str, ...] = ()
    is_clean: bool = False

    @property
    def clock(self) -> str:
        minutes, tenths = divmod(self.tenths, 600)
        lead = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
        return f"{lead}:{tenths // 10:02}.{tenths % 10}"

    @property
    def listed_aids(self) -> str:
        return in_series([AIDS[aid] for aid in AIDS if aid in self.aids])

    def __str__(self) -> str:
        """Such as "2:31.4 with hints and undo", or "2:31.4, clean"."""
        aided = f"{self.clock} with {self.listed_aids}" if self.listed_aids else self.clock
        return f"{aided}, clean" if self.is_clean else aided


@dataclass(frozen=True)
class DailyRun:
    """Goes with a game on a daily board, whether it came from the date or from a pasted line."""

    day: date
    #: Every one so far. `Attempt.aid` has only the first.
    aids: tuple[str, ...] = ()
    to_beat: DailyTime | None = None

    def with_aid(self, aid: str) -> "DailyRun":
        return replace(self, aids=tuple(each for each in AIDS if each in (*self.aids, aid)))

    def time(self, seconds: float, is_clean: bool) -> DailyTime:
        return DailyTime(int(seconds * 10), self.aids, is_clean)


def result_line(day: date, time: DailyTime, code: str) -> str:
    """In ASCII, which every chat and shell passes on, and with nothing after the code."""
    return f"Penrose daily {day.isoformat()}, cleared in {time}. {code}"


def read_result(text: str) -> DailyRun | None:
    """Of several results, such as a reply with its quote, the best is the one to beat."""
    found = []
    for day, *clock, aids in _RESULT.findall(_FILLER.sub(" ", text).lower()):
        hours, minutes, seconds, tenths = (int(part or 0) for part in clock)
        used = tuple(aid for aid, words in AIDS.items() if words in aids)
        time = DailyTime(
            ((hours * 60 + minutes) * 60 + seconds) * 10 + tenths, used, "clean" in aids
        )
        with suppress(ValueError):  # No such date.
            found.append((bool(used), time.tenths, DailyRun(date.fromisoformat(day), (), time)))
    return min(found, key=lambda each: each[:2])[2] if found else None
