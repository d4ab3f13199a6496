"""The ways into the history. Its dialogs are imported when they are first wanted."""

from dataclasses import replace
from functools import partial

from penrose.ui.shell.context import Context
from penrose.ui.toolkit.widgets.basic import Button, Option

from .recording import Recording

# In a narrower window, the words would make the banner cover the board.
ROOM_FOR_WORDS = 900
WATCH = "Watch this game"


def open_history(context: Context) -> None:
    from penrose.ui.features.records.history_list import HistoryDialog

    HistoryDialog(context).open()


def open_statistics(context: Context) -> None:
    from penrose.ui.features.records.dialog import StatisticsDialog

    StatisticsDialog(context).open()


def watch_command(context: Context) -> Option:
    is_over = context.model.session.is_over
    return Option("play", name=WATCH, key="w", action=partial(_watch, context), enabled=is_over)


def watch_button(context: Context) -> Button:
    """For the game that has just ended."""
    action, name = partial(_watch, context), WATCH
    if context.stack.window.width < ROOM_FOR_WORDS:
        return Button("", "play", name=name, key="w", action=action)
    return Button("Watch", None, "filled", True, name=name, key="w", action=action)


def _watch(context: Context) -> None:
    from .viewer import Viewer

    session = context.model.session
    attempt = replace(session.attempt, seconds=context.model.clock.elapsed)
    Viewer(context, Recording(session.game, attempt)).open()
