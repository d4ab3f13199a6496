"""What the status line says of a daily board: its day, the time to beat, and how it went."""

from dataclasses import replace
from functools import partial

from penrose._arguments import counted
from penrose.ui.features.replay.watching import ROOM_FOR_WORDS
from penrose.ui.features.sharing.clipboard import copy_code
from penrose.ui.session.contest import Contest, Time
from penrose.ui.shell.context import Context
from penrose.ui.shell.notices import Notice
from penrose.ui.shell.wording import day_title, gap_text
from penrose.ui.toolkit.widgets.basic import keyed_button

from . import schedule as daily
from .dailies import day_of


def for_contest(context: Context, contest: Contest, usual: Notice) -> Notice:
    game = context.model.session.game
    if time := context.dailies.time:
        return _win(context, contest, time, usual)
    if game.status == "lost":
        again = keyed_button("Try again", "enter", context.model.builder.replay, primary=True)
        return replace(usual, buttons=[b for b in usual.buttons if b.key != "enter"] + [again])
    if context.odds.is_on or context.tutor.page:
        return usual
    if contest.to_beat:
        return Notice(f"To beat: {contest.to_beat.clock}", _aided(contest), buttons=usual.buttons)
    if len(game.moves) == 1:
        return Notice(day_title(contest.day), _at_stake(context, contest), buttons=usual.buttons)
    return usual


def _aided(contest: Contest) -> str:
    time = contest.to_beat
    return f"Set{str(time).removeprefix(time.clock)}" if time and time.aids else ""


def _at_stake(context: Context, contest: Contest) -> str:
    days = context.dailies.days
    if day_of(context.model.session.attempt) is None:
        return "A shared board, not in your calendar"
    if days[contest.day].win:
        return "Your first result stands"
    if days.can_count(contest.day, daily.today()):
        return "A win counts toward your streak"
    return "A past day: not part of a streak"


def _compared(time: Time, to_beat: Time) -> str:
    lead = to_beat.tenths - time.tenths
    if not lead:
        return "A tie with"
    return f"{gap_text(lead)} {'faster' if lead > 0 else 'slower'} than"


def _standing(context: Context, contest: Contest, time: Time) -> str:
    days = context.dailies.days
    win = days[contest.day].win
    if win is None or day_of(context.model.session.attempt) is None:
        return _at_stake(context, contest)
    if win.time != time:
        return f"Your first result stands: {win.time.clock}"
    if win.on_time:
        return f"Streak: {counted(days.streak(daily.today()), 'day')}"
    return "A past day: not part of a streak"


def _win(context: Context, contest: Contest, time: Time, usual: Notice) -> Notice:
    aids = str(time).removeprefix(time.clock).strip().capitalize()
    compared = ""
    brief = standing = _standing(context, contest, time)
    if to_beat := contest.to_beat:
        compared = f"{_compared(time, to_beat)} {to_beat}"
        brief = f"{_compared(time, to_beat)} {to_beat.clock}" + (" (aided)" * bool(to_beat.aids))
    detail = " · ".join(filter(None, [aids, compared, standing]))
    copy = keyed_button("Copy result", "ctrl+c", partial(copy_code, context))
    if context.stack.window.width < ROOM_FOR_WORDS:
        copy.text = "Copy"
    headline = f"Cleared in {time.clock}"
    short = str(time) if len(time.aids) == 1 else f"{time.clock}, aided" if aids else headline
    buttons = [copy, *usual.buttons]
    return Notice(headline, detail, "check", "good", buttons, (short, brief))
