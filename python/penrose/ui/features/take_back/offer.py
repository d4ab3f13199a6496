"""The two ways to take an unfinished game back: the menu, and an offer in the status line."""

from functools import partial

from penrose.ui.shell.context import Context
from penrose.ui.toolkit.widgets.basic import Button, Option

NAME = "Take back last game"


def take_back_command(context: Context) -> Option:
    return Option(
        "back",
        name=NAME,
        key=_key(context),
        action=partial(_take, context),
        enabled=context.take_back.is_possible,
    )


def take_back_button(context: Context) -> Button:
    action = partial(_take, context)
    return Button("Take back", None, "filled", True, name=NAME, key=_key(context), action=action)


def _key(context: Context) -> str | None:
    """In a hint, B turns the page back."""
    return None if context.tutor.page else "b"


def _take(context: Context) -> None:
    context.odds.switch_off()
    context.take_back.take()
