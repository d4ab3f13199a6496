"""Sharing a board by its code."""

from ..model.settings import has_custom_tiling
from .context import Context


def copy_code(context: Context) -> None:
    session = context.model.session
    code = session.code
    if has_custom_tiling(session.game):
        context.messages.remark("There is no code: a custom tiling does not fit in one.")
    elif code is None:
        context.messages.remark("The board gets its code at the first click.")
    else:
        context.host.set_clipboard(code)
        context.messages.remark("Board code copied.")


def paste_code(context: Context) -> None:
    context.messages.drop_remarks()
    try:
        text = context.host.get_clipboard()
    except ValueError as error:  # pyglet takes whatever X11 hands it for UTF-8.
        context.messages.remark(f"Cannot paste: {error}")
    else:
        context.model.builder.open_code(text)
