"""Opens the daily boards, by date or from a pasted result, and keeps what becomes of them."""

from dataclasses import replace
from datetime import date
from functools import partial

from penrose import Board, Puzzle
from penrose._game import game_on
from penrose._puzzle import from_code
from penrose._spec import GameSpec
from penrose.ui.session.attempt import Attempt, Origin
from penrose.ui.session.daily_run import DailyRun, DailyTime
from penrose.ui.session.events import Assisted, Event, Moved, Refused, Rewound, Started
from penrose.ui.session.model import Model
from penrose.ui.session.session import shared_attempt
from penrose.ui.store.days import Days, day_of, note_opened, note_tried, read_days
from penrose.ui.store.profile import Profile
from penrose.ui.store.shelf import Saved, is_worth_keeping

from . import schedule as daily


def game_of_day(profile: Profile, day: date, board: Board | Puzzle | None = None) -> Saved:
    """The unfinished game on that day's board, or else a new one. Any thread may ask."""
    done = profile.database.cached(read_days)[day]
    if done.game and (saved := profile.find_unfinished(done.game)):
        return saved
    game = game_on(board or daily.board_of(day))
    spec = GameSpec.of(game, no_guess=True, difficulty=daily.WEEK[day.weekday()].difficulty)
    daily_run = DailyRun(day, ("retry",) if done.tried else ())
    return game, Attempt(spec, Origin.DAILY, daily_run=daily_run, is_clean=not done.tried)


def game_of_result(profile: Profile, text: str, daily_run: DailyRun) -> Saved:
    """It is the player's own daily too, unless its day is to come or another release dealt it."""
    board, day = from_code(text), daily_run.day
    may_be_ours = day <= daily.today() and board.tiling.name == daily.tiling_of(day)
    if may_be_ours and board == daily.board_of(day):
        game, attempt = game_of_day(profile, day, board)
        return game, _against(attempt, daily_run.to_beat)
    game = game_on(board)
    return game, replace(shared_attempt(game), daily_run=daily_run)


def _against(attempt: Attempt, time: DailyTime | None) -> Attempt:
    if attempt.daily_run is None or time is None:
        return attempt
    return replace(attempt, daily_run=replace(attempt.daily_run, to_beat=time))


class Dailies:
    def __init__(self, profile: Profile, model: Model) -> None:
        self._profile, self._model, self._session = profile, model, model.session
        self._session.before_start(self._note_long_look)
        self._session.listen(self._on_event)
        self._on_event(Started())

    @property
    def days(self) -> Days:
        return self._profile.database.cached(read_days)

    @property
    def time(self) -> DailyTime | None:
        """Of the game on screen, if it is a win on a daily board."""
        attempt = self._session.attempt
        if attempt.daily_run is None or self._session.game.status != "won":
            return None
        return attempt.daily_run.time(self._model.clock.elapsed, attempt.is_clean)

    def today(self) -> date:
        return daily.today()

    def refresh(self) -> None:
        """Catches up with other windows."""
        self._profile.database.catch_up()

    def is_playing(self, day: date | None) -> bool:
        session = self._session
        return bool(day) and day_of(session.attempt) == day and session.game.status == "playing"

    def open(self, day: date) -> None:
        if not self.is_playing(day):
            self.refresh()
            make = partial(game_of_day, self._profile, day)
            self._model.builder.build("daily", make, self._start)

    def open_result(self, text: str, daily_run: DailyRun) -> None:
        self.refresh()
        make = partial(game_of_result, self._profile, text, daily_run)
        self._model.builder.build("code", make, self._start)

    def _start(self, saved: Saved) -> None:
        (game, attempt), session = saved, self._session
        if attempt.daily_run and self.is_playing(day_of(attempt)):
            session.attempt = _against(session.attempt, attempt.daily_run.to_beat)
            session.announce(Assisted())  # It is saved and shown anew, as after a hint.
        else:
            session.start(game, attempt)

    def _on_event(self, event: Event) -> None:
        attempt = self._session.attempt
        is_news = isinstance(event, Started | Moved | Refused | Rewound)
        is_news |= isinstance(event, Assisted) and not attempt.is_clean
        if (day := day_of(attempt)) is None or not is_news:
            return
        done, today = self.days[day], daily.today()
        if not isinstance(event, Started):
            self._note_tried(day)
        elif done.game != attempt.id or (day == today and not done.opened_on_time):
            note_opened(self._profile.database, day, attempt.id, today)

    def _note_long_look(self) -> None:
        attempt = replace(self._session.attempt, seconds=self._model.clock.elapsed)
        if (day := day_of(attempt)) and is_worth_keeping(self._session.game, attempt):
            self._note_tried(day)

    def _note_tried(self, day: date) -> None:
        if not self.days[day].tried:
            note_tried(self._profile.database, day)
