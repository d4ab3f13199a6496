"""The way to the calendar, and what the status line says of a daily board."""

from dataclasses import replace
from datetime import date
from functools import partial

from penrose._arguments import counted
from penrose.ui.board.layer import BoardLayer
from penrose.ui.features import ROOM_FOR_WORDS, Feature, Notice
from penrose.ui.features.hints.hints import Hints
from penrose.ui.features.odds.overlay import Odds
from penrose.ui.session.daily_run import DailyRun, DailyTime, read_result, result_line
from penrose.ui.session.model import Model
from penrose.ui.session.session import is_untouched
from penrose.ui.session.time_text import gap_text
from penrose.ui.session.titles import slips_text
from penrose.ui.store.days import day_of
from penrose.ui.toolkit.messages import Messages
from penrose.ui.toolkit.widgets.basic import Button, keyed_button
from penrose.ui.toolkit.widgets.layer import LayerStack

from . import schedule as daily
from .dailies import Dailies
from .dates import day_title


class DailyFeature(Feature):
    def __init__(
        self,
        dailies: Dailies,
        model: Model,
        board: BoardLayer,
        stack: LayerStack,
        messages: Messages,
        hints: Hints,
        odds: Odds,
    ) -> None:
        self._dailies, self._model, self._board = dailies, model, board
        self._stack, self._messages, self._hints, self._odds = stack, messages, hints, odds

    def bar_buttons(self) -> list[Button]:
        action = self._open_calendar
        return [Button("Today", "calendar", name="Daily board", key="ctrl+d", action=action)]

    def copy_result(self, day: date, time: DailyTime, code: str) -> None:
        self._stack.host.set_clipboard(result_line(day, time, code))
        self._messages.remark("Result copied. Whoever pastes it plays against your time.")

    def copy_win(self) -> bool:
        """Copies the result if the game on screen is a win on a daily board, and says whether."""
        if (daily_run := self._model.session.attempt.daily_run) and (time := self._dailies.time):
            self._copy(daily_run, time)
            return True
        return False

    def paste_result(self, text: str) -> bool:
        """Opens the board if the text holds a daily result, and says whether it does."""
        if daily_run := read_result(text):
            self._odds.switch_off()
            self._dailies.open_result(text, daily_run)
        return daily_run is not None

    def _copy(self, daily_run: DailyRun, time: DailyTime) -> None:
        self.copy_result(daily_run.day, time, self._model.session.code or "")

    def _open_calendar(self) -> None:
        from .calendar import Calendar

        Calendar(self._stack, self._dailies, self._play, self.copy_result).open()

    def _play(self, day: date) -> None:
        self._board.ignore_next_click()
        self._odds.switch_off()
        self._dailies.open(day)

    def notice(self, usual: Notice) -> Notice:
        game, daily_run = self._model.session.game, self._model.session.attempt.daily_run
        if daily_run is None:
            return usual
        if time := self._dailies.time:
            return self._win(daily_run, time, usual)
        if game.status == "lost":
            again = keyed_button("Try again", "enter", self._model.builder.restart, primary=True)
            return replace(usual, buttons=[b for b in usual.buttons if b.key != "enter"] + [again])
        if self._odds.is_on or self._hints.page:
            return usual
        if daily_run.to_beat:
            return Notice(
                f"To beat: {daily_run.to_beat.clock}", _aided(daily_run), buttons=usual.buttons
            )
        if is_untouched(game):
            return Notice(
                day_title(daily_run.day), self._at_stake(daily_run), buttons=usual.buttons
            )
        return usual

    def _win(self, daily_run: DailyRun, time: DailyTime, usual: Notice) -> Notice:
        helped = replace(time, aids=tuple(set(time.aids) - {"mistake", "gamble"}))
        aids = helped.listed_aids and f"With {helped.listed_aids}"
        slips = slips_text(self._model.session.attempt)
        compared = ""
        brief = standing = self._standing(daily_run, time)
        if to_beat := daily_run.to_beat:
            compared = f"{_compared(time, to_beat)} {to_beat}"
            brief = f"{_compared(time, to_beat)} {to_beat.clock}" + (
                " (aided)" * bool(to_beat.aids)
            )
        detail = " · ".join(filter(None, [slips, aids, compared, standing]))
        copy = keyed_button("Copy result", "ctrl+c", partial(self._copy, daily_run, time))
        if self._stack.window.width < ROOM_FOR_WORDS:
            copy.text = "Copy"
        headline = f"Cleared in {time.clock}" + ", clean" * time.is_clean
        short = f"{time.clock}, aided" if len(time.aids) > 1 else str(time)
        if len(time.aids) == 1 and not helped.aids:
            short = f"{time.clock}, {slips.lower()}"
        briefly = (short if time.aids or time.is_clean else headline, brief)
        symbol, buttons = "gem" if time.is_clean else "check", [copy, *usual.buttons]
        return Notice(headline, detail, symbol, "good", buttons, briefly, usual.spare_button)

    def _standing(self, daily_run: DailyRun, time: DailyTime) -> str:
        days = self._dailies.days
        win = days[daily_run.day].win
        if win is None or day_of(self._model.session.attempt) is None:
            return self._at_stake(daily_run)
        if win.time != time:
            return f"Your first result stands: {win.time.clock}"
        if win.on_time:
            return f"Streak: {counted(days.streak(daily.today()), 'day')}"
        return "A past day: not part of a streak"

    def _at_stake(self, daily_run: DailyRun) -> str:
        days = self._dailies.days
        if day_of(self._model.session.attempt) is None:
            return "A shared board, not in your calendar"
        if days[daily_run.day].win:
            return "Your first result stands"
        if days.can_count(daily_run.day, daily.today()):
            return "A win counts toward your streak"
        return "A past day: not part of a streak"


def _aided(daily_run: DailyRun) -> str:
    time = daily_run.to_beat
    if time is None or not time.aids:
        return "A clean solve" if time and time.is_clean else ""
    return f"Set with {time.listed_aids}"


def _compared(time: DailyTime, to_beat: DailyTime) -> str:
    lead = to_beat.tenths - time.tenths
    if not lead:
        return "A tie with"
    return f"{gap_text(lead)} {'faster' if lead > 0 else 'slower'} than"
