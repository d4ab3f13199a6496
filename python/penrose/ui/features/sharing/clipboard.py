"""Sharing a board by its code, and a daily board with its result."""

from datetime import date

from penrose.ui.session.contest import Time, read_result, result_line
from penrose.ui.session.settings import has_custom_tiling
from penrose.ui.shell.context import Context


def copy_code(context: Context) -> None:
    session = context.model.session
    code = session.code
    if has_custom_tiling(session.game):
        context.messages.remark("There is no code: a custom tiling does not fit in one.")
    elif code is None:
        context.messages.remark("The board gets its code at the first click.")
    elif (contest := session.attempt.contest) and (time := context.dailies.time):
        copy_result(context, contest.day, time, code)
    else:
        context.host.set_clipboard(code)
        context.messages.remark("Board code copied.")


def copy_result(context: Context, day: date, time: Time, code: str) -> None:
    context.host.set_clipboard(result_line(day, time, code))
    context.messages.remark("Result copied. Whoever pastes it plays against your time.")


def paste_code(context: Context) -> None:
    context.messages.drop_remarks()
    try:
        text = context.host.get_clipboard()
    except ValueError as error:  # pyglet takes whatever X11 hands it for UTF-8.
        context.messages.remark(f"Cannot paste: {error}")
        return
    if contest := read_result(text):
        context.odds.switch_off()
        context.dailies.open_result(text, contest)
    else:
        context.model.builder.open_code(text)
