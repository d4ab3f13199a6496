"""The window's title, which tells how the game stands."""

from penrose._arguments import counted
from penrose.ui.session.model import Model
from penrose.ui.session.titles import board_title, difficulty_title, level_title


def window_title(model: Model) -> str:
    session, game = model.session, model.session.game
    if model.builder.is_running:
        state = "Building"
    elif model.dealer.is_running:
        state = "Dealing"
    elif model.dealer.failure:
        state = "No board found"
    else:
        endings = {"ready": "Ready", "won": "Cleared", "lost": "Mine hit"}
        left = session.mines_left
        playing = "Playing" if left is None else f"{counted(left, 'mine')} left"
        state = endings.get(game.status, playing)
    name = session.attempt.campaign or board_title(game.tiling.name, game.tiling.wrap)
    board = f"{name}, {level_title(session)}"
    paused = "Paused" if model.clock.paused else None
    parts = ["Penrose Minesweeper", difficulty_title(session), board, state, paused]
    return " - ".join(filter(None, parts))
